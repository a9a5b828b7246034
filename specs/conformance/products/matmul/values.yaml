# `matmul` with stated inputs and results, which check the reference too.
version: 1
defaults: {op: matmul, dtype: f32}
cases:
  - name: matmul/values/plain
    inputs:
      a: {shape: [2, 3], values: [[1, 2, 3], [4, 5, 6]]}
      b: {shape: [3, 2], values: [[7, 8], [9, 10], [11, 12]]}
    outputs: {y: {values: [[58, 64], [139, 154]]}}
    sweep: {dtype: [f32, bf16, i8]}
  - name: matmul/values/alpha_then_bias_then_relu
    inputs:
      a: {shape: [1, 2], values: [1, 2]}
      b: {shape: [2, 3], values: [[1, -1, -3], [2, -2, -4]]}
      bias: {shape: [3], values: [1, 12, 1]}
    attrs: {alpha: 2, activation: relu}
    outputs: {y: {values: [11, 2, 0]}}
  - name: matmul/values/relu_keeps_nan
    inputs:
      a: {shape: [3, 2], values: [[.nan, 1], [.inf, 1], [1, 1]]}
      b: {shape: [2, 2], values: [[1, 0], [1, -1]]}
    attrs: {activation: relu}
    outputs: {y: {values: [[.nan, .nan], [.inf, .nan], [2, 0]]}}
  - name: matmul/values/f16_sum_passes_its_range
    dtype: f16
    inputs:
      a: {shape: [1, 3], values: [256, 256, 8]}
      b: {shape: [3, 1], values: [256, 256, 128]}
    attrs: {alpha: 0.25}
    outputs: {y: {values: [33024]}}
  - name: matmul/values/i32_is_not_f32
    dtype: i8
    inputs:
      a: {shape: [1, 1], values: [1]}
      b: {shape: [1, 1], values: [1]}
      bias: {shape: [1], values: [16777216]}
    outputs: {y: {values: [16777217]}}
  - name: matmul/values/i8_ties_and_saturation
    dtype: i8
    inputs:
      a: {shape: [1, 2], values: [1, 100]}
      b: {shape: [2, 6], values: [[1, 3, -5, -100, 0, 0], [0, 0, 0, 3, 3, -3]]}
    attrs: {alpha: 0.5}
    outputs: {y: {dtype: i8, values: [0, 2, -2, 100, 127, -128]}}
  # The real product is [0.5, 2] times [[1, 2], [2, -4]], which is [4.5, -7].
  - name: matmul/values/quantized_per_column
    inputs:
      a: {shape: [1, 2], dtype: u8, scale: 0.5, zero_point: 128, values: [129, 132]}
      b:
        shape: [2, 2]
        dtype: i8
        scale: [1, 2]
        zero_point: [0, 1]
        quant_axis: 1
        values: [[1, 2], [2, -1]]
    outputs: {y: {dtype: u8, scale: 1, zero_point: 11, values: [15, 4]}}
