# `gather` takes whole slices by index. Rows of 16 bytes or a multiple move as wide words.
version: 1
defaults: {op: gather, dtype: f32}
cases:
  - name: gather/types
    inputs: {x: [11, $width], index: [37]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool], $width: [7, 48]}
  - name: gather/quantized
    dtype: i8
    inputs: {x: {shape: [11, 6], scale: 0.1, zero_point: -3}, index: [5]}
  - name: gather/i32_index
    inputs: {x: [11, $width], index: {shape: [3, 5], dtype: i32}}
    sweep: {$width: [7, 8]}
  - name: gather/axes
    inputs: {x: [3, 5, 7, 4], index: [2, 6]}
    sweep: {axis: [0, 1, 2, -1]}
  # A GPU keeps each of these rows in shared memory.
  - name: gather/from_every_row
    inputs: {x: $x, index: {shape: [$n], strides: [$step]}}
    attrs: {axis: -1}
    sweep:
      - {dtype: f16, $x: [271, 644], $n: 4100, $step: 1}
      - {dtype: i8, $x: [3, 401, 1077], $n: 881, $step: 2}
  - name: gather/tail
    inputs: {x: [300], index: [$n]}
    sweep: {$n: [255, 257, 1023, 1025]}

  - name: gather/offset
    inputs: {x: {shape: [9, 16], offset: $x}, index: {shape: [13], offset: 1}}
    outputs: {y: {offset: $y}}
    sweep: [{$x: 1, $y: 0}, {$x: 0, $y: 2}]
  - name: gather/strided_table
    inputs: {x: {shape: [9, 16], strides: $strides}, index: [13]}
    sweep: {$strides: [[17, 1], [20, 1], [1, 9], [40, 2], [0, 1], [1, 0]]}
  - name: gather/strided_index
    inputs: {x: [9, 4], index: {shape: [5, 3], strides: $strides}}
    sweep: {$strides: [[1, 5], [7, 2], [0, 1]]}
  - name: gather/strided_output
    inputs: {x: [9, 16], index: [13]}
    outputs: {y: {strides: $strides}}
    sweep: {$strides: [[17, 1], [20, 1], [1, 13]]}
  - name: gather/channels_last
    layout: nhwc
    inputs: {x: [2, 8, 5, 3], index: [7]}
    sweep: {axis: [1, 2]}
  - name: gather/index_of_itself
    dtype: i64
    inputs: {x: {values: [2, 0, -1, 1]}, index: {alias: x}}
    outputs: {y: {values: [-1, 2, 1, 0]}}

  - name: gather/rank_0
    inputs: {x: $x, index: $index}
    sweep: [{$x: [], $index: []}, {$x: [], $index: [3]}, {$x: [5], $index: []}]
  - name: gather/rank_8
    inputs:
      x: {shape: [2, 3, 2, 5, 2, 3], strides: [1, 2, 6, 12, 60, 120]}
      index: {shape: [2, 3, 2], strides: [1, 2, 6]}
    attrs: {axis: 3}
  - name: gather/degenerate
    inputs: {x: $x, index: $index}
    sweep:
      - {$x: [5, 3], $index: [0]}
      - {$x: [5, 0], $index: [4]}
      - {$x: [0, 3], $index: [2, 0]}
      - {$x: [1, 1], $index: [4]}
  - name: gather/grid_limit
    inputs: {x: [$outer, $rows, $inner], index: [$n]}
    attrs: {axis: 1}
    sweep:
      - {$outer: 65535, $rows: 2, $inner: 1, $n: 3}
      - {$outer: 1, $rows: 65537, $inner: 3, $n: 65537}
      - {$outer: 1, $rows: 2, $inner: 65536, $n: 3}

  - name: gather/negative_indices
    inputs: {x: {values: [[1, 2], [3, 4], [5, 6]]}, index: {values: [-1, 0, -3, 1]}}
    outputs: {y: {values: [[5, 6], [1, 2], [1, 2], [3, 4]]}}
  - name: gather/bad_index
    inputs: {x: [3, 8], index: {values: [0, $bad, 2]}}
    expect_error: index_out_of_range
    # 2^32 would pass for 0 in 32 bits.
    sweep: {$bad: [3, -4, 4294967296, -9223372036854775808]}
  - name: gather/bad_i32_index
    inputs: {x: [3, 8], index: {dtype: i32, values: [0, -2147483648]}}
    expect_error: index_out_of_range
  - name: gather/from_an_empty_axis
    inputs: {x: [0, 8], index: {values: [0]}}
    expect_error: index_out_of_range
