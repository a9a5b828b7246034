# Strict f32 and f64 `matmul`, which tensor cores take in any layout. `--all-knobs` runs every tile.
version: 1
defaults: {op: matmul, dtype: f32}
cases:
  # M and N end just past tiles of 32, 64 and 128, and K within the sixth slice of f32.
  - name: matmul/wide_types/tile_edge
    inputs:
      a: {shape: [$m, $k], strides: $a}
      b: {shape: [$k, $n], strides: $b}
    sweep:
      dtype: [f32, f64]
      size:
        - {$m: 132, $n: 132, $k: 164, $a: [164, 1], $b: [132, 1]}
        - {$m: 132, $n: 100, $k: 164, $a: [1, 132], $b: [1, 164]}
        - {$m: 129, $n: 97, $k: 161, $a: [161, 1], $b: [97, 1]}
        - {$m: 65, $n: 129, $k: 193, $a: [1, 65], $b: [1, 193]}
  # Tiles of 96 fill an H100 more evenly here. M ends just past one, and N just short of one.
  - name: matmul/wide_types/tiles_of_96
    dtype: f64
    inputs: {a: [6241, 161], b: [161, 191]}
  # More tiles than an H100 has multiprocessors, of three slices each: a persistent kernel's ring of
  # stages is in another state at the start of each.
  - name: matmul/wide_types/many_tiles
    inputs: {a: [280, 17, $k], b: [280, $k, 20], bias: [20]}
    attrs: {alpha: 0.3, activation: relu}
    sweep: {$k: [67, 68]}
  # So many tiles read `b` that it is split beforehand.
  - name: matmul/wide_types/packed_planes
    inputs: {a: [17000, 129], b: {shape: [129, 100], strides: [1, 129]}}
  - name: matmul/wide_types/split_k
    inputs: {a: [33, 2052], b: [2052, 36], bias: [36]}
    sweep: {dtype: [f32, f64]}

  # What a product of three bf16 planes could get wrong. Stated data has the worst-case bound.
  - name: matmul/planes/all_bits_of_subnormals
    inputs:
      a: {shape: [3, 1], values: [1.4e-45, -1.1754942e-38, 7.34684e-40]}
      b: {shape: [1, 3], values: [1.2345679e+30, -16777215, 1]}
  - name: matmul/planes/least_products_at_their_greatest
    inputs:
      a: {shape: [4, 1], values: [1.00389862060546875, 1.00391387939453125, 1.00388336181640625, 1.9999999]}
      b: {shape: [1, 4], values: [1.00389862060546875, -1.00391387939453125, 1.00388336181640625, 1.9999999]}
  - name: matmul/planes/top_of_the_range
    inputs:
      a: {shape: [3, 2], values: [[3.4028235e+38, 0], [1.0e+31, 2.5e+31], [1.0e+25, -1.0e+25]]}
      b: {shape: [2, 3], values: [[1, 0.75, 1.0e-38], [1, 0.75, 1.4e-45]]}
  # An infinity times a number whose low planes are zero, or of the other sign, is still infinite.
  - name: matmul/planes/infinities
    inputs:
      a: {shape: [2, 2], values: [[.inf, 1], [1.5, 2]]}
      b: {shape: [2, 3], values: [[1, 0.999, -1.4e-45], [1, -.inf, 3]]}
    outputs: {y: {values: [[.inf, .nan, -.inf], [3.5, -.inf, 6]]}}

  # The smallest tile, with both factors contiguous across the depth: ptxas 13.0 left a wait out.
  - name: matmul/wide_types/few_sums
    dtype: f64
    inputs:
      a: {shape: [$m, $k], strides: [1, $m]}
      b: [$k, 64]
    sweep: [{$m: 256, $k: 4992}, {$m: 16, $k: 32}]
