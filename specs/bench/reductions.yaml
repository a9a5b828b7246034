# Reductions, softmax and top_k.
version: 1
defaults: {dtype: f32}
cases:
  - {name: softmax/f32/8192x8192, op: softmax, inputs: {x: [8192, 8192]}}
  - {name: softmax-axis0/f32/8192x8192, op: softmax, inputs: {x: [8192, 8192]}, attrs: {axis: 0}}
  - name: reduce_sum-axis0/f32/8192x8192
    op: reduce_sum
    inputs: {x: [8192, 8192]}
    attrs: {axes: 0}
  - {name: argmax-axis1/f32/8192x8192, op: argmax, inputs: {x: [8192, 8192]}, attrs: {axis: 1}}
  - {name: top_k-50/f32/1024x50257, op: top_k, inputs: {x: [1024, 50257]}, attrs: {k: 50}}

  - {name: more/softmax/f32/5003x6007, op: softmax, inputs: {x: [5003, 6007]}}
  - name: more/softmax-axis0/f32/30001x1001
    op: softmax
    inputs: {x: [30001, 1001]}
    attrs: {axis: 0}
  - name: more/reduce_sum-axis0/f32/5003x6007
    op: reduce_sum
    inputs: {x: [5003, 6007]}
    attrs: {axes: 0}
  - name: more/argmax-axis1/f32/30001x1001
    op: argmax
    inputs: {x: [30001, 1001]}
    attrs: {axis: 1}
  - {name: more/top_k-40/f32/250x128256, op: top_k, inputs: {x: [250, 128256]}, attrs: {k: 40}}

  - {name: more/softmax/f16/32768x1024, op: softmax, dtype: f16, inputs: {x: [32768, 1024]}}
  - {name: more/softmax/f32/512x50257, op: softmax, inputs: {x: [512, 50257]}}
  - name: more/softmax_backward/bf16/8192x4096
    op: softmax_backward
    dtype: bf16
    inputs: {y: [8192, 4096], dy: [8192, 4096]}
  - {name: more/reduce_sum-all/f32/32M, op: reduce_sum, inputs: {x: [33554432]}}
  - name: more/reduce_mean-channels/f16-nchw/64x256x56x56
    op: reduce_mean
    dtype: f16
    inputs: {x: [64, 256, 56, 56]}
    attrs: {axes: [0, 2, 3]}
  - {name: more/top_k-8/f32/262144x64, op: top_k, inputs: {x: [262144, 64]}, attrs: {k: 8}}
  - name: more/reduce-axis1/bf16/32768x2048
    dtype: bf16
    inputs: {x: [32768, 2048]}
    attrs: {axes: 1}
    sweep: {op: [reduce_sum, reduce_mean, reduce_max, reduce_min]}
  - name: more/reduce-image/f16/256x1024x14x14
    dtype: f16
    inputs: {x: [256, 1024, 14, 14]}
    attrs: {axes: [2, 3]}
    sweep: {op: [reduce_mean, reduce_max]}
  - name: more/argmin-channels/f32/16x21x256x256
    op: argmin
    inputs: {x: [16, 21, 256, 256]}
    attrs: {axis: 1}
  - name: more/softmax/bf16/64x12x197x197
    op: softmax
    dtype: bf16
    inputs: {x: [64, 12, 197, 197]}
  - name: more/softmax-channels/f32/16x21x256x256
    op: softmax
    inputs: {x: [16, 21, 256, 256]}
    attrs: {axis: 1}
  - name: more/softmax_cross_entropy_backward/f32/32768x1000
    op: softmax_cross_entropy_backward
    inputs: {y: [32768, 1000], labels: [32768]}
  - {name: more/top_k-256/f32/4096x4096, op: top_k, inputs: {x: [4096, 4096]}, attrs: {k: 256}}
