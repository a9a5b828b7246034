# Attention and then its gradient, on views of a tensor that lies [batch, token, head, head size].
version: 1
cases:
  - name: attention/forward_then_backward
    inputs: {x: [2, 70, 4, 64], dy: [2, 4, 70, 64], lengths: {shape: [2], dtype: i32}}
    sweep: {dtype: [f32, bf16]}
    steps:
      - op: attention
        inputs: {q: &heads {of: x, transpose: [0, 2, 1, 3]}, k: *heads, v: dy, kv_lengths: lengths}
        outputs: {y: y, lse: lse}
        attrs: {causal: top_left}
      - op: attention_backward
        inputs: {q: *heads, k: *heads, v: dy, y: y, lse: lse, dy: dy, kv_lengths: lengths}
        outputs: {dq: dq, dk: dk, dv: dv}
        attrs: {causal: top_left}
