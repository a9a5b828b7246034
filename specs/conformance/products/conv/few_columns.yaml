# Few filters, few channels of a data gradient, or an input dilation: `gemm_col2im` makes the taps
# into columns, and then adds up the products that meet in an output.
version: 1
defaults: {op: conv, dtype: f32}
cases:
  # In nchw the filters and taps do not follow on in memory, so they are copied.
  - name: conv/few_columns/fused
    inputs: {x: [3, 40, 13, 11], w: [5, 40, 3, 3], bias: [5], side: [3, 5, 13, 11]}
    outputs: {y: {alias: side}}
    attrs: {pad: 1, alpha: 0.7, activation: relu}
    sweep: &formats
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: conv/few_columns/input_dilation
    inputs: {x: [2, 32, 9, 7], w: [6, 16, 4, 3]}
    attrs: {groups: 2, input_dilation: [4, 3], dilation: [2, 1], stride: [1, 2], pad: [[3, -1], [0, 4]], flip: [true, false]}
  # 147 columns end within a tile, and the last input of each axis meets no tap.
  - name: conv_backward_data/few_columns/stem
    op: conv_backward_data
    inputs: {dy: [2, 56, 9, 15], w: [56, 3, 7, 7]}
    outputs: {dx: {shape: [2, 3, 18, 36]}}
    attrs: {stride: 2, pad: [[3, 3], [0, 0]]}
    sweep: *formats
  - name: conv_backward_data/few_columns/three_axes
    op: conv_backward_data
    dtype: f64
    inputs: {dy: [2, 24, 2, 5, 7], w: [24, 1, 2, 3, 4]}
    outputs: {dx: {shape: [2, 1, 7, 5, 14]}}
    attrs: {stride: [3, 1, 2], pad: [0, 1, 1]}
