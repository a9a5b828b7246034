# `scatter_elements`: every reduction on every type, and the shapes that choose between paths.
version: 1
defaults: {op: scatter_elements, dtype: f32, attrs: {axis: 1}}
cases:
  - name: scatter_elements/types
    inputs: {x: [5, 37], index: [5, 67], src: [5, 67]}
    sweep:
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]
      reduce: [assign, add, mul, mean, min, max]
      include_self: [true, false]
  - name: scatter_elements/bool
    dtype: bool
    inputs: {x: [5, 37], index: [5, 41], src: [5, 41]}
    sweep: {reduce: [assign, min, max]}
  - name: scatter_elements/quantized
    dtype: i8
    inputs: {x: {shape: [3, 9], scale: 0.5, zero_point: 3}, index: [3, 5], src: [3, 5]}

  - name: scatter_elements/last_duplicate_wins
    inputs: {x: {values: [1, 2, 3]}, index: {values: [-1, 2]}, src: {values: [7, 9]}}
    attrs: {axis: 0}
    outputs: {y: {values: [1, 2, 9]}}
  - name: scatter_elements/integer_mean_floors
    dtype: i8
    inputs:
      x: {values: [-3, 100, 7]}
      index: {values: [0, 1, 1]}
      src: {values: [-4, 100, 101]}
    attrs: {axis: 0, reduce: mean}
    outputs: {y: {values: [-4, 100, 7]}}
  # One at a time, bf16 would lose each 1.
  - name: scatter_elements/rounds_once
    dtype: bf16
    inputs: {x: {values: [256]}, index: {values: [0, 0, 0, 0]}, src: {values: [1, 1, 1, 1]}}
    attrs: {axis: 0, reduce: add}
    outputs: {y: {values: [260]}}

  # Runs of four move as vectors.
  - name: scatter_elements/aligned
    inputs: {x: [7, 48], index: {shape: [7, 100], dtype: $index}, src: [7, 100]}
    sweep:
      dtype: [f32, f16]
      reduce: [assign, add, mean, max]
      variant: [{$index: i64, include_self: true}, {$index: i32, include_self: false}]
  # Large enough for kernels with their settings compiled in, and in OpenCL for two windows.
  - name: scatter_elements/long_rows
    inputs: {x: [17, 8192], index: [17, 8196], src: [17, 8196]}
    sweep: {reduce: [assign, add, mul, mean, max]}
  - name: scatter_elements/long_rows/odd
    inputs: {x: [$lines, $n], index: [$lines, $n], src: [$lines, $n]}
    sweep:
      reduce: [assign, mean]
      shapes: [{$lines: 437, $n: 301}, {$lines: 27, $n: 5003}]
  - name: scatter_elements/tail
    inputs: {x: [3, $n], index: [3, $n], src: [3, $n]}
    sweep: {$n: [1, 255, 257, 2049], reduce: [assign, add]}

  # An index that repeats along a contiguous axis moves whole rows, as in a graph.
  - name: scatter_elements/whole_rows
    inputs: {x: [19, 24], index: {shape: [300, 24], strides: [1, 0]}, src: [300, 24]}
    attrs: {axis: 0}
    sweep:
      dtype: [f32, f16]
      reduce: [assign, add, mul, mean, min]
      include_self: [true, false]
  - name: scatter_elements/whole_rows/odd
    inputs: {x: [2, 19, 25], index: {shape: [2, 300, 25], strides: [300, 1, 0]}, src: [2, 300, 25]}
    sweep: {reduce: [assign, add, max]}
  - name: scatter_elements/whole_rows/bytes
    dtype: i8
    inputs: {x: [19, 32], index: {shape: [300, 32], strides: [1, 0]}, src: [300, 32]}
    attrs: {axis: 0, reduce: add}

  # Duplicates across work-groups, and sums with two levels of blocks.
  - name: scatter_elements/few_slots
    inputs: {x: [3], index: [65537], src: [65537]}
    attrs: {axis: 0}
    sweep: {reduce: [assign, add, mul, mean, min]}
  - name: scatter_elements/few_slots/narrow
    inputs: {x: [3], index: [5000], src: [5000]}
    attrs: {axis: 0}
    sweep: {dtype: [bf16, u8], reduce: [add, mean]}
  - name: scatter_elements/grid
    inputs: {x: $x, index: $index, src: $index}
    sweep:
      reduce: [assign, add]
      shapes:
        - {$x: [65537, 2], $index: [65537, 1]}
        - {$x: [1, 65536], $index: [1, 65535]}

  - name: scatter_elements/out_of_range
    inputs: {x: [2, 4], index: {values: [[0, 1, 2, 3], [0, $bad, 1, 2]]}, src: [2, 4]}
    expect_error: index_out_of_range
    sweep: {$bad: [4, -5, 4294967297], reduce: [assign, add]}
