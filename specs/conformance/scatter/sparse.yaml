# Scatters of a few entries into long lines, as in one-hot codes and top-k masks.
version: 1
defaults:
  op: scatter_elements
  dtype: f32
  attrs: {axis: 1}
cases:
  - name: scatter_elements/sparse
    inputs: {x: [37, 203], index: [37, 11], src: [37, 11]}
    sweep:
      dtype: [f32, f16, i32]
      reduce: [assign, add, mul, mean, min]
      include_self: [true, false]
  - name: scatter_elements/sparse/entries
    inputs: {x: [3, 4099], index: [3, $n], src: [3, $n]}
    sweep: {$n: [1, 256, 257], reduce: [assign, add]}
  - name: scatter_elements/sparse/views
    inputs:
      x: {shape: [130, 9], strides: [1, 131]}
      index: {shape: [7, 8], strides: $index, dtype: i32}
      src: {shape: [8, 9], strides: [20, 2], offset: 1}
    outputs: {y: {strides: [19, 2], offset: 3}}
    attrs: {axis: 0}
    sweep: {$index: [[1, 7], [1, 0], [0, 1]], reduce: [assign, max]}
  - name: scatter_elements/sparse/in_place
    inputs: {x: [6, 100], index: [5, 6], src: [6, 6]}
    outputs: {y: {alias: x}}
    sweep: {reduce: [assign, add, mean]}
  - name: scatter_elements/sparse/out_of_range
    inputs: {x: [2, 40], index: {values: [[0, -40], [$bad, 39]]}, src: [2, 2]}
    expect_error: index_out_of_range
    sweep: {$bad: [40, -41]}
  - name: gather_elements_backward/sparse
    op: gather_elements_backward
    inputs: {dy: [37, 5], index: [37, 5]}
    outputs: {dx: [38, 101]}
