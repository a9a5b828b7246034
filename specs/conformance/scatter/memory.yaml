# `scatter_elements` in every way that its operands can lie in memory.
version: 1
defaults:
  op: scatter_elements
  dtype: f32
  attrs: {axis: 1}
  sweep: {reduce: [assign, add, mean]}
cases:
  - name: scatter_elements/smaller_index
    inputs: {x: [5, 6, 7], index: [4, 3, 2], src: [6, 8, 9]}
    sweep: {axis: [0, 1, -1]}
  - name: scatter_elements/offset
    inputs:
      x: {shape: [4, 64], offset: $x}
      index: {shape: [4, 64], offset: $index}
      src: {shape: [4, 64], offset: $src}
    outputs: {y: {offset: $y}}
    sweep:
      offsets:
        - {$x: 1, $index: 0, $src: 0, $y: 0}
        - {$x: 0, $index: 1, $src: 0, $y: 0}
        - {$x: 0, $index: 0, $src: 2, $y: 0}
        - {$x: 0, $index: 0, $src: 0, $y: 3}
  - name: scatter_elements/odd_pitch
    inputs: {x: [5, 32], index: [5, 32], src: {shape: [5, 32], strides: [34, 1]}}
  - name: scatter_elements/strides
    inputs:
      x: {shape: [9, 13], strides: $x}
      index: {shape: [9, 17], strides: $index, dtype: i32}
      src: {shape: [9, 17], strides: $src}
    outputs: {y: {strides: [37, 2], offset: 5}}
    sweep:
      views:
        - {$x: [1, 9], $index: [1, 11], $src: [1, 9]}
        - {$x: [0, 1], $index: [0, 1], $src: [35, 2]}
        - {$x: [1, 0], $index: [1, 0], $src: [17, 1]}
        - {$x: [13, 1], $index: [17, 1], $src: [0, 0]}
        - {$x: [0, 0], $index: [0, 0], $src: [1, 1]}
  - name: scatter_elements/channels_last
    layout: nhwc
    inputs: {x: [2, 5, 3, 4], index: [2, 7, 3, 4], src: [2, 7, 3, 4]}
  # The bytes between the elements of y share words with them.
  - name: scatter_elements/neighbours
    inputs: {x: [3, 7], index: [3, 40], src: [3, 40]}
    outputs: {y: {strides: [15, 2], offset: 1}}
    sweep: {dtype: [f16, i8]}

  - name: scatter_elements/in_place
    inputs: {x: [6, 36], index: [$lines, 52], src: [6, 52]}
    outputs: {y: {alias: x}}
    sweep: {$lines: [6, 4], include_self: [true, false], dtype: [f32, f16]}
  - name: scatter_elements/in_place/whole_rows
    inputs: {x: [19, 24], index: {shape: [50, 24], strides: [1, 0]}, src: [50, 24]}
    attrs: {axis: 0}
    outputs: {y: {alias: x}}
  - name: scatter_elements/src_is_x
    inputs: {x: [5, 21], index: [5, 21], src: {alias: x}}

  - name: scatter_elements/rank_0
    inputs: {x: [], index: [], src: []}
    attrs: {axis: 0}
  - name: scatter_elements/rank_8
    inputs:
      x: [3, 2, 3, 4, 3, 2, 3, 3]
      index: [2, 2, 2, 5, 2, 2, 2, 2]
      src: [2, 3, 2, 5, 3, 3, 2, 3]
    attrs: {axis: 3}
  - name: scatter_elements/empty
    inputs: {x: $x, index: $index, src: [3, 2]}
    sweep:
      shapes: [{$x: [3, 4], $index: [3, 0]}, {$x: [3, 4], $index: [0, 2]}, {$x: [3, 0], $index: [3, 0]}]
