# `add` on every type, and in every way that its operands can lie in memory.
version: 1
defaults: {op: add, dtype: f32}
cases:
  - name: add/types
    inputs: {a: [5, 67], b: [5, 67]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]}

  # A vector loop drops its tail, or starts where it is not aligned.
  - name: add/tail
    inputs: {a: [$n], b: [$n]}
    sweep: {$n: [3, 255, 257, 4096], dtype: [f32, f16]}
  - name: add/odd_rows
    inputs:
      a: {shape: [7, 33], strides: [35, 1]}
      b: [7, 33]
    sweep: {dtype: [f32, f16]}
  - name: add/offset
    inputs:
      a: {shape: [1024], offset: $a}
      b: {shape: [1024], offset: $b}
    outputs: {y: {offset: $y}}
    sweep:
      offsets: [{$a: 1, $b: 0, $y: 0}, {$a: 0, $b: 2, $y: 0}, {$a: 0, $b: 0, $y: 3}]

  - name: add/broadcast/row
    inputs: {a: [6, 5, 32], b: [32]}
    sweep: {dtype: [f32, f16]}
  - name: add/broadcast/column
    inputs: {a: [6, 1], b: [6, 36]}
  - name: add/broadcast/outer
    inputs: {a: [5, 1, 3], b: [4, 1, 7, 1]}
  - name: add/broadcast/scalar
    inputs: {a: [], b: [9, 13]}
  - name: add/broadcast/zero_stride
    inputs:
      a: {shape: [9, 13], strides: [0, 1]}
      b: {shape: [9, 13], strides: [1, 0]}

  - name: add/strides/transposed_input
    inputs:
      a: {shape: [33, 65], strides: [1, 33]}
      b: [33, 65]
  - name: add/strides/sliced_output
    inputs: {a: [9, 13], b: [9, 13]}
    outputs: {y: {strides: [31, 2], offset: 5}}
  - name: add/strides/overlapping_input
    inputs:
      a: {shape: [9, 13], strides: [1, 1]}
      b: [9, 13]
  - name: add/strides/layouts
    inputs:
      a: {shape: [2, 32, 3, 5], layout: $layout}
      b: [2, 32, 3, 5]
    dtype: i8
    sweep: {$layout: [nhwc, nchw4, nchw32]}
  - name: add/strides/rank_8
    inputs: {a: [2, 1, 4, 1, 3, 1, 5, 1], b: [1, 3, 1, 2, 1, 4, 1, 2]}

  - name: add/alias/output_is_input
    inputs: {a: [37, 41], b: [37, 41]}
    outputs: {y: {alias: $input}}
    sweep: {$input: [a, b]}
  - name: add/alias/all_three
    inputs:
      a: [1025]
      b: {shape: [1025], alias: a}
    outputs: {y: {alias: a}}
  - name: add/alias/own_transpose
    inputs:
      a: [17, 17]
      b: {shape: [17, 17], strides: [1, 17], alias: a}

  - name: add/degenerate/rank_0
    inputs: {a: [], b: []}
  - name: add/degenerate/extent
    inputs: {a: [3, $n, 1], b: [1]}
    sweep: {$n: [0, 1]}

  - name: add/grid_limit/outer
    inputs: {a: [$n, 1], b: [3]}
    sweep: {$n: [65535, 65536, 65537]}
  - name: add/grid_limit/middle
    inputs: {a: [2, 1, 2], b: [65537, 1]}

  - name: add/values/non_finite
    inputs:
      a: {shape: [4], values: [.inf, .inf, .nan, 1]}
      b: {shape: [4], values: [1, -.inf, 1, -.inf]}
    outputs: {y: {values: [.inf, .nan, .nan, -.inf]}}
  - name: add/values/f16_ties_to_even
    dtype: f16
    inputs:
      a: {shape: [3], values: [2048, 2050, -2048]}
      b: {shape: [3], values: [1, 1, -3]}
    outputs: {y: {values: [2048, 2052, -2052]}}
  - name: add/values/bf16_ties_to_even
    dtype: bf16
    inputs:
      a: {shape: [3], values: [256, 258, -256]}
      b: {shape: [3], values: [1, 1, -3]}
    outputs: {y: {values: [256, 260, -260]}}
  - name: add/values/i8_wraps
    dtype: i8
    inputs:
      a: {shape: [2], values: [127, -128]}
      b: {shape: [2], values: [1, -1]}
    outputs: {y: {values: [-128, 127]}}
  - name: add/values/i32_is_not_f32
    dtype: i32
    inputs:
      a: {shape: [2], values: [16777216, 2147483647]}
      b: {shape: [2], values: [1, 1]}
    outputs: {y: {values: [16777217, -2147483648]}}
  - name: add/values/i64_is_not_f64
    dtype: i64
    inputs:
      a: {shape: [1], values: [9007199254740992]}
      b: {shape: [1], values: [1]}
    outputs: {y: {values: [9007199254740993]}}

  - name: add/quantized/types
    inputs:
      a: {shape: [9, 35], scale: 0.03, zero_point: $zero}
      b: {shape: [9, 35], scale: 0.05, zero_point: $zero}
    outputs: {y: {scale: 0.07, zero_point: $zero}}
    sweep:
      type: [{dtype: i8, $zero: -7}, {dtype: u8, $zero: 121}]
  - name: add/quantized/i32_slice
    dtype: i8
    inputs:
      a: {shape: [9, 35], scale: 0.03, zero_point: 4}
      b: {shape: [35], dtype: i32, scale: 0.0001, range: [-20000, 20000]}
    outputs: {y: {dtype: i8, scale: 0.05, zero_point: -2}}
  # The real sums are 0.5, 1.5, -0.5, 27 and 127. The fourth has a term that alone would saturate.
  - name: add/quantized/ties_and_saturation
    dtype: i8
    inputs:
      a: {shape: [5], scale: 0.5, values: [1, 3, -1, -128, 126]}
      b: {shape: [5], scale: 1, values: [0, 0, 0, 91, 64]}
    outputs: {y: {scale: 1, zero_point: 51, values: [51, 53, 51, 78, 127]}}
