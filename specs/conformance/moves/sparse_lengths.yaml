# Generated lengths are equal, ragged with empty segments, or all in one segment.
version: 1
defaults: {op: sparse_lengths_sum, dtype: f32}
cases:
  - name: sparse_lengths_sum/types
    inputs: {table: [19, 48], index: [67], lengths: [7], weights: [67]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]}
  - name: sparse_lengths_sum/f32_weights
    dtype: f16
    inputs: {table: [19, 8], index: [67], lengths: [7], weights: {shape: [67], dtype: f32}}
  - name: sparse_lengths_sum/unweighted
    inputs: {table: [19, 8], index: {shape: [67], dtype: i32}, lengths: {shape: [7], dtype: i32}}
  - name: sparse_lengths_sum/tail
    inputs: {table: [19, $width], index: [$n], lengths: [3], weights: [$n]}
    sweep: {$width: [1, 33, 260], $n: [21, 27]}
  - name: sparse_lengths_sum/long_segments
    inputs: {table: [100, 4], index: [9001], lengths: [2], weights: [9001]}
    sweep: {dtype: [f32, f64]}
  - name: sparse_lengths_sum/many_segments
    inputs: {table: [65537, 1], index: [$n], lengths: [$segments], weights: [$n]}
    sweep:
      - {$segments: 513, $n: 1000}
      - {$segments: 4095, $n: 3000}
      - {$segments: 16385, $n: 20000}
      - {$segments: 65535, $n: 65537}
      - {$segments: 65537, $n: 300}
  - name: sparse_lengths_sum/offset
    inputs:
      table: {shape: [9, 16], offset: $table}
      index: {shape: [13], offset: 1}
      lengths: {shape: [3], offset: 1}
      weights: {shape: [13], offset: 1}
    outputs: {y: {offset: $y}}
    sweep: [{$table: 1, $y: 0}, {$table: 0, $y: 3}]
  - name: sparse_lengths_sum/strided
    inputs:
      table: {shape: [9, 16], strides: $table}
      index: {shape: [12], strides: [$step]}
      lengths: {shape: [3], strides: [$step]}
      weights: {shape: [12], strides: [$step]}
    outputs: {y: {strides: $y}}
    sweep:
      - {$table: [17, 1], $step: 2, $y: [16, 1]}
      - {$table: [1, 9], $step: 0, $y: [20, 1]}
      - {$table: [0, 1], $step: 3, $y: [1, 3]}
  - name: sparse_lengths_sum/rank_8
    inputs:
      table: {shape: [5, 3, 2, 2, 2, 3, 2, 3], strides: [1, 5, 15, 30, 60, 120, 360, 720]}
      index: [11]
      lengths: [4]
      weights: [11]
  - name: sparse_lengths_sum/degenerate
    inputs: {table: $table, index: [$n], lengths: [$segments], weights: [$n]}
    sweep:
      - {$table: [5], $n: 9, $segments: 2}
      - {$table: [0, 4], $n: 0, $segments: 3}
      - {$table: [5, 4], $n: 0, $segments: 0}
      - {$table: [5, 0], $n: 4, $segments: 2}
      - {$table: [1, 1], $n: 1, $segments: 1}

  - name: sparse_lengths_sum/values
    inputs:
      table: {values: [1, 10, 100]}
      index: {values: [2, 0, -2, -2]}
      lengths: {values: [0, 3, 0, 1]}
      weights: {values: [1, 2, 3, 4]}
    outputs: {y: {values: [0, 132, 0, 40]}}
  - name: sparse_lengths_sum/bad_index
    inputs: {table: [3, 4], index: {values: [0, $bad, 2]}, lengths: [2], weights: [3]}
    expect_error: index_out_of_range
    sweep: {$bad: [3, -4, 4294967296]}
  - name: sparse_lengths_sum/bad_lengths
    inputs: {table: [3, 4], index: [6], lengths: {values: $lengths}, weights: [6]}
    expect_error: invalid_lengths
    # The last three add up to 6: outright, in 32 bits and in 64.
    sweep:
      $lengths:
        - [2, 3]
        - [1000000, 0]
        - [7, -1]
        - [4294967296, 6]
        - [9223372036854775807, 9223372036854775807, 8]
