# `matmul` at the edges of tiles, vectors and launch grids, with no alignment to lean on.
version: 1
defaults: {op: matmul, dtype: f32}
cases:
  # A batch that shares `b` may join the rows of `a`, unless a gap or the bias is in the way.
  - name: matmul/batch_as_rows
    inputs: {a: {shape: [2, 5, $m, 24], strides: $a}, b: $b, bias: $bias}
    sweep:
      - {$m: 1, $a: [120, 24, 24, 1], $b: [24, 40], $bias: [40]}
      - {$m: 3, $a: [360, 72, 24, 1], $b: [2, 1, 24, 40], $bias: [5, 3, 40]}
      - {$m: 3, $a: [400, 80, 24, 1], $b: [24, 40], $bias: [40]}
      - {$m: 3, $a: [360, 72, 24, 1], $b: [24, 40], $bias: [3, 1]}
  - name: matmul/tail
    inputs: {a: [$m, $k], b: [$k, $n]}
    sweep:
      size:
        - {$m: 15, $n: 17, $k: 31}
        - {$m: 65, $n: 63, $k: 33}
        - {$m: 127, $n: 129, $k: 17}
        - {$m: 257, $n: 255, $k: 9}
      dtype: [f32, f16]
  # One short, on each axis, of two of the largest tiles that a CPU takes.
  - name: matmul/large_tiles
    inputs: {a: [575, 191], b: [191, 511]}
  - name: matmul/whole_tiles
    inputs: {a: [128, 64], b: [64, 128]}
    sweep: {dtype: [f64, f32, f16, i8]}

  - name: matmul/degenerate
    inputs: {a: [$m, $k], b: [$k, $n], bias: [$n]}
    sweep:
      size:
        - {$m: 0, $n: 5, $k: 3}
        - {$m: 4, $n: 0, $k: 3}
        - {$m: 4, $n: 5, $k: 0}
        - {$m: 1, $n: 1, $k: 1}
        - {$m: 1, $n: 131, $k: 67}
        - {$m: 131, $n: 1, $k: 67}
        - {$m: 35, $n: 37, $k: 1}
  - name: matmul/empty_batch
    inputs: {a: [0, 4, 3], b: [3, 5]}
  - name: matmul/rank_8
    inputs: {a: [2, 1, 3, 1, 2, 1, 4, 5], b: [1, 2, 1, 2, 1, 3, 5, 7]}

  - name: matmul/grid_limit/batch
    inputs: {a: [$n, 1, 2], b: [$n, 2, 2]}
    sweep: {$n: [65535, 65536, 65537]}
  - name: matmul/grid_limit/rows
    inputs: {a: [65537, 3], b: [3, 2]}
  - name: matmul/grid_limit/columns
    inputs: {a: [2, 3], b: [3, 65537]}

  # Small outputs of long sums: split-K, and accumulators that are too narrow.
  - name: matmul/long_sum
    inputs: {a: [3, 65537], b: [65537, 5]}
    sweep: {dtype: [f64, f32, f16, bf16, i8]}
  - name: matmul/long_sum/same_sign
    inputs:
      a: {shape: [8, 8192], range: [0.5, 1]}
      b: {shape: [8192, 16], range: [0.5, 1]}
    sweep: {dtype: [f32, f16, bf16]}
  - name: matmul/long_sum/batched_and_fused
    inputs: {a: [2, 9, 4099], b: [2, 4099, 11], bias: [11]}
    attrs: {alpha: 0.25, activation: relu}
    sweep: {dtype: [f32, f16]}
