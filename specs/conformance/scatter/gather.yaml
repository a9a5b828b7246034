# `gather_elements` and its gradient.
version: 1
defaults: {op: gather_elements, dtype: f32, attrs: {axis: 1}}
cases:
  - name: gather_elements/types
    inputs: {x: [5, 37], index: {shape: [5, 67], dtype: $index}}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool], $index: [i32, i64]}
  - name: gather_elements/quantized
    dtype: i8
    inputs: {x: {shape: [3, 9], scale: 0.5, zero_point: 3}, index: [3, 5]}
  - name: gather_elements/stated
    inputs:
      x: {values: [[1, 2, 3], [4, 5, 6]]}
      index: {values: [[2, -3], [-1, 1]]}
    outputs: {y: {values: [[3, 1], [6, 5]]}}

  - name: gather_elements/aligned
    inputs: {x: [7, 48], index: {shape: [7, 100], dtype: $index}}
    sweep: {dtype: [f32, f16], $index: [i32, i64]}
  - name: gather_elements/long_rows
    inputs: {x: [33, 4096], index: [33, 4100]}
  - name: gather_elements/tail
    inputs: {x: [3, $n], index: [3, $n]}
    sweep: {$n: [1, 255, 257, 2049]}
  - name: gather_elements/offset
    inputs: {x: {shape: [4, 64], offset: $x}, index: {shape: [4, 64], offset: $index}}
    outputs: {y: {offset: $y}}
    sweep:
      offsets: [{$x: 1, $index: 0, $y: 0}, {$x: 0, $index: 1, $y: 0}, {$x: 0, $index: 0, $y: 3}]
  - name: gather_elements/axes
    inputs: {x: [5, 6, 7], index: [4, 3, 2]}
    sweep: {axis: [0, 1, -1]}
  - name: gather_elements/strides
    inputs:
      x: {shape: [9, 13], strides: $x}
      index: {shape: [9, 17], strides: $index}
    outputs: {y: {strides: [37, 2], offset: 5}}
    sweep: {$x: [[1, 9], [0, 1]], $index: [[1, 11], [0, 1], [1, 0]]}
  - name: gather_elements/whole_rows
    inputs: {x: [19, $n], index: {shape: [70, $n], strides: [1, 0]}}
    attrs: {axis: 0}
    sweep: {$n: [24, 25], dtype: [f32, f16]}
  - name: gather_elements/rank_0
    inputs: {x: [], index: []}
    attrs: {axis: 0}
  - name: gather_elements/rank_8
    inputs: {x: [3, 2, 3, 4, 3, 2, 3, 3], index: [2, 2, 2, 5, 2, 1, 2, 2]}
    attrs: {axis: 3}
  - name: gather_elements/empty
    inputs: {x: $x, index: $index}
    sweep:
      shapes: [{$x: [3, 4], $index: [3, 0]}, {$x: [3, 4], $index: [0, 2]}, {$x: [3, 0], $index: [3, 0]}]
  - name: gather_elements/grid
    inputs: {x: $x, index: $index}
    sweep:
      shapes:
        - {$x: [65537, 3], $index: [65537, 1]}
        - {$x: [1, 65536], $index: [1, 65535]}

  - name: gather_elements/out_of_range
    inputs: {x: [2, 4], index: {values: [[0, 1, 2, 3], [0, $bad, 1, 2]]}}
    expect_error: index_out_of_range
    sweep: {$bad: [4, -5, 4294967297]}
  - name: gather_elements/empty_axis
    inputs: {x: [2, 0], index: {values: [[0], [0]]}}
    expect_error: index_out_of_range

  - name: gather_elements_backward/types
    op: gather_elements_backward
    inputs: {dy: [5, 67], index: {shape: [5, 67], dtype: $index}}
    outputs: {dx: [5, 37]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8], $index: [i32, i64]}
  - name: gather_elements_backward/shapes
    op: gather_elements_backward
    inputs: {dy: $index, index: $index}
    outputs: {dx: $dx}
    sweep:
      shapes:
        - {$index: [7, 100], $dx: [7, 48]}
        - {$index: [4, 9, 2], $dx: [5, 6, 7]}
        - {$index: [3, 0], $dx: [3, 4]}
        - {$index: [1, 65537], $dx: [1, 65535]}
  - name: gather_elements_backward/strides
    op: gather_elements_backward
    inputs:
      dy: {shape: [9, 17], strides: $dy, offset: 1}
      index: {shape: [9, 17], strides: [1, 11]}
    outputs: {dx: {shape: [9, 13], strides: [2, 19], offset: 3}}
    sweep: {$dy: [[1, 9], [0, 0]]}
  - name: gather_elements_backward/whole_rows
    op: gather_elements_backward
    inputs: {dy: [70, 24], index: {shape: [70, 24], strides: [1, 0]}}
    outputs: {dx: [19, 24]}
    attrs: {axis: 0}
  - name: gather_elements_backward/rank_0
    op: gather_elements_backward
    inputs: {dy: [], index: []}
    outputs: {dx: []}
    attrs: {axis: -1}
  - name: gather_elements_backward/out_of_range
    op: gather_elements_backward
    inputs: {dy: [1, 3], index: {values: [[0, -5, 1]]}}
    outputs: {dx: [1, 4]}
    expect_error: index_out_of_range
