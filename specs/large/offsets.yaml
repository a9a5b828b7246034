# Small tensors whose last rows lie more than 2^31 elements from their first. They cost the reference
# nothing, so they reach more kernels than elements.yaml can.
version: 1
defaults: {dtype: f16, tags: [large]}
cases:
  - name: large/offsets/matmul
    op: matmul
    inputs:
      a: {shape: [130, 64], strides: [16777216, 1]}
      b: [64, 72]

  - name: large/offsets/conv
    op: conv
    layout: nhwc
    inputs:
      x: &images {shape: [3, 64, 8, 8], strides: [1073741888, 1, 512, 64]}
      w: [64, 64, 3, 3]
    attrs: {pad: 1}

  - name: large/offsets/conv_backward_data
    op: conv_backward_data
    layout: nhwc
    inputs: {dy: [3, 64, 8, 8], w: [64, 64, 3, 3]}
    outputs: {dx: *images}
    attrs: {pad: 1}

  - name: large/offsets/conv_backward_filter
    op: conv_backward_filter
    layout: nhwc
    inputs: {x: *images, dy: [3, 64, 8, 8]}
    outputs: {dw: [64, 64, 3, 3]}
    attrs: {pad: 1}

  - {name: large/offsets/avg_pool, op: avg_pool, layout: nhwc, inputs: {x: *images}, attrs: {window: 2}}
  - {name: large/offsets/lrn, op: lrn, layout: nhwc, inputs: {x: *images}, attrs: {size: 3}}

  - name: large/offsets/gather
    op: gather
    inputs: {x: &rows {shape: [3, 64], strides: [1073741888, 1]}, index: {shape: [40], dtype: i32}}

  - name: large/offsets/sparse_lengths_sum
    op: sparse_lengths_sum
    inputs: {table: *rows, index: {shape: [40], dtype: i32}, lengths: [6]}

  - name: large/offsets/gather_elements
    op: gather_elements
    inputs: {x: *rows, index: {shape: [9, 64], dtype: i32}}
    attrs: {axis: 0}

  - name: large/offsets/attention
    op: attention
    inputs: {q: [3, 2, $queries, 64], k: &keys {shape: [3, 1, 300, 64], strides: [1073741888, 64, 64, 1]}, v: [3, 1, 300, 64]}
    attrs: {causal: bottom_right}
    sweep: {$queries: [1, 200]}

  - name: large/offsets/attention_backward
    op: attention_backward
    inputs: {q: [3, 2, 200, 64], k: *keys, v: [3, 1, 300, 64], y: [3, 2, 200, 64], lse: [3, 2, 200], dy: [3, 2, 200, 64]}
    attrs: {causal: bottom_right}

  - {name: large/offsets/rms_norm, op: rms_norm, inputs: {x: *rows}}
  - {name: large/offsets/cumsum, op: cumsum, inputs: {x: *rows}, attrs: {axis: 0}}
