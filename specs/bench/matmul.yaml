# Square products, named by dtype and M x N x K. The first is sized for a GPU, the second for a CPU.
version: 1
defaults: {op: matmul, tags: [bench]}
cases:
  - name: matmul/f16/4096x4096x4096
    dtype: f16
    inputs: {a: [4096, 4096], b: [4096, 4096]}

  - name: matmul/f32/1024x1024x1024
    dtype: f32
    inputs: {a: [1024, 1024], b: [1024, 1024]}
