# The ops that give or take a bool.
version: 1
defaults: {dtype: f32}
cases:
  - name: compare/types
    inputs: {a: [9, 227], b: [9, 227]}
    sweep:
      op: [eq, ne, lt, le, gt, ge]
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]
  - name: compare/values/nan_and_zeros
    inputs:
      a: {values: [.nan, .nan, 1, -0.0, .inf, 1e-45]}
      b: {values: [.nan, 1, .nan, 0, .inf, 0]}
    outputs: {y: {values: $y}}
    sweep:
      - {op: eq, $y: [0, 0, 0, 1, 1, 0]}
      - {op: ne, $y: [1, 1, 1, 0, 0, 1]}
      - {op: lt, $y: [0, 0, 0, 0, 0, 0]}
      - {op: le, $y: [0, 0, 0, 1, 1, 0]}
      - {op: gt, $y: [0, 0, 0, 0, 0, 1]}
      - {op: ge, $y: [0, 0, 0, 1, 1, 1]}
  - name: compare/values/i64_is_not_f64
    op: lt
    dtype: i64
    inputs: {a: {values: [9007199254740992]}, b: {values: [9007199254740993]}}
    outputs: {y: {values: [1]}}

  - name: is_finite/types
    op: is_finite
    inputs: {x: [5, 103]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]}

  - name: select/types
    op: select
    inputs: {cond: [5, 67], a: [5, 67], b: [5, 67]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]}
  - name: select/mask_and_scalar
    op: select
    inputs: {cond: [7, 1, 48], a: [7, 5, 48], b: []}
  - name: select/broadcast
    op: select
    inputs: {cond: [5, 1, 1], a: [7, 1], b: [3]}
  - name: select/strided
    op: select
    inputs:
      cond: {shape: [9, 13], strides: [1, 9], offset: 1}
      a: {shape: [9, 13], strides: [29, 2], offset: 3}
      b: {shape: [9, 13], strides: [0, 1]}
    outputs: {y: {strides: [15, 1], offset: 1}}
  - name: select/rank_8
    op: select
    inputs: {cond: [2, 1, 4, 1, 3, 1, 5, 1], a: [1, 3, 1, 2, 1, 4, 1, 2], b: []}
  - name: select/in_place
    op: select
    inputs: {cond: [1025], a: [1025], b: [1025]}
    outputs: {y: {alias: $input}}
    sweep: {$input: [a, b]}
  - name: select/extent
    op: select
    inputs: {cond: $shape, a: $shape, b: $shape}
    sweep: {$shape: [[], [0], [1], [255], [65535], [65536], [65537]]}
  # A blend, cond * a + (1 - cond) * b, lets the other side's NaN or infinity through.
  - name: select/values/is_no_blend
    op: select
    inputs:
      cond: {values: [1, 0, 1, 0]}
      a: {values: [1, .nan, -0.0, .inf]}
      b: {values: [.inf, 2, .nan, -0.0]}
    outputs: {y: {values: [1, 2, -0.0, -0.0]}}
