# Depthwise layers with channels last, in all three directions. Kernels take several channels at
# once and walk down strips of the image, so extents and channel counts leave a part of each over.
version: 1
defaults: {layout: nhwc}
cases:
  - name: conv/depthwise/strips
    op: conv
    inputs:
      x: {shape: [3, $c, 23, 14], offset: $offset}
      w: [$c, 1, $down, $across]
      bias: [$c]
      side: [3, $c, $height, $width]
    attrs: {groups: $c, activation: relu, side_scale: 0.5}
    sweep: &layers
      layer:
        - {dtype: f16, $c: 268, $down: 3, $across: 3, pad: [[1, 1], [1, 2]], $height: 23, $width: 15, $offset: 0}
        - {dtype: bf16, $c: 38, $down: 5, $across: 4, stride: 2, pad: 2, flip: true, $height: 12, $width: 8, $offset: 0}
        - {dtype: f32, $c: 24, $down: 3, $across: 2, dilation: [2, 3], pad: [[3, -1], [0, 2]], $height: 21, $width: 13, $offset: 0}
        - {dtype: f16, $c: 8, $down: 7, $across: 7, pad: 3, $height: 23, $width: 14, $offset: 1}

  - name: conv_backward_data/depthwise/strips
    op: conv_backward_data
    inputs: {dy: {shape: [3, $c, $height, $width], offset: $offset}, w: [$c, 1, $down, $across]}
    outputs: {dx: [3, $c, 23, 14]}
    attrs: {groups: $c}
    sweep: *layers

  - name: conv_backward_filter/depthwise/strips
    op: conv_backward_filter
    inputs: {x: [3, $c, 23, 14], dy: {shape: [3, $c, $height, $width], offset: $offset}}
    outputs: {dw: [$c, 1, $down, $across]}
    attrs: {groups: $c}
    sweep: *layers
