# Depthwise, small groups and image stems, large enough for shape-specialised kernels to apply.
version: 1
defaults: {op: conv, dtype: f32}
cases:
  - name: conv/depthwise
    inputs: {x: [2, 24, 15, 17], w: [24, 1, 3, 3], bias: [24]}
    attrs: {groups: 24, pad: 1, activation: relu}
    sweep: &formats
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: conv/depthwise/multiplier_stride_2
    inputs: {x: [2, 7, 19, 22], w: [21, 1, 5, 5]}
    attrs: {groups: 7, stride: 2, pad: same}
    sweep: *formats
  - name: conv/depthwise/causal
    dtype: bf16
    inputs: {x: [2, 33, 257], w: [33, 1, 4], side: [2, 33, 257]}
    outputs: {y: {alias: side}}
    attrs: {groups: 33, dilation: 2, pad: [[6, 0]], flip: true}
  - name: conv/depthwise/quantized
    layout: nhwc
    inputs:
      x: {shape: [2, 4, 31, 33], dtype: u8, scale: 0.02, zero_point: 117}
      w: {shape: [4, 1, 3, 3], dtype: i8, scale: [0.01, 0.007, 0.013, 0.004], quant_axis: 0}
      bias: [4]
    outputs: {y: {dtype: u8, scale: 0.09, zero_point: 130}}
    attrs: {groups: 4, pad: 1}

  - name: conv/stem
    inputs: {x: [1, 3, 23, 25], w: [64, 3, 7, 7]}
    attrs: {stride: 2, pad: 3}
    sweep: *formats
  - name: conv/stem/eight_channels
    dtype: bf16
    layout: nhwc
    inputs: {x: [2, 8, 13, 15], w: [72, 8, 3, 3]}
    attrs: {pad: 1}
  - name: conv/stem/tf32
    math: tf32
    layout: nhwc
    inputs: {x: [2, 4, 13, 15], w: [36, 4, 3, 3]}
    attrs: {pad: 1}
  - name: conv/stem/nchw4
    dtype: i8
    layout: nchw4
    inputs: {x: [2, 4, 13, 15], w: [12, 4, 3, 3]}
    attrs: {pad: 1}

  - name: conv/small_groups
    layout: nhwc
    inputs: {x: [2, 32, 9, 11], w: [32, 4, 3, 3]}
    attrs: {groups: 8, pad: 1}
  - name: conv/small_groups/of_32
    inputs: {x: [2, 64, 7, 5], w: [48, 32, 3, 3]}
    attrs: {groups: 2, pad: 1}
  - name: conv/small_groups/three_axes
    dtype: f64
    inputs: {x: [2, 6, 5, 6, 7], w: [10, 3, 2, 3, 2]}
    attrs: {groups: 2, input_dilation: [2, 1, 2], pad: [[1, 0], [-1, 2], [0, 0]]}

  # Tensor cores take these a patch at a time: several tiles, sets of columns and bundles of groups.
  - name: conv/patches
    dtype: f16
    layout: nhwc
    inputs: {x: [3, $channels, 37, 21], w: [$filters, $each, 3, 2], bias: [$filters]}
    attrs: {pad: [[2, 0], [0, 1]], activation: relu}
    sweep:
      groups_of:
        - {$channels: 72, $filters: 72, $each: 8, groups: 9, stride: [2, 1]}
        - {$channels: 20, $filters: 20, $each: 4, groups: 5, dilation: [1, 2], flip: true}
        - {$channels: 36, $filters: 48, $each: 12, groups: 3, stride: 2}
        - {$channels: 5, $filters: 11, $each: 5, groups: 1, layout: nchw}
