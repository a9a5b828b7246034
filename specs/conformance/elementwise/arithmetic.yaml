# The plain functions of two operands but `add`, on every type, and at their special values.
version: 1
defaults: {dtype: f32}
cases:
  - name: arithmetic/types
    inputs: {a: [9, 227], b: [9, 227]}
    sweep: {op: [sub, mul, div, min, max], dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]}
  - name: arithmetic/bool
    dtype: bool
    inputs: {a: [67], b: [67]}
    sweep: {op: [min, max]}
  - name: pow/types
    op: pow
    inputs: {a: [35, 235], b: [35, 235]}
    sweep: {dtype: [f64, f32, f16, bf16]}

  - name: div/values/truncates_and_never_traps
    op: div
    inputs:
      a: {values: [7, -7, 7, -7, 5, 0, $lowest, $lowest]}
      b: {values: [2, 2, -2, -2, 0, 0, -1, 0]}
    outputs: {y: {values: [3, -3, -3, 3, 0, 0, $lowest, 0]}}
    sweep:
      - {dtype: i8, $lowest: -128}
      - {dtype: i16, $lowest: -32768}
      - {dtype: i32, $lowest: -2147483648}
      - {dtype: i64, $lowest: -9223372036854775808}
  - name: div/values/u8_255_is_not_minus_1
    op: div
    dtype: u8
    inputs: {a: {values: [255, 254, 9]}, b: {values: [255, 255, 0]}}
    outputs: {y: {values: [1, 0, 0]}}
  # A quotient by way of a reciprocal overflows or underflows on the last two.
  - name: div/values/special
    op: div
    inputs:
      a: {values: [1, 1, 0, .inf, 1, 1e-40, 3e38]}
      b: {values: [0, -0.0, 0, .inf, -.inf, 1e-40, 3e38]}
    outputs: {y: {values: [.inf, -.inf, .nan, .nan, 0, 1, 1]}}
  - name: mul/values/i16_wraps
    op: mul
    dtype: i16
    inputs: {a: {values: [256, -32768, 32767]}, b: {values: [128, -1, 32767]}}
    outputs: {y: {values: [-32768, -32768, 1]}}
  - name: sub/values/u8_wraps
    op: sub
    dtype: u8
    inputs: {a: {values: [0, 3]}, b: {values: [1, 255]}}
    outputs: {y: {values: [255, 4]}}
  - name: extremes/values/nan_wins
    inputs:
      a: {values: [.nan, 1, .nan, .inf]}
      b: {values: [1, .nan, .nan, .nan]}
    outputs: {y: {values: [.nan, .nan, .nan, .nan]}}
    sweep: {op: [min, max]}
  - name: pow/values/special
    op: pow
    inputs:
      a: {values: [.nan, 1, -1, 0, -0.0, -0.0, -2, -2, -8, -.inf, 0.5, -1]}
      b: {values: [0, .nan, .inf, 0, -1, -2, 3, 2, 0.5, 0.5, -.inf, 16777215]}
    outputs: {y: {values: [1, 1, 1, 1, -.inf, .inf, -8, 4, .nan, .inf, .inf, -1]}}
