# A pairwise cover of `conv_backward_filter`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv_backward_filter/pairwise/float/01
    op: conv_backward_filter
    dtype: f32
    layout: nchw
    inputs:
      x: [2, 11, 37]
      dy: [2, 13, 37]
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/02
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 22, 5, 6]
      dy: [2, 26, 6, 7]
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2}
    outputs:
      dw: [26, 11, 3, 3]
      dbias: [26]
  - name: conv_backward_filter/pairwise/float/03
    op: conv_backward_filter
    dtype: f16
    inputs:
      x: {shape: [2, 3, 3, 3, 5], strides: [175, 58, 19, 6, 1], offset: 1}
      dy: {shape: [2, 6, 3, 4, 5], strides: [457, 76, 25, 6, 1], offset: 1}
    attrs: {stride: [3, 1, 2], pad: [2, 0, 1], input_dilation: 2, flip: [true, false, false], groups: 3}
    outputs:
      dw: {shape: [6, 1, 2, 2, 2], strides: [16, 15, 7, 3, 1], offset: 1}
  - name: conv_backward_filter/pairwise/float/04
    op: conv_backward_filter
    dtype: bf16
    inputs:
      x: {shape: [2, 22, 41], strides: [925, 42, 1], offset: 1}
      dy: {shape: [2, 26, 37], strides: [989, 38, 1], offset: 1}
    attrs: {pad: [[0, 2]], dilation: 2, flip: [true], groups: 2}
    outputs:
      dw: {shape: [26, 11, 4], strides: [56, 5, 1], offset: 1}
      dbias: [26]
  - name: conv_backward_filter/pairwise/float/05
    op: conv_backward_filter
    dtype: f64
    layout: nhwc
    inputs:
      x: [2, 3, 12, 14]
      dy: [2, 6, 5, 7]
    attrs: {stride: 2, pad: [[-1, 1], [0, -1]], flip: true, groups: 3}
    outputs:
      dw: [6, 1, 4, 1]
  - name: conv_backward_filter/pairwise/float/06
    op: conv_backward_filter
    dtype: f64
    inputs:
      x: {shape: [2, 11, 4, 5, 6], strides: [1596, 145, 36, 7, 1], offset: 1}
      dy: {shape: [2, 13, 4, 5, 6], strides: [1886, 145, 36, 7, 1], offset: 1}
    attrs: {stride: 2, pad: same, dilation: 2, input_dilation: 2}
    outputs:
      dw: {shape: [13, 11, 1, 1, 1], strides: [45, 4, 3, 2, 1], offset: 1}
      dbias: [13]
  - name: conv_backward_filter/pairwise/float/07
    op: conv_backward_filter
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 11, 56]
      dy: [2, 13, 37]
    attrs: {stride: [3], pad: [[-1, 1]], dilation: 2, input_dilation: 2, flip: true, alpha: -0.7}
    outputs:
      dw: [13, 11, 2]
      dbias: [13]
  - name: conv_backward_filter/pairwise/float/08
    op: conv_backward_filter
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 22, 16, 8]
      dy: [2, 26, 6, 8]
    attrs: {stride: [3, 1], pad: same, groups: 2, alpha: -0.7}
    outputs:
      dw: [26, 11, 3, 3]
  - name: conv_backward_filter/pairwise/float/09
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 3, 4, 2, 5]
      dy: [2, 6, 3, 4, 5]
    attrs: {pad: 1, groups: 3, alpha: -0.7}
    outputs:
      dw: [6, 1, 4, 1, 3]
  - name: conv_backward_filter/pairwise/float/10
    op: conv_backward_filter
    dtype: f32
    layout: nhwc
    inputs:
      x: [2, 11, 5, 13]
      dy: [2, 13, 5, 7]
    attrs: {stride: 2, pad: [2, 0], dilation: 2, flip: [true, false], alpha: -0.7}
    outputs:
      dw: [13, 11, 1, 1]
      dbias: [13]
  - name: conv_backward_filter/pairwise/float/11
    op: conv_backward_filter
    dtype: f32
    inputs:
      x: {shape: [2, 3, 4, 5, 5], strides: [376, 125, 31, 6, 1], offset: 1}
      dy: {shape: [2, 6, 3, 5, 5], strides: [565, 94, 31, 6, 1], offset: 1}
    attrs: {dilation: 2, input_dilation: 2, flip: true, groups: 3, alpha: -0.7}
    outputs:
      dw: {shape: [6, 1, 3, 3, 3], strides: [41, 40, 13, 4, 1], offset: 1}
      dbias: [6]
  - name: conv_backward_filter/pairwise/float/12
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 11, 4, 7]
      dy: [2, 13, 5, 7]
    attrs: {pad: [[0, 2], [1, 0]], alpha: -0.7}
    outputs:
      dw: [13, 11, 2, 2]
  - name: conv_backward_filter/pairwise/float/13
    op: conv_backward_filter
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 22, 35]
      dy: [2, 26, 37]
    attrs: {pad: [2], flip: [true], groups: 2, alpha: -0.7}
    outputs:
      dw: [26, 11, 3]
      dbias: [26]
  - name: conv_backward_filter/pairwise/float/14
    op: conv_backward_filter
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 3, 36]
      dy: [2, 6, 37]
    attrs: {stride: 2, pad: [[0, 2]], dilation: 2, input_dilation: 2, flip: true, groups: 3}
    outputs:
      dw: [6, 1, 1]
  - name: conv_backward_filter/pairwise/float/15
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 11, 107]
      dy: [2, 13, 37]
    attrs: {stride: [3], pad: 1, flip: [true]}
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/16
    op: conv_backward_filter
    dtype: f32
    layout: nhwc
    inputs:
      x: [2, 22, 38]
      dy: [2, 26, 38]
    attrs: {pad: same, flip: true, groups: 2}
    outputs:
      dw: [26, 11, 2]
  - name: conv_backward_filter/pairwise/float/17
    op: conv_backward_filter
    dtype: f32
    math: tf32
    inputs:
      x: {shape: [2, 22, 10, 14], strides: [3323, 151, 15, 1], offset: 1}
      dy: {shape: [2, 26, 5, 7], strides: [1067, 41, 8, 1], offset: 1}
    attrs: {stride: 2, flip: [true, false], groups: 2}
    outputs:
      dw: {shape: [26, 11, 2, 2], strides: [78, 7, 3, 1], offset: 1}
  - name: conv_backward_filter/pairwise/float/18
    op: conv_backward_filter
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 22, 3, 5, 7]
      dy: [2, 26, 3, 4, 5]
    attrs: {pad: [[-1, 1], [0, -1], [-1, -1]], groups: 2}
    outputs:
      dw: [26, 11, 1, 1, 1]
  - name: conv_backward_filter/pairwise/float/19
    op: conv_backward_filter
    dtype: f32
    layout: nchw
    inputs:
      x: [2, 11, 8, 3, 8]
      dy: [2, 13, 3, 4, 5]
    attrs: {stride: [3, 1, 2], pad: [[0, 2], [1, 0], [2, 1]]}
    outputs:
      dw: [13, 11, 4, 1, 3]
  - name: conv_backward_filter/pairwise/float/20
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 22, 73]
      dy: [2, 26, 37]
    attrs: {stride: 2, groups: 2}
    outputs:
      dw: [26, 11, 1]
  - name: conv_backward_filter/pairwise/float/21
    op: conv_backward_filter
    dtype: bf16
    inputs:
      x: {shape: [2, 11, 36], strides: [408, 37, 1], offset: 1}
      dy: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1}
    attrs: {pad: 1}
    outputs:
      dw: {shape: [13, 11, 2], strides: [34, 3, 1], offset: 1}
  - name: conv_backward_filter/pairwise/float/22
    op: conv_backward_filter
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 11, 110]
      dy: [2, 13, 37]
    attrs: {stride: [3]}
    outputs:
      dw: [13, 11, 2]
  - name: conv_backward_filter/pairwise/float/23
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 37]
      dy: [2, 13, 37]
    attrs: {pad: [[0, 2]]}
    outputs:
      dw: [13, 11, 3]
  - name: conv_backward_filter/pairwise/float/24
    op: conv_backward_filter
    dtype: f32
    inputs:
      x: {shape: [2, 11, 39], strides: [441, 40, 1], offset: 1}
      dy: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1}
    attrs: {pad: [[-1, 1]], flip: [true]}
    outputs:
      dw: {shape: [13, 11, 3], strides: [45, 4, 1], offset: 1}
  - name: conv_backward_filter/pairwise/float/25
    op: conv_backward_filter
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 11, 37]
      dy: [2, 13, 37]
    attrs: {pad: 1}
    outputs:
      dw: [13, 11, 3]
  - name: conv_backward_filter/pairwise/float/26
    op: conv_backward_filter
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 3, 19]
      dy: [2, 6, 37]
    attrs: {pad: same, input_dilation: 2, flip: [true], groups: 3}
    outputs:
      dw: [6, 1, 4]
  - name: conv_backward_filter/pairwise/float/27
    op: conv_backward_filter
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 11, 40]
      dy: [2, 13, 37]
    outputs:
      dw: [13, 11, 4]
  - name: conv_backward_filter/pairwise/float/28
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 36]
      dy: [2, 13, 37]
    attrs: {pad: [2]}
    outputs:
      dw: [13, 11, 4]
  - name: conv_backward_filter/pairwise/float/29
    op: conv_backward_filter
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 11, 33]
      dy: [2, 13, 37]
    attrs: {pad: [2], flip: true}
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/30
    op: conv_backward_filter
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 11, 35]
      dy: [2, 13, 37]
    attrs: {pad: [[0, 2]]}
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/31
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 37]
      dy: [2, 13, 37]
    attrs: {pad: [[-1, 1]]}
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/32
    op: conv_backward_filter
    dtype: f32
    layout: nchw
    inputs:
      x: [2, 11, 35]
      dy: [2, 13, 37]
    attrs: {pad: 1}
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/33
    op: conv_backward_filter
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 11, 35]
      dy: [2, 13, 37]
    attrs: {pad: 1}
    outputs:
      dw: [13, 11, 1]
  - name: conv_backward_filter/pairwise/float/34
    op: conv_backward_filter
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 38]
      dy: [2, 13, 38]
    attrs: {pad: same}
    outputs:
      dw: [13, 11, 1]
