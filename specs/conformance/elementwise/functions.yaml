# The plain functions of one operand, on every type, and at their special values.
version: 1
defaults: {dtype: f32}
cases:
  - name: function/numbers
    inputs: {x: [5, 103]}
    sweep: {op: [relu, neg, abs, sign, square], dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]}
  - name: function/floats
    inputs: {x: [17, 241]}
    sweep:
      op: [sqrt, rsqrt, reciprocal, exp, exp2, log, log2, sin, cos, erf, sigmoid, tanh, sigmoid2,
           tanh2, safelog]
      dtype: [f64, f32, f16, bf16]

  - name: function/values/special
    inputs: {x: {values: [.nan, -.inf, -1000, -0.0, 0, .inf]}}
    outputs: {y: {values: $y}}
    sweep:
      - {op: relu, $y: [.nan, 0, 0, 0, 0, .inf]}
      - {op: sign, $y: [0, -1, -1, 0, 0, 1]}
      - {op: sqrt, $y: [.nan, .nan, .nan, 0, 0, .inf]}
      - {op: rsqrt, $y: [.nan, .nan, .nan, -.inf, .inf, 0]}
      - {op: reciprocal, $y: [.nan, 0, -0.001, -.inf, .inf, 0]}
      - {op: exp, $y: [.nan, 0, 0, 1, 1, .inf]}
      - {op: log, $y: [.nan, .nan, .nan, -.inf, -.inf, .inf]}
      - {op: safelog, $y: [-50, -50, -50, -50, -50, .inf]}
      - {op: erf, $y: [.nan, -1, -1, 0, 0, 1]}
      - {op: sigmoid, $y: [.nan, 0, 0, 0.5, 0.5, 1]}
      - {op: tanh, $y: [.nan, -1, -1, 0, 0, 1]}
      - {op: is_finite, $y: [0, 0, 1, 1, 1, 0]}
  - name: function/values/base_two
    inputs: {x: {values: [-2, 1, 3]}}
    outputs: {y: {values: $y}}
    sweep:
      - {op: sigmoid2, $y: [0.2, 0.6666666667, 0.8888888889]}
      - {op: tanh2, $y: [-0.8823529412, 0.6, 0.9692307692]}
  - name: function/values/lowest_integer_wraps
    dtype: i32
    inputs: {x: {values: [-2147483648, -5]}}
    outputs: {y: {values: [-2147483648, 5]}}
    sweep: {op: [neg, abs]}
