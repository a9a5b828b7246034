# Extents that are whole multiples of 256, where kernels take a fast path that checks no edges, and
# products large enough for their largest tiles. long_lines.yaml has the elementwise ops.
version: 1
defaults: {dtype: f32, tags: [sizes]}
cases:
  - name: whole_tiles/matmul
    op: matmul
    inputs: {a: [256, 256], b: [256, 256]}
    sweep:
      type: [{dtype: f64}, {dtype: f32}, {dtype: f16}]
  - name: whole_tiles/matmul_nt
    op: matmul
    inputs: {a: [256, 512], b: {shape: [512, 256], strides: [1, 512]}, bias: [256]}
    sweep:
      type: [{dtype: f32, math: tf32}, {dtype: bf16}, {dtype: i8}]
  - name: whole_tiles/matmul_512
    op: matmul
    inputs: {a: [512, 512], b: [512, 512]}
    sweep:
      type: [{dtype: f32}, {dtype: f16}, {dtype: bf16}, {dtype: i8}]
  # Many tiles with short sums, which two consumers take in turns: three for some blocks, two for others.
  - name: whole_tiles/matmul_in_turns
    op: matmul
    dtype: f16
    inputs: {a: [270, 121, 136], b: [270, 136, 120], bias: [120]}
  # As a product, 256 pixels by 256 filters by 2,304 terms: more than 512 cubed.
  - name: whole_tiles/conv
    op: conv
    inputs: {x: [1, 256, 16, 16], w: [256, 256, 3, 3]}
    attrs: {pad: 1}
    sweep: &formats
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: whole_tiles/conv_backward_data
    op: conv_backward_data
    inputs: {dy: [1, 256, 16, 16], w: [256, 256, 3, 3]}
    outputs: {dx: [1, 256, 16, 16]}
    attrs: {pad: 1}
    sweep: *formats
  - name: whole_tiles/conv_backward_filter
    op: conv_backward_filter
    inputs: {x: [1, 256, 16, 16], dy: [1, 256, 16, 16]}
    outputs: {dw: [256, 256, 3, 3]}
    attrs: {pad: 1}
    sweep: *formats

  - name: whole_tiles/broadcast
    op: add
    inputs: {a: &square [256, 256], b: $b}
    sweep: {$b: [[256], [256, 1]]}
  - name: whole_tiles/reduce
    inputs: {x: *square}
    sweep: {op: [reduce_sum, reduce_mean, reduce_max, reduce_min], axes: [0, 1]}
  - name: whole_tiles/line
    inputs: {x: *square}
    sweep: {op: [argmax, argmin, softmax], axis: [0, 1]}
  - name: whole_tiles/line_16_bits
    inputs: {x: [256, 1024]}
    sweep:
      each: [{op: softmax, dtype: f16}, {op: softmax, dtype: bf16}, {op: reduce_sum, dtype: f16, axes: 1}]
  - {name: whole_tiles/softmax_backward, op: softmax_backward, inputs: {y: *square, dy: *square}}
  - name: whole_tiles/cross_entropy
    op: softmax_cross_entropy_backward
    inputs: {y: *square, labels: [256]}
  - {name: whole_tiles/top_k, op: top_k, inputs: {x: [256, 512]}, attrs: {k: 256}}

  - name: whole_tiles/pool
    inputs: {x: &planes [1, 256, 32, 32]}
    attrs: &halving {window: 2, stride: 2}
    sweep: {op: [max_pool, avg_pool], layout: [nchw, nhwc]}
  - name: whole_tiles/max_pool_backward
    op: max_pool_backward
    inputs: {dy: &halved [1, 256, 16, 16], indices: *halved}
    outputs: {dx: *planes}
    attrs: *halving
  - name: whole_tiles/avg_pool_backward
    op: avg_pool_backward
    inputs: {dy: *halved}
    outputs: {dx: *planes}
    attrs: *halving
  - {name: whole_tiles/lrn, op: lrn, inputs: {x: *halved}, attrs: {size: 5}}
  - {name: whole_tiles/lrn_backward, op: lrn_backward, inputs: {x: *halved, dy: *halved}, attrs: {size: 5}}

  - name: whole_tiles/transpose
    op: transpose
    inputs: {x: [256, 512]}
    attrs: {perm: [1, 0]}
    sweep: {dtype: [f32, f16]}
  - name: whole_tiles/extract
    op: extract
    inputs: {x: [512, 512]}
    outputs: {y: *square}
    attrs: {offsets: [256, 256]}
  - name: whole_tiles/insert
    op: insert
    inputs: {x: [512, 512], src: *square}
    attrs: {offsets: [256, 256]}
  - {name: whole_tiles/gather, op: gather, inputs: {x: *square, index: [256]}}
  - name: whole_tiles/scatter_slices
    op: scatter_slices
    inputs: {x: *square, index: [256, 1], src: *square}
    sweep: {accumulate: [false, true]}
  - name: whole_tiles/sparse_lengths_sum
    op: sparse_lengths_sum
    inputs: {table: *square, index: [1024], lengths: [256]}
  - name: whole_tiles/sparse_lengths_sum_backward
    op: sparse_lengths_sum_backward
    inputs: {table: *square, index: [1024], lengths: [256], dy: *square}

  - name: whole_tiles/gather_elements
    op: gather_elements
    inputs: {x: *square, index: *square}
    attrs: {axis: 1}
  - name: whole_tiles/gather_elements_backward
    op: gather_elements_backward
    inputs: {dy: *square, index: *square}
    outputs: {dx: *square}
    attrs: {axis: 1}
  - name: whole_tiles/scatter_elements
    op: scatter_elements
    inputs: {x: *square, index: *square, src: *square}
    sweep:
      each: [{axis: 1, reduce: assign}, {axis: 0, reduce: add}]
  - name: whole_tiles/scatter_elements_backward
    op: scatter_elements_backward
    inputs: {x: *square, index: *square, src: *square, dy: *square}
    attrs: {axis: 1, reduce: max}

  - name: whole_tiles/expr
    op: expr
    inputs: {x: *square}
    sweep:
      each:
        - {formula: "x - reduce_mean(x, 0)"}
        - {formula: "x * rsqrt(reduce_mean(square(x), 1) + 1e-5)"}