---
version: 1
defaults: {op: sparse_lengths_sum_backward, dtype: f32, outputs: {dweights: {}}}
cases:
  - name: sparse_lengths_sum_backward/types
    inputs: {table: [19, 48], index: [67], lengths: [7], weights: [67], dy: [7, 48]}
    sweep: {dtype: [f64, f32, f16, bf16]}
  - name: sparse_lengths_sum_backward/f32_weights
    dtype: f16
    inputs: {table: [19, 8], index: [67], lengths: [7], weights: {shape: [67], dtype: f32}, dy: [7, 8]}
  - name: sparse_lengths_sum_backward/tail
    inputs: {table: [19, $width], index: [33], lengths: [3], weights: [33], dy: [3, $width]}
    sweep: {$width: [1, 33, 260, 4100]}
  - name: sparse_lengths_sum_backward/long_lists
    inputs: {table: [$rows, 1], index: [$n], lengths: [$segments], weights: [$n], dy: [$segments, 1]}
    sweep: [{$rows: 2, $n: 9001, $segments: 5}, {$rows: 65537, $n: 65535, $segments: 65536}]
  - name: sparse_lengths_sum_backward/strided
    inputs:
      table: {shape: [9, 16], strides: $table}
      index: {shape: [12], strides: [$step]}
      lengths: {shape: [3], strides: [$step]}
      weights: {shape: [12], strides: [$step]}
      dy: {shape: [3, 16], strides: $dy, offset: $offset}
    outputs: {dtable: {strides: $dtable}, dweights: {strides: [2]}}
    sweep:
      - {$table: [17, 1], $step: 2, $dy: [16, 1], $offset: 0, $dtable: [20, 1]}
      - {$table: [1, 9], $step: 0, $dy: [0, 0], $offset: 0, $dtable: [16, 1]}
      - {$table: [16, 1], $step: 1, $dy: [16, 1], $offset: 1, $dtable: [1, 9]}
  - name: sparse_lengths_sum_backward/rank_8
    inputs:
      table: [5, 3, 2, 2, 2, 3, 2, 3]
      index: [11]
      lengths: [4]
      weights: [11]
      dy: {shape: [4, 3, 2, 2, 2, 3, 2, 3], strides: [1, 4, 12, 24, 48, 96, 288, 576]}
  - name: sparse_lengths_sum_backward/degenerate
    inputs: {table: $table, index: [$n], lengths: [$segments], weights: [$n], dy: $dy}
    sweep:
      - {$table: [5], $n: 9, $segments: 2, $dy: [2]}
      - {$table: [5, 4], $n: 0, $segments: 0, $dy: [0, 4]}
      - {$table: [5, 0], $n: 4, $segments: 2, $dy: [2, 0]}

  - name: sparse_lengths_sum_backward/values
    inputs:
      table: {values: [1, 10, 100, 1000]}
      index: {values: [2, 0, -3, 1]}
      lengths: {values: [3, 0, 1]}
      weights: {values: [1, 2, 3, 4]}
      dy: {values: [2, 7, 5]}
    outputs: {dtable: {values: [4, 26, 2, 0]}, dweights: {values: [200, 2, 20, 50]}}
  - name: sparse_lengths_sum_backward/bad_index
    inputs: {table: [$rows, 4], index: {values: [0, $bad, 2]}, lengths: [2], dy: [2, 4]}
    expect_error: index_out_of_range
    sweep: [{$rows: 3, $bad: 3}, {$rows: 3, $bad: -4}, {$rows: 0, $bad: 0}]
  - name: sparse_lengths_sum_backward/bad_lengths
    inputs: {table: [3, 4], index: [6], lengths: {values: $lengths}, dy: [2, 4]}
    expect_error: invalid_lengths
    sweep: {$lengths: [[2, 3], [1000000, 0], [-1, 7]]}
  - name: sparse_lengths_sum_backward/no_segments
    inputs: {table: [3, 4], index: [6], lengths: [0], dy: [0, 4]}
    expect_error: invalid_lengths
---
version: 1
cases:
  - name: sparse_lengths_sum_backward/unweighted
    op: sparse_lengths_sum_backward
    inputs:
      table: [19, 8]
      index: {shape: [67], dtype: i32}
      lengths: {shape: [7], dtype: i32}
      dy: [7, 8]
