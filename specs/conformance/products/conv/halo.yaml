# Rows of taps with a stride of 1, which Hopper's kernel reads from one fetch of a tile with a halo.
# Each line of outputs is then followed by spare ones, which must be neither stored nor read.
version: 1
defaults: {op: conv, dtype: f16, layout: nhwc, tags: [aligned]}
cases:
  # The padding of one line's end is that of the next one's start: all of it, a part, or none.
  - name: conv/halo/padding
    inputs: {x: [2, 72, 9, $width], w: [24, 72, 2, $taps]}
    sweep:
      window:
        - {$width: 19, $taps: 3, pad: 1}
        - {$width: 21, $taps: 3, pad: 0}
        - {$width: 17, $taps: 2, pad: [[1, 0], [3, 2]], flip: true}
        - {$width: 23, $taps: 5, pad: [[0, 1], [-1, 3]]}
        - {$width: 25, $taps: 3, pad: [[1, 1], [5, 2]], dilation: [1, 5], stride: [2, 1]}
  - name: conv/halo/types
    inputs: {x: [2, $c, 9, 19], w: [40, $c, 1, 3]}
    attrs: {pad: [0, 1]}
    sweep: [{dtype: bf16, $c: 168}, {dtype: f32, math: tf32, $c: 84}, {dtype: i8, $c: 336}]
  # Each way of storing y: by chunks, by unaligned rows, by runs of four rows, and one by one.
  - name: conv/halo/residual_in_place
    inputs:
      x: [2, 136, 10, $width]
      w: [$k, 136, 2, 3]
      bias: [$k]
      side: {shape: [2, $k, 9, $width], layout: $y}
    outputs: {y: {alias: side}}
    attrs: {pad: [0, 1], side_scale: 1.5, activation: relu}
    sweep:
      - {$k: 40, $width: 19, $y: nhwc}
      - {$k: 27, $width: 19, $y: nhwc}
      - {$k: 24, $width: 20, $y: nchw}
      - {$k: 24, $width: 18, $y: nchw}
  # Two tiles of 256 rows for most multiprocessors of an H100, taken in turns.
  - name: conv/halo/many_tiles
    inputs: {x: [5, 16, 109, 119], w: [16, 16, 3, 3]}
    attrs: {pad: 1}
  - name: conv/halo/groups
    inputs: {x: [12, 128, 9, 19], w: [48, 64, 1, 3]}
    attrs: {groups: 2, pad: 1}
  - name: conv/halo/three_axes
    inputs: {x: [2, 40, 5, 9, 19], w: [16, 40, 2, 2, 3]}
    attrs: {pad: 1}
  # With a stride, the phases have three taps across and two.
  - name: conv_backward_data/halo
    op: conv_backward_data
    inputs: {dy: [2, 72, 9, 19], w: [72, 40, 3, $taps]}
    outputs: {dx: {shape: [2, 40, 9, $width]}}
    sweep:
      - {$taps: 3, $width: 19, pad: 1}
      - {$taps: 5, $width: 38, pad: [1, 2], stride: [1, 2]}
  # A slice has eight groups of eight outputs. Lines end after each of them, after some, or after none.
  - name: conv_backward_filter/halo
    op: conv_backward_filter
    inputs: {x: [$n, $c, 9, $input], dy: [$n, 8, 7, $width]}
    outputs: {dw: {shape: [8, $c, 3, $taps]}}
    sweep:
      - {$n: 27, $c: 136, $taps: 3, $input: 8, $width: 8, pad: [0, 1]}
      - {$n: 14, $c: 72, $taps: 2, $input: 27, $width: 24, dilation: [1, 3], flip: true}
      - {$n: 5, $c: 72, $taps: 3, $input: 50, $width: 48}
      - {$n: 5, $c: 72, $taps: 4, $input: 72, $width: 72, pad: [[0, 0], [1, 2]]}
