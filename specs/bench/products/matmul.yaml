# The yardstick's products, named by dtype and M x N x K; all row-major but the i8 one's b.
version: 1
defaults: {op: matmul}
cases:
  - {name: matmul/f32/4096x4096x4096, dtype: f32, inputs: {a: [4096, 4096], b: [4096, 4096]}}
  - {name: matmul/f32/8192x3072x768, dtype: f32, inputs: {a: [8192, 768], b: [768, 3072]}}
  - {name: matmul/f32/16x4096x4096, dtype: f32, inputs: {a: [16, 4096], b: [4096, 4096]}}
  - {name: matmul/f32/1000x1000x1000, dtype: f32, inputs: {a: [1000, 1000], b: [1000, 1000]}}
  - {name: matmul/tf32/4096x4096x4096, dtype: f32, math: tf32, inputs: {a: [4096, 4096], b: [4096, 4096]}}
  - {name: matmul/tf32/8192x3072x768, dtype: f32, math: tf32, inputs: {a: [8192, 768], b: [768, 3072]}}
  - {name: matmul/tf32/16x4096x4096, dtype: f32, math: tf32, inputs: {a: [16, 4096], b: [4096, 4096]}}
  - {name: matmul/tf32/1000x1000x1000, dtype: f32, math: tf32, inputs: {a: [1000, 1000], b: [1000, 1000]}}
  - {name: matmul/f16/4096x4096x4096, dtype: f16, inputs: {a: [4096, 4096], b: [4096, 4096]}}
  - {name: matmul/f16/8192x3072x768, dtype: f16, inputs: {a: [8192, 768], b: [768, 3072]}}
  - {name: matmul/f16/16x4096x4096, dtype: f16, inputs: {a: [16, 4096], b: [4096, 4096]}}
  - {name: matmul/f16/1000x1000x1000, dtype: f16, inputs: {a: [1000, 1000], b: [1000, 1000]}}
  - {name: matmul/bf16/4096x4096x4096, dtype: bf16, inputs: {a: [4096, 4096], b: [4096, 4096]}}
  - {name: matmul/bf16/8192x3072x768, dtype: bf16, inputs: {a: [8192, 768], b: [768, 3072]}}
  - {name: matmul/bf16/16x4096x4096, dtype: bf16, inputs: {a: [16, 4096], b: [4096, 4096]}}
  - {name: matmul/bf16/1000x1000x1000, dtype: bf16, inputs: {a: [1000, 1000], b: [1000, 1000]}}
  - {name: matmul/i8/4096x4096x4096, dtype: i8, inputs: {a: [4096, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}}}

  # Sized for a CPU.
  - {name: more/matmul/f32/1024x1024x1024, dtype: f32, inputs: {a: [1024, 1024], b: [1024, 1024]}}
  - {name: more/matmul/f32/3001x2047x1023, dtype: f32, inputs: {a: [3001, 1023], b: [1023, 2047]}}
  - {name: more/matmul/f16/3001x2047x1023, dtype: f16, inputs: {a: [3001, 1023], b: [1023, 2047]}}
  - {name: more/matmul/bf16/2048x11008x4096, dtype: bf16, inputs: {a: [2048, 4096], b: [4096, 11008]}}
  - {name: more/matmul/f16/3136x2048x512, dtype: f16, inputs: {a: [3136, 512], b: {shape: [512, 2048], strides: [1, 512]}}}
  - {name: more/matmul/bf16/64x11008x4096, dtype: bf16, inputs: {a: [64, 4096], b: [4096, 11008]}}
  - {name: more/matmul/f16/96x512x512x64, dtype: f16, inputs: {a: [96, 512, 64], b: [96, 64, 512]}}
  - {name: more/matmul/tf32/6000x1280x1280, dtype: f32, math: tf32, inputs: {a: [6000, 1280], b: [1280, 1280]}}
  - {name: more/matmul/f64/4096x4096x4096, dtype: f64, inputs: {a: [4096, 4096], b: [4096, 4096]}}
  - {name: more/matmul/f64/1000x1000x1000, dtype: f64, inputs: {a: [1000, 1000], b: [1000, 1000]}}
