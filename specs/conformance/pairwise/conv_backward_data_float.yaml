# A pairwise cover of `conv_backward_data`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv_backward_data/pairwise/float/01
    op: conv_backward_data
    dtype: f32
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 1]
    outputs:
      dx: [2, 11, 37]
  - name: conv_backward_data/pairwise/float/02
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 26, 6, 7]
      w: [26, 11, 3, 3]
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2}
    outputs:
      dx: [2, 22, 5, 6]
  - name: conv_backward_data/pairwise/float/03
    op: conv_backward_data
    dtype: f16
    inputs:
      dy: {shape: [2, 6, 3, 4, 5], strides: [457, 76, 25, 6, 1], offset: 1}
      w: {shape: [6, 1, 2, 2, 2], strides: [16, 15, 7, 3, 1], offset: 1}
    attrs: {stride: [3, 1, 2], pad: [2, 0, 1], input_dilation: 2, flip: [true, false, false], groups: 3}
    outputs:
      dx: {shape: [2, 3, 3, 3, 5], strides: [175, 58, 19, 6, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/04
    op: conv_backward_data
    dtype: bf16
    inputs:
      dy: {shape: [2, 26, 37], strides: [989, 38, 1], offset: 1}
      w: {shape: [26, 11, 4], strides: [56, 5, 1], offset: 1}
    attrs: {pad: [[0, 2]], dilation: 2, flip: [true], groups: 2}
    outputs:
      dx: {shape: [2, 22, 41], strides: [925, 42, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/05
    op: conv_backward_data
    dtype: f64
    layout: nhwc
    inputs:
      dy: [2, 13, 3, 4, 5]
      w: [13, 11, 4, 1, 3]
    attrs: {stride: 2, pad: [[-1, 1], [0, -1], [-1, -1]], flip: true}
    outputs:
      dx: [2, 11, 8, 8, 13]
  - name: conv_backward_data/pairwise/float/06
    op: conv_backward_data
    dtype: bf16
    layout: nchw
    inputs:
      dy: [2, 6, 6, 8]
      w: [6, 1, 1, 1]
    attrs: {stride: 2, pad: same, dilation: 2, input_dilation: 2, groups: 3}
    outputs:
      dx: [2, 3, 6, 8]
  - name: conv_backward_data/pairwise/float/07
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 6, 37]
      w: [6, 1, 3]
    attrs: {stride: [3], pad: [[-1, 1]], dilation: 2, groups: 3, alpha: -0.7}
    outputs:
      dx: [2, 3, 113]
  - name: conv_backward_data/pairwise/float/08
    op: conv_backward_data
    dtype: f32
    math: tf32
    inputs:
      dy: {shape: [2, 13, 6, 8], strides: [716, 55, 9, 1], offset: 1}
      w: {shape: [13, 11, 2, 2], strides: [78, 7, 3, 1], offset: 1}
    attrs: {pad: same, flip: [true, false], alpha: -0.7}
    outputs:
      dx: {shape: [2, 11, 6, 8], strides: [606, 55, 9, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/09
    op: conv_backward_data
    dtype: f32
    layout: nchw
    inputs:
      dy: [2, 26, 3, 5, 5]
      w: [26, 11, 2, 2, 2]
    attrs: {stride: [3, 1, 2], dilation: 2, input_dilation: 2, flip: true, groups: 2, alpha: -0.7}
    outputs:
      dx: [2, 22, 5, 4, 6]
  - name: conv_backward_data/pairwise/float/10
    op: conv_backward_data
    dtype: f64
    inputs:
      dy: {shape: [2, 26, 37], strides: [989, 38, 1], offset: 1}
      w: {shape: [26, 11, 1], strides: [23, 2, 1], offset: 1}
    attrs: {stride: 2, pad: [2], dilation: 2, input_dilation: 2, flip: true, groups: 2, alpha: -0.7}
    outputs:
      dx: {shape: [2, 22, 35], strides: [793, 36, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/11
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      dy: [2, 13, 3, 4, 5]
      w: [13, 11, 4, 1, 3]
    attrs: {stride: [3, 1, 2], pad: [[0, 2], [1, 0], [2, 1]], input_dilation: 2, alpha: -0.7}
    outputs:
      dx: [2, 11, 5, 2, 5]
  - name: conv_backward_data/pairwise/float/12
    op: conv_backward_data
    dtype: bf16
    inputs:
      dy: {shape: [2, 13, 3, 4, 5], strides: [989, 76, 25, 6, 1], offset: 1}
      w: {shape: [13, 11, 3, 3, 3], strides: [441, 40, 13, 4, 1], offset: 1}
    attrs: {pad: 1, alpha: -0.7}
    outputs:
      dx: {shape: [2, 11, 3, 4, 5], strides: [837, 76, 25, 6, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/13
    op: conv_backward_data
    dtype: f16
    layout: nchw
    inputs:
      dy: [2, 26, 37]
      w: [26, 11, 2]
    attrs: {stride: 2, pad: 1, flip: [true], groups: 2}
    outputs:
      dx: [2, 22, 72]
  - name: conv_backward_data/pairwise/float/14
    op: conv_backward_data
    dtype: f32
    layout: nhwc
    inputs:
      dy: [2, 6, 37]
      w: [6, 1, 3]
    attrs: {pad: same, input_dilation: 2, flip: [true], groups: 3}
    outputs:
      dx: [2, 3, 19]
  - name: conv_backward_data/pairwise/float/15
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      dy: [2, 6, 37]
      w: [6, 1, 1]
    attrs: {stride: 2, flip: [true], groups: 3}
    outputs:
      dx: [2, 3, 73]
  - name: conv_backward_data/pairwise/float/16
    op: conv_backward_data
    dtype: f64
    layout: nchw
    inputs:
      dy: [2, 26, 5, 7]
      w: [26, 11, 4, 1]
    attrs: {stride: [3, 1], pad: [2, 0], groups: 2}
    outputs:
      dx: [2, 22, 12, 7]
  - name: conv_backward_data/pairwise/float/17
    op: conv_backward_data
    dtype: f16
    layout: nhwc
    inputs:
      dy: [2, 6, 5, 7]
      w: [6, 1, 1, 1]
    attrs: {pad: [[0, 2], [1, 0]], flip: true, groups: 3}
    outputs:
      dx: [2, 3, 3, 6]
  - name: conv_backward_data/pairwise/float/18
    op: conv_backward_data
    dtype: f32
    inputs:
      dy: {shape: [2, 26, 5, 8], strides: [1197, 46, 9, 1], offset: 1}
      w: {shape: [26, 11, 1, 1], strides: [34, 3, 2, 1], offset: 1}
    attrs: {pad: [[-1, 1], [0, -1]], input_dilation: 2, flip: [true, false], groups: 2}
    outputs:
      dx: {shape: [2, 22, 3, 5], strides: [419, 19, 6, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/19
    op: conv_backward_data
    dtype: f16
    inputs:
      dy: {shape: [2, 13, 5, 7], strides: [534, 41, 8, 1], offset: 1}
      w: {shape: [13, 11, 4, 1], strides: [100, 9, 2, 1], offset: 1}
    attrs: {dilation: 2}
    outputs:
      dx: {shape: [2, 11, 11, 7], strides: [980, 89, 8, 1], offset: 1}
  - name: conv_backward_data/pairwise/float/20
    op: conv_backward_data
    dtype: f64
    layout: nchw
    inputs:
      dy: [2, 6, 3, 4, 5]
      w: [6, 1, 1, 1, 1]
    attrs: {stride: [3, 1, 2], pad: 1, groups: 3}
    outputs:
      dx: [2, 3, 5, 2, 7]
  - name: conv_backward_data/pairwise/float/21
    op: conv_backward_data
    dtype: bf16
    layout: nchw
    inputs:
      dy: [2, 26, 4, 5, 6]
      w: [26, 11, 4, 1, 3]
    attrs: {stride: [3, 1, 2], pad: same, flip: true, groups: 2}
    outputs:
      dx: [2, 22, 10, 5, 11]
  - name: conv_backward_data/pairwise/float/22
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 2]
    attrs: {pad: [2]}
    outputs:
      dx: [2, 11, 34]
  - name: conv_backward_data/pairwise/float/23
    op: conv_backward_data
    dtype: f64
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 2]
    attrs: {pad: [[0, 2]], flip: [true]}
    outputs:
      dx: [2, 11, 36]
  - name: conv_backward_data/pairwise/float/24
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 2]
    attrs: {pad: [[-1, 1]]}
    outputs:
      dx: [2, 11, 38]
  - name: conv_backward_data/pairwise/float/25
    op: conv_backward_data
    dtype: f64
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 3]
    outputs:
      dx: [2, 11, 39]
  - name: conv_backward_data/pairwise/float/26
    op: conv_backward_data
    dtype: f32
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 3]
    attrs: {stride: 2, pad: [[0, 2]]}
    outputs:
      dx: [2, 11, 73]
  - name: conv_backward_data/pairwise/float/27
    op: conv_backward_data
    dtype: f32
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 3]
    attrs: {pad: [2]}
    outputs:
      dx: [2, 11, 35]
  - name: conv_backward_data/pairwise/float/28
    op: conv_backward_data
    dtype: f32
    layout: nchw
    inputs:
      dy: [2, 6, 37]
      w: [6, 1, 4]
    attrs: {pad: 1, groups: 3}
    outputs:
      dx: [2, 3, 38]
  - name: conv_backward_data/pairwise/float/29
    op: conv_backward_data
    dtype: bf16
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 1]
    attrs: {pad: [[-1, 1]]}
    outputs:
      dx: [2, 11, 37]
  - name: conv_backward_data/pairwise/float/30
    op: conv_backward_data
    dtype: bf16
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 1]
    outputs:
      dx: [2, 11, 37]
  - name: conv_backward_data/pairwise/float/31
    op: conv_backward_data
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      dy: [2, 13, 37]
      w: [13, 11, 1]
    attrs: {pad: [2]}
    outputs:
      dx: [2, 11, 33]
  - name: conv_backward_data/pairwise/float/32
    op: conv_backward_data
    dtype: f16
    layout: nchw
    inputs:
      dy: [2, 13, 38]
      w: [13, 11, 1]
    attrs: {pad: same}
    outputs:
      dx: [2, 11, 38]
  - name: conv_backward_data/pairwise/float/33
    op: conv_backward_data
    dtype: f64
    layout: nchw
    inputs:
      dy: [2, 13, 38]
      w: [13, 11, 1]
    attrs: {pad: same}
    outputs:
      dx: [2, 11, 38]
