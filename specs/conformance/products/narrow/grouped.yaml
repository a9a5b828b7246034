# `grouped_matmul`. The trials draw the offsets: with empty groups, with rows past the last end, and
# at the edges of tiles.
version: 1
defaults: {op: grouped_matmul, dtype: bf16}
cases:
  - name: grouped_matmul/by_hand
    inputs:
      a: {values: [[1, 2], [3, 4], [5, 6], [.nan, 8]]}
      b: {values: [[[1], [10]], [[.nan], [.inf]], [[2], [-1]]]}
      offsets: {values: [1, 1, 3]}
    outputs: {y: {values: [[21], [2], [4], [0]]}}

  # N ends just past a tile, and K within a slice.
  - name: grouped_matmul/aligned
    inputs:
      a: [420, 136]
      b: {shape: [5, 136, 264], strides: $b}
      offsets: [5]
    sweep:
      $b: [[35904, 264, 1], [35904, 1, 136]]
      type: [{dtype: bf16}, {dtype: f32}, {dtype: f32, math: tf32}]
  - name: grouped_matmul/types
    dtype: f16
    inputs: {a: [150, 72], b: [3, 72, 40], offsets: {shape: [3], dtype: i64}}
    outputs: {y: {dtype: $y}}
    sweep: {$y: [f16, f32]}
  # More groups than rows, and than a work-group has items.
  - name: grouped_matmul/many_groups
    inputs: {a: [$m, 16], b: [300, 16, 8], offsets: [300]}
    sweep: {$m: [7, 700]}
  - name: grouped_matmul/layouts
    inputs:
      a: {shape: [72, 19], strides: $a, offset: $offset}
      b: {shape: [3, 19, 13], strides: $b}
      offsets: {shape: [3], strides: [2]}
    outputs: {y: {strides: $y}}
    sweep:
      as:
        - {$a: [1, 72], $offset: 0, $b: [0, 16, 1], $y: [1, 72]}
        - {$a: [19, 1], $offset: 1, $b: [1, 3, 57], $y: [15, 1]}
  # A typical group has one row, but TMA cannot fetch several from one address.
  - name: grouped_matmul/repeated_row
    inputs: {a: {shape: [9, 8], strides: [0, 1]}, b: [32, 8, 8], offsets: [32]}
  - name: grouped_matmul/degenerate
    inputs: {a: [$m, $k], b: [$g, $k, $n], offsets: [$g]}
    sweep:
      size:
        - {$g: 0, $m: 3, $n: 5, $k: 4}
        - {$g: 2, $m: 0, $n: 5, $k: 4}
        - {$g: 2, $m: 3, $n: 0, $k: 4}
        - {$g: 2, $m: 3, $n: 5, $k: 0}
        - {$g: 1, $m: 1, $n: 1, $k: 1}

  # Its columns start on 16 bytes, but a group may start at any row.
  - name: grouped_matmul/column_major_y
    inputs: {a: [136, 24], b: [4, 24, 40], offsets: [4]}
    outputs: {y: {strides: [1, 136]}}

  - name: grouped_matmul/bad_offset
    inputs:
      a: [40, 16]
      b: [3, 16, 8]
      offsets: {values: $ends, dtype: $type}
    expect_error: invalid_lengths
    sweep:
      as:
        - {$ends: [10, 20, 41], $type: i32}
        - {$ends: [10, 9, 40], $type: i32}
        - {$ends: [-1, 20, 40], $type: i32}
        - {$ends: [10, 2000000000, 40], $type: i32}
        - {$ends: [10, 4294967316, 40], $type: i64}
---
version: 1
cases:
  - name: grouped_matmul/program
    dtype: bf16
    inputs: {x: [50, 32], up: [4, 32, 48], down: [4, 48, 32], ends: [4]}
    steps:
      - {op: grouped_matmul, inputs: {a: x, b: up, offsets: ends}, outputs: {y: h}}
      - {op: grouped_matmul, inputs: {a: h, b: down, offsets: ends}, outputs: {y: y}}
