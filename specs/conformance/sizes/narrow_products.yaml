# Scaled and grouped products with more tiles than an H100 has multiprocessors, so that a block
# which stays on one takes a second tile, and its scales.
version: 1
defaults: {tags: [sizes]}
cases:
  - name: scaled_matmul/many_tiles/fp8
    op: scaled_matmul
    dtype: f8e4m3
    inputs:
      a: [9, 256]
      b: {shape: [256, 17024], strides: [1, 256]}
      a_scale: [9, 2]
      b_scale: [2, 133]
  - name: scaled_matmul/many_tiles/weights
    op: scaled_matmul
    dtype: bf16
    inputs:
      a: [9, 256]
      b: {shape: [256, 17024], strides: [1, 256], dtype: u4}
      b_scale: [2, 17024]
      b_zero: [2, 17024]
  - name: grouped_matmul/many_tiles
    op: grouped_matmul
    dtype: bf16
    inputs: {a: [4000, 32], b: [40, 32, 520], offsets: [40]}
