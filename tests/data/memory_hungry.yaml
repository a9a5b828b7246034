# Shapes at which the reference keeps the most beside the operands: many short lines, one long axis,
# many indices into little data, and narrow types.
version: 1
cases:
  - {name: sum, op: reduce_sum, dtype: f16, inputs: {x: &short_lines [500000, 2]}, attrs: {axes: 1}}
  - {name: max, op: reduce_max, dtype: f64, inputs: {x: [2000000, 1]}, attrs: {axes: 1}}
  - {name: softmax, op: softmax, dtype: f16, inputs: {x: *short_lines}}
  - {name: softmax_backward, op: softmax_backward, dtype: f16, inputs: {y: *short_lines, dy: *short_lines}}
  - {name: cross_entropy, op: softmax_cross_entropy_backward, dtype: f64, inputs: {y: [2, 1000000], labels: [2]}}
  - {name: norm, op: layer_norm_backward, dtype: f16, inputs: {x: *short_lines, dy: *short_lines}, outputs: {dgain: {}}}
  - {name: loss, op: cross_entropy, dtype: f16, inputs: {logits: [2, 500000], labels: [2]}}
  - {name: cumsum, op: cumsum, dtype: f16, inputs: {x: [1000000]}}
  - {name: top_k/long, op: top_k, dtype: i8, inputs: {x: [2000000]}, attrs: {k: 3}}
  - {name: top_k/all, op: top_k, dtype: i8, inputs: {x: [1000000, 2]}, attrs: {k: 2}}

  - {name: max_pool, op: max_pool, dtype: f16, inputs: {x: &one_row [1, 1, 500000]}, attrs: {window: 1}}
  - {name: avg_pool, op: avg_pool, dtype: f16, inputs: {x: *one_row}, attrs: {window: 1}}
  - name: max_pool_backward
    op: max_pool_backward
    dtype: f16
    inputs: {dy: *one_row, indices: *one_row}
    outputs: {dx: *one_row}
    attrs: {window: 1}

  - {name: gather, op: gather, dtype: i8, inputs: {x: [4], index: {shape: [3000000], dtype: i32}}}
  - name: scatter_slices
    op: scatter_slices
    dtype: i8
    inputs: {x: [1000000], index: {shape: [1000000, 1], dtype: i32}, src: [1000000]}
  - name: segments
    op: sparse_lengths_sum
    dtype: f16
    inputs: {table: [4, 1], index: &many {shape: [500000], dtype: i32}, lengths: *many}
  - name: segments_backward
    op: sparse_lengths_sum_backward
    dtype: f16
    inputs: {table: [500000, 1], index: *many, lengths: [2], weights: [500000], dy: [2, 1]}
    outputs: {dtable: {}, dweights: {}}
  - {name: gather_elements, op: gather_elements, dtype: i8, inputs: {x: [2000000], index: *many}, attrs: {axis: 0}}
  - name: scatter_elements
    op: scatter_elements
    dtype: f16
    inputs: {x: [500000], index: *many, src: [500000]}
    attrs: {axis: 0, reduce: add}
  - name: scatter_elements_backward
    op: scatter_elements_backward
    dtype: f16
    inputs: {x: [2], index: *many, src: [500000], dy: [2]}
    attrs: {axis: 0, reduce: mul}

  - {name: expr/lines, op: expr, dtype: f16, inputs: {x: *short_lines}, attrs: {formula: "reduce_sum(x, 1) * reduce_max(x, 1)"}}
  - {name: expr/map, op: expr, dtype: f64, inputs: {x: [2000000]}, outputs: {y: {dtype: bool}}, attrs: {formula: "x > 0"}}
  - {name: own/formula, op: mine, dtype: f16, inputs: {x: *short_lines}, reference: {formula: "reduce_sum(x, 1)"}}
  - name: own/steps
    op: mine
    dtype: f16
    inputs: {a: [512, 2], b: [2, 512]}
    reference:
      steps:
        - {op: matmul, inputs: {a: a, b: b}, outputs: {y: outer}}
        - {op: transpose, inputs: {x: outer}, outputs: {y: turned}, attrs: {perm: [1, 0]}}
        - {op: reduce_sum, inputs: {x: turned}, outputs: {y: y}, attrs: {axes: 1}}

  - {name: overlapping, op: reduce_max, dtype: f64, inputs: {x: {shape: [2, 1000000], strides: [2, 2]}}}
  - {name: matmul/wide, op: matmul, dtype: f16, inputs: {a: [1000, 1], b: [1, 1000]}}
  - {name: matmul/columns, op: matmul, dtype: f16, inputs: {a: [500000, 1, 1], b: [500000, 1, 1]}}
  - {name: conv/long_filter, op: conv, dtype: f16, inputs: {x: [1, 1, 8511], w: [1, 1, 8000]}}
  - name: conv/shares
    op: conv_backward_filter
    dtype: f16
    inputs: {x: [32, 256, 1], dy: [32, 256, 1]}
    outputs: {dw: [256, 256, 1]}
  - name: scaled_matmul/wide
    op: scaled_matmul
    dtype: bf16
    inputs: {a: [1000, 1], b: {shape: [1, 1000], dtype: u4}, b_scale: [1, 1]}
  - {name: scaled_matmul/long, op: scaled_matmul, dtype: f8e4m3, inputs: {a: [2, 500000], b: [500000, 1]}}
  - {name: grouped_matmul/wide, op: grouped_matmul, dtype: f16, inputs: {a: [1000, 1], b: [2, 1, 1000], offsets: [2]}}

  - {name: attention/queries, op: attention, dtype: f16, inputs: {q: &many_rows [1, 1, 300000, 2], k: &few_rows [1, 1, 2, 2], v: *few_rows}, outputs: {y: {}, lse: {}}}
  - {name: attention/keys, op: attention, dtype: f16, inputs: {q: [1, 1, 8, 2], k: *many_rows, v: *many_rows}}
  - name: attention_backward
    op: attention_backward
    dtype: f16
    inputs: {q: *many_rows, k: *few_rows, v: *few_rows, y: *many_rows, lse: [1, 1, 300000], dy: *many_rows}
