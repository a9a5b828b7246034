# Expressions with no reduction, in every way that their operands can lie in memory. Cases share
# formulas, since each new one costs a compilation.
version: 1
defaults: {op: expr, dtype: f32, attrs: {formula: "c + 2.5 * a * b + 1"}}
cases:
  - name: expr/map/tail
    inputs: {a: [$n], b: [$n], c: [$n]}
    sweep: {$n: [3, 255, 257, 4096, 65537]}
  - name: expr/map/in_place
    inputs: {a: [37, 41], b: {alias: a}, c: [37, 41]}
    outputs: {y: {alias: $input}}
    sweep: {$input: [a, c]}
  - name: expr/map/offset
    inputs: {a: {shape: [1029], offset: $a}, b: [1029], c: [1029]}
    outputs: {y: {offset: $y}}
    sweep:
      offsets: [{$a: 1, $y: 0}, {$a: 0, $y: 3}, {$a: 2, $y: 0}]
  - name: expr/map/padded_rows
    inputs:
      a: {shape: [$rows, $n], strides: [40, 1]}
      b: [$rows, 1]
      c: [$n]
    outputs: {y: {strides: [48, 1]}}
    sweep:
      shape: [{$rows: 7, $n: 33}, {$rows: 5, $n: 39}, {$rows: 65537, $n: 2}]
  - name: expr/map/transposed
    inputs:
      a: {shape: [$m, $n], strides: [1, $m]}
      b: [$m, $n]
      c: {shape: [$m, $n], strides: [400, 2], offset: 1}
    sweep:
      shape: [{$m: 64, $n: 96}, {$m: 33, $n: 65}]
  - name: expr/map/rank_8
    inputs: {a: [2, 1, 4, 1, 3, 1, 5, 1], b: [1, 3, 1, 2, 1, 4, 1, 2], c: []}
  - name: expr/map/empty
    inputs: {a: [3, 0], b: [1], c: [3, 1]}

  - name: expr/map/mixed_types
    inputs:
      a: {shape: [9, 112], dtype: f16}
      b: {shape: [9, 112], dtype: i8}
      keep: {shape: [9, 112], dtype: bool}
    attrs: {formula: "y = select(keep, a * b, a); count = b * b * b"}
    outputs: {y: {dtype: bf16}, count: {dtype: i16}}

  # Each smaller output is stored by one of the many work-items that have it.
  - name: expr/map/smaller_outputs
    inputs: {a: [21, 1], b: [48], c: []}
    attrs: {formula: "y = a * b; column = a + c; row = b * c; one = c * c"}
    outputs: {y: {}, column: {}, row: {}, one: {}}

  - name: expr/map/take_rows
    inputs: {table: [11, 24], index: [$n], x: [$n, 24]}
    attrs: {formula: "take(table, index, 0) + x"}
    sweep: {$n: [5, 300]}
  - name: expr/map/take_rows/bad_index
    inputs: {table: [11, 24], index: {values: [0, $bad, -11]}, x: [3, 24]}
    attrs: {formula: "take(table, index, 0) + x"}
    expect_error: index_out_of_range
    sweep: {$bad: [11, -12, 4294967296]}
  - name: expr/map/take_columns
    inputs:
      table: {shape: [7, 7], strides: [1, 9]}
      index: {shape: [40], dtype: i32}
    attrs: {formula: "take(table, index, 1) * onehot(index, 7, 0)"}

  # Four elements share a block of random bits, wherever the vectors begin.
  - name: expr/map/random
    inputs: {x: {shape: [6, $n], strides: [48, 1]}}
    attrs: {formula: "x * rand() + rand()", seed: -81985529216486895}
    outputs: {y: {strides: [48, 1]}}
    sweep: {$n: [40, 37]}
  - name: expr/map/stochastic_rounding
    inputs: {x: [4099], seed: []}
    attrs: {formula: "y = x; whole = x; wide = x", round_bits: 7}
    outputs: {y: {dtype: bf16}, whole: {dtype: i8}, wide: {dtype: f64}}

  # A divisor that many elements share is inverted once, which must not overflow or lose a sign.
  - name: expr/map/shared_divisor
    inputs:
      a: {values: [0, 1e-44, 1e-38, 3, -6, 3e38, .inf, .nan]}
      b: {shape: [], values: [$b]}
    attrs: {formula: "a / b"}
    sweep: {$b: [0, 1e-44, -3, 3e38, .inf]}

  # Their strides are more than OpenCL promises to take as arguments.
  - name: expr/map/many_operands
    inputs:
      {a: &v [9], b: *v, c: *v, d: *v, e: *v, f: *v, g: *v, h: *v, i: *v, j: *v,
       k: *v, l: *v, m: *v, n: *v, o: *v, p: *v, q: *v, r: *v, s: *v, t: *v}
    attrs: {formula: "a*b + c*d + e*f + g*h + i*j + k*l + m*n + o*p + q*r + s*t"}
