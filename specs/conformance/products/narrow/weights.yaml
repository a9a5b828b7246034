# `scaled_matmul` of 16-bit activations by 4-bit and 8-bit weights.
version: 1
defaults: {op: scaled_matmul, dtype: bf16}
cases:
  # The first weight is in the low half of a byte, and an i4 has a sign.
  - name: scaled_matmul/weights/by_hand
    inputs:
      a: {values: [[1, 10, 100, 1000]]}
      b: {dtype: i4, values: [[1, -8], [2, 7], [-3, 0], [4, -1]]}
      b_scale: {values: [[1, 0.5], [2, 1]]}
      b_zero: {values: [[0, -8], [1, 0.5]]}
    outputs: {y: {dtype: f32, values: [[5221, -1475]]}}

  # Each code along K and along N. N ends just past a tile, and K within a slice and a group.
  - name: scaled_matmul/weights/codes
    inputs:
      a: [5, 352]
      b: {shape: [352, 160], strides: $strides, dtype: $b}
      b_scale: [3, 160]
      b_zero: [3, 160]
    attrs: {b_block: [128, 1]}
    sweep:
      $strides: [[1, 352], [160, 1]]
      of:
        - {dtype: bf16, $b: u4}
        - {dtype: f16, $b: i4}
        - {dtype: bf16, $b: i8}
        - {dtype: bf16, $b: u8}
        - {dtype: f16, $b: u8}
  # K is whole turns of the kernel for a few rows, but not as many for each warp.
  - name: scaled_matmul/weights/few_rows
    inputs:
      a: [$m, 640]
      b: {shape: [640, 41], strides: [1, 640], dtype: $b}
      b_scale: [20, 41]
      b_zero: [20, 41]
    sweep: {of: [{$m: 3, dtype: f16, $b: i4}, {$m: 11, dtype: bf16, $b: u8}]}
  - name: scaled_matmul/weights/rows
    inputs:
      a: [$m, 1024]
      b: {shape: [1024, 136], strides: [1, 1024], dtype: u4}
      b_scale: [8, 136]
      b_zero: [8, 136]
      bias: [136]
    sweep: {$m: [1, 17, 70, 260]}
  - name: scaled_matmul/weights/groups
    inputs:
      a: [3, 384]
      b: {shape: [384, 72], strides: [1, 384], dtype: i4}
      b_scale: {shape: $shape, strides: $strides, dtype: $scale, offset: 1}
    sweep:
      of:
        - {$shape: [12, 72], $strides: [1, 13], $scale: bf16}
        - {$shape: [4, 9], $strides: [9, 1], $scale: f16}
        - {$shape: [1, 72], $strides: [72, 1], $scale: f32}
        - {$shape: [48, 72], $strides: [72, 1], $scale: bf16}
  - name: scaled_matmul/weights/scaled_rows
    inputs:
      a: [20, 256]
      b: {shape: [256, 64], strides: [1, 256], dtype: i8}
      a_scale: {shape: [20, $blocks], dtype: f32}
      b_scale: [1, 64]
      bias: [20, 64]
    outputs: {y: {dtype: f32}}
    sweep: {$blocks: [1, 2]}
  - name: scaled_matmul/weights/no_scale
    inputs: {a: [4, 64], b: {shape: [64, 32], dtype: u4}, b_zero: [2, 32]}

  # With an odd stride every other line of codes starts within a byte.
  - name: scaled_matmul/weights/layouts
    dtype: f16
    inputs:
      a: {shape: [7, 45], strides: $a}
      b: {shape: [45, 19], strides: $b, dtype: u4}
      b_scale: [2, 19]
      b_zero: [2, 19]
    attrs: {b_block: [32, 1]}
    outputs: {y: {dtype: f16, strides: $y}}
    sweep:
      as:
        - {$a: [45, 1], $b: [19, 1], $y: [19, 1]}
        - {$a: [1, 7], $b: [1, 45], $y: [1, 7]}
        - {$a: [45, 1], $b: [1, 64], $y: [1, 8]}
        - {$a: [48, 1], $b: [32, 1], $y: [19, 1]}
---
version: 1
cases:
  - name: scaled_matmul/program
    dtype: bf16
    inputs:
      x: [6, 64]
      up: {shape: [64, 96], strides: [1, 64], dtype: u4}
      up_scale: [2, 96]
      up_zero: [2, 96]
      down: {shape: [96, 32], strides: [1, 96], dtype: f8e4m3}
      scale: {shape: [1, 1], dtype: f32}
    steps:
      - {op: scaled_matmul, inputs: {a: x, b: up, b_scale: up_scale, b_zero: up_zero}, outputs: {y: h}}
      - {op: cast, inputs: {x: h}, outputs: {y: h8}}
      - {op: scaled_matmul, inputs: {a: h8, b: down, a_scale: scale, b_scale: scale}, outputs: {y: y}}
    outputs: {h8: {dtype: f8e4m3}}
