# Fused expressions, each one kernel.
version: 1
defaults: {op: expr, dtype: f32}
cases:
  - name: expr-axpy/f32/8192x8192
    inputs: {a: [8192, 8192], b: [8192, 8192], c: [8192, 8192]}
    attrs: {formula: "c + 2.5 * a * b + 1"}
  - name: expr-standardise-axis1/f32/8192x8192
    inputs: {x: [8192, 8192]}
    attrs: {formula: "d = x - reduce_mean(x, 1); y = d / sqrt(reduce_mean(square(d), 1) + 1e-5)"}
  - name: expr-standardise-axis0/f32/8192x8192
    inputs: {x: [8192, 8192]}
    attrs: {formula: "d = x - reduce_mean(x, 0); y = d / sqrt(reduce_mean(square(d), 0) + 1e-5)"}

  - name: more/expr-axpy/f32/5003x6007
    inputs: {a: [5003, 6007], b: [5003, 6007], c: [5003, 6007]}
    attrs: {formula: "c + 2.5 * a * b + 1"}
  - name: more/expr-standardise-axis1/f32/30001x1001
    inputs: {x: [30001, 1001]}
    attrs: {formula: "d = x - reduce_mean(x, 1); y = d / sqrt(reduce_mean(square(d), 1) + 1e-5)"}
  - name: more/expr-standardise-axis0/f32/5003x6007
    inputs: {x: [5003, 6007]}
    attrs: {formula: "d = x - reduce_mean(x, 0); y = d / sqrt(reduce_mean(square(d), 0) + 1e-5)"}

  - name: more/expr-layer-norm/f16/16384x4096
    dtype: f16
    inputs: {x: [16384, 4096], gain: [4096], bias: [4096]}
    attrs:
      formula: >-
        d = x - reduce_mean(x, 1);
        y = gain * d * rsqrt(reduce_mean(square(d), 1) + 1e-5) + bias
  - name: more/expr-softmax/f32/262144x128
    inputs: {x: [262144, 128]}
    attrs: {formula: "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)"}
  - name: more/expr-softmax/bf16/512x131072
    dtype: bf16
    inputs: {x: [512, 131072]}
    attrs: {formula: "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)"}
  - name: more/expr-dropout/f16/8192x4096
    dtype: f16
    inputs: {x: [8192, 4096]}
    attrs: {formula: "x * (rand() >= 0.1) / 0.9"}
  - name: more/expr-add-transposed/f32/4096x8192
    inputs: {a: [4096, 8192], b: {shape: [4096, 8192], strides: [1, 4096]}}
    attrs: {formula: "a + b"}
  - name: more/expr-gain-gradient/f32/65536x512
    inputs: {x: [65536, 512], dy: [65536, 512]}
    attrs: {formula: "reduce_sum(x * dy, 0)"}
  - name: more/expr-swiglu/bf16/4096x11008
    dtype: bf16
    inputs: {gate: [4096, 11008], up: [4096, 11008]}
    attrs: {formula: "silu(gate) * up"}
  - name: more/expr-batch-norm/f32/64x128x56x56
    inputs: {x: [64, 128, 56, 56]}
    attrs:
      formula: >-
        d = x - reduce_mean(x, [0, 2, 3]);
        y = d * rsqrt(reduce_mean(square(d), [0, 2, 3]) + 1e-5)
