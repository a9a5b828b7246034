# Operands that are transposed against the others, and just large enough for a GPU to pack them.
version: 1
defaults: {dtype: f32}
cases:
  # Patches are whole or cut at either edge. Vectors and runs are as long as each side allows.
  - name: transposed/add
    op: add
    inputs: {a: $shape, b: {shape: $shape, strides: $strides}}
    sweep:
      views:
        - {dtype: bf16, $shape: [192, 96], $strides: [1, 192]}
        - {dtype: f32, $shape: [136, 132], $strides: [1, 136]}
        - {dtype: i8, $shape: [256, 80], $strides: [1, 256]}
        - {dtype: f32, $shape: [131, 129], $strides: [1, 131]}
        - {dtype: f16, $shape: [131, 136], $strides: [1, 131]}
        - {dtype: f16, $shape: [136, 131], $strides: [1, 136]}
        - {dtype: f64, $shape: [3, 700], $strides: [1, 3]}
        - {dtype: f32, $shape: [16, 31], $strides: [1, 16]}
  - name: transposed/in_place
    op: sub
    inputs: {a: [2, 70, 68], b: {shape: [70, 68], strides: [1, 72]}}
    outputs: {y: {alias: a}}
  - name: transposed/three_channels
    op: transpose
    dtype: f16
    inputs: {x: [2, 3, 24, 50]}
    attrs: {perm: [0, 2, 3, 1]}
  - name: transposed/expr
    op: expr
    inputs:
      a: {shape: [2, 72, 100], strides: [7200, 1, 72]}
      b: {shape: [72, 100], strides: [1, 73], dtype: bf16}
      c: [2, 72, 1]
    outputs: {y: [2, 72, 100]}
    attrs: {formula: a * b + c}
  - name: transposed/expr_result
    op: expr
    inputs: {a: [70, 100]}
    outputs: {y: [70, 100], z: {shape: [70, 100], strides: [1, 70]}}
    attrs: {formula: y = a * a; z = a + 1}
  - name: transposed/cast_to_channels_last
    op: cast
    inputs: {x: [3, 64, 10, 12]}
    outputs: {y: {dtype: f16, layout: nhwc}}
  - name: transposed/dequantize_per_row
    op: dequantize
    inputs: {x: {shape: [2, 8200], strides: [1, 2], dtype: i8, scale: [0.5, 0.03], quant_axis: 0}}
    outputs: {y: {dtype: f16}}
  - name: transposed/select
    op: select
    inputs:
      cond: {shape: [160, 128], strides: [1, 160], dtype: bool}
      a: [160, 128]
      b: [160, 1]

  - name: transposed/lines
    inputs: {x: &turned {shape: [130, 136], strides: [1, 130]}}
    sweep: {op: [softmax, cumsum]}
  - name: transposed/result
    op: cumsum
    inputs: {x: [130, 136]}
    outputs: {y: {strides: [1, 131]}}
  - {name: transposed/softmax_backward, op: softmax_backward, inputs: {y: *turned, dy: [130, 136]}}
  - name: transposed/top_k
    op: top_k
    inputs: {x: $x}
    attrs: {k: 5, axis: $axis}
    sweep: {views: [{$x: *turned, $axis: 1}, {$x: [130, 136], $axis: 0}]}
  - name: transposed/layer_norm
    op: layer_norm
    inputs: {x: *turned, residual: [130, 136], gain: [136]}
    outputs: {sum: {strides: [1, 130]}}
  - name: transposed/rms_norm_backward
    op: rms_norm_backward
    inputs: {x: *turned, gain: [136], dy: [130, 136]}
    outputs: {dgain: {}}
  - name: transposed/cross_entropy_backward
    op: cross_entropy_backward
    inputs: {logits: *turned, labels: [130], dy: [130]}
  - name: transposed/softmax_cross_entropy_backward
    op: softmax_cross_entropy_backward
    inputs: {y: *turned, labels: [130]}
  - name: transposed/sparse_lengths_sum
    op: sparse_lengths_sum
    inputs: {table: *turned, index: [300], lengths: [17]}

  - name: transposed/gather
    op: gather
    inputs: {x: *turned, index: [300]}
  - name: transposed/gather_elements
    op: gather_elements
    inputs: {x: [130, 136], index: [140, 136]}
    attrs: {axis: 0}
  - name: transposed/scatter_elements
    op: scatter_elements
    inputs: {x: [130, 136], index: [140, 133], src: [141, 136]}
    attrs: {axis: 0}
    sweep: {reduce: [assign, add]}
  - name: transposed/scatter_of_rows
    op: scatter_elements
    inputs: {x: *turned, index: {shape: [200, 136], strides: [1, 0]}, src: [200, 136]}
    attrs: {axis: 0, reduce: max}
  - name: transposed/scatter_elements_backward
    op: scatter_elements_backward
    inputs:
      x: *turned
      index: {shape: [200, 136], strides: [1, 0]}
      src: {shape: [200, 136], strides: [1, 200]}
      dy: [130, 136]
    attrs: {axis: 0, reduce: max}
  - name: transposed/rows_added_to_columns
    op: scatter_slices
    inputs: {x: *turned, index: [45, 1], src: [45, 136]}
    outputs: {y: {alias: x}}
    attrs: {accumulate: true}
  - name: transposed/gather_elements_backward
    op: gather_elements_backward
    inputs: {dy: *turned, index: [130, 136]}
    outputs: {dx: [130, 150]}
    attrs: {axis: 1}
  - name: transposed/scatter_slices
    op: scatter_slices
    inputs: {x: *turned, index: [45, 1], src: {shape: [45, 136], strides: [1, 45]}}
    outputs: {y: {alias: x}}
    sweep: {accumulate: [false, true]}

  # Neighbouring rows share a vector, and each has a label of its own.
  - name: transposed/cross_entropy_by_columns
    op: cross_entropy
    inputs: {logits: {shape: $shape, strides: [1, 24]}, labels: [24]}
    sweep: &by_columns
      rows:
        - {dtype: f64, $shape: [24, 77], label_smoothing: 0}
        - {dtype: f32, $shape: [24, 2100], label_smoothing: 0.1}
  - name: transposed/cross_entropy_backward_by_columns
    op: cross_entropy_backward
    inputs: {logits: {shape: $shape, strides: [1, 24]}, labels: [24], dy: [24]}
    outputs: {dlogits: {strides: [1, 24]}}
    sweep: *by_columns
