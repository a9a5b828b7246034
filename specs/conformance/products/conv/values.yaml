# `conv` with stated inputs and results, which pin down each attribute and check the reference too.
version: 1
defaults:
  op: conv
  dtype: f32
  # With these weights, each result's digits show which inputs met which taps.
  inputs:
    x: {shape: [1, 1, 4], values: [1, 2, 3, 4]}
    w: {shape: [1, 1, 2], values: [10, 1]}
cases:
  - name: conv/values/plain
    outputs: {y: {values: [12, 23, 34]}}
  - name: conv/values/flip
    attrs: {flip: true}
    outputs: {y: {values: [21, 32, 43]}}
  - name: conv/values/stride
    attrs: {stride: 2}
    outputs: {y: {values: [12, 34]}}
  - name: conv/values/dilation
    attrs: {dilation: 2}
    outputs: {y: {values: [13, 24]}}
  - name: conv/values/input_dilation
    attrs: {input_dilation: 2}
    outputs: {y: {values: [10, 2, 20, 3, 30, 4]}}
  - name: conv/values/same_pads_after
    attrs: {pad: same}
    outputs: {y: {values: [12, 23, 34, 40]}}
  - name: conv/values/negative_pad_crops
    attrs: {pad: [[-1, 1]]}
    outputs: {y: {values: [23, 34, 40]}}
  - name: conv/values/groups
    inputs:
      x: {shape: [1, 2, 2]}
      w: {shape: [2, 1, 2], values: [10, 1, 1, 10]}
    attrs: {groups: 2}
    outputs: {y: {values: [12, 43]}}

  - name: conv/values/fused
    inputs:
      bias: {shape: [1], values: [-30]}
      side: {shape: [1, 1, 3], values: [2, 4, -8]}
    attrs: {alpha: 2, side_scale: 0.5, activation: relu}
    outputs: {y: {values: [0, 18, 34]}}
  - name: conv/values/side_is_not_read_at_scale_0
    inputs:
      side: {shape: [1, 1, 3], values: [.nan, .inf, 1]}
    attrs: {side_scale: 0}
    outputs: {y: {values: [12, 23, 34]}}
  - name: conv/values/relu_keeps_nan
    inputs:
      x: {values: [.nan, 2, 3, -.inf]}
    attrs: {activation: relu}
    outputs: {y: {values: [.nan, 23, 0]}}

  - name: conv/values/i8_ties_and_saturation
    dtype: i8
    inputs:
      x: {values: [0, 1, 25, 127]}
    attrs: {alpha: 0.5}
    outputs: {y: {dtype: i8, values: [0, 18, 127]}}
  - name: conv/values/i32_is_not_f32
    dtype: i8
    inputs:
      bias: {shape: [1], values: [33554433]}
    outputs: {y: {values: [33554445, 33554456, 33554467]}}
  # The real inputs are 1 to 4 again. Padding and the gaps of input dilation are a real 0, not a raw 0.
  - name: conv/values/zero_point_in_padding
    dtype: i8
    inputs:
      x: {scale: 1, zero_point: 50, values: [51, 52, 53, 54]}
      w: {scale: 1, zero_point: -3, values: [7, -2]}
    attrs: {pad: 1, input_dilation: 2}
    outputs: {y: {dtype: i8, scale: 1, zero_point: -9, values: [-8, 1, -7, 11, -6, 21, -5, 31]}}
  - name: conv/values/relu_stops_at_the_zero_point
    dtype: i8
    inputs:
      x: {scale: 1}
      w: {scale: 1}
      bias: {shape: [1], dtype: f32, values: [-18]}
    attrs: {activation: relu}
    outputs: {y: {dtype: i8, scale: 2, zero_point: -9, values: [-9, -7, -1]}}
