# `conv` on views, with mixed types, and with `side` sharing memory.
version: 1
defaults: {op: conv, dtype: f32, attrs: {pad: 1}}
cases:
  - name: conv/mixed_layouts
    inputs:
      x: {shape: [2, 16, 5, 7], layout: $x}
      w: {shape: [24, 16, 3, 3], layout: $w}
    outputs: {y: {layout: $y}}
    sweep:
      layouts:
        - {$x: nhwc, $w: nchw, $y: nchw}
        - {$x: nchw, $w: nhwc, $y: nchw}
        - {$x: nhwc, $w: nhwc, $y: nchw}
  - name: conv/filters_last
    inputs:
      x: {shape: [2, 10, 5, 7], layout: nhwc}
      w: {shape: [12, 10, 3, 3], strides: [1, 12, 360, 120]}
  - name: conv/zero_strides
    inputs:
      x: {shape: [3, 10, 5, 7], strides: [0, 7, 0, 1]}
      w: {shape: [4, 10, 3, 3], strides: [9, 0, 3, 1]}
      bias: {shape: [4], strides: [0]}
      side: {shape: [3, 4, 5, 7], strides: [0, 1, 0, 4]}

  # The shapes would suit 16-byte accesses; one operand's address does not.
  - name: conv/offset
    dtype: f16
    layout: nhwc
    inputs:
      x: {shape: [2, 16, 5, 7], offset: $x}
      w: {shape: [24, 16, 3, 3], offset: $w}
      side: {shape: [2, 24, 5, 7], offset: $side}
    outputs: {y: {offset: $y}}
    sweep:
      offsets:
        - {$x: 1, $w: 0, $side: 0, $y: 0}
        - {$x: 0, $w: 4, $side: 0, $y: 0}
        - {$x: 0, $w: 0, $side: 1, $y: 0}
        - {$x: 0, $w: 0, $side: 0, $y: 3}
  # As in a concatenation: x and y are some of the channels of wider tensors.
  - name: conv/channel_slices
    dtype: f16
    inputs:
      x: {shape: [2, 64, 5, 7], strides: [2800, 1, 560, 80], offset: 8}
      w: {shape: [24, 64, 3, 3], layout: nhwc}
    outputs: {y: {strides: [1400, 1, 280, 40], offset: 16}}

  - name: conv/side/is_output
    inputs: {x: [2, 16, 9, 11], w: [16, 16, 3, 3], side: [2, 16, 9, 11]}
    outputs: {y: {alias: side}}
    attrs: {side_scale: -0.5}
    sweep: &formats
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: conv/side/is_input
    inputs:
      x: [2, 16, 9, 11]
      w: [16, 16, 3, 3]
      bias: [16]
      side: {shape: [2, 16, 9, 11], alias: x}
    attrs: {activation: relu}
    sweep: *formats
  - name: conv/side/is_output_of_split_sum
    inputs: {x: [1, 512, 2, 2], w: [8, 512, 3, 3], side: [1, 8, 2, 2]}
    outputs: {y: {alias: side}}
    sweep: *formats
  - name: conv/side/own_layout
    inputs:
      x: [2, 16, 5, 7]
      w: [24, 16, 3, 3]
      side: {shape: [2, 24, 5, 7], layout: nchw}
    dtype: f16
    layout: nhwc

  - name: conv/f32_bias
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 5, 7]
      w: [24, 16, 3, 3]
      bias: {shape: [24], dtype: f32}
  - name: conv/f32_output
    layout: nhwc
    inputs:
      x: [2, 16, 5, 7]
      w: [24, 16, 3, 3]
      side: {shape: [2, 24, 5, 7], dtype: $side}
    outputs: {y: {dtype: f32}}
    sweep:
      types: [{dtype: f16, $side: f16}, {dtype: bf16, $side: f32}]
  # The phases interleave along the rows of y, so `packed` makes y with its channels last, and copies it.
  - name: conv/copied_result
    dtype: f16
    layout: nchw
    inputs: {x: [5, 16, 9, 19], w: [72, 16, 3, 3], bias: [72], side: [5, 72, 17, 37]}
    outputs: {y: {alias: side}}
    attrs: {input_dilation: 2, pad: 1, activation: relu}
