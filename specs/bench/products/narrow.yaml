# Scaled and grouped products, named by their types and M x N x K. Weights are contiguous along K,
# unless a name says `nn`.
version: 1
defaults: {op: scaled_matmul, dtype: f8e4m3}
cases:
  - name: matmul/e4m3/4096x4096x4096
    inputs: {a: [4096, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}, a_scale: [1, 1], b_scale: [1, 1]}
  - name: matmul/e4m3/2048x14336x4096
    inputs: {a: [2048, 4096], b: {shape: [4096, 14336], strides: [1, 4096]}, a_scale: [1, 1], b_scale: [1, 1]}
  - name: matmul/e4m3/16x14336x4096
    inputs: {a: [16, 4096], b: {shape: [4096, 14336], strides: [1, 4096]}, a_scale: [1, 1], b_scale: [1, 1]}
  - name: matmul/e4m3-rowwise/4096x4096x4096
    inputs: {a: [4096, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}, a_scale: [4096, 1], b_scale: [1, 4096]}
  - name: matmul/e4m3-rowwise/2048x14336x4096
    inputs: {a: [2048, 4096], b: {shape: [4096, 14336], strides: [1, 4096]}, a_scale: [2048, 1], b_scale: [1, 14336]}
  - name: matmul/e4m3-rowwise/16x14336x4096
    inputs: {a: [16, 4096], b: {shape: [4096, 14336], strides: [1, 4096]}, a_scale: [16, 1], b_scale: [1, 14336]}
  - name: matmul/e4m3-blockwise/4096x4096x4096
    inputs: {a: [4096, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}, a_scale: {shape: [4096, 32], strides: [1, 4096]},
             b_scale: {shape: [32, 32], strides: [1, 32]}}
  - name: matmul/e4m3-fast/4096x4096x4096
    math: fast
    inputs: {a: [4096, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}, a_scale: [1, 1], b_scale: [1, 1]}

  - name: more/matmul/e4m3/768x5120x3072
    inputs: {a: [768, 3072], b: {shape: [3072, 5120], strides: [1, 3072]}, a_scale: [1, 1], b_scale: [1, 1]}
  - name: more/matmul/e4m3-rowwise/48x6144x8192
    inputs: {a: [48, 8192], b: {shape: [8192, 6144], strides: [1, 8192]}, a_scale: [48, 1], b_scale: [1, 6144]}
  - name: more/matmul/e4m3-blockwise/1024x7168x2048
    inputs: {a: [1024, 2048], b: {shape: [2048, 7168], strides: [1, 2048]}, a_scale: {shape: [1024, 16], strides: [1, 1024]},
             b_scale: {shape: [16, 56], strides: [1, 16]}}
  - name: more/matmul/e4m3/3000x1536x1536
    inputs: {a: [3000, 1536], b: {shape: [1536, 1536], strides: [1, 1536]}, a_scale: [1, 1], b_scale: [1, 1]}
---
version: 1
defaults: {op: scaled_matmul, dtype: bf16}
cases:
  - name: matmul/bf16-u4-g128/1x14336x4096
    inputs: {a: [1, 4096], b: {shape: [4096, 14336], strides: [1, 4096], dtype: u4}, b_scale: [32, 14336], b_zero: [32, 14336]}
  - name: matmul/bf16-u4-g128/16x14336x4096
    inputs: {a: [16, 4096], b: {shape: [4096, 14336], strides: [1, 4096], dtype: u4}, b_scale: [32, 14336], b_zero: [32, 14336]}
  - name: matmul/bf16-u4-g128/128x14336x4096
    inputs: {a: [128, 4096], b: {shape: [4096, 14336], strides: [1, 4096], dtype: u4}, b_scale: [32, 14336], b_zero: [32, 14336]}

  - name: more/matmul/bf16-u4-g64/4x5120x13824
    inputs: {a: [4, 13824], b: {shape: [13824, 5120], strides: [1, 13824], dtype: u4}, b_scale: [216, 5120], b_zero: [216, 5120]}
  - name: more/matmul/bf16-u4-g32/48x6144x4096
    inputs: {a: [48, 4096], b: {shape: [4096, 6144], strides: [1, 4096], dtype: u4}, b_scale: [128, 6144], b_zero: [128, 6144]}
  - name: more/matmul/bf16-u4-g128-nn/16x14336x4096
    inputs: {a: [16, 4096], b: {shape: [4096, 14336], dtype: u4}, b_scale: [32, 14336], b_zero: [32, 14336]}
  - name: more/matmul/bf16-u4-g128/1024x11008x4096
    inputs: {a: [1024, 4096], b: {shape: [4096, 11008], strides: [1, 4096], dtype: u4}, b_scale: [32, 11008], b_zero: [32, 11008]}
  - name: more/matmul/bf16-i8/8x11008x4096
    inputs: {a: [8, 4096], b: {shape: [4096, 11008], strides: [1, 4096], dtype: i8}, b_scale: [1, 11008]}
---
# Groups differ in size by a factor of up to three.
version: 1
defaults: {op: grouped_matmul, dtype: bf16}
cases:
  - name: grouped_matmul/bf16/g8-4096x2048x2048
    inputs: {a: [4096, 2048], b: {shape: [8, 2048, 2048], strides: [4194304, 1, 2048]}, offsets: [8]}
  - name: grouped_matmul/bf16/g64-4096x2048x2048
    inputs: {a: [4096, 2048], b: {shape: [64, 2048, 2048], strides: [4194304, 1, 2048]}, offsets: [64]}

  - name: more/grouped_matmul/bf16-nn/g16-8192x1408x2048
    inputs: {a: [8192, 2048], b: {shape: [16, 2048, 1408]}, offsets: [16]}
  - name: more/grouped_matmul/bf16/g32-256x3072x1024
    inputs: {a: [256, 1024], b: {shape: [32, 1024, 3072], strides: [3145728, 1, 1024]}, offsets: [32]}
