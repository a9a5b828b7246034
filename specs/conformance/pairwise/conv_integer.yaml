# A pairwise cover of `conv`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: conv/pairwise/integer/01
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: [2, 11, 37]
      w: [13, 11, 1]
    outputs:
      y: {shape: [2, 13, 37], dtype: i32}
  - name: conv/pairwise/integer/02
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: [2, 22, 26]
      w: [26, 11, 3]
      bias: {shape: [26], dtype: f32}
      side: {shape: [2, 26, 37], dtype: i8}
    attrs: {stride: 2, pad: 1, dilation: 2, input_dilation: 3, flip: true, groups: 2, alpha: 0.00095,
      side_scale: 0.3, activation: relu}
    outputs:
      y: {shape: [2, 26, 37], dtype: i8}
  - name: conv/pairwise/integer/03
    op: conv
    dtype: i8
    inputs:
      x: {shape: [2, 3, 54], strides: [166, 55, 1], offset: 1, dtype: u8}
      w: {shape: [6, 1, 2], strides: [4, 3, 1], offset: 1}
      side: {shape: [2, 6, 37], strides: [229, 38, 1], offset: 1, dtype: f32}
    attrs: {stride: [3], pad: [2], input_dilation: 2, flip: [true], groups: 3, alpha: 0.0039, side_scale: 0.3,
      activation: relu}
    outputs:
      y: {shape: [2, 6, 37], strides: [229, 38, 1], offset: 1, dtype: f32, alias: side}
  - name: conv/pairwise/integer/04
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: {shape: [2, 24, 41], scale: 0.02, zero_point: -6}
      w: {shape: [40, 12, 4], scale: 0.01, zero_point: 3}
      bias: [40]
      side: {shape: [2, 40, 37], dtype: i8, scale: 0.25, zero_point: 5}
    attrs: {pad: [[0, 2]], dilation: 2, flip: [true], groups: 2, side_scale: 0.3}
    outputs:
      y: {shape: [2, 40, 37], dtype: i8, scale: 0.25, zero_point: 5, alias: side}
  - name: conv/pairwise/integer/05
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: {shape: [2, 32, 110], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [32, 32, 2], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007,
          0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008], quant_axis: 0}
      bias: [32]
      side: {shape: [2, 32, 37], dtype: u8, scale: 0.29, zero_point: 123}
    attrs: {stride: [3], pad: [[-1, 1]], flip: true, side_scale: 0.3}
    outputs:
      y: {shape: [2, 32, 37], dtype: u8, scale: 0.29, zero_point: 123}
  - name: conv/pairwise/integer/06
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 3, 75], scale: 0.02, zero_point: -6}
      w: {shape: [6, 1, 4], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
      bias: {shape: [6], dtype: f32}
    attrs: {stride: 2, pad: same, groups: 3, activation: relu}
    outputs:
      y: {shape: [2, 6, 38], dtype: f32}
  - name: conv/pairwise/integer/07
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: {shape: [2, 64, 4, 8], scale: 0.02, zero_point: -6}
      w: {shape: [64, 32, 1, 1], scale: 0.01, zero_point: 3}
    attrs: {stride: 2, pad: [[-1, 1], [0, -1]], dilation: 2, input_dilation: [3, 2], groups: 2, activation: relu}
    outputs:
      y: {shape: [2, 64, 5, 7], dtype: i8, scale: 0.21, zero_point: 5}
  - name: conv/pairwise/integer/08
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 3, 5, 11], dtype: u8}
      w: [6, 1, 3, 3]
      bias: {shape: [6], dtype: f32}
      side: {shape: [2, 6, 5, 7], dtype: f32}
    attrs: {pad: [2, 0], dilation: 2, flip: true, groups: 3, alpha: 0.0018, side_scale: 0.3}
    outputs:
      y: {shape: [2, 6, 5, 7], dtype: f32}
  - name: conv/pairwise/integer/09
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: [2, 12, 7, 5]
      w: [20, 12, 3, 3]
    attrs: {stride: [3, 1], pad: [[0, 2], [1, 0]], input_dilation: 2, alpha: 0.00053, activation: relu}
    outputs:
      y: {shape: [2, 20, 5, 8], dtype: i8}
  - name: conv/pairwise/integer/10
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 11, 6, 8], scale: 0.02, zero_point: -6}
      w: {shape: [13, 11, 2, 2], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011], quant_axis: 0}
      side: {shape: [2, 13, 5, 7], dtype: f32}
    attrs: {stride: 2, dilation: 2, input_dilation: 2, flip: [true, false], side_scale: 0.3}
    outputs:
      y: {shape: [2, 13, 5, 7], dtype: f32, alias: side}
  - name: conv/pairwise/integer/11
    op: conv
    dtype: i8
    inputs:
      x: {shape: [2, 11, 3, 4], strides: [177, 16, 5, 1], offset: 1}
      w: {shape: [13, 11, 4, 1], strides: [100, 9, 2, 1], offset: 1}
      side: {shape: [2, 13, 5, 7], strides: [534, 41, 8, 1], offset: 1, dtype: i32}
    attrs: {pad: same, dilation: 2, input_dilation: 2, flip: true}
    outputs:
      y: {shape: [2, 13, 5, 7], strides: [534, 41, 8, 1], offset: 1, dtype: i32}
  - name: conv/pairwise/integer/12
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 22, 6, 3], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [26, 11, 1, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007,
          0.012, 0.01, 0.008, 0.013], quant_axis: 0}
      side: {shape: [2, 26, 5, 7], dtype: u8, scale: 0.12, zero_point: 123}
    attrs: {stride: [3, 1], pad: 1, dilation: 2, input_dilation: 2, flip: [true, false], groups: 2,
      side_scale: 0.3}
    outputs:
      y: {shape: [2, 26, 5, 7], dtype: u8, scale: 0.12, zero_point: 123, alias: side}
  - name: conv/pairwise/integer/13
    op: conv
    dtype: i8
    inputs:
      x: {shape: [2, 22, 2, 3, 4], strides: [727, 33, 16, 5, 1], offset: 1}
      w: {shape: [26, 11, 2, 2, 2], strides: [166, 15, 7, 3, 1], offset: 1}
    attrs: {pad: 1, groups: 2, alpha: 0.00058}
    outputs:
      y: {shape: [2, 26, 3, 4, 5], strides: [1977, 76, 25, 6, 1], offset: 1, dtype: i8}
  - name: conv/pairwise/integer/14
    op: conv
    dtype: i8
    inputs:
      x: {shape: [2, 3, 4, 3, 5], strides: [232, 77, 19, 6, 1], offset: 1, scale: 0.02, zero_point: -6}
      w: {shape: [6, 1, 1, 1, 1], strides: [5, 4, 3, 2, 1], offset: 1, scale: 0.01, zero_point: 3}
      bias: [6]
      side: {shape: [2, 6, 3, 5, 5], strides: [565, 94, 31, 6, 1], offset: 1, dtype: i8, scale: 0.037,
        zero_point: 5}
    attrs: {stride: [3, 1, 2], dilation: 2, input_dilation: 2, flip: true, groups: 3, side_scale: 0.3,
      activation: relu}
    outputs:
      y: {shape: [2, 6, 3, 5, 5], strides: [565, 94, 31, 6, 1], offset: 1, dtype: i8, scale: 0.037,
        zero_point: 5}
  - name: conv/pairwise/integer/15
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: [2, 32, 3, 9, 9]
      w: [32, 32, 3, 3, 3]
      bias: {shape: [32], dtype: i32}
      side: {shape: [2, 32, 3, 4, 5], dtype: i32}
    attrs: {stride: 2, pad: [2, 0, 1], flip: [true, false, false], activation: relu}
    outputs:
      y: {shape: [2, 32, 3, 4, 5], dtype: i32, alias: side}
  - name: conv/pairwise/integer/16
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 3, 6, 5, 9], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [6, 1, 4, 1, 3], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    attrs: {pad: [[-1, 1], [0, -1], [-1, -1]], flip: [true, false, false], groups: 3, activation: relu}
    outputs:
      y: {shape: [2, 6, 3, 4, 5], dtype: u8, scale: 0.13, zero_point: 123}
  - name: conv/pairwise/integer/17
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: {shape: [2, 12, 3, 6, 6], dtype: u8}
      w: [20, 12, 1, 1, 1]
      side: {shape: [2, 20, 3, 4, 5], dtype: f32}
    attrs: {stride: 2, pad: [[0, 2], [1, 0], [2, 1]], flip: true, alpha: 0.0016, side_scale: 0.3}
    outputs:
      y: {shape: [2, 20, 3, 4, 5], dtype: f32}
  - name: conv/pairwise/integer/18
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 22, 2, 4, 3], scale: 0.02, zero_point: -6}
      w: {shape: [26, 11, 1, 1, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007,
          0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009,
          0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 0}
    attrs: {pad: [2, 0, 1], groups: 2}
    outputs:
      y: {shape: [2, 26, 6, 4, 5], dtype: f32}
  - name: conv/pairwise/integer/19
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: [2, 22, 7, 9, 11]
      w: [26, 11, 1, 1, 1]
      side: {shape: [2, 26, 4, 5, 6], dtype: i8}
    attrs: {stride: 2, pad: same, flip: [true, false, false], groups: 2, alpha: 0.0017, side_scale: 0.3}
    outputs:
      y: {shape: [2, 26, 4, 5, 6], dtype: i8, alias: side}
  - name: conv/pairwise/integer/20
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: {shape: [2, 32, 38], scale: 0.02, zero_point: -6}
      w: {shape: [32, 32, 4], scale: 0.01, zero_point: 3}
      side: {shape: [2, 32, 37], dtype: i8, scale: 0.41, zero_point: 5}
    attrs: {pad: 1, side_scale: 0.3}
    outputs:
      y: {shape: [2, 32, 37], dtype: i8, scale: 0.41, zero_point: 5}
  - name: conv/pairwise/integer/21
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: [2, 3, 108]
      w: [6, 1, 2]
      side: {shape: [2, 6, 37], dtype: i32}
    attrs: {stride: [3], pad: [[0, 2]], groups: 3}
    outputs:
      y: {shape: [2, 6, 37], dtype: i32, alias: side}
  - name: conv/pairwise/integer/22
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: {shape: [2, 12, 112], dtype: u8}
      w: [20, 12, 2]
    attrs: {stride: [3], pad: same, alpha: 0.0011}
    outputs:
      y: {shape: [2, 20, 38], dtype: f32}
  - name: conv/pairwise/integer/23
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 11, 34], scale: 0.02, zero_point: -6}
      w: {shape: [13, 11, 2], scale: 0.01, zero_point: 3}
    attrs: {pad: [2], flip: true}
    outputs:
      y: {shape: [2, 13, 37], dtype: i8, scale: 0.17, zero_point: 5}
  - name: conv/pairwise/integer/24
    op: conv
    dtype: i8
    inputs:
      x: {shape: [2, 11, 75], strides: [837, 76, 1], offset: 1, scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [13, 11, 3], strides: [45, 4, 1], offset: 1, scale: [0.007, 0.012, 0.01, 0.008, 0.013,
          0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
      side: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1, dtype: u8, scale: 0.21, zero_point: 123}
    attrs: {stride: 2, pad: [[-1, 1]], side_scale: 0.3}
    outputs:
      y: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1, dtype: u8, scale: 0.21, zero_point: 123,
        alias: side}
  - name: conv/pairwise/integer/25
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: [2, 24, 39]
      w: [40, 12, 3]
    attrs: {groups: 2}
    outputs:
      y: {shape: [2, 40, 37], dtype: i32}
  - name: conv/pairwise/integer/26
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: {shape: [2, 32, 38], scale: 0.02, zero_point: -6}
      w: {shape: [32, 32, 3], scale: 0.01, zero_point: 3}
    attrs: {pad: same}
    outputs:
      y: {shape: [2, 32, 38], dtype: i8, scale: 0.36, zero_point: 5}
  - name: conv/pairwise/integer/27
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 3, 109], scale: 0.02, zero_point: -6}
      w: {shape: [6, 1, 3], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
      side: {shape: [2, 6, 37], dtype: f32}
    attrs: {stride: [3], pad: 1, flip: true, groups: 3, side_scale: 0.3}
    outputs:
      y: {shape: [2, 6, 37], dtype: f32}
  - name: conv/pairwise/integer/28
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 11, 112], dtype: u8}
      w: [13, 11, 4]
    attrs: {stride: [3], alpha: 0.00083}
    outputs:
      y: {shape: [2, 13, 37], dtype: f32}
  - name: conv/pairwise/integer/29
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: [2, 12, 36]
      w: [20, 12, 4]
    attrs: {pad: [2], alpha: 0.00079}
    outputs:
      y: {shape: [2, 20, 37], dtype: i8}
  - name: conv/pairwise/integer/30
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: [2, 32, 37]
      w: [32, 32, 1]
      side: {shape: [2, 32, 37], dtype: i8}
    attrs: {flip: true, alpha: 0.00097, side_scale: 0.3}
    outputs:
      y: {shape: [2, 32, 37], dtype: i8, alias: side}
  - name: conv/pairwise/integer/31
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: [2, 11, 35]
      w: [13, 11, 1]
      side: {shape: [2, 13, 37], dtype: i32}
    attrs: {pad: 1, flip: [true]}
    outputs:
      y: {shape: [2, 13, 37], dtype: i32}
  - name: conv/pairwise/integer/32
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: {shape: [2, 24, 35], dtype: u8}
      w: [40, 12, 1]
    attrs: {pad: 1, groups: 2, alpha: 0.0016}
    outputs:
      y: {shape: [2, 40, 37], dtype: f32}
  - name: conv/pairwise/integer/33
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: [2, 3, 37]
      w: [6, 1, 1]
    attrs: {pad: [[-1, 1]], groups: 3, alpha: 0.0055}
    outputs:
      y: {shape: [2, 6, 37], dtype: i8}
  - name: conv/pairwise/integer/34
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: {shape: [2, 32, 35], scale: 0.02, zero_point: -6}
      w: {shape: [32, 32, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007,
          0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008], quant_axis: 0}
    attrs: {pad: [[0, 2]]}
    outputs:
      y: {shape: [2, 32, 37], dtype: f32}
  - name: conv/pairwise/integer/35
    op: conv
    dtype: i8
    layout: nchw32
    inputs:
      x: {shape: [2, 32, 37], dtype: u8}
      w: [32, 32, 1]
    attrs: {pad: [[-1, 1]], alpha: 0.00097}
    outputs:
      y: {shape: [2, 32, 37], dtype: f32}
  - name: conv/pairwise/integer/36
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: {shape: [2, 12, 37], scale: 0.02, zero_point: -6}
      w: {shape: [20, 12, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    attrs: {pad: [[-1, 1]]}
    outputs:
      y: {shape: [2, 20, 37], dtype: f32}
  - name: conv/pairwise/integer/37
    op: conv
    dtype: i8
    layout: nchw4
    inputs:
      x: {shape: [2, 12, 37], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [20, 12, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    outputs:
      y: {shape: [2, 20, 37], dtype: u8, scale: 0.13, zero_point: 123}
  - name: conv/pairwise/integer/38
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 11, 35], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [13, 11, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    attrs: {pad: [[0, 2]]}
    outputs:
      y: {shape: [2, 13, 37], dtype: u8, scale: 0.12, zero_point: 123}
  - name: conv/pairwise/integer/39
    op: conv
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [2, 11, 37], scale: 0.02, zero_point: -6}
      w: {shape: [13, 11, 1], scale: 0.01, zero_point: 3}
    outputs:
      y: {shape: [2, 13, 37], dtype: i8, scale: 0.12, zero_point: 5}
  - name: conv/pairwise/integer/40
    op: conv
    dtype: i8
    inputs:
      x: {shape: [2, 11, 35], strides: [397, 36, 1], offset: 1, scale: 0.02, zero_point: -6}
      w: {shape: [13, 11, 1], strides: [23, 2, 1], offset: 1, scale: [0.007, 0.012, 0.01, 0.008, 0.013,
          0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    attrs: {pad: [[0, 2]]}
    outputs:
      y: {shape: [2, 13, 37], strides: [495, 38, 1], offset: 1, dtype: f32}
  - name: conv/pairwise/integer/41
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: [2, 11, 37]
      w: [13, 11, 1]
    attrs: {pad: [[-1, 1]]}
    outputs:
      y: {shape: [2, 13, 37], dtype: i32}
  - name: conv/pairwise/integer/42
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 11, 33], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [13, 11, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    attrs: {pad: [2]}
    outputs:
      y: {shape: [2, 13, 37], dtype: u8, scale: 0.12, zero_point: 123}
  - name: conv/pairwise/integer/43
    op: conv
    dtype: i8
    layout: nchw
    inputs:
      x: {shape: [2, 11, 38], scale: 0.02, zero_point: 123, dtype: u8}
      w: {shape: [13, 11, 1], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011], quant_axis: 0}
    attrs: {pad: same}
    outputs:
      y: {shape: [2, 13, 38], dtype: u8, scale: 0.12, zero_point: 123}
