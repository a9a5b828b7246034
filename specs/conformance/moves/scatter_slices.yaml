# `scatter_slices` replaces or adds to whole slices. Generated indices repeat, and are of both signs.
version: 1
defaults: {op: scatter_slices, dtype: f32}
cases:
  - name: scatter_slices/types
    inputs: {x: [11, $width], index: [37, 1], src: [37, $width]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool], $width: [7, 48]}
  - name: scatter_slices/sums_of_every_type
    inputs: {x: [11, 48], index: [37, 1], src: [37, 48]}
    attrs: {accumulate: true}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]}
  - name: scatter_slices/quantized
    dtype: i8
    inputs: {x: {shape: [11, 7], scale: 0.1, zero_point: -3}, index: [5, 1], src: [5, 7]}

  - name: scatter_slices/leading_axes
    inputs: {x: [3, 5, 7], index: {shape: [33, $r], dtype: i32}, src: $src}
    sweep:
      accumulate: [false, true]
      depth:
        - {$r: 0, $src: [33, 3, 5, 7]}
        - {$r: 2, $src: [33, 7]}
        - {$r: 3, $src: [33]}
  - name: scatter_slices/duplicates_across_groups
    inputs: {x: [$slices, 4], index: [$n, 1], src: [$n, 4]}
    sweep: {accumulate: [false, true], size: [{$slices: 3, $n: 9001}, {$slices: 2000, $n: 1025}]}
  - name: scatter_slices/in_place
    inputs: {x: [257, 8], index: [31, 1], src: [31, 8]}
    outputs: {y: {alias: x}}
    sweep: {accumulate: [false, true]}
  - name: scatter_slices/offset
    inputs:
      x: {shape: [9, 16], offset: $x}
      index: {shape: [13, 1], offset: 1}
      src: {shape: [13, 16], offset: $src}
    outputs: {y: {offset: $y}}
    sweep:
      accumulate: [false, true]
      operand: [{$x: 1, $src: 0, $y: 0}, {$x: 0, $src: 1, $y: 0}, {$x: 0, $src: 0, $y: 3}]
  - name: scatter_slices/strided
    inputs:
      x: {shape: [9, 16], strides: $x}
      index: {shape: [13, 1], strides: [$index, 1]}
      src: {shape: [13, 16], strides: $src}
    outputs: {y: {strides: $y}}
    sweep:
      accumulate: [false, true]
      views:
        - {$x: [1, 9], $index: 3, $src: [16, 1], $y: [16, 1]}
        - {$x: [0, 1], $index: 1, $src: [17, 1], $y: [20, 1]}
        - {$x: [16, 1], $index: 0, $src: [0, 1], $y: [1, 9]}
  - name: scatter_slices/rank_8
    inputs:
      x: {shape: [2, 3, 2, 5, 2, 3, 2, 3], strides: [1, 2, 6, 12, 60, 120, 360, 720]}
      index: {shape: [19, 3], strides: [1, 19]}
      src: [19, 5, 2, 3, 2, 3]
    sweep: {accumulate: [false, true]}
  - name: scatter_slices/degenerate
    inputs: {x: $x, index: $index, src: $src}
    sweep:
      accumulate: [false, true]
      shapes:
        - {$x: [], $index: [3, 0], $src: [3]}
        - {$x: [5, 3], $index: [0, 1], $src: [0, 3]}
        - {$x: [5, 0], $index: [2, 1], $src: [2, 0]}
        - {$x: [1, 1], $index: [1, 1], $src: [1, 1]}
  - name: scatter_slices/grid_limit
    inputs: {x: [$slices, $width], index: [$n, 1], src: [$n, $width]}
    sweep:
      accumulate: [false, true]
      shapes: [{$slices: 65537, $n: 65535, $width: 1}, {$slices: 2, $n: 3, $width: 65536}]

  - name: scatter_slices/last_duplicate_wins
    inputs:
      x: {values: [[1, 2], [3, 4]]}
      index: {values: [[1, 0], [0, 1], [-1, -2]]}
      src: {values: [10, 20, 30]}
    outputs: {y: {values: $y}}
    sweep: [{accumulate: false, $y: [[1, 20], [30, 4]]}, {accumulate: true, $y: [[1, 22], [43, 4]]}]
  - name: scatter_slices/rounds_once
    dtype: f16
    inputs:
      x: {values: [2048]}
      index: {values: [[0], [0]]}
      src: {values: [1, 1]}
    attrs: {accumulate: true}
    outputs: {y: {values: [2050]}}
  - name: scatter_slices/bad_index
    inputs: {x: [3, 5, 4], index: {values: [[0, 0], $bad, [2, 4]]}, src: [3, 4]}
    expect_error: index_out_of_range
    # [0, 5] is inside x as a flat index.
    sweep: {accumulate: [false, true], $bad: [[3, 0], [0, 5], [-4, 0], [1, 4294967296]]}
  - name: scatter_slices/few_rows_added_in_place
    dtype: f16
    inputs: {x: [700, 24], index: [300, 1], src: [300, 24]}
    outputs: {y: {alias: x}}
    attrs: {accumulate: true}
