# A pairwise cover of `conv_backward_filter`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv_backward_filter/pairwise/aligned/01
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 37]
      dy: [2, 48, 37]
    outputs:
      dw: [48, 16, 1]
  - name: conv_backward_filter/pairwise/aligned/02
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 128, 26]
      dy: [2, 128, 37]
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2}
    outputs:
      dw: [128, 64, 3]
      dbias: [128]
  - name: conv_backward_filter/pairwise/aligned/03
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 64, 54]
      dy: [2, 64, 37]
    attrs: {stride: [3], pad: [2], input_dilation: 2, flip: [true]}
    outputs:
      dw: [64, 64, 2]
  - name: conv_backward_filter/pairwise/aligned/04
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 32, 41]
      dy: [2, 96, 37]
    attrs: {pad: [[0, 2]], dilation: 2, flip: [true], groups: 2}
    outputs:
      dw: [96, 16, 4]
      dbias: [96]
  - name: conv_backward_filter/pairwise/aligned/05
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 128, 111]
      dy: [2, 128, 37]
    attrs: {stride: [3], pad: [[-1, 1]], dilation: 2, groups: 2}
    outputs:
      dw: [128, 64, 2]
      dbias: [128]
  - name: conv_backward_filter/pairwise/aligned/06
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 16, 75]
      dy: [2, 48, 38]
    attrs: {stride: 2, pad: same, flip: true}
    outputs:
      dw: [48, 16, 3]
  - name: conv_backward_filter/pairwise/aligned/07
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 7, 8]
      dy: [2, 48, 5, 7]
    attrs: {stride: 2, pad: [[-1, 1], [0, -1]], input_dilation: 2}
    outputs:
      dw: [48, 16, 4, 1]
  - name: conv_backward_filter/pairwise/aligned/08
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 128, 8, 4]
      dy: [2, 128, 5, 7]
    attrs: {stride: [3, 1], pad: same, dilation: 2, input_dilation: 2, flip: true, groups: 2}
    outputs:
      dw: [128, 64, 1, 1]
      dbias: [128]
  - name: conv_backward_filter/pairwise/aligned/09
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 16, 3, 9]
      dy: [2, 48, 5, 7]
    attrs: {pad: [2, 0], dilation: 2, flip: true}
    outputs:
      dw: [48, 16, 2, 2]
      dbias: [48]
  - name: conv_backward_filter/pairwise/aligned/10
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 128, 5, 6]
      dy: [2, 128, 5, 7]
    attrs: {dilation: 2, input_dilation: 2, flip: [true, false], groups: 2}
    outputs:
      dw: [128, 64, 3, 3]
  - name: conv_backward_filter/pairwise/aligned/11
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 64, 4, 5]
      dy: [2, 64, 5, 7]
    attrs: {stride: 2, pad: [[0, 2], [1, 0]], input_dilation: [2, 3], flip: [true, false]}
    outputs:
      dw: [64, 64, 1, 1]
  - name: conv_backward_filter/pairwise/aligned/12
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 13, 7]
      dy: [2, 48, 5, 7]
    attrs: {stride: [3, 1], pad: 1}
    outputs:
      dw: [48, 16, 3, 3]
  - name: conv_backward_filter/pairwise/aligned/13
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 32, 10, 4, 11]
      dy: [2, 96, 3, 4, 5]
    attrs: {stride: [3, 1, 2], groups: 2}
    outputs:
      dw: [96, 16, 4, 1, 3]
  - name: conv_backward_filter/pairwise/aligned/14
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 64, 4, 5, 6]
      dy: [2, 64, 3, 4, 5]
    attrs: {stride: 2, input_dilation: 2, flip: true}
    outputs:
      dw: [64, 64, 2, 2, 2]
      dbias: [64]
  - name: conv_backward_filter/pairwise/aligned/15
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 3, 5, 7]
      dy: [2, 48, 3, 4, 5]
    attrs: {pad: [[-1, 1], [0, -1], [-1, -1]], dilation: 2, flip: [true, false, false]}
    outputs:
      dw: [48, 16, 1, 1, 1]
  - name: conv_backward_filter/pairwise/aligned/16
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 32, 3, 9, 9]
      dy: [2, 96, 3, 4, 5]
    attrs: {stride: 2, pad: [2, 0, 1], groups: 2}
    outputs:
      dw: [96, 16, 3, 3, 3]
  - name: conv_backward_filter/pairwise/aligned/17
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 7, 5, 8]
      dy: [2, 48, 3, 4, 5]
    attrs: {stride: [3, 1, 2], pad: [[0, 2], [1, 0], [2, 1]]}
    outputs:
      dw: [48, 16, 3, 3, 3]
  - name: conv_backward_filter/pairwise/aligned/18
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 2, 2, 3]
      dy: [2, 48, 4, 4, 5]
    attrs: {pad: 1, flip: [true, false, false]}
    outputs:
      dw: [48, 16, 1, 1, 1]
  - name: conv_backward_filter/pairwise/aligned/19
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 4, 5, 6]
      dy: [2, 48, 4, 5, 6]
    attrs: {pad: same}
    outputs:
      dw: [48, 16, 2, 2, 2]
  - name: conv_backward_filter/pairwise/aligned/20
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 64, 38]
      dy: [2, 64, 37]
    attrs: {pad: 1, flip: true}
    outputs:
      dw: [64, 64, 4]
  - name: conv_backward_filter/pairwise/aligned/21
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 33]
      dy: [2, 48, 37]
    attrs: {pad: [2]}
    outputs:
      dw: [48, 16, 1]
  - name: conv_backward_filter/pairwise/aligned/22
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 36]
      dy: [2, 48, 37]
    attrs: {pad: [[0, 2]], flip: true}
    outputs:
      dw: [48, 16, 2]
  - name: conv_backward_filter/pairwise/aligned/23
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 36]
      dy: [2, 48, 37]
    attrs: {pad: 1}
    outputs:
      dw: [48, 16, 2]
  - name: conv_backward_filter/pairwise/aligned/24
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 16, 39]
      dy: [2, 48, 37]
    attrs: {pad: [[-1, 1]], flip: true}
    outputs:
      dw: [48, 16, 3]
  - name: conv_backward_filter/pairwise/aligned/25
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 36]
      dy: [2, 48, 37]
    attrs: {pad: [2]}
    outputs:
      dw: [48, 16, 4]
  - name: conv_backward_filter/pairwise/aligned/26
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 38]
      dy: [2, 48, 38]
    attrs: {pad: same, flip: [true]}
    outputs:
      dw: [48, 16, 4]
  - name: conv_backward_filter/pairwise/aligned/27
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 73]
      dy: [2, 48, 37]
    attrs: {stride: 2}
    outputs:
      dw: [48, 16, 1]
