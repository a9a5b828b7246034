# One decoder block of a Llama-style model: for a prompt, and for one new token of each sequence.
# The large size is that of Llama 3 8B. Weights are stored as [outputs, inputs].
version: 1
defaults:
  dtype: bf16
  inputs:
    attention_gain: [$width]
    w_q: [$width, $width]
    w_k: [$kv_width, $width]
    w_v: [$kv_width, $width]
    w_o: [$width, $width]
    mlp_gain: [$width]
    w_gate: [$hidden, $width]
    w_up: [$hidden, $width]
    w_down: [$width, $hidden]
    cos: {shape: [$length, 64], dtype: f32, range: [-1, 1]}
    sin: {shape: [$length, 64], dtype: f32, range: [-1, 1]}
  sweep:
    - {$width: 256, $heads: 2, $kv_width: 128, $kv_heads: 1, $hidden: 384, $length: 48, $batch: 3,
       tags: [model]}
    - {$width: 4096, $heads: 32, $kv_width: 1024, $kv_heads: 8, $hidden: 14336, $length: 2048, $batch: 16,
       tags: [large]}
cases:
  - name: llama/prefill
    inputs: {x: [$length, $width]}
    steps:
      - &attention_norm {op: rms_norm, inputs: {x: x, gain: attention_gain}, outputs: {y: normed}}
      - &q {op: matmul, inputs: {a: normed, b: {of: w_q, transpose: [1, 0]}}, outputs: {y: q}}
      - &k {op: matmul, inputs: {a: normed, b: {of: w_k, transpose: [1, 0]}}, outputs: {y: k}}
      - &v {op: matmul, inputs: {a: normed, b: {of: w_v, transpose: [1, 0]}}, outputs: {y: v}}
      # Heads are views of [tokens, width], and turn in place.
      - op: rope
        inputs: {x: &q_heads {of: q, reshape: [1, $length, $heads, 128], transpose: [0, 2, 1, 3]}, cos: cos, sin: sin}
        outputs: {y: *q_heads}
      - op: rope
        inputs: {x: &k_heads {of: k, reshape: [1, $length, $kv_heads, 128], transpose: [0, 2, 1, 3]}, cos: cos, sin: sin}
        outputs: {y: *k_heads}
      - op: attention
        inputs:
          q: *q_heads
          k: *k_heads
          v: {of: v, reshape: [1, $length, $kv_heads, 128], transpose: [0, 2, 1, 3]}
        outputs: {y: {of: context, reshape: [1, $length, $heads, 128], transpose: [0, 2, 1, 3]}}
        attrs: {causal: bottom_right}
      - &o {op: matmul, inputs: {a: context, b: {of: w_o, transpose: [1, 0]}}, outputs: {y: attended}}
      - &mlp_norm
        op: rms_norm
        inputs: {x: attended, residual: x, gain: mlp_gain}
        outputs: {y: mlp_input, sum: stream}
      - &gate {op: matmul, inputs: {a: mlp_input, b: {of: w_gate, transpose: [1, 0]}}, outputs: {y: gate}}
      - &up {op: matmul, inputs: {a: mlp_input, b: {of: w_up, transpose: [1, 0]}}, outputs: {y: up}}
      - &swiglu {op: expr, inputs: {gate: gate, up: up}, outputs: {y: gated}, attrs: {formula: "silu(gate) * up"}}
      - &down {op: matmul, inputs: {a: gated, b: {of: w_down, transpose: [1, 0]}, bias: stream}, outputs: {y: y}}
    outputs: {context: [$length, $width]}

  # The new token's key and value take the last place of each cache.
  - name: llama/decode
    inputs:
      x: [$batch, $width]
      k_cache: [$batch, $kv_heads, $length, 128]
      v_cache: [$batch, $kv_heads, $length, 128]
    steps:
      - *attention_norm
      - *q
      - *k
      - *v
      - op: rope
        inputs:
          x: &query {of: q, reshape: [$batch, $heads, 1, 128]}
          cos: &last_cos {of: cos, slice: [[-1, $length]]}
          sin: &last_sin {of: sin, slice: [[-1, $length]]}
        outputs: {y: *query}
      - op: rope
        inputs: {x: {of: k, reshape: [$batch, $kv_heads, 1, 128]}, cos: *last_cos, sin: *last_sin}
        outputs: {y: {of: k_cache, slice: [[], [], [-1, $length]]}}
      - op: copy
        inputs: {x: {of: v, reshape: [$batch, $kv_heads, 1, 128]}}
        outputs: {y: {of: v_cache, slice: [[], [], [-1, $length]]}}
      - op: attention
        inputs: {q: *query, k: k_cache, v: v_cache}
        outputs: {y: {of: context, reshape: [$batch, $heads, 1, 128]}}
      - *o
      - *mlp_norm
      - *gate
      - *up
      - *swiglu
      - *down
    outputs: {context: [$batch, $width]}
