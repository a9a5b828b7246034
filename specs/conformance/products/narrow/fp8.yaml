# `scaled_matmul` of two 8-bit floats. Most cases have `b` contiguous along K, as tensor cores need.
version: 1
defaults: {op: scaled_matmul, dtype: f8e4m3}
cases:
  - name: scaled_matmul/fp8/by_hand
    inputs:
      a: {values: [[1, 2, 3, 4], [-1, 0.5, 0, 448]]}
      b: {values: [[1, 0], [1, 2], [1, -4], [2, 0.125]]}
      a_scale: {values: [[1, 10], [2, 0.5]]}
      b_scale: {values: [[1, 0.25]]}
      bias: {values: [0.5, -1]}
    outputs: {y: {dtype: f32, values: [[113.5, -28.75], [447.5, 6.5]]}}
  # 448 is the top of the type, where an exponent of all ones is still a number.
  - name: scaled_matmul/fp8/saturates
    inputs:
      a: {values: [[448, 448], [-448, 0], [2, 1]]}
      b: {values: [[448], [1]]}
    outputs: {y: {dtype: f8e4m3, values: [[448], [-448], [448]]}}

  # M and N end just past a tile, and K within a slice.
  - name: scaled_matmul/fp8/scales
    inputs:
      a: [130, 400]
      b: {shape: [400, 136], strides: [1, 400]}
      a_scale: $a
      b_scale: $b
    attrs: {a_block: $a_block, b_block: $b_block}
    sweep:
      for:
        - {$a: [1, 1], $b: [1, 1], $a_block: 0, $b_block: 0}
        - {$a: [130, 1], $b: [1, 136], $a_block: 0, $b_block: 0}
        - {$a: [130, 4], $b: [4, 2], $a_block: [1, 128], $b_block: 128}
        - {$a: [2, 4], $b: [4, 136], $a_block: 128, $b_block: [128, 1]}
        - {$a: [130, 13], $b: [1, 1], $a_block: [1, 32], $b_block: 0}
        - {$a: [5, 8], $b: [5, 17], $a_block: 0, $b_block: 0}
  - name: scaled_matmul/fp8/whole_blocks
    inputs:
      a: [256, 512]
      b: {shape: [512, 256], strides: [1, 512]}
      a_scale: {shape: [256, 4], strides: [1, 256]}
      b_scale: {shape: [4, 2], strides: [1, 4]}
      bias: [256]
  - name: scaled_matmul/fp8/few_rows
    inputs:
      a: {shape: [11, 640], dtype: f8e5m2}
      b: {shape: [640, 41], strides: [1, 640], dtype: f8e4m3}
      a_scale: [11, 5]
      b_scale: [5, 41]
  - name: scaled_matmul/fp8/types
    inputs:
      a: {shape: [33, 144], dtype: $a}
      b: {shape: [144, 48], strides: [1, 144], dtype: $b}
      a_scale: {shape: [33, 1], dtype: $scale}
      b_scale: {shape: [1, 48], dtype: $scale}
      bias: {shape: [48], dtype: $scale}
    outputs: {y: {dtype: $y}}
    sweep:
      of:
        - {$a: f8e5m2, $b: f8e4m3, $scale: bf16, $y: f16}
        - {$a: f8e4m3, $b: f8e5m2, $scale: f16, $y: f32}
        - {$a: f8e5m2, $b: f8e5m2, $scale: f32, $y: f8e5m2}
        - {$a: f8e4m3, $b: f8e4m3, $scale: f32, $y: f8e4m3}
  - name: scaled_matmul/fp8/odd_rows_of_bytes
    inputs:
      a: [70, 400]
      b: {shape: [400, 41], strides: [1, 400]}
    outputs: {y: {dtype: f8e4m3}}
  # Sums long enough to show partial sums that never move to f32, and to be split.
  - name: scaled_matmul/fp8/long_sums
    inputs:
      a: [$m, 4096]
      b: {shape: [4096, $n], strides: [1, 4096]}
      a_scale: [$m, 1]
      b_scale: [1, 1]
      bias: [$n]
    sweep:
      size: [{$m: 1, $n: 80}, {$m: 33, $n: 800}, {$m: 70, $n: 800}]
      math: [strict, fast]
  - name: scaled_matmul/fp8/no_scales
    inputs: {a: [9, 64], b: {shape: [64, 24], strides: [1, 64]}}
  - name: scaled_matmul/fp8/zero
    inputs: {a: [9, 64], b: [64, 24], b_scale: [2, 24], b_zero: [2, 24]}

  - name: scaled_matmul/fp8/layouts
    inputs:
      a: {shape: [37, 70], strides: $a, offset: $offset}
      b: {shape: [70, 21], strides: $b, offset: $offset}
      a_scale: {shape: [37, 1], strides: [2, 1]}
      b_scale: {shape: [1, 21], offset: 1}
      bias: $bias
    outputs: {y: {strides: $y}}
    sweep:
      as:
        - {$a: [70, 1], $b: [21, 1], $offset: 0, $bias: [37, 21], $y: [21, 1]}
        - {$a: [1, 48], $b: [1, 80], $offset: 0, $bias: [37, 1], $y: [1, 40]}
        - {$a: [0, 1], $b: [43, 2], $offset: 1, $bias: [], $y: [50, 2]}
  - name: scaled_matmul/fp8/degenerate
    inputs: {a: [$m, $k], b: [$k, $n], a_scale: [1, 1], b_scale: [1, 1], bias: [$n]}
    sweep:
      size: [{$m: 0, $n: 5, $k: 3}, {$m: 4, $n: 0, $k: 3}, {$m: 4, $n: 5, $k: 0}, {$m: 1, $n: 1, $k: 1}]
