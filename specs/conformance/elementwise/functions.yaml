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

  - name: function/more_floats
    inputs: {x: [17, 241]}
    sweep:
      function: [{op: log1p}, {op: expm1}, {op: silu}, {op: gelu}, {op: gelu, approximate: tanh}]
      dtype: [f64, f32, f16, bf16]
  - name: function/whole_numbers
    inputs: {x: [17, 241]}
    sweep: {op: [floor, round], dtype: [f64, f32, f16, bf16, i64, u8]}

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
      - {op: log1p, $y: [.nan, .nan, .nan, 0, 0, .inf]}
      - {op: expm1, $y: [.nan, -1, -1, 0, 0, .inf]}
      - {op: floor, $y: [.nan, -.inf, -1000, 0, 0, .inf]}
      - {op: is_finite, $y: [0, 0, 1, 1, 1, 0]}
  - name: function/values/base_two
    inputs: {x: {values: [-2, 1, 3]}}
    outputs: {y: {values: $y}}
    sweep:
      - {op: sigmoid2, $y: [0.2, 0.6666666667, 0.8888888889]}
      - {op: tanh2, $y: [-0.8823529412, 0.6, 0.9692307692]}
  - name: function/values/activations
    inputs: {x: {values: [-1e30, -3, 1, 3e38]}}
    outputs: {y: {values: $y}}
    sweep:
      - {op: silu, $y: [0, -0.1422776195, 0.7310585786, 3e38]}
      - {op: gelu, $y: [0, -0.004049694095, 0.8413447461, 3e38]}
      - {op: gelu, approximate: tanh, $y: [0, -0.003637392082, 0.8411919906, 3e38]}
  - name: function/values/small_arguments_are_kept
    inputs: {x: {values: [1e-10, -1e-30]}}
    outputs: {y: {values: [1e-10, -1e-30]}}
    sweep: {op: [log1p, expm1]}
  # floor(x + 0.5) gets the first, the third and the last wrong.
  - name: function/values/ties_go_to_even
    op: round
    inputs: {x: {values: [0.49999997, 1.5, 2.5, -2.5, 8388609]}}
    outputs: {y: {values: [0, 2, 2, -2, 8388609]}}
  - name: function/values/lowest_integer_wraps
    dtype: i32
    inputs: {x: {values: [-2147483648, -5]}}
    outputs: {y: {values: [-2147483648, 5]}}
    sweep: {op: [neg, abs]}
