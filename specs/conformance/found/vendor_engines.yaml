# Problems that one of cuDNN's engines accepts and gets wrong, and their neighbours.
cases:
  - name: found/fused-mixed-layouts
    op: conv
    inputs:
      x: {shape: [1, 2, 1, 2], dtype: bf16, layout: $x}
      w: {shape: [2, 2, 1, 1], dtype: bf16}
      side: {shape: [1, 2, 1, 2], dtype: f32, layout: $y}
    outputs:
      y: {dtype: f32, layout: $y}
    sweep: {$x: [nchw, nhwc], $y: [nchw, nhwc]}

  - name: found/one-tap-padded-after/backward_filter
    op: conv_backward_filter
    dtype: f32
    inputs: {x: [1, 1, 1], dy: [1, 2, 2]}
    outputs: {dw: [2, 1, 1]}
    attrs: {pad: [[0, 1]]}

  - name: found/one-tap-padded-after/backward_data
    op: conv_backward_data
    dtype: f32
    inputs: {dy: [1, 2, 2], w: [2, 1, 1]}
    outputs: {dx: [1, 1, 1]}
    attrs: {pad: [[0, 1]]}

  - name: found/one-tap-padded-after/forward
    op: conv
    dtype: f32
    inputs: {x: [1, 1, 1], w: [2, 1, 1]}
    attrs: {pad: [[0, 1]]}

  - name: found/non-finite-stays-in-its-group
    op: conv_backward_filter
    dtype: f16
    inputs: {x: [1, 4, 3, 3], dy: [1, 4, 1, 1]}
    outputs: {dw: [4, 2, 3, 3]}
    attrs: {groups: 2}

  - name: found/non-finite-stays-in-its-tap
    op: conv_backward_filter
    dtype: f16
    inputs: {x: [1, 4, 2, 3], dy: [1, 54, 1, 1]}
    outputs: {dw: [54, 2, 3, 3]}
    attrs: {groups: 2, pad: [[1, 0], [0, 0]]}

  - name: found/fused-misaligned-result
    op: conv
    dtype: bf16
    inputs: {x: [1, 1, 1], w: [1, 1, 1], bias: [1]}
    outputs: {y: {offset: 1}}

  - name: found/non-finite-stays-in-its-tap/one-channel
    op: conv_backward_filter
    dtype: f16
    inputs: {x: [1, 1, 3, 3], dy: [1, 1, 1, 1]}
    outputs: {dw: [1, 1, 3, 3]}

  - name: found/one-tap-padded-before/backward_filter
    op: conv_backward_filter
    dtype: f32
    inputs: {x: [1, 1, 1], dy: [1, 1, 2]}
    outputs: {dw: [1, 1, 1]}
    attrs: {pad: [[1, 0]]}

  - name: found/fused-filter-in-another-layout
    op: conv
    dtype: f16
    inputs: {x: {shape: [1, 2, 2], layout: nhwc}, w: [1, 2, 2], side: [1, 1, 1]}
    outputs: {y: {dtype: f32}}

  - name: found/alpha-with-a-wider-result
    op: conv
    dtype: bf16
    inputs: {x: [1, 1, 1], w: [1, 1, 1]}
    outputs: {y: {dtype: f32}}
    attrs: {alpha: 0.5}

  - name: found/sum-across-tiles
    op: conv_backward_data
    dtype: f16
    inputs: {dy: [1, 1, 6, 22], w: [1, 1, 1, 2]}
    outputs: {dx: [1, 1, 6, 23]}
