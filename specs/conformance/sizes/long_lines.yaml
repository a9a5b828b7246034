# Lines of just over 2^20 elements, which are too long for one work-group, for shared memory and
# for a 16-bit count of blocks. The elementwise ops' length is a whole multiple of 256 too.
version: 1
defaults: {dtype: f32, tags: [sizes]}
cases:
  - name: long_lines/unary
    inputs: {x: &whole [1048832]}
    sweep:
      op: [abs, copy, cos, erf, exp, exp2, is_finite, log, log2, neg, reciprocal, relu, rsqrt, safelog,
           sigmoid, sigmoid2, sign, sin, sqrt, square, tanh, tanh2, expm1, floor, gelu, log1p, round, silu]
  - name: long_lines/binary
    inputs: {a: *whole, b: *whole}
    sweep: {op: [add, div, eq, ge, gt, le, lt, max, min, mul, ne, pow, sub]}
  - {name: long_lines/select, op: select, inputs: {cond: {shape: *whole, dtype: bool}, a: *whole, b: *whole}}
  - {name: long_lines/fill, op: fill, inputs: {}, outputs: {y: *whole}, attrs: {value: 1.5}}
  - {name: long_lines/cast, op: cast, inputs: {x: *whole}, outputs: {y: {dtype: f16}}}
  - name: long_lines/quantize
    op: quantize
    inputs: {x: *whole}
    outputs: {y: &bytes {dtype: i8, scale: 0.03, zero_point: 2}}
  - name: long_lines/dequantize
    op: dequantize
    inputs: {x: &quantized {shape: *whole, dtype: i8, scale: 0.02}}
    outputs: {y: {dtype: f32}}
  - {name: long_lines/rescale, op: rescale, inputs: {x: *quantized}, outputs: {y: *bytes}}

  - name: long_lines/matmul_depth
    op: matmul
    inputs: {a: &row [1, 1048579], b: &column [1048579, 1]}
    sweep: {dtype: [f32, bf16]}
  - {name: long_lines/matmul_rows, op: matmul, inputs: {a: *column, b: [1, 1]}}
  - {name: long_lines/matmul_columns, op: matmul, inputs: {a: [1, 1], b: *row}}
  - name: long_lines/conv
    op: conv
    inputs: {x: &signal [1, 1, 1048579], w: &taps [1, 1, 3]}
    attrs: {pad: 1}
  - name: long_lines/conv_backward_data
    op: conv_backward_data
    inputs: {dy: *signal, w: *taps}
    outputs: {dx: *signal}
    attrs: {pad: 1}
  - name: long_lines/conv_backward_filter
    op: conv_backward_filter
    inputs: {x: *signal, dy: *signal}
    outputs: {dw: *taps}
    attrs: {pad: 1}

  - name: long_lines/line
    inputs: {x: *row}
    sweep: {op: [reduce_sum, reduce_mean, reduce_max, reduce_min, argmax, argmin, softmax]}
  - name: long_lines/columns
    inputs: {x: [1048579, 2]}
    sweep:
      each: [{op: reduce_sum, dtype: f16, axes: 0}, {op: argmax, axis: 0}]
  - {name: long_lines/softmax_backward, op: softmax_backward, inputs: {y: *row, dy: *row}}
  - {name: long_lines/cross_entropy, op: softmax_cross_entropy_backward, inputs: {y: *row, labels: [1]}}
  - {name: long_lines/top_k, op: top_k, inputs: {x: *row}, attrs: {k: 5}}

  - name: long_lines/pool
    inputs: {x: *signal}
    attrs: &halving {window: 3, stride: 2}
    sweep: {op: [max_pool, avg_pool]}
  - name: long_lines/max_pool_backward
    op: max_pool_backward
    inputs: {dy: &halved [1, 1, 524289], indices: *halved}
    outputs: {dx: *signal}
    attrs: *halving
  - name: long_lines/avg_pool_backward
    op: avg_pool_backward
    inputs: {dy: *halved}
    outputs: {dx: *signal}
    attrs: *halving
  - {name: long_lines/lrn, op: lrn, inputs: {x: *row}, attrs: {size: 3}}
  - {name: long_lines/lrn_backward, op: lrn_backward, inputs: {x: *row, dy: *row}, attrs: {size: 3}}

  - {name: long_lines/transpose, op: transpose, inputs: {x: [1048579, 2]}, attrs: {perm: [1, 0]}}
  - name: long_lines/extract
    op: extract
    inputs: {x: [1048600]}
    outputs: {y: &line [1048579]}
    attrs: {offsets: [7]}
  - {name: long_lines/insert, op: insert, inputs: {x: [1048600], src: *line}, attrs: {offsets: [7]}}
  - {name: long_lines/gather, op: gather, inputs: {x: *line, index: *line}}
  - {name: long_lines/scatter_slices, op: scatter_slices, inputs: {x: *line, index: *column, src: *line}}
  - name: long_lines/sparse_lengths_sum
    op: sparse_lengths_sum
    inputs: {table: [9, 1], index: *line, lengths: [1]}
  - name: long_lines/sparse_lengths_sum_backward
    op: sparse_lengths_sum_backward
    inputs: {table: [9, 1], index: *line, lengths: [1], dy: [1, 1]}

  - {name: long_lines/gather_elements, op: gather_elements, inputs: {x: *line, index: *line}, attrs: {axis: 0}}
  - name: long_lines/gather_elements_backward
    op: gather_elements_backward
    inputs: {dy: *line, index: *line}
    outputs: {dx: *line}
    attrs: {axis: 0}
  - name: long_lines/scatter_elements
    op: scatter_elements
    inputs: {x: *line, index: *line, src: *line}
    attrs: {axis: 0, reduce: add}
  - name: long_lines/scatter_elements_backward
    op: scatter_elements_backward
    inputs: {x: *line, index: *line, src: *line, dy: *line}
    attrs: {axis: 0, reduce: add}

  - {name: long_lines/expr, op: expr, inputs: {x: *row}, attrs: {formula: "x - reduce_mean(x, 1)"}}
