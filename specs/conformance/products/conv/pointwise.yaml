# 1x1 filters, which backends hand to matrix products, and near misses that they must not.
version: 1
defaults: {op: conv, dtype: f32}
cases:
  - name: conv/1x1/plain
    inputs: {x: [3, 33, 5, 13], w: [65, 33, 1, 1]}
    sweep: {layout: [nchw, nhwc], dtype: [f32, f16]}
  - name: conv/1x1/groups_fused
    inputs: {x: [2, 48, 5, 7], w: [72, 16, 1, 1], bias: [72], side: [2, 72, 5, 7]}
    attrs: {groups: 3, alpha: 0.7, side_scale: 1.5, activation: relu}
    sweep: &formats
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: conv/1x1/one_axis
    inputs: {x: [2, 17, 129], w: [9, 17, 1]}
  - name: conv/1x1/three_axes
    inputs: {x: [2, 17, 3, 4, 5], w: [9, 17, 1, 1, 1]}
  - name: conv/1x1/sliced_rows
    inputs:
      x: {shape: [2, 17, 5, 7], strides: [800, 45, 9, 1]}
      w: [9, 17, 1, 1]

  - name: conv/1x1/stride_2
    inputs: {x: [3, 24, $height, 10], w: [40, 24, 1, 1]}
    attrs: {stride: 2}
    sweep:
      $height: [7, 8]
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: conv/1x1/stride_2_groups_fused
    inputs: {x: [2, 32, 7, 9], w: [48, 16, 1, 1], bias: [48], side: [2, 48, 4, 5]}
    outputs: {y: {alias: side}}
    attrs: {stride: 2, groups: 2, activation: relu}
    sweep: *formats

  - name: conv/1x1/i8
    dtype: i8
    inputs: {x: [2, 64, 5, 13], w: [96, 64, 1, 1]}
    sweep: {layout: [nchw, nhwc, nchw4, nchw32]}
  - name: conv/1x1/i8_scaled
    dtype: i8
    inputs: {x: [2, 19, 5, 7], w: [21, 19, 1, 1]}
    outputs: {y: {dtype: $y}}
    attrs: {alpha: 0.0015}
    sweep: {$y: [i8, f32]}
  - name: conv/1x1/quantized
    dtype: i8
    inputs:
      x: {shape: [2, 32, 5, 7], scale: 0.02, zero_point: 9}
      w: {shape: [48, 16, 1, 1], scale: 0.01, zero_point: -2}
      bias: [48]
    outputs: {y: {dtype: i8, scale: 0.12, zero_point: -20}}
    attrs: {groups: 2, activation: relu}
    sweep: {layout: [nchw, nhwc]}

  - name: conv/1x1/near_miss
    inputs: {x: [2, 16, 6, 7], w: [12, 16, 1, 1]}
    sweep:
      miss:
        - {pad: 1}
        - {stride: [2, 1]}
        - {stride: 3}
        - {stride: 2, pad: 1}
        - {input_dilation: 2}
        - {stride: 2, input_dilation: 2}
