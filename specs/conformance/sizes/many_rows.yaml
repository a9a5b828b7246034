# So many rows that a GPU's kernel is built for their length, with no idle step.
version: 1
defaults: {dtype: bf16, tags: [sizes]}
cases:
  - name: many_rows/layer_norm
    op: layer_norm
    inputs: {x: [8501, 168], gain: [168], bias: [168]}
  - name: many_rows/rms_norm_with_residual
    op: rms_norm
    inputs: {x: [1101, 1992], residual: [1101, 1992], gain: [1992]}
    outputs: {sum: {}}
  - name: many_rows/rms_norm_of_short_rows
    op: rms_norm
    dtype: f32
    inputs: {x: [20001, 44], gain: [44]}
  - name: many_rows/cross_entropy_backward
    op: cross_entropy_backward
    inputs: {logits: [31, 35073], labels: [31], dy: [31]}
  - {name: many_rows/softmax, op: softmax, inputs: {x: [14001, 77]}}
  - {name: many_rows/reduce_mean, op: reduce_mean, inputs: {x: [50001, 21]}, attrs: {axes: 1}}
  # Four strips of columns, and five columns more.
  - name: many_rows/gather_elements_in_strips
    op: gather_elements
    dtype: f64
    inputs: {x: [4100, 261], index: [9, 261]}
    attrs: {axis: 0}
