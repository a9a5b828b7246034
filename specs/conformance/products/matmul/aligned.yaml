# `matmul` with rows that start on 16 bytes, as tensor-core kernels need, at the edges of their tiles.
version: 1
defaults: {op: matmul, tags: [aligned]}
cases:
  # M and N end just past a tile of 64, and K just past five stages of 64.
  - name: matmul/aligned/nn
    inputs: {a: [80, 336], b: [336, 96]}
    sweep: &tensor_core_types
      type: [{dtype: f16}, {dtype: bf16}, {dtype: f32, math: tf32}, {dtype: i8}]
  - name: matmul/aligned/nt
    inputs:
      a: [80, 336]
      b: {shape: [336, 96], strides: [1, 336]}
    sweep: *tensor_core_types
  - name: matmul/aligned/tn
    inputs:
      a: {shape: [80, 336], strides: [1, 80]}
      b: [336, 96]
    sweep: *tensor_core_types
  - name: matmul/aligned/tt
    inputs:
      a: {shape: [80, 336], strides: [1, 80]}
      b: {shape: [336, 96], strides: [1, 336]}
    sweep: *tensor_core_types

  - name: matmul/aligned/tile_edge
    dtype: f16
    inputs: {a: [$m, $k], b: [$k, $n]}
    sweep:
      size:
        - {$m: 1, $n: 8, $k: 8}
        - {$m: 65, $n: 72, $k: 328}
        - {$m: 129, $n: 136, $k: 72}
        - {$m: 127, $n: 264, $k: 56}
        - {$m: 257, $n: 120, $k: 64}
  - name: matmul/aligned/tile_edge_nt
    inputs:
      a: [$m, $k]
      b: {shape: [$k, $n], strides: [1, $k]}
    sweep:
      size:
        - {dtype: bf16, $m: 257, $n: 264, $k: 40}
        - {dtype: f16, $m: 129, $n: 65, $k: 136}
        - {dtype: f32, math: tf32, $m: 129, $n: 132, $k: 36}
        - {dtype: i8, $m: 129, $n: 272, $k: 144}
        - {dtype: i8, $m: 65, $n: 16, $k: 656}
  - name: matmul/aligned/tile_edge_tn
    dtype: f16
    inputs:
      a: {shape: [264, 67], strides: [1, 264]}
      b: [67, 136]
  # Rows are padded to 16 bytes, so the last vector of each is part data and part guard.
  - name: matmul/aligned/padded_rows
    dtype: f16
    inputs:
      a: {shape: [70, 75], strides: [80, 1]}
      b: {shape: [75, 67], strides: [72, 1]}
    outputs: {y: {strides: [72, 1]}}

  # More tiles than an H100 has multiprocessors, so persistent kernels loop: large ones, and small.
  - name: matmul/aligned/many_tiles
    dtype: f16
    inputs: {a: [1416, 16], b: [16, 3272]}
  - name: matmul/aligned/many_small_tiles
    dtype: f16
    inputs: {a: [280, 60, 16], b: [280, 16, 120]}

  # Long sums of few tiles. The blocks of a cluster split one, or share their fetches of `b`.
  - name: matmul/aligned/paired_tiles
    inputs:
      a: {shape: [34, $m, $k], strides: [0, $k, 1]}
      b: {shape: [$k, $n], strides: $b}
    sweep:
      size:
        - {dtype: f16, $m: 65, $n: 72, $k: 1032, $b: [72, 1]}
        - {dtype: bf16, $m: 250, $n: 24, $k: 968, $b: [1, 968]}
        - {dtype: f32, math: tf32, $m: 120, $n: 68, $k: 516, $b: [1, 516]}
        - {dtype: i8, $m: 70, $n: 48, $k: 2064, $b: [1, 2064]}
  - name: matmul/aligned/paired_tiles_tn
    dtype: f16
    inputs:
      a: {shape: [$batch, $m, 1032], strides: [0, 1, $m]}
      b: [1032, $n]
    sweep: [{$batch: 34, $m: 120, $n: 72}, {$batch: 60, $m: 248, $n: 136}]
  - name: matmul/aligned/paired_across
    dtype: f16
    inputs: {a: [60, 40, 968], b: [60, 968, 120]}
  - name: matmul/aligned/split_in_clusters
    dtype: bf16
    inputs: {a: {shape: [$batch, 17, 2048], strides: [0, 2048, 1]}, b: [2048, 24]}
    sweep: {$batch: [30, 45]}
  # A pair takes a second tile, with the ring of stages in whatever state the first left it.
  # The tiles come from the batch, since a large plain product takes minutes on a CPU.
  - name: matmul/aligned/many_paired_tiles
    dtype: f16
    inputs: {a: [1536, 968], b: [23, 968, 8]}

  - name: matmul/aligned/split_k
    inputs:
      a: [24, 4112]
      b: {shape: [4112, 32], strides: [1, 4112]}
      bias: [32]
    attrs: {activation: relu}
    sweep: *tensor_core_types
  - name: matmul/aligned/batched
    inputs:
      a: [2, 3, 40, 48]
      b: {shape: [3, 48, 80], strides: [3840, 1, 48]}
      bias: [80]
    sweep: *tensor_core_types
  - name: matmul/aligned/f32_output
    inputs:
      a: [72, 88]
      b: [88, 136]
      bias: {shape: [136], dtype: f32}
    outputs: {y: {dtype: f32}}
    attrs: {alpha: 0.3, activation: relu}
    sweep: {dtype: [f16, bf16]}
  - name: matmul/aligned/quantized
    dtype: i8
    inputs:
      a: {shape: [70, 144], dtype: $a, scale: 0.02, zero_point: $a_zero}
      b: {shape: [144, 80], strides: [1, 144], scale: 0.01, zero_point: $b_zero}
      bias: [80]
    outputs: {y: {dtype: i8, scale: 0.35, zero_point: -3}}
    sweep:
      zero_points:
        - {$a: i8, $a_zero: 0, $b_zero: 0}
        - {$a: i8, $a_zero: 7, $b_zero: -4}
        - {$a: u8, $a_zero: 125, $b_zero: 0}
  # Outputs that TMA stores, just past tiles of 96 and 192 columns, with a bias that all rows share.
  - name: matmul/aligned/stored_in_boxes
    inputs: {a: [2, 200, 72], b: [72, $n], bias: {shape: [$n], strides: [$step]}}
    attrs: {alpha: 0.3, activation: relu}
    sweep:
      size:
        - {dtype: f16, $n: 200, $step: 1}
        - {dtype: bf16, $n: 88, $step: 3}
        - {dtype: f32, math: tf32, $n: 100, $step: 1}
  # Tiles as wide as fills the device, whose last box of y covers a part of the one before.
  - name: matmul/aligned/fitted_width
    dtype: f16
    inputs:
      a: [$batch, $m, 136]
      b: {shape: [$batch, 136, $n], strides: [38080, 1, 136]}
    sweep: [{$batch: 66, $m: 125, $n: 280}, {$batch: 130, $m: 250, $n: 152}]
  # A column-major y is the row-major result of the transposed product, whose bias is a column.
  - name: matmul/aligned/column_major_y
    dtype: bf16
    inputs: {a: [40, 200, 72], b: [72, 136], bias: $bias}
    outputs: {y: {strides: [27200, 1, 200]}}
    attrs: {alpha: 0.3, activation: relu}
    sweep: {$bias: [[136], [200, 1]]}
  - name: matmul/aligned/matrix_bias
    dtype: f16
    inputs: {a: [$batch, 100, 40], b: [40, 200], bias: [$batch, 100, 200]}
    attrs: {alpha: 0.3}
    sweep: {$batch: [1, 60]}
  # Rows of y that start anywhere in a sector.
  - name: matmul/aligned/odd_rows_of_y
    inputs:
      a: [$batch, 77, 40]
      b: {shape: [40, $n], strides: [1, 40]}
    sweep:
      size:
        - {dtype: f16, $batch: 50, $n: 131}
        - {dtype: bf16, $batch: 1, $n: 78}
        - {dtype: f32, $batch: 50, $n: 101}
  # Rows of the factors that start on 8 or on 4 bytes.
  - name: matmul/aligned/short_runs
    inputs:
      a: {shape: [$m, $k], strides: $a}
      b: {shape: [$k, $n], strides: $b}
    sweep:
      size:
        - {dtype: f16, $m: 130, $n: 68, $k: 140, $a: [140, 1], $b: [68, 1]}
        - {dtype: bf16, $m: 130, $n: 67, $k: 134, $a: [1, 130], $b: [1, 134]}
        - {dtype: i8, $m: 65, $n: 67, $k: 260, $a: [264, 1], $b: [1, 260]}
