# `conv` at the edges of its geometry: tails, empty axes, extreme padding and long axes.
version: 1
defaults: {op: conv, dtype: f32}
cases:
  - name: conv/tail
    inputs: {x: [1, $c, 3, $width], w: [$k, $c, 3, 3]}
    attrs: {pad: 1}
    sweep:
      size:
        - {$c: 15, $k: 17, $width: 33}
        - {$c: 33, $k: 63, $width: 15}
        - {$c: 9, $k: 129, $width: 43}
      layout: [nchw, nhwc]
  - name: conv/all_extents_differ
    inputs: {x: [2, 9, 8, 11, 13], w: [7, 9, 3, 4, 5]}
    attrs:
      stride: [1, 2, 3]
      dilation: [3, 1, 2]
      input_dilation: [2, 1, 1]
      pad: [[0, 1], [2, 0], [-1, 3]]
      flip: [false, true, false]
    sweep: {layout: [nchw, nhwc]}
  # The shape at which libraries switch to Winograd or FFT.
  - name: conv/transform_candidate
    inputs: {x: [2, 16, 13, 14], w: [24, 16, $taps, $taps]}
    attrs: {pad: same}
    sweep: {$taps: [3, 5]}

  - name: conv/degenerate/extent
    inputs: {x: [$n, $c, 4, 5], w: [$k, $c, 3, 3], bias: [$k]}
    sweep:
      size:
        - {$n: 0, $c: 3, $k: 2}
        - {$n: 2, $c: 0, $k: 2}
        - {$n: 2, $c: 3, $k: 0}
        - {$n: 1, $c: 1, $k: 1}
  - name: conv/degenerate/one_pixel
    inputs: {x: [3, 20, 1, 1], w: [7, 20, 3, 3]}
    attrs: {pad: 1}
    sweep: {layout: [nchw, nhwc]}
  - name: conv/degenerate/filter_is_input
    inputs: {x: [3, 10, 5, 7], w: [6, 10, 5, 7]}
  - name: conv/degenerate/filter_larger_than_input
    inputs: {x: [2, 9, 2, 3], w: [5, 9, 7, 6]}
    attrs: {pad: 3}
  - name: conv/degenerate/windows_wholly_in_padding
    inputs: {x: [2, 9, 3, 4], w: [5, 9, 2, 2], bias: [5]}
    attrs: {pad: 4}
  - name: conv/degenerate/stride_past_input
    inputs: {x: [2, 9, 5, 6], w: [5, 9, 2, 2]}
    attrs: {stride: 7}
  - name: conv/degenerate/crop_one_side_pad_the_other
    inputs: {x: [2, 9, 6, 7], w: [5, 9, 1, 1]}
    attrs: {pad: [[-2, 2], [3, -3]]}

  - name: conv/grid_limit/batch
    inputs: {x: [$n, 9, 1], w: [1, 9, 1]}
    sweep: {$n: [65535, 65536, 65537]}
  - name: conv/grid_limit/height
    inputs: {x: [1, 1, 65537, 1], w: [1, 1, 3, 1]}
    attrs: {pad: same}
  - name: conv/grid_limit/width
    inputs: {x: [1, 1, 1, 65537], w: [1, 1, 1, 3]}
    attrs: {pad: same}
  - name: conv/grid_limit/filters
    inputs: {x: [1, 9, 1], w: [65537, 9, 1]}
  - name: conv/grid_limit/groups
    inputs: {x: [1, 65537, 2], w: [65537, 1, 2]}
    attrs: {groups: 65537}

  # Small outputs of long sums: split-K, and accumulators that are too narrow.
  - name: conv/long_sum/channels
    inputs: {x: [1, 65537, 2], w: [3, 65537, 1]}
  - name: conv/long_sum/fused
    inputs: {x: [1, 515, 4, 4], w: [7, 515, 3, 3], bias: [7], side: [1, 7, 2, 2]}
    attrs: {activation: relu}
    sweep: {dtype: [f32, f16, bf16]}
  - name: conv/long_sum/same_sign
    layout: nhwc
    inputs:
      x: {shape: [1, 512, 4, 4], range: [0.5, 1]}
      w: {shape: [8, 512, 3, 3], range: [0.5, 1]}
    sweep: {dtype: [f32, f16]}

  # Winograd's tiles are 4 x 4: whole ones, overhanging ones, and one for a whole image.
  - name: conv/three_by_three
    dtype: f32
    inputs: {x: [3, 17, $height, $width], w: [20, 17, 3, 3], bias: [20]}
    attrs: {activation: relu}
    sweep:
      size:
        - {$height: 7, $width: 12, pad: 1}
        - {$height: 9, $width: 6, pad: [[2, -1], [0, 3]], flip: true, layout: nhwc}
        - {$height: 4, $width: 5, pad: 0}
  - name: conv/five_by_five
    dtype: f32
    inputs: {x: [3, 17, 11, 7], w: [20, 17, 5, 5], bias: [20]}
    attrs: {pad: [[2, -1], [0, 3]], flip: true}
    layout: nhwc

  # Every tap falls between the elements of the dilated input, so the kernel must write zeros.
  - name: conv/only_holes
    inputs: {x: [2, 16, 8], w: [16, 16, 3]}
    attrs: &only_holes {stride: 2, pad: 1, dilation: 2, input_dilation: 2}
  - name: conv_backward_data/only_holes
    op: conv_backward_data
    inputs: {dy: [2, 16, 7], w: [16, 16, 3]}
    outputs: {dx: [2, 16, 8]}
    attrs: *only_holes
  - name: conv_backward_filter/only_holes
    op: conv_backward_filter
    inputs: {x: [2, 16, 8], dy: [2, 16, 7]}
    outputs: {dw: [16, 16, 3]}
    attrs: *only_holes
