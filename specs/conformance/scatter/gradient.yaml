# `scatter_elements_backward`.
version: 1
defaults: {op: scatter_elements_backward, dtype: f32, attrs: {axis: 1}}
cases:
  # Zeros, ties, and a start value that equals a term: well-known libraries get these wrong.
  - name: scatter_elements_backward/known
    inputs: {x: {values: $x}, index: {values: $index}, src: {values: $src}, dy: {values: [1]}}
    attrs: {axis: 0}
    outputs: {dx: {values: $dx}, dsrc: {values: $dsrc}}
    sweep:
      row:
        - {reduce: mul, include_self: true, $x: [2], $index: [0, 0], $src: [0, 3], $dx: [0], $dsrc: [6, 0]}
        - {reduce: mul, include_self: true, $x: [0], $index: [0, 0], $src: [2, 3], $dx: [6], $dsrc: [0, 0]}
        - {reduce: max, include_self: false, $x: [5], $index: [0], $src: [5], $dx: [0], $dsrc: [1]}
        - {reduce: max, include_self: true, $x: [5], $index: [0, 0], $src: [5, 3], $dx: [0.5], $dsrc: [0.5, 0]}
        - {reduce: max, include_self: false, $x: [1], $index: [0], $src: [-.inf], $dx: [0], $dsrc: [1]}
  - name: scatter_elements/known
    op: scatter_elements
    inputs: {x: {values: $x}, index: {values: $index}, src: {values: $src}}
    attrs: {axis: 0}
    outputs: {y: {values: $y}}
    sweep:
      row:
        - {reduce: mul, include_self: true, $x: [2], $index: [0, 0], $src: [0, 3], $y: [0]}
        - {reduce: mul, include_self: true, $x: [0], $index: [0, 0], $src: [2, 3], $y: [0]}
        - {reduce: max, include_self: false, $x: [5], $index: [0], $src: [5], $y: [5]}
        - {reduce: max, include_self: true, $x: [5], $index: [0, 0], $src: [5, 3], $y: [5]}
        - {reduce: max, include_self: false, $x: [1], $index: [0], $src: [-.inf], $y: [-.inf]}

  - name: scatter_elements_backward/types
    inputs: {x: [5, 37], index: {shape: [5, 67], dtype: $index}, src: [5, 67], dy: [5, 37]}
    sweep:
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]
      reduce: [assign, add, mul, mean, min, max]
      variant: [{$index: i64, include_self: true}, {$index: i32, include_self: false}]

  - name: scatter_elements_backward/shapes
    inputs: {x: $x, index: $index, src: $src, dy: $x}
    sweep:
      reduce: [assign, mul, mean, max]
      shapes:
        - {$x: [5, 6, 7], $index: [4, 9, 2], $src: [6, 10, 3]}
        - {$x: [3, 255], $index: [3, 257], $src: [3, 257]}
        - {$x: [3, 1], $index: [3, 1], $src: [3, 1]}
        - {$x: [3, 4], $index: [3, 0], $src: [3, 2]}
        - {$x: [3, 4], $index: [0, 2], $src: [0, 2]}
        - {$x: [1, 3], $index: [1, 65537], $src: [1, 65537]}
        - {$x: [65536, 1], $index: [65535, 1], $src: [65535, 1]}
  - name: scatter_elements_backward/strides
    inputs:
      x: {shape: [9, 13], strides: [1, 9], offset: 1}
      index: {shape: [9, 17], strides: $index}
      src: {shape: [9, 17], strides: [35, 2]}
      dy: {shape: [9, 13], strides: $dy}
    outputs: {dx: {strides: [27, 2], offset: 3}, dsrc: {strides: [1, 10], offset: 1}}
    sweep:
      reduce: [assign, mul, mean, max]
      views: [{$index: [1, 11], $dy: [0, 0]}, {$index: [0, 1], $dy: [14, 1]}]
  - name: scatter_elements_backward/whole_rows
    inputs: {x: [19, 24], index: {shape: [70, 24], strides: [1, 0]}, src: [70, 24], dy: [19, 24]}
    attrs: {axis: 0}
    sweep: {reduce: [add, mul, min], include_self: [true, false]}
  - name: scatter_elements_backward/rank_0
    inputs: {x: [], index: [], src: [], dy: []}
    attrs: {axis: 0}
    sweep: {reduce: [mul, mean]}
  - name: scatter_elements_backward/rank_8
    inputs:
      x: [3, 2, 3, 4, 3, 2, 3, 3]
      index: [2, 2, 2, 5, 2, 2, 2, 2]
      src: [2, 3, 2, 5, 3, 3, 2, 3]
      dy: [3, 2, 3, 4, 3, 2, 3, 3]
    attrs: {axis: 3}
    sweep: {reduce: [mul, max]}

  - name: scatter_elements_backward/out_of_range
    inputs: {x: [1, $n], index: {values: [[0, 4, 1]]}, src: [1, 3], dy: [1, $n]}
    expect_error: index_out_of_range
    sweep: {$n: [4, 0], reduce: [assign, add, mul, max]}

  # Whole rows move in packs of 8, 4 or 2 elements, and each element has ties of its own.
  - name: scatter_elements_backward/packs
    inputs:
      x: [9, $n]
      index: {shape: [70, $n], strides: [1, 0]}
      src: [70, $n]
      dy: [9, $n]
    attrs: {axis: 0}
    sweep:
      rows: [{dtype: f16, $n: 24}, {dtype: f32, $n: 12}, {dtype: f32, $n: 6}, {dtype: f64, $n: 4}]
      settings:
        - {reduce: max, include_self: true}
        - {reduce: min, include_self: false}
        - {reduce: mean, include_self: true}
        - {reduce: assign, include_self: true}
  # Slots of more entries than one work-item takes, in lines of their own and in shared ones.
  - name: scatter_elements_backward/crowded
    inputs:
      x: [3, 8]
      index: {shape: [700, 8], strides: $strides}
      src: [700, 8]
      dy: [3, 8]
    attrs: {axis: 0}
    sweep:
      settings:
        - {reduce: max, include_self: true, $strides: [1, 0]}
        - {reduce: min, include_self: false, $strides: [8, 1]}
