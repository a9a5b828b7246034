# A pairwise cover of `matmul`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: matmul/pairwise/integer/01
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [37, 67], strides: [1, 37]}
      b: {shape: [67, 19], strides: [1, 67]}
    outputs:
      y: {shape: [37, 19], dtype: i32}
  - name: matmul/pairwise/integer/02
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 80, 144], strides: [11520, 1, 80]}
      b: [3, 144, 48]
      bias: {shape: [48], dtype: f32}
    attrs: {alpha: 0.00046, activation: relu}
    outputs:
      y: {shape: [3, 80, 48], strides: [3840, 1, 80], dtype: i8}
  - name: matmul/pairwise/integer/03
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], strides: [2479, 1, 37], dtype: u8}
      b: {shape: [67, 19], strides: [20, 1], offset: 1}
      bias: {shape: [37, 1], dtype: f32}
    attrs: {alpha: 0.00067, activation: relu}
    outputs:
      y: {shape: [3, 37, 19], strides: [741, 20, 1], offset: 1, dtype: f32}
  - name: matmul/pairwise/integer/04
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [2, 1, 80, 144], strides: [11520, 11520, 1, 80], scale: 0.02, zero_point: -6}
      b: {shape: [3, 144, 48], strides: [7057, 49, 1], offset: 1, scale: 0.01, zero_point: 3}
      bias: [2, 3, 80, 48]
    outputs:
      y: {shape: [2, 3, 80, 48], dtype: i8, scale: 0.44, zero_point: 5}
  - name: matmul/pairwise/integer/05
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], strides: [2479, 1, 37], scale: 0.02, zero_point: -6}
      b: {shape: [3, 67, 19], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 2}
      bias: {shape: [3, 37, 19], dtype: f32}
    outputs:
      y: {shape: [3, 37, 19], strides: [741, 20, 1], offset: 1, dtype: f32}
  - name: matmul/pairwise/integer/06
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [2, 1, 37, 67], strides: [2479, 2479, 1, 37], scale: 0.02, zero_point: 123, dtype: u8}
      b: {shape: [3, 67, 19], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 2}
    attrs: {activation: relu}
    outputs:
      y: {shape: [2, 3, 37, 19], strides: [2109, 703, 1, 37], dtype: u8, scale: 0.3, zero_point: 123}
  - name: matmul/pairwise/integer/07
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 80, 144], scale: 0.02, zero_point: 123, dtype: u8}
      b: {shape: [144, 48], strides: [1, 144], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009,
          0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011,
          0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013,
          0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008,
          0.013, 0.011], quant_axis: 1}
      bias: {shape: [80, 1], dtype: f32}
    outputs:
      y: {shape: [3, 80, 48], strides: [3840, 1, 80], dtype: u8, scale: 0.44, zero_point: 123}
  - name: matmul/pairwise/integer/08
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [37, 67], scale: 0.02, zero_point: -6}
      b: {shape: [67, 19], scale: 0.01, zero_point: 3}
      bias: [19]
    attrs: {activation: relu}
    outputs:
      y: {shape: [37, 19], dtype: i8, scale: 0.3, zero_point: 5}
  - name: matmul/pairwise/integer/09
    op: matmul
    dtype: i8
    inputs:
      a: [3, 80, 144]
      b: {shape: [3, 144, 48], strides: [7057, 49, 1], offset: 1}
    attrs: {activation: relu}
    outputs:
      y: {shape: [3, 80, 48], strides: [3921, 49, 1], offset: 1, dtype: i32}
  - name: matmul/pairwise/integer/10
    op: matmul
    dtype: i8
    inputs:
      a: [2, 1, 37, 67]
      b: {shape: [3, 67, 19], strides: [1273, 1, 67]}
      bias: {shape: [19], dtype: f32}
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [2, 3, 37, 19], strides: [2224, 741, 20, 1], offset: 1, dtype: i8}
  - name: matmul/pairwise/integer/11
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [80, 144], dtype: u8}
      b: {shape: [144, 48], strides: [1, 144]}
      bias: {shape: [80, 48], dtype: f32}
    attrs: {alpha: 0.00046, activation: relu}
    outputs:
      y: {shape: [80, 48], strides: [1, 80], dtype: f32}
  - name: matmul/pairwise/integer/12
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [80, 144], scale: 0.02, zero_point: -6}
      b: {shape: [144, 48], strides: [49, 1], offset: 1, scale: [0.007, 0.012, 0.01, 0.008, 0.013,
          0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008,
          0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01,
          0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011], quant_axis: 1}
      bias: {shape: [48], dtype: f32}
    attrs: {activation: relu}
    outputs:
      y: {shape: [80, 48], strides: [1, 80], dtype: f32}
  - name: matmul/pairwise/integer/13
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], strides: [2517, 68, 1], offset: 1, dtype: u8}
      b: {shape: [3, 67, 19], strides: [1273, 1, 67]}
      bias: {shape: [37, 1], dtype: f32}
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [3, 37, 19], dtype: f32}
  - name: matmul/pairwise/integer/14
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 80, 144], strides: [11601, 145, 1], offset: 1}
      b: [144, 48]
      bias: {shape: [48], dtype: i32}
    attrs: {activation: relu}
    outputs:
      y: {shape: [3, 80, 48], strides: [3840, 1, 80], dtype: i32}
  - name: matmul/pairwise/integer/15
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [37, 67], strides: [68, 1], offset: 1}
      b: {shape: [67, 19], strides: [20, 1], offset: 1}
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [37, 19], strides: [20, 1], offset: 1, dtype: i8}
  - name: matmul/pairwise/integer/16
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [2, 1, 37, 67], strides: [2518, 2517, 68, 1], offset: 1, scale: 0.02, zero_point: -6}
      b: {shape: [3, 67, 19], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 2}
      bias: {shape: [37, 1], dtype: f32}
    outputs:
      y: {shape: [2, 3, 37, 19], dtype: f32}
  - name: matmul/pairwise/integer/17
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], strides: [2517, 68, 1], offset: 1, scale: 0.02, zero_point: 123, dtype: u8}
      b: {shape: [67, 19], strides: [20, 1], offset: 1, scale: [0.007, 0.012, 0.01, 0.008, 0.013,
          0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008,
          0.013], quant_axis: 1}
      bias: [3, 37, 19]
    outputs:
      y: {shape: [3, 37, 19], dtype: u8, scale: 0.3, zero_point: 123}
  - name: matmul/pairwise/integer/18
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], strides: [2517, 68, 1], offset: 1, scale: 0.02, zero_point: -6}
      b: {shape: [67, 19], strides: [1, 67], scale: 0.01, zero_point: 3}
    outputs:
      y: {shape: [3, 37, 19], strides: [703, 1, 37], dtype: i8, scale: 0.3, zero_point: 5}
  - name: matmul/pairwise/integer/19
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], scale: 0.02, zero_point: -6}
      b: {shape: [67, 19], strides: [1, 67], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009,
          0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 1}
    outputs:
      y: {shape: [3, 37, 19], dtype: f32}
  - name: matmul/pairwise/integer/20
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [2, 1, 37, 67], dtype: u8}
      b: [3, 67, 19]
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [2, 3, 37, 19], dtype: f32}
  - name: matmul/pairwise/integer/21
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], scale: 0.02, zero_point: 123, dtype: u8}
      b: {shape: [3, 67, 19], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012,
          0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 2}
      bias: [19]
    outputs:
      y: {shape: [3, 37, 19], strides: [741, 20, 1], offset: 1, dtype: u8, scale: 0.3, zero_point: 123}
  - name: matmul/pairwise/integer/22
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [3, 37, 67], scale: 0.02, zero_point: -6}
      b: {shape: [3, 67, 19], scale: 0.01, zero_point: 3}
      bias: [37, 1]
    outputs:
      y: {shape: [3, 37, 19], strides: [741, 20, 1], offset: 1, dtype: i8, scale: 0.3, zero_point: 5}
  - name: matmul/pairwise/integer/23
    op: matmul
    dtype: i8
    inputs:
      a: [2, 1, 37, 67]
      b: [3, 67, 19]
      bias: {shape: [37, 1], dtype: i32}
    outputs:
      y: {shape: [2, 3, 37, 19], dtype: i32}
  - name: matmul/pairwise/integer/24
    op: matmul
    dtype: i8
    inputs:
      a: [37, 67]
      b: [67, 19]
      bias: {shape: [37, 1], dtype: f32}
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [37, 19], dtype: i8}
  - name: matmul/pairwise/integer/25
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [37, 67], scale: 0.02, zero_point: 123, dtype: u8}
      b: {shape: [67, 19], scale: [0.007, 0.012, 0.01, 0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01,
          0.008, 0.013, 0.011, 0.009, 0.007, 0.012, 0.01, 0.008, 0.013], quant_axis: 1}
    outputs:
      y: {shape: [37, 19], dtype: u8, scale: 0.3, zero_point: 123}
  - name: matmul/pairwise/integer/26
    op: matmul
    dtype: i8
    inputs:
      a: [3, 37, 67]
      b: [67, 19]
      bias: {shape: [3, 37, 19], dtype: f32}
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [3, 37, 19], dtype: i8}
  - name: matmul/pairwise/integer/27
    op: matmul
    dtype: i8
    inputs:
      a: [37, 67]
      b: [67, 19]
      bias: {shape: [37, 19], dtype: i32}
    outputs:
      y: {shape: [37, 19], dtype: i32}
  - name: matmul/pairwise/integer/28
    op: matmul
    dtype: i8
    inputs:
      a: {shape: [37, 67], dtype: u8}
      b: [67, 19]
      bias: {shape: [19], dtype: f32}
    attrs: {alpha: 0.00067}
    outputs:
      y: {shape: [37, 19], dtype: f32}
