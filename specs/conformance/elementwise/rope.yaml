# Rotary position embedding.
version: 1
defaults: {op: rope, dtype: f32}
cases:
  - name: rope/by_hand
    inputs:
      x: {shape: [1, 1, 1, 5], values: [1, 2, 3, 4, 5]}
      cos: {values: [[1, 1], [0, 0.5]]}
      sin: {values: [[0, 0], [1, 0.25]]}
      positions: {values: [[1]]}
    attrs: {interleaved: $interleaved}
    outputs: {y: {values: $y}}
    sweep:
      pairs:
        - {$interleaved: false, $y: [-3, 0, 1, 2.5, 5]}
        - {$interleaved: true, $y: [-2, 1, 0.5, 2.75, 5]}

  - name: rope/types
    inputs:
      x: [2, 3, 9, 64]
      cos: {shape: [50, 32], dtype: $tables}
      sin: [50, 32]
      positions: {shape: [2, 9], dtype: $positions}
    attrs: {interleaved: $interleaved}
    sweep:
      kinds:
        - {dtype: bf16, $tables: f32, $positions: i64, $interleaved: false}
        - {dtype: f16, $tables: f16, $positions: i32, $interleaved: true}
        - {dtype: f64, $tables: f64, $positions: i32, $interleaved: false}
  - name: rope/shape
    inputs: {x: $x, cos: $table, sin: $table}
    attrs: {interleaved: $interleaved}
    sweep:
      $interleaved: [false, true]
      shapes:
        - {$x: [0, 2, 3, 8], $table: [3, 4]}
        - {$x: [2, 3, 1, 2], $table: [1, 1]}
        - {$x: [2, 3, 17, 128], $table: [20, 64]}
        # Only a part of each head turns.
        - {$x: [2, 3, 5, 44], $table: [5, 12]}
        - {$x: [2, 3, 5, 21], $table: [5, 3]}
        - {$x: [2, 3, 5, 8], $table: [5, 0]}
  - name: rope/large_positions
    inputs: {x: [2, 2, 9, 8], cos: [131073, 4], sin: [131073, 4], positions: [2, 9]}
  - name: rope/memory
    inputs:
      x: {shape: [2, 3, 5, 16], strides: $x, offset: $offset}
      cos: {shape: [9, 8], strides: $table}
      sin: {shape: [9, 8], strides: [12, 1]}
      positions: {shape: [2, 5], strides: $positions}
    sweep:
      views:
        # The queries of a fused projection, [B, S, 3, H, D].
        - {$x: [720, 16, 144, 1], $table: [16, 1], $positions: [0, 1], $offset: 48}
        - {$x: [500, 1, 3, 30], $table: [1, 9], $positions: [1, 2], $offset: 1}
  - name: rope/in_place
    inputs: {x: [2, 3, 5, 44], cos: [5, $pairs], sin: [5, $pairs]}
    outputs: {y: {alias: x}}
    sweep: {$pairs: [12, 22]}
  - name: rope/bad_position
    inputs: {x: [1, 2, 3, 8], cos: [10, 4], sin: [10, 4], positions: {values: [[0, $position, 9]]}}
    expect_error: index_out_of_range
    sweep: {$position: [10, -1, 4294967297]}
