# A pairwise cover of `conv_backward_data`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv_backward_data/pairwise/aligned/01
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 1]
    outputs:
      dx: [2, 16, 37]
  - name: conv_backward_data/pairwise/aligned/02
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 128, 37]
      w: [128, 64, 3]
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2}
    outputs:
      dx: [2, 128, 26]
  - name: conv_backward_data/pairwise/aligned/03
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 64, 37]
      w: [64, 64, 2]
    attrs: {stride: [3], pad: [2], input_dilation: 2, flip: [true]}
    outputs:
      dx: [2, 64, 54]
  - name: conv_backward_data/pairwise/aligned/04
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 96, 37]
      w: [96, 16, 4]
    attrs: {pad: [[0, 2]], dilation: 2, flip: [true], groups: 2}
    outputs:
      dx: [2, 32, 41]
  - name: conv_backward_data/pairwise/aligned/05
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 3]
    attrs: {stride: [3], pad: [[-1, 1]], flip: true}
    outputs:
      dx: [2, 16, 111]
  - name: conv_backward_data/pairwise/aligned/06
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 128, 38]
      w: [128, 64, 2]
    attrs: {stride: 2, pad: same, dilation: 2, groups: 2}
    outputs:
      dx: [2, 128, 75]
  - name: conv_backward_data/pairwise/aligned/07
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 96, 5, 7]
      w: [96, 16, 4, 1]
    attrs: {stride: [3, 1], pad: 1, input_dilation: 2, groups: 2}
    outputs:
      dx: [2, 32, 8, 3]
  - name: conv_backward_data/pairwise/aligned/08
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 64, 5, 8]
      w: [64, 64, 1, 1]
    attrs: {pad: [[-1, 1], [0, -1]], dilation: 2, input_dilation: 2, flip: true}
    outputs:
      dx: [2, 64, 3, 5]
  - name: conv_backward_data/pairwise/aligned/09
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 48, 5, 7]
      w: [48, 16, 2, 2]
    attrs: {stride: 2, pad: [[0, 2], [1, 0]], flip: [true, false]}
    outputs:
      dx: [2, 16, 8, 13]
  - name: conv_backward_data/pairwise/aligned/10
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 96, 5, 7]
      w: [96, 16, 3, 3]
    attrs: {pad: [2, 0], dilation: 2, groups: 2}
    outputs:
      dx: [2, 32, 5, 11]
  - name: conv_backward_data/pairwise/aligned/11
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 128, 5, 7]
      w: [128, 64, 4, 1]
    attrs: {stride: 2, dilation: 2, input_dilation: 2, flip: true, groups: 2}
    outputs:
      dx: [2, 128, 8, 7]
  - name: conv_backward_data/pairwise/aligned/12
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 48, 5, 7]
      w: [48, 16, 1, 1]
    attrs: {stride: [3, 1], pad: same, input_dilation: 2, flip: [true, false]}
    outputs:
      dx: [2, 16, 8, 4]
  - name: conv_backward_data/pairwise/aligned/13
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 96, 3, 4, 5]
      w: [96, 16, 1, 1, 1]
    attrs: {stride: 2, pad: [2, 0, 1], flip: true, groups: 2}
    outputs:
      dx: [2, 32, 2, 7, 7]
  - name: conv_backward_data/pairwise/aligned/14
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 64, 3, 4, 5]
      w: [64, 64, 3, 3, 3]
    attrs: {stride: [3, 1, 2], pad: [[0, 2], [1, 0], [2, 1]], dilation: 2, input_dilation: 2}
    outputs:
      dx: [2, 64, 5, 4, 6]
  - name: conv_backward_data/pairwise/aligned/15
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 3, 4, 5]
      w: [48, 16, 2, 2, 2]
    attrs: {pad: 1, flip: [true, false, false]}
    outputs:
      dx: [2, 16, 2, 3, 4]
  - name: conv_backward_data/pairwise/aligned/16
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 48, 4, 5, 6]
      w: [48, 16, 4, 1, 3]
    attrs: {pad: same, flip: true}
    outputs:
      dx: [2, 16, 4, 5, 6]
  - name: conv_backward_data/pairwise/aligned/17
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 96, 3, 4, 5]
      w: [96, 16, 3, 3, 3]
    attrs: {stride: 2, pad: [[-1, 1], [0, -1], [-1, -1]], flip: [true, false, false], groups: 2}
    outputs:
      dx: [2, 32, 7, 10, 13]
  - name: conv_backward_data/pairwise/aligned/18
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 48, 3, 4, 5]
      w: [48, 16, 3, 3, 3]
    attrs: {stride: [3, 1, 2], flip: [true, false, false]}
    outputs:
      dx: [2, 16, 9, 6, 11]
  - name: conv_backward_data/pairwise/aligned/19
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 1]
    attrs: {pad: [[0, 2]], flip: true}
    outputs:
      dx: [2, 16, 35]
  - name: conv_backward_data/pairwise/aligned/20
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 1]
    attrs: {pad: 1}
    outputs:
      dx: [2, 16, 35]
  - name: conv_backward_data/pairwise/aligned/21
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 2]
    attrs: {flip: true}
    outputs:
      dx: [2, 16, 38]
  - name: conv_backward_data/pairwise/aligned/22
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 2]
    attrs: {pad: [[-1, 1]]}
    outputs:
      dx: [2, 16, 38]
  - name: conv_backward_data/pairwise/aligned/23
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 48, 38]
      w: [48, 16, 3]
    attrs: {pad: same}
    outputs:
      dx: [2, 16, 38]
  - name: conv_backward_data/pairwise/aligned/24
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 4]
    attrs: {pad: [[-1, 1]]}
    outputs:
      dx: [2, 16, 40]
  - name: conv_backward_data/pairwise/aligned/25
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 48, 37]
      w: [48, 16, 4]
    attrs: {pad: [2]}
    outputs:
      dx: [2, 16, 36]
