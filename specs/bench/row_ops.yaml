# The norms, cross-entropy, cumsum and rope.
version: 1
defaults: {dtype: bf16}
cases:
  - name: rms_norm/bf16/16384x4096
    op: rms_norm
    inputs: {x: [16384, 4096], gain: [4096]}
  - name: rms_norm_backward/bf16/16384x4096
    op: rms_norm_backward
    inputs: {x: [16384, 4096], gain: [4096], dy: [16384, 4096]}
    outputs: {dgain: {}}
  - name: layer_norm/bf16/16384x4096
    op: layer_norm
    inputs: {x: [16384, 4096], gain: [4096], bias: [4096]}
  - name: layer_norm_backward/bf16/16384x4096
    op: layer_norm_backward
    inputs: {x: [16384, 4096], gain: [4096], dy: [16384, 4096]}
    outputs: {dgain: {}, dbias: {}}
  - name: cross_entropy/bf16/4096x128256
    op: cross_entropy
    inputs: {logits: [4096, 128256], labels: [4096]}
  - name: cross_entropy_backward/bf16/4096x128256
    op: cross_entropy_backward
    inputs: {logits: [4096, 128256], labels: [4096], dy: [4096]}
  - name: cumsum-axis1/f32/8192x8192
    op: cumsum
    dtype: f32
    inputs: {x: [8192, 8192]}
    attrs: {axis: 1}
  - name: cumsum-axis0/f32/8192x8192
    op: cumsum
    dtype: f32
    inputs: {x: [8192, 8192]}
    attrs: {axis: 0}

  - name: more/rms_norm/bf16/16x4096
    op: rms_norm
    inputs: {x: [16, 4096], gain: [4096]}
  - name: more/rms_norm/bf16/262144x128
    op: rms_norm
    inputs: {x: [262144, 128], gain: [128]}
  - name: more/rms_norm/f16/10007x3001
    op: rms_norm
    dtype: f16
    inputs: {x: [10007, 3001], gain: [3001]}
  - name: more/layer_norm/f32/12608x768
    op: layer_norm
    dtype: f32
    inputs: {x: [12608, 768], gain: [768], bias: [768]}
  - name: more/layer_norm/bf16/2048x16384
    op: layer_norm
    inputs: {x: [2048, 16384], gain: [16384], bias: [16384]}
  - name: more/rms_norm_backward/bf16/256x4096
    op: rms_norm_backward
    inputs: {x: [256, 4096], gain: [4096], dy: [256, 4096]}
    outputs: {dgain: {}}
  - name: more/rms_norm_backward/bf16/262144x128
    op: rms_norm_backward
    inputs: {x: [262144, 128], gain: [128], dy: [262144, 128]}
    outputs: {dgain: {}}
  - name: more/rms_norm_backward/f16/10007x3001
    op: rms_norm_backward
    dtype: f16
    inputs: {x: [10007, 3001], gain: [3001], dy: [10007, 3001]}
    outputs: {dgain: {}}
  - name: more/rms_norm_backward/bf16/8192x5120
    op: rms_norm_backward
    inputs: {x: [8192, 5120], gain: [5120], dy: [8192, 5120]}
    outputs: {dgain: {}}
  - name: more/layer_norm_backward/f32/12608x768
    op: layer_norm_backward
    dtype: f32
    inputs: {x: [12608, 768], gain: [768], dy: [12608, 768]}
    outputs: {dgain: {}, dbias: {}}
  - name: more/layer_norm_backward/bf16/2048x16384
    op: layer_norm_backward
    inputs: {x: [2048, 16384], gain: [16384], dy: [2048, 16384]}
    outputs: {dgain: {}, dbias: {}}
  - name: more/cross_entropy/f16/2048x50257
    op: cross_entropy
    dtype: f16
    inputs: {logits: [2048, 50257], labels: [2048]}
  - name: more/cross_entropy/f32/256x1000
    op: cross_entropy
    dtype: f32
    inputs: {logits: [256, 1000], labels: [256]}
  - name: more/cross_entropy/bf16/8x151936
    op: cross_entropy
    inputs: {logits: [8, 151936], labels: [8]}
  - name: more/cross_entropy_backward/f16/2048x50257
    op: cross_entropy_backward
    dtype: f16
    inputs: {logits: [2048, 50257], labels: [2048], dy: [2048]}
  - name: more/cross_entropy_backward/f32/65536x1000
    op: cross_entropy_backward
    dtype: f32
    inputs: {logits: [65536, 1000], labels: [65536], dy: [65536]}
  - name: more/cumsum-axis1/f32/1x33554432
    op: cumsum
    dtype: f32
    inputs: {x: [1, 33554432]}
    attrs: {axis: 1}
  - name: more/cumsum-axis1/f32/64x128256
    op: cumsum
    dtype: f32
    inputs: {x: [64, 128256]}
    attrs: {axis: 1}
  - name: more/cumsum-axis1/bf16/30001x1001
    op: cumsum
    inputs: {x: [30001, 1001]}
    attrs: {axis: 1}
  - name: more/cumsum-axis1/f32/1048576x32
    op: cumsum
    dtype: f32
    inputs: {x: [1048576, 32]}
    attrs: {axis: 1}
  - name: more/cumsum-axis0/f32/5003x6007
    op: cumsum
    dtype: f32
    inputs: {x: [5003, 6007]}
    attrs: {axis: 0}
  - name: more/cumsum-axis0/f32/262144x128
    op: cumsum
    dtype: f32
    inputs: {x: [262144, 128]}
    attrs: {axis: 0}
  - name: more/rope/bf16/4x32x2048x128
    op: rope
    inputs:
      x: [4, 32, 2048, 128]
      cos: {shape: [8192, 64], dtype: f32}
      sin: [8192, 64]
      positions: [4, 2048]
  - name: more/rms_norm-residual/bf16/8192x4096
    op: rms_norm
    inputs: {x: [8192, 4096], residual: [8192, 4096], gain: [4096]}
    outputs: {sum: {}}
