# Every plain function, in each way that its operands can lie in memory.
version: 1
defaults:
  dtype: f32
  sweep: {op: [sub, mul, div, min, max, pow, eq, ne, lt, le, gt, ge]}
cases:
  # A vector loop drops its tail, or starts where it is not aligned.
  - name: binary/extent
    inputs: {a: $shape, b: $shape}
    sweep: {$shape: [[], [3, 0], [1], [255], [1025], [65537]]}
  - name: binary/offset
    inputs: {a: {shape: [256], offset: 1}, b: {shape: [256], offset: 2}}
    outputs: {y: {offset: 3}}
  - name: binary/odd_rows
    inputs: {a: {shape: [7, 33], strides: [36, 1]}, b: [33]}
    outputs: {y: {strides: [48, 1]}}
  - name: binary/strided
    inputs:
      a: {shape: [9, 13], strides: [1, 9]}
      b: {shape: [9, 13], strides: [0, 3]}
    outputs: {y: {strides: [31, 2], offset: 5}}
  - name: binary/rank_8
    inputs: {a: [2, 1, 4, 1, 3, 1, 5, 1], b: [1, 3, 1, 2, 1, 4, 1, 2]}
  - name: binary/grid_limit
    inputs: {a: [65536, 1], b: [2]}
  - name: binary/same_input
    inputs: {a: [257], b: {alias: a}}
  - name: binary/in_place
    inputs: {a: [37, 41], b: [37, 41]}
    outputs: {y: {alias: b}}
    sweep: {op: [sub, mul, div, min, max, pow]}
---
version: 1
defaults:
  dtype: f32
  sweep:
    op: [relu, neg, abs, sign, square, sqrt, rsqrt, reciprocal, exp, exp2, log, log2, sin, cos, erf,
         sigmoid, tanh, sigmoid2, tanh2, safelog, is_finite, log1p, expm1, silu, gelu, floor, round]
cases:
  - name: unary/extent
    inputs: {x: $shape}
    sweep: {$shape: [[], [3, 0], [255], [65537]]}
  - name: unary/offset
    inputs: {x: {shape: [256], offset: 1}}
    outputs: {y: {offset: 3}}
  - name: unary/strided
    inputs: {x: {shape: [3, 9, 13], strides: [0, 1, 10]}}
    outputs: {y: {strides: [300, 31, 2], offset: 5}}
  - name: unary/rank_8
    inputs: {x: {shape: [2, 3, 2, 1, 3, 2, 5, 2], strides: [1, 2, 6, 0, 12, 36, 72, 360]}}
  - name: unary/in_place
    inputs: {x: [1025]}
    outputs: {y: {alias: x}}
    sweep:
      op: [relu, neg, abs, sign, square, sqrt, rsqrt, reciprocal, exp, exp2, log, log2, sin, cos,
           erf, sigmoid, tanh, sigmoid2, tanh2, safelog, log1p, expm1, silu, gelu, floor, round]
