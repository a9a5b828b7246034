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

  # In nchw, each image is a matrix that TMA can fetch if its positions are a multiple of 8.
  - name: conv/1x1/images_as_matrices
    dtype: f16
    inputs: {x: [$n, $c, 10, $width], w: [72, $c, 1, 1], bias: [72]}
    attrs: {activation: relu}
    sweep: [{$n: 3, $c: 24, $width: 4}, {$n: 40, $c: 88, $width: 28}, {$n: 3, $c: 72, $width: 21}]
  - name: conv_backward_data/1x1/images_as_matrices
    op: conv_backward_data
    dtype: bf16
    inputs: {dy: [20, 40, 11, $width], w: [40, 136, 1, 1]}
    outputs: {dx: {shape: [20, 136, 11, $width]}}
    sweep: {$width: [19, 24]}
  - name: conv_backward_filter/1x1/images_as_taps
    op: conv_backward_filter
    dtype: f16
    inputs: {x: [$n, 72, 6, $width], dy: [$n, 40, 6, $width]}
    outputs: {dw: {shape: [40, 72, 1, 1]}}
    sweep: [{$n: 5, $width: 12}, {$n: 128, $width: 4}, {$n: 129, $width: 4}, {$n: 5, $width: 14}]
  - name: conv_backward_filter/1x1/few_sums
    op: conv_backward_filter
    dtype: f64
    layout: nhwc
    inputs: {x: [8, 256, 26, 24], dy: [8, 64, 13, 12]}
    outputs: {dw: {shape: [64, 256, 1, 1]}}
    attrs: {stride: 2}
