# Ops that move data, or add rows by index.
version: 1
defaults: {dtype: f32}
cases:
  - name: transpose/f32/8192x8192
    op: transpose
    inputs: {x: [8192, 8192]}
    attrs: {perm: [1, 0]}
  - name: sparse_lengths_sum/f32/2Mx128-16384x32
    op: sparse_lengths_sum
    inputs: {table: [2097152, 128], index: [524288], lengths: [16384], weights: [524288]}

  - name: more/transpose/f32/4095x4097
    op: transpose
    inputs: {x: [4095, 4097]}
    attrs: {perm: [1, 0]}
  - name: more/sparse_lengths_sum/f32/500Kx72-20000x21
    op: sparse_lengths_sum
    inputs: {table: [500000, 72], index: [420000], lengths: [20000], weights: [420000]}

  - name: more/transpose/f16/8192x8192
    op: transpose
    dtype: f16
    inputs: {x: [8192, 8192]}
    attrs: {perm: [1, 0]}
  - name: more/transpose-to-nhwc/f32/64x3x224x224
    op: transpose
    inputs: {x: [64, 3, 224, 224]}
    attrs: {perm: [0, 2, 3, 1]}
  - name: more/gather/f16/32000x1024-16384
    op: gather
    dtype: f16
    inputs: {x: [32000, 1024], index: [16384]}
  - name: more/scatter_slices/f32/64Kx128-into-256K
    op: scatter_slices
    inputs: {x: [262144, 128], index: [65536, 1], src: [65536, 128]}
    outputs: {y: {alias: x}}
  - name: more/sparse_lengths_sum_backward/f32/256Kx128-4096x32
    op: sparse_lengths_sum_backward
    inputs: {table: [262144, 128], index: [131072], lengths: [4096], weights: [131072], dy: [4096, 128]}
    outputs: {dweights: {}}
  - name: more/transpose-heads/bf16/16x1024x32x64
    op: transpose
    dtype: bf16
    inputs: {x: [16, 1024, 32, 64]}
    attrs: {perm: [0, 2, 1, 3]}
  - name: more/transpose-to-nhwc/f16/128x256x28x28
    op: transpose
    dtype: f16
    inputs: {x: [128, 256, 28, 28]}
    attrs: {perm: [0, 2, 3, 1]}
  - name: more/extract/bf16/16384x1024-of-3072
    op: extract
    dtype: bf16
    inputs: {x: [16384, 3072]}
    outputs: {y: [16384, 1024]}
    attrs: {offsets: [0, 128]}
  - name: more/insert/f32/64x128x28x28-into-384
    op: insert
    inputs: {x: [64, 384, 28, 28], src: [64, 128, 28, 28]}
    attrs: {offsets: [0, 32, 0, 0]}
  - name: more/gather-axis1/f32/4096x4096-2048
    op: gather
    inputs: {x: [4096, 4096], index: [2048]}
    attrs: {axis: 1}
  - name: more/scatter_slices-add/f32/32Kx768-into-50257
    op: scatter_slices
    inputs: {x: [50257, 768], index: [32768, 1], src: [32768, 768]}
    outputs: {y: {alias: x}}
    attrs: {accumulate: true}
