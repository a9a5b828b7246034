# `conv` with channels last and on 16 bytes, as tensor-core kernels need, at the edges of their tiles.
version: 1
defaults: {op: conv, dtype: f16, layout: nhwc, tags: [aligned]}
cases:
  # The output has 65, 130 and 258 pixels: just past tiles of 64, 128 and 256, across images.
  - name: conv/aligned/tile_edge
    inputs: {x: [$n, $c, $height, $width], w: [$k, $c, 3, 3]}
    attrs: {pad: 1}
    sweep:
      size:
        - {$n: 1, $height: 5, $width: 13, $c: 64, $k: 72}
        - {$n: 2, $height: 5, $width: 13, $c: 64, $k: 136}
        - {$n: 2, $height: 3, $width: 43, $c: 64, $k: 64}
        - {$n: 1, $height: 5, $width: 13, $c: 64, $k: 264}
        - {$n: 2, $height: 5, $width: 13, $c: 24, $k: 136}
        - {$n: 2, $height: 3, $width: 43, $c: 72, $k: 8}
  - name: conv/aligned/types
    inputs: {x: [2, $c, 5, 7], w: [80, $c, 3, 3]}
    attrs: {pad: 1}
    sweep:
      $c: [48, 128]
      type: [{dtype: bf16}, {dtype: f32, math: tf32}, {dtype: i8}]
  - name: conv/aligned/pointwise
    inputs: {x: [2, $c, 5, 13], w: [$k, $c, 1, 1]}
    sweep:
      size: [{$c: 64, $k: 256}, {$c: 328, $k: 72}]
      stride: [1, 2]
  - name: conv/aligned/many_images_in_a_tile
    inputs: {x: [35, 64, 3, 3], w: [64, 64, 3, 3]}
    attrs: {stride: 2, pad: 1}
  - name: conv/aligned/windows_wholly_in_padding
    inputs: {x: [2, 64, 3, 4], w: [64, 64, 2, 2], bias: [64]}
    attrs: {pad: 3}
  # Beyond what a tensor map's corners, offsets and strides can hold.
  - name: conv/aligned/wide_dilation
    inputs: {x: [1, 64, 2, 9], w: [16, 64, 1, 3]}
    attrs: {dilation: [1, 130], pad: [0, 130]}
  - name: conv/aligned/wide_stride
    inputs: {x: [2, 64, 11, 29], w: [16, 64, 2, 2]}
    attrs: {stride: 9}
  - name: conv/aligned/split_k
    inputs: {x: [1, 512, 3, 3], w: [32, 512, 3, 3], bias: [32]}
    attrs: {pad: 1, activation: relu}
    sweep:
      type: [{dtype: f16}, {dtype: f32, math: tf32}, {dtype: i8}]

  - name: conv/aligned/residual_in_place
    inputs: {x: [$n, $c, 9, 13], w: [$k, $c, 3, 3], bias: [$k], side: [$n, $k, 9, 13]}
    outputs: {y: {alias: side}}
    attrs: {pad: 1, alpha: 0.7, side_scale: 1.5, activation: relu}
    sweep: [{$n: 2, $c: 8, $k: 48}, {$n: 70, $c: 40, $k: 152}]

  - name: conv/aligned/quantized
    dtype: i8
    inputs:
      x: {shape: [2, 32, 5, 13], dtype: $x, scale: 0.02, zero_point: $x_zero}
      w: {shape: [96, 32, 3, 3], scale: 0.01, zero_point: $w_zero}
      bias: [96]
    outputs: {y: {dtype: i8, scale: 0.45, zero_point: 5}}
    attrs: {pad: 1}
    sweep:
      layout: [nhwc, nchw32]
      zero_points:
        - {$x: i8, $x_zero: 0, $w_zero: 0}
        - {$x: u8, $x_zero: 119, $w_zero: 3}
