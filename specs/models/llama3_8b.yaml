# The layers of Llama 3 8B's 32 blocks, with weights in bf16, fp8 and int4: width 4,096, 32 query
# heads and 8 key heads of 128, and 14,336 hidden units. A step either reads a prompt of 2,048
# tokens, or adds one token to each of 16 such sequences. Weights are stored as [outputs, inputs].
version: 1
defaults:
  dtype: bf16
  count: 32
  tags: [large]
  sweep:
    - {$tokens: 2048, $sequences: 1, $queries: 2048}
    - {$tokens: 16, $sequences: 16, $queries: 1}
cases:
  - &norm
    name: llama3_8b/bf16/norm
    op: rms_norm
    count: 64
    inputs: {x: [$tokens, 4096], residual: [$tokens, 4096], gain: [4096]}
    outputs: {sum: {}}
  - &rope
    name: llama3_8b/bf16/rope
    op: rope
    inputs:
      x: [$sequences, 40, $queries, 128]    # The heads of q and of k.
      cos: {shape: [8192, 64], dtype: f32}
      sin: [8192, 64]
      positions: [$sequences, $queries]
  - &attention
    name: llama3_8b/bf16/attention
    op: attention
    inputs: {q: [$sequences, 32, $queries, 128], k: [$sequences, 8, 2048, 128], v: [$sequences, 8, 2048, 128]}
    attrs: {causal: bottom_right}
  - &swiglu
    name: llama3_8b/bf16/swiglu
    op: expr
    inputs: {gate: [$tokens, 14336], up: [$tokens, 14336]}
    attrs: {formula: "silu(gate) * up"}
  - name: llama3_8b/bf16/qkv
    op: matmul
    inputs: {a: [$tokens, 4096], b: {shape: [4096, 6144], strides: [1, 4096]}}
  - name: llama3_8b/bf16/attention_output
    op: matmul
    inputs: {a: [$tokens, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}}
  - name: llama3_8b/bf16/gate_and_up
    op: matmul
    inputs: {a: [$tokens, 4096], b: {shape: [4096, 28672], strides: [1, 4096]}}
  - name: llama3_8b/bf16/down
    op: matmul
    inputs: {a: [$tokens, 14336], b: {shape: [14336, 4096], strides: [1, 14336]}}

  # Each token and each output has a scale. The tokens' scales are found before each product.
  - {<<: *norm, name: llama3_8b/fp8/norm}
  - {<<: *rope, name: llama3_8b/fp8/rope}
  - {<<: *attention, name: llama3_8b/fp8/attention}
  - {<<: *swiglu, name: llama3_8b/fp8/swiglu}
  - &quantize
    name: llama3_8b/fp8/quantize
    op: expr
    count: 96
    inputs: {x: [$tokens, 4096]}
    outputs: {y: {dtype: f8e4m3}, scale: {dtype: f32}}
    attrs: {formula: "scale = max(reduce_max(abs(x), 1), 1e-12) / 448; y = x / scale"}
  - {<<: *quantize, name: llama3_8b/fp8/quantize_hidden, count: 32, inputs: {x: [$tokens, 14336]}}
  - name: llama3_8b/fp8/qkv
    op: scaled_matmul
    dtype: f8e4m3
    inputs: {a: [$tokens, 4096], b: {shape: [4096, 6144], strides: [1, 4096]}, a_scale: [$tokens, 1], b_scale: [1, 6144]}
  - name: llama3_8b/fp8/attention_output
    op: scaled_matmul
    dtype: f8e4m3
    inputs: {a: [$tokens, 4096], b: {shape: [4096, 4096], strides: [1, 4096]}, a_scale: [$tokens, 1], b_scale: [1, 4096]}
  - name: llama3_8b/fp8/gate_and_up
    op: scaled_matmul
    dtype: f8e4m3
    inputs: {a: [$tokens, 4096], b: {shape: [4096, 28672], strides: [1, 4096]}, a_scale: [$tokens, 1], b_scale: [1, 28672]}
  - name: llama3_8b/fp8/down
    op: scaled_matmul
    dtype: f8e4m3
    inputs: {a: [$tokens, 14336], b: {shape: [14336, 4096], strides: [1, 14336]}, a_scale: [$tokens, 1], b_scale: [1, 4096]}

  # Each 128 weights of an output have a scale and a zero point.
  - {<<: *norm, name: llama3_8b/int4/norm}
  - {<<: *rope, name: llama3_8b/int4/rope}
  - {<<: *attention, name: llama3_8b/int4/attention}
  - {<<: *swiglu, name: llama3_8b/int4/swiglu}
  - name: llama3_8b/int4/qkv
    op: scaled_matmul
    inputs:
      a: [$tokens, 4096]
      b: {shape: [4096, 6144], strides: [1, 4096], dtype: u4}
      b_scale: [32, 6144]
      b_zero: [32, 6144]
  - name: llama3_8b/int4/attention_output
    op: scaled_matmul
    inputs:
      a: [$tokens, 4096]
      b: {shape: [4096, 4096], strides: [1, 4096], dtype: u4}
      b_scale: [32, 4096]
      b_zero: [32, 4096]
  - name: llama3_8b/int4/gate_and_up
    op: scaled_matmul
    inputs:
      a: [$tokens, 4096]
      b: {shape: [4096, 28672], strides: [1, 4096], dtype: u4}
      b_scale: [32, 28672]
      b_zero: [32, 28672]
  - name: llama3_8b/int4/down
    op: scaled_matmul
    inputs:
      a: [$tokens, 14336]
      b: {shape: [14336, 4096], strides: [1, 14336], dtype: u4}
      b_scale: [112, 4096]
      b_zero: [112, 4096]
