# A pairwise cover of `conv`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv/pairwise/float/01
    op: conv
    dtype: f32
    layout: nchw
    inputs:
      x: [2, 11, 37]
      w: [13, 11, 1]
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/02
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 22, 5, 6]
      w: [26, 11, 3, 3]
      bias: [26]
      side: [2, 26, 6, 7]
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2, side_scale: 0.3,
      activation: relu}
    outputs:
      y: [2, 26, 6, 7]
  - name: conv/pairwise/float/03
    op: conv
    dtype: f16
    inputs:
      x: {shape: [2, 3, 3, 3, 5], strides: [175, 58, 19, 6, 1], offset: 1}
      w: {shape: [6, 1, 2, 2, 2], strides: [16, 15, 7, 3, 1], offset: 1}
      side: {shape: [2, 6, 3, 4, 5], strides: [457, 76, 25, 6, 1], offset: 1}
    attrs: {stride: [3, 1, 2], pad: [2, 0, 1], input_dilation: 2, flip: [true, false, false], groups: 3,
      side_scale: 0.3, activation: relu}
    outputs:
      y: {shape: [2, 6, 3, 4, 5], strides: [457, 76, 25, 6, 1], offset: 1, alias: side}
  - name: conv/pairwise/float/04
    op: conv
    dtype: bf16
    inputs:
      x: {shape: [2, 22, 7, 3, 6], strides: [3411, 155, 22, 7, 1], offset: 1}
      w: {shape: [26, 11, 4, 1, 3], strides: [232, 21, 5, 4, 1], offset: 1}
      bias: [26]
    attrs: {pad: [[0, 2], [1, 0], [2, 1]], dilation: 2, flip: [true, false, false], groups: 2}
    outputs:
      y: {shape: [2, 26, 3, 4, 5], strides: [1977, 76, 25, 6, 1], offset: 1}
  - name: conv/pairwise/float/05
    op: conv
    dtype: f64
    layout: nhwc
    inputs:
      x: [2, 3, 113]
      w: [6, 1, 3]
      bias: [6]
      side: [2, 6, 37]
    attrs: {stride: [3], pad: [[-1, 1]], dilation: 2, groups: 3, side_scale: 0.3}
    outputs:
      y: {shape: [2, 6, 37], alias: side}
  - name: conv/pairwise/float/06
    op: conv
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 3, 11, 15]
      w: [6, 1, 1, 1]
      side: [2, 6, 6, 8]
    attrs: {stride: 2, pad: same, flip: true, groups: 3, side_scale: 0.3, activation: relu}
    outputs:
      y: [2, 6, 6, 8]
  - name: conv/pairwise/float/07
    op: conv
    dtype: f64
    inputs:
      x: {shape: [2, 11, 39], strides: [441, 40, 1], offset: 1}
      w: {shape: [13, 11, 4], strides: [56, 5, 1], offset: 1}
      bias: [13]
      side: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1}
    attrs: {stride: 2, input_dilation: 2, alpha: -0.7, side_scale: 0.3, activation: relu}
    outputs:
      y: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1}
  - name: conv/pairwise/float/08
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 11, 3, 9]
      w: [13, 11, 2, 2]
    attrs: {pad: [2, 0], dilation: 2, flip: true, alpha: -0.7}
    outputs:
      y: [2, 13, 5, 7]
  - name: conv/pairwise/float/09
    op: conv
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 22, 3, 2, 3]
      w: [26, 11, 1, 1, 1]
      side: [2, 26, 3, 5, 5]
    attrs: {stride: [3, 1, 2], pad: 1, input_dilation: [2, 2, 3], flip: [true, false, false], groups: 2,
      alpha: -0.7, side_scale: 0.3}
    outputs:
      y: {shape: [2, 26, 3, 5, 5], alias: side}
  - name: conv/pairwise/float/10
    op: conv
    dtype: f32
    layout: nhwc
    inputs:
      x: [2, 11, 4, 6, 7]
      w: [13, 11, 3, 3, 3]
    attrs: {stride: 2, pad: [[-1, 1], [0, -1], [-1, -1]], input_dilation: 2, flip: [true, false, false],
      alpha: -0.7, activation: relu}
    outputs:
      y: [2, 13, 3, 4, 5]
  - name: conv/pairwise/float/11
    op: conv
    dtype: f32
    inputs:
      x: {shape: [2, 3, 8, 4], strides: [124, 41, 5, 1], offset: 1}
      w: {shape: [6, 1, 4, 1], strides: [10, 9, 2, 1], offset: 1}
      bias: [6]
    attrs: {stride: [3, 1], pad: same, dilation: 2, input_dilation: 2, flip: true, groups: 3, alpha: -0.7}
    outputs:
      y: {shape: [2, 6, 5, 7], strides: [247, 41, 8, 1], offset: 1}
  - name: conv/pairwise/float/12
    op: conv
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 22, 37]
      w: [26, 11, 2]
      bias: [26]
      side: [2, 26, 37]
    attrs: {stride: 2, pad: [[0, 2]], input_dilation: 2, groups: 2, alpha: -0.7, side_scale: 0.3}
    outputs:
      y: [2, 26, 37]
  - name: conv/pairwise/float/13
    op: conv
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 3, 5, 6]
      w: [6, 1, 3, 3]
      side: [2, 6, 5, 7]
    attrs: {dilation: 2, input_dilation: 2, groups: 3, alpha: -0.7, side_scale: 0.3, activation: relu}
    outputs:
      y: {shape: [2, 6, 5, 7], alias: side}
  - name: conv/pairwise/float/14
    op: conv
    dtype: f32
    math: tf32
    inputs:
      x: {shape: [2, 22, 37], strides: [837, 38, 1], offset: 1}
      w: {shape: [26, 11, 1], strides: [23, 2, 1], offset: 1}
      bias: [26]
      side: {shape: [2, 26, 37], strides: [989, 38, 1], offset: 1}
    attrs: {pad: [[-1, 1]], dilation: 2, flip: true, groups: 2, side_scale: 0.3}
    outputs:
      y: {shape: [2, 26, 37], strides: [989, 38, 1], offset: 1}
  - name: conv/pairwise/float/15
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 11, 112]
      w: [13, 11, 4]
      side: [2, 13, 38]
    attrs: {stride: [3], pad: same, flip: [true], side_scale: 0.3}
    outputs:
      y: {shape: [2, 13, 38], alias: side}
  - name: conv/pairwise/float/16
    op: conv
    dtype: f64
    inputs:
      x: {shape: [2, 11, 36], strides: [408, 37, 1], offset: 1}
      w: {shape: [13, 11, 2], strides: [34, 3, 1], offset: 1}
    attrs: {pad: 1}
    outputs:
      y: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1}
  - name: conv/pairwise/float/17
    op: conv
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 22, 69]
      w: [26, 11, 1]
      bias: [26]
      side: [2, 26, 37]
    attrs: {stride: 2, pad: [2], flip: [true], groups: 2, side_scale: 0.3}
    outputs:
      y: [2, 26, 37]
  - name: conv/pairwise/float/18
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 11, 3, 6]
      w: [13, 11, 1, 1]
    attrs: {pad: [[0, 2], [1, 0]], flip: [true, false], activation: relu}
    outputs:
      y: [2, 13, 5, 7]
  - name: conv/pairwise/float/19
    op: conv
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 8, 8]
      w: [13, 11, 4, 1]
    attrs: {pad: [[-1, 1], [0, -1]]}
    outputs:
      y: [2, 13, 5, 7]
  - name: conv/pairwise/float/20
    op: conv
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 3, 9, 14]
      w: [6, 1, 3, 3]
      side: [2, 6, 5, 7]
    attrs: {stride: 2, pad: [[0, 2], [1, 0]], flip: true, groups: 3, side_scale: 0.3}
    outputs:
      y: {shape: [2, 6, 5, 7], alias: side}
  - name: conv/pairwise/float/21
    op: conv
    dtype: f32
    layout: nhwc
    inputs:
      x: [2, 22, 8, 5, 10]
      w: [26, 11, 2, 2, 2]
      side: [2, 26, 3, 4, 5]
    attrs: {stride: [3, 1, 2], flip: true, groups: 2, side_scale: 0.3}
    outputs:
      y: [2, 26, 3, 4, 5]
  - name: conv/pairwise/float/22
    op: conv
    dtype: f64
    layout: nchw
    inputs:
      x: [2, 22, 4, 5, 6]
      w: [26, 11, 3, 3, 3]
    attrs: {pad: same, groups: 2}
    outputs:
      y: [2, 26, 4, 5, 6]
  - name: conv/pairwise/float/23
    op: conv
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 11, 37]
      w: [13, 11, 1]
    attrs: {flip: [true]}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/24
    op: conv
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 11, 38]
      w: [13, 11, 2]
    attrs: {pad: [[-1, 1]]}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/25
    op: conv
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 3, 38]
      w: [6, 1, 2]
    attrs: {pad: same, groups: 3}
    outputs:
      y: [2, 6, 38]
  - name: conv/pairwise/float/26
    op: conv
    dtype: f32
    inputs:
      x: {shape: [2, 11, 35], strides: [397, 36, 1], offset: 1}
      w: {shape: [13, 11, 3], strides: [45, 4, 1], offset: 1}
      side: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1}
    attrs: {pad: [2], side_scale: 0.3}
    outputs:
      y: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1, alias: side}
  - name: conv/pairwise/float/27
    op: conv
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 3, 37]
      w: [6, 1, 3]
    attrs: {pad: 1, groups: 3}
    outputs:
      y: [2, 6, 37]
  - name: conv/pairwise/float/28
    op: conv
    dtype: f32
    layout: nchw
    inputs:
      x: [2, 11, 38]
      w: [13, 11, 4]
    attrs: {pad: 1}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/29
    op: conv
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 36]
      w: [13, 11, 4]
    attrs: {pad: [2]}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/30
    op: conv
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 11, 40]
      w: [13, 11, 4]
    attrs: {pad: [[-1, 1]]}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/31
    op: conv
    dtype: f32
    layout: nchw
    inputs:
      x: [2, 11, 107]
      w: [13, 11, 1]
    attrs: {stride: [3], pad: [[0, 2]]}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/32
    op: conv
    dtype: f32
    math: tf32
    layout: nchw
    inputs:
      x: [2, 11, 37]
      w: [13, 11, 1]
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/33
    op: conv
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 11, 35]
      w: [13, 11, 1]
    attrs: {pad: 1}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/34
    op: conv
    dtype: bf16
    layout: nchw
    inputs:
      x: [2, 11, 33]
      w: [13, 11, 1]
    attrs: {pad: [2]}
    outputs:
      y: [2, 13, 37]
  - name: conv/pairwise/float/35
    op: conv
    dtype: f16
    layout: nchw
    inputs:
      x: [2, 11, 38]
      w: [13, 11, 1]
    attrs: {pad: same}
    outputs:
      y: [2, 13, 38]
