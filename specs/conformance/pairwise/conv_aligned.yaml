# A pairwise cover of `conv`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv/pairwise/aligned/01
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 37]
      w: [48, 16, 1]
    outputs:
      y: [2, 48, 37]
  - name: conv/pairwise/aligned/02
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 128, 26]
      w: [128, 64, 3]
      bias: [128]
      side: [2, 128, 37]
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2, side_scale: 0.3,
      activation: relu}
    outputs:
      y: [2, 128, 37]
  - name: conv/pairwise/aligned/03
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 64, 54]
      w: [64, 64, 2]
      side: [2, 64, 37]
    attrs: {stride: [3], pad: [2], input_dilation: 2, flip: [true], side_scale: 0.3, activation: relu}
    outputs:
      y: {shape: [2, 64, 37], alias: side}
  - name: conv/pairwise/aligned/04
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 32, 41], scale: 0.02, zero_point: -6}
      w: {shape: [96, 16, 4], scale: 0.01, zero_point: 3}
      bias: [96]
      side: {shape: [2, 96, 37], dtype: i8, scale: 0.29, zero_point: 5}
    attrs: {pad: [[0, 2]], dilation: 2, flip: [true], groups: 2, side_scale: 0.3}
    outputs:
      y: {shape: [2, 96, 37], dtype: i8, scale: 0.29, zero_point: 5, alias: side}
  - name: conv/pairwise/aligned/05
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 16, 111]
      w: [48, 16, 3]
      side: [2, 48, 37]
    attrs: {stride: [3], pad: [[-1, 1]], flip: true, side_scale: 0.3}
    outputs:
      y: [2, 48, 37]
  - name: conv/pairwise/aligned/06
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 128, 112]
      w: [128, 64, 2]
      bias: [128]
    attrs: {stride: [3], pad: same, dilation: 2, groups: 2, activation: relu}
    outputs:
      y: [2, 128, 38]
  - name: conv/pairwise/aligned/07
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 16, 6, 8], scale: 0.02, zero_point: -6}
      w: {shape: [48, 16, 4, 1], scale: 0.01, zero_point: 3}
    attrs: {stride: 2, pad: same, input_dilation: 2}
    outputs:
      y: {shape: [2, 48, 6, 8], dtype: i8, scale: 0.29, zero_point: 5}
  - name: conv/pairwise/aligned/08
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 128, 3, 5]
      w: [128, 64, 1, 1]
      bias: [128]
      side: [2, 128, 5, 8]
    attrs: {pad: [[-1, 1], [0, -1]], dilation: 2, input_dilation: 2, flip: true, groups: 2, side_scale: 0.3,
      activation: relu}
    outputs:
      y: [2, 128, 5, 8]
  - name: conv/pairwise/aligned/09
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 32, 8, 12]
      w: [96, 16, 2, 2]
      side: [2, 96, 5, 7]
    attrs: {stride: 2, pad: 1, flip: true, groups: 2, side_scale: 0.3}
    outputs:
      y: {shape: [2, 96, 5, 7], alias: side}
  - name: conv/pairwise/aligned/10
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 9, 17]
      w: [48, 16, 3, 3]
      bias: [48]
    attrs: {stride: 2, pad: [2, 0], dilation: 2, flip: [true, false]}
    outputs:
      y: [2, 48, 5, 7]
  - name: conv/pairwise/aligned/11
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 64, 6, 4]
      w: [64, 64, 1, 1]
      side: [2, 64, 5, 8]
    attrs: {stride: [3, 1], pad: [[0, 2], [1, 0]], input_dilation: 2, side_scale: 0.3}
    outputs:
      y: {shape: [2, 64, 5, 8], alias: side}
  - name: conv/pairwise/aligned/12
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 128, 10, 4], scale: 0.02, zero_point: -6}
      w: {shape: [128, 64, 4, 1], scale: 0.01, zero_point: 3}
      side: {shape: [2, 128, 5, 7], dtype: i8, scale: 0.58, zero_point: 5}
    attrs: {stride: [3, 1], dilation: 2, input_dilation: 2, flip: true, groups: 2, side_scale: 0.3,
      activation: relu}
    outputs:
      y: {shape: [2, 128, 5, 7], dtype: i8, scale: 0.58, zero_point: 5}
  - name: conv/pairwise/aligned/13
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 2, 3, 3]
      w: [48, 16, 3, 3, 3]
      side: [2, 48, 3, 4, 6]
    attrs: {pad: [[0, 2], [1, 0], [2, 1]], input_dilation: 2, side_scale: 0.3, activation: relu}
    outputs:
      y: [2, 48, 3, 4, 6]
  - name: conv/pairwise/aligned/14
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 128, 5, 7, 9]
      w: [128, 64, 1, 1, 1]
      bias: [128]
    attrs: {stride: 2, flip: [true, false, false], groups: 2}
    outputs:
      y: [2, 128, 3, 4, 5]
  - name: conv/pairwise/aligned/15
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 11, 2, 11]
      w: [48, 16, 4, 1, 3]
    attrs: {stride: [3, 1, 2], pad: 1, dilation: 2}
    outputs:
      y: [2, 48, 3, 4, 5]
  - name: conv/pairwise/aligned/16
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 32, 2, 5, 4]
      w: [96, 16, 2, 2, 2]
      side: [2, 96, 5, 4, 5]
    attrs: {pad: [2, 0, 1], flip: true, groups: 2, side_scale: 0.3}
    outputs:
      y: [2, 96, 5, 4, 5]
  - name: conv/pairwise/aligned/17
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 16, 6, 9, 12], scale: 0.02, zero_point: -6}
      w: {shape: [48, 16, 2, 2, 2], scale: 0.01, zero_point: 3}
      side: {shape: [2, 48, 3, 4, 5], dtype: i8, scale: 0.41, zero_point: 5}
    attrs: {stride: 2, pad: [[-1, 1], [0, -1], [-1, -1]], side_scale: 0.3}
    outputs:
      y: {shape: [2, 48, 3, 4, 5], dtype: i8, scale: 0.41, zero_point: 5, alias: side}
  - name: conv/pairwise/aligned/18
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 16, 4, 5, 6]
      w: [48, 16, 1, 1, 1]
      side: [2, 48, 4, 5, 6]
    attrs: {pad: same, flip: [true, false, false], side_scale: 0.3}
    outputs:
      y: [2, 48, 4, 5, 6]
  - name: conv/pairwise/aligned/19
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 16, 35], scale: 0.02, zero_point: -6}
      w: {shape: [48, 16, 1], scale: 0.01, zero_point: 3}
    attrs: {pad: 1, flip: [true]}
    outputs:
      y: {shape: [2, 48, 37], dtype: i8, scale: 0.15, zero_point: 5}
  - name: conv/pairwise/aligned/20
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 33]
      w: [48, 16, 1]
    attrs: {pad: [2]}
    outputs:
      y: [2, 48, 37]
  - name: conv/pairwise/aligned/21
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 72]
      w: [48, 16, 2]
    attrs: {stride: 2, pad: [[0, 2]], flip: true}
    outputs:
      y: [2, 48, 37]
  - name: conv/pairwise/aligned/22
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 38]
      w: [48, 16, 2]
      side: [2, 48, 37]
    attrs: {side_scale: 0.3}
    outputs:
      y: {shape: [2, 48, 37], alias: side}
  - name: conv/pairwise/aligned/23
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 16, 39], scale: 0.02, zero_point: -6}
      w: {shape: [48, 16, 3], scale: 0.01, zero_point: 3}
      side: {shape: [2, 48, 37], dtype: i8, scale: 0.25, zero_point: 5}
    attrs: {side_scale: 0.3}
    outputs:
      y: {shape: [2, 48, 37], dtype: i8, scale: 0.25, zero_point: 5, alias: side}
  - name: conv/pairwise/aligned/24
    op: conv
    dtype: f32
    math: tf32
    layout: nhwc
    inputs:
      x: [2, 16, 38]
      w: [48, 16, 3]
      side: [2, 48, 38]
    attrs: {pad: same, flip: true, side_scale: 0.3}
    outputs:
      y: {shape: [2, 48, 38], alias: side}
  - name: conv/pairwise/aligned/25
    op: conv
    dtype: f16
    layout: nhwc
    inputs:
      x: [2, 16, 40]
      w: [48, 16, 4]
    attrs: {pad: [[-1, 1]], flip: [true]}
    outputs:
      y: [2, 48, 37]
  - name: conv/pairwise/aligned/26
    op: conv
    dtype: bf16
    layout: nhwc
    inputs:
      x: [2, 16, 36]
      w: [48, 16, 4]
    attrs: {pad: [2]}
    outputs:
      y: [2, 48, 37]
  - name: conv/pairwise/aligned/27
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 16, 33], scale: 0.02, zero_point: -6}
      w: {shape: [48, 16, 1], scale: 0.01, zero_point: 3}
    attrs: {pad: [2]}
    outputs:
      y: {shape: [2, 48, 37], dtype: i8, scale: 0.15, zero_point: 5}
