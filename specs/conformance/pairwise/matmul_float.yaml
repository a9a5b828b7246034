# A pairwise cover of `matmul`. Generated: edit scripts/pairwise_specs.py instead.
version: 1
cases:
  - name: matmul/pairwise/float/01
    op: matmul
    dtype: f32
    inputs:
      a: {shape: [37, 67], strides: [1, 37]}
      b: [67, 19]
    outputs:
      y: [37, 19]
  - name: matmul/pairwise/float/02
    op: matmul
    dtype: f32
    math: tf32
    inputs:
      a: {shape: [3, 80, 144], strides: [11520, 1, 80]}
      b: {shape: [3, 144, 48], strides: [6912, 1, 144]}
      bias: [48]
    attrs: {alpha: -0.7, activation: relu}
    outputs:
      y: {shape: [3, 80, 48], strides: [3840, 1, 80]}
  - name: matmul/pairwise/float/03
    op: matmul
    dtype: f16
    inputs:
      a: {shape: [3, 37, 67], strides: [2479, 1, 37]}
      b: {shape: [67, 19], strides: [20, 1], offset: 1}
      bias: [37, 1]
    attrs: {activation: relu}
    outputs:
      y: {shape: [3, 37, 19], strides: [741, 20, 1], offset: 1}
  - name: matmul/pairwise/float/04
    op: matmul
    dtype: bf16
    inputs:
      a: {shape: [2, 1, 37, 67], strides: [2479, 2479, 1, 37]}
      b: {shape: [3, 67, 19], strides: [1273, 1, 67]}
      bias: [2, 3, 37, 19]
    attrs: {alpha: -0.7}
    outputs:
      y: {shape: [2, 3, 37, 19], strides: [2224, 741, 20, 1], offset: 1}
  - name: matmul/pairwise/float/05
    op: matmul
    dtype: f64
    inputs:
      a: {shape: [3, 80, 144], strides: [11520, 1, 80]}
      b: [144, 48]
      bias: [80, 1]
    attrs: {alpha: -0.7}
    outputs:
      y: {shape: [3, 80, 48], strides: [3840, 1, 80]}
  - name: matmul/pairwise/float/06
    op: matmul
    dtype: f32
    inputs:
      a: [2, 1, 80, 144]
      b: {shape: [3, 144, 48], strides: [7057, 49, 1], offset: 1}
      bias: [2, 3, 80, 48]
    attrs: {activation: relu}
    outputs:
      y: {shape: [2, 3, 80, 48], strides: [11520, 3840, 1, 80]}
  - name: matmul/pairwise/float/07
    op: matmul
    dtype: f16
    inputs:
      a: [80, 144]
      b: {shape: [144, 48], strides: [1, 144]}
    attrs: {alpha: -0.7, activation: relu}
    outputs:
      y: [80, 48]
  - name: matmul/pairwise/float/08
    op: matmul
    dtype: f32
    math: tf32
    inputs:
      a: [3, 37, 67]
      b: [3, 67, 19]
      bias: [19]
    outputs:
      y: {shape: [3, 37, 19], strides: [741, 20, 1], offset: 1}
  - name: matmul/pairwise/float/09
    op: matmul
    dtype: bf16
    inputs:
      a: [3, 80, 144]
      b: {shape: [144, 48], strides: [49, 1], offset: 1}
      bias: [48]
    outputs:
      y: [3, 80, 48]
  - name: matmul/pairwise/float/10
    op: matmul
    dtype: f64
    inputs:
      a: [3, 37, 67]
      b: {shape: [3, 67, 19], strides: [1273, 1, 67]}
      bias: [37, 1]
    outputs:
      y: [3, 37, 19]
  - name: matmul/pairwise/float/11
    op: matmul
    dtype: f32
    math: tf32
    inputs:
      a: {shape: [37, 67], strides: [68, 1], offset: 1}
      b: {shape: [67, 19], strides: [20, 1], offset: 1}
    outputs:
      y: {shape: [37, 19], strides: [1, 37]}
  - name: matmul/pairwise/float/12
    op: matmul
    dtype: f16
    inputs:
      a: {shape: [2, 1, 80, 144], strides: [11602, 11601, 145, 1], offset: 1}
      b: [3, 144, 48]
      bias: [2, 3, 80, 48]
    attrs: {alpha: -0.7, activation: relu}
    outputs:
      y: [2, 3, 80, 48]
  - name: matmul/pairwise/float/13
    op: matmul
    dtype: f32
    inputs:
      a: {shape: [3, 80, 144], strides: [11601, 145, 1], offset: 1}
      b: {shape: [144, 48], strides: [1, 144]}
    attrs: {alpha: -0.7}
    outputs:
      y: {shape: [3, 80, 48], strides: [3921, 49, 1], offset: 1}
  - name: matmul/pairwise/float/14
    op: matmul
    dtype: bf16
    inputs:
      a: {shape: [3, 37, 67], strides: [2517, 68, 1], offset: 1}
      b: [3, 67, 19]
    attrs: {activation: relu}
    outputs:
      y: {shape: [3, 37, 19], strides: [703, 1, 37]}
  - name: matmul/pairwise/float/15
    op: matmul
    dtype: f64
    inputs:
      a: {shape: [37, 67], strides: [68, 1], offset: 1}
      b: [67, 19]
      bias: [37, 1]
    outputs:
      y: {shape: [37, 19], strides: [20, 1], offset: 1}
  - name: matmul/pairwise/float/16
    op: matmul
    dtype: f16
    inputs:
      a: {shape: [37, 67], strides: [68, 1], offset: 1}
      b: [67, 19]
      bias: [19]
    outputs:
      y: {shape: [37, 19], strides: [1, 37]}
  - name: matmul/pairwise/float/17
    op: matmul
    dtype: f64
    inputs:
      a: [3, 37, 67]
      b: {shape: [3, 67, 19], strides: [1341, 20, 1], offset: 1}
      bias: [3, 37, 19]
    attrs: {alpha: -0.7, activation: relu}
    outputs:
      y: [3, 37, 19]
  - name: matmul/pairwise/float/18
    op: matmul
    dtype: f16
    inputs:
      a: [3, 37, 67]
      b: [3, 67, 19]
    outputs:
      y: [3, 37, 19]
  - name: matmul/pairwise/float/19
    op: matmul
    dtype: f32
    inputs:
      a: [3, 37, 67]
      b: [3, 67, 19]
      bias: [19]
    outputs:
      y: [3, 37, 19]
  - name: matmul/pairwise/float/20
    op: matmul
    dtype: f32
    math: tf32
    inputs:
      a: [2, 1, 37, 67]
      b: [3, 67, 19]
      bias: [37, 1]
    outputs:
      y: [2, 3, 37, 19]
  - name: matmul/pairwise/float/21
    op: matmul
    dtype: f64
    inputs:
      a: [2, 1, 37, 67]
      b: [3, 67, 19]
    outputs:
      y: [2, 3, 37, 19]
  - name: matmul/pairwise/float/22
    op: matmul
    dtype: f64
    inputs:
      a: [2, 1, 37, 67]
      b: [3, 67, 19]
      bias: [19]
    outputs:
      y: [2, 3, 37, 19]
  - name: matmul/pairwise/float/23
    op: matmul
    dtype: f32
    math: tf32
    inputs:
      a: [37, 67]
      b: [67, 19]
      bias: [37, 19]
    outputs:
      y: [37, 19]
  - name: matmul/pairwise/float/24
    op: matmul
    dtype: bf16
    inputs:
      a: [37, 67]
      b: [67, 19]
      bias: [37, 1]
    outputs:
      y: [37, 19]
  - name: matmul/pairwise/float/25
    op: matmul
    dtype: f32
    math: tf32
    inputs:
      a: [3, 37, 67]
      b: [67, 19]
      bias: [3, 37, 19]
    outputs:
      y: [3, 37, 19]
  - name: matmul/pairwise/float/26
    op: matmul
    dtype: f32
    inputs:
      a: [37, 67]
      b: [67, 19]
      bias: [37, 1]
    outputs:
      y: [37, 19]
