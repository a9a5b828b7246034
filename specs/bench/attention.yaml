# Attention and its gradient. A name gives the batch, the query and key heads, the queries, the keys
# and the head size.
version: 1
defaults: {op: attention, dtype: bf16}
cases:
  - name: attention/bf16/b4-h32-kv8-q2048-k2048-d128-causal
    inputs: {q: [4, 32, 2048, 128], k: [4, 8, 2048, 128], v: [4, 8, 2048, 128]}
    attrs: {causal: top_left}
  - name: attention/bf16/b1-h32-kv8-q8192-k8192-d128-causal
    inputs: {q: [1, 32, 8192, 128], k: [1, 8, 8192, 128], v: [1, 8, 8192, 128]}
    attrs: {causal: top_left}
  - name: attention/bf16/b2-h16-kv16-q4096-k4096-d128
    inputs: {q: [2, 16, 4096, 128], k: [2, 16, 4096, 128], v: [2, 16, 4096, 128]}
  - name: attention/bf16/b16-h12-kv12-q1024-k1024-d64-causal
    inputs: {q: [16, 12, 1024, 64], k: [16, 12, 1024, 64], v: [16, 12, 1024, 64]}
    attrs: {causal: top_left}
  - name: attention/bf16/b64-h12-kv12-q197-k197-d64
    inputs: {q: [64, 12, 197, 64], k: [64, 12, 197, 64], v: [64, 12, 197, 64]}
  - name: attention/bf16/b2-h16-kv8-q4096-k4096-d256-causal
    inputs: {q: [2, 16, 4096, 256], k: [2, 8, 4096, 256], v: [2, 8, 4096, 256]}
    attrs: {causal: top_left}

  - name: attention/bf16/b32-h32-kv8-q1-k4096-d128
    inputs: {q: [32, 32, 1, 128], k: [32, 8, 4096, 128], v: [32, 8, 4096, 128]}
  - name: attention/bf16/b1-h32-kv8-q1-k32768-d128
    inputs: {q: [1, 32, 1, 128], k: [1, 8, 32768, 128], v: [1, 8, 32768, 128]}
  - name: attention/bf16/b128-h64-kv8-q1-k1024-d128
    inputs: {q: [128, 64, 1, 128], k: [128, 8, 1024, 128], v: [128, 8, 1024, 128]}
  - name: attention/bf16/b32-h32-kv8-q1-k4096-d128-page16
    inputs:
      q: [32, 32, 1, 128]
      k: [8192, 8, 16, 128]
      v: [8192, 8, 16, 128]
      kv_lengths: [32]
      block_table: [32, 256]
  - name: attention/bf16/b1-h32-kv8-q1-k32768-d128-page16
    inputs:
      q: [1, 32, 1, 128]
      k: [2048, 8, 16, 128]
      v: [2048, 8, 16, 128]
      kv_lengths: [1]
      block_table: [1, 2048]
  - name: attention/bf16/b128-h64-kv8-q1-k1024-d128-page16
    inputs:
      q: [128, 64, 1, 128]
      k: [8192, 8, 16, 128]
      v: [8192, 8, 16, 128]
      kv_lengths: [128]
      block_table: [128, 64]

  - name: attention_backward/bf16/b4-h32-kv8-q2048-k2048-d128-causal
    op: attention_backward
    inputs:
      q: [4, 32, 2048, 128]
      k: [4, 8, 2048, 128]
      v: [4, 8, 2048, 128]
      y: [4, 32, 2048, 128]
      lse: [4, 32, 2048]
      dy: [4, 32, 2048, 128]
    attrs: {causal: top_left}
  - name: attention_backward/bf16/b1-h32-kv8-q8192-k8192-d128-causal
    op: attention_backward
    inputs:
      q: [1, 32, 8192, 128]
      k: [1, 8, 8192, 128]
      v: [1, 8, 8192, 128]
      y: [1, 32, 8192, 128]
      lse: [1, 32, 8192]
      dy: [1, 32, 8192, 128]
    attrs: {causal: top_left}
  - name: attention_backward/bf16/b2-h16-kv16-q4096-k4096-d128
    op: attention_backward
    inputs:
      q: [2, 16, 4096, 128]
      k: [2, 16, 4096, 128]
      v: [2, 16, 4096, 128]
      y: [2, 16, 4096, 128]
      lse: [2, 16, 4096]
      dy: [2, 16, 4096, 128]
  - name: attention_backward/bf16/b16-h12-kv12-q1024-k1024-d64-causal
    op: attention_backward
    inputs:
      q: [16, 12, 1024, 64]
      k: [16, 12, 1024, 64]
      v: [16, 12, 1024, 64]
      y: [16, 12, 1024, 64]
      lse: [16, 12, 1024]
      dy: [16, 12, 1024, 64]
    attrs: {causal: top_left}
  - name: attention_backward/bf16/b64-h12-kv12-q197-k197-d64
    op: attention_backward
    inputs:
      q: [64, 12, 197, 64]
      k: [64, 12, 197, 64]
      v: [64, 12, 197, 64]
      y: [64, 12, 197, 64]
      lse: [64, 12, 197]
      dy: [64, 12, 197, 64]

  - name: more/attention/f16/b1-h32-kv8-q2048-k2048-d128-causal
    dtype: f16
    inputs: {q: [1, 32, 2048, 128], k: [1, 8, 2048, 128], v: [1, 8, 2048, 128]}
    attrs: {causal: top_left}
  - name: more/attention/bf16/b1-h28-kv4-q3000-k3000-d128-causal
    inputs: {q: [1, 28, 3000, 128], k: [1, 4, 3000, 128], v: [1, 4, 3000, 128]}
    attrs: {causal: top_left}
  - name: more/attention/bf16/b32-h16-kv16-q512-k512-d64
    inputs: {q: [32, 16, 512, 64], k: [32, 16, 512, 64], v: [32, 16, 512, 64]}
  - name: more/attention/f16/b2-h24-kv24-q4429-k4429-d64
    dtype: f16
    inputs: {q: [2, 24, 4429, 64], k: [2, 24, 4429, 64], v: [2, 24, 4429, 64]}
  - name: more/attention/bf16/b8-h32-kv32-q1024-k1024-d96-causal
    inputs: {q: [8, 32, 1024, 96], k: [8, 32, 1024, 96], v: [8, 32, 1024, 96]}
    attrs: {causal: top_left}
  - name: more/attention/bf16/b16-h16-kv16-q577-k577-d80
    inputs: {q: [16, 16, 577, 80], k: [16, 16, 577, 80], v: [16, 16, 577, 80]}
  - name: more/attention/f16/b4-h20-kv20-q4096-k77-d64
    dtype: f16
    inputs: {q: [4, 20, 4096, 64], k: [4, 20, 77, 64], v: [4, 20, 77, 64]}
  - name: more/attention/bf16/b4-h32-kv8-q512-k8192-d128-causal
    inputs: {q: [4, 32, 512, 128], k: [4, 8, 8192, 128], v: [4, 8, 8192, 128]}
    attrs: {causal: bottom_right}
  - name: more/attention/bf16/b16-h32-kv8-q384-k384-d128-causal
    inputs: {q: [16, 32, 384, 128], k: [16, 8, 384, 128], v: [16, 8, 384, 128]}
    attrs: {causal: top_left}
  - name: more/attention/bf16/b1-h16-kv16-q4096-k4096-d192-dv128-causal
    inputs: {q: [1, 16, 4096, 192], k: [1, 16, 4096, 192], v: [1, 16, 4096, 128]}
    attrs: {causal: top_left}
  - name: more/attention/bf16/b4-h8-kv1-q2048-k2048-d256
    inputs: {q: [4, 8, 2048, 256], k: [4, 1, 2048, 256], v: [4, 1, 2048, 256]}

  - name: more/attention_backward/f16/b1-h32-kv8-q2048-k2048-d128-causal
    op: attention_backward
    dtype: f16
    inputs:
      q: [1, 32, 2048, 128]
      k: [1, 8, 2048, 128]
      v: [1, 8, 2048, 128]
      y: [1, 32, 2048, 128]
      lse: [1, 32, 2048]
      dy: [1, 32, 2048, 128]
    attrs: {causal: top_left}
  - name: more/attention_backward/bf16/b1-h28-kv4-q3000-k3000-d128-causal
    op: attention_backward
    inputs:
      q: [1, 28, 3000, 128]
      k: [1, 4, 3000, 128]
      v: [1, 4, 3000, 128]
      y: [1, 28, 3000, 128]
      lse: [1, 28, 3000]
      dy: [1, 28, 3000, 128]
    attrs: {causal: top_left}
  - name: more/attention_backward/bf16/b32-h16-kv16-q512-k512-d64
    op: attention_backward
    inputs:
      q: [32, 16, 512, 64]
      k: [32, 16, 512, 64]
      v: [32, 16, 512, 64]
      y: [32, 16, 512, 64]
      lse: [32, 16, 512]
      dy: [32, 16, 512, 64]
  - name: more/attention_backward/f16/b2-h24-kv24-q4429-k4429-d64
    op: attention_backward
    dtype: f16
    inputs:
      q: [2, 24, 4429, 64]
      k: [2, 24, 4429, 64]
      v: [2, 24, 4429, 64]
      y: [2, 24, 4429, 64]
      lse: [2, 24, 4429]
      dy: [2, 24, 4429, 64]
  - name: more/attention_backward/bf16/b8-h32-kv32-q1024-k1024-d96-causal
    op: attention_backward
    inputs:
      q: [8, 32, 1024, 96]
      k: [8, 32, 1024, 96]
      v: [8, 32, 1024, 96]
      y: [8, 32, 1024, 96]
      lse: [8, 32, 1024]
      dy: [8, 32, 1024, 96]
    attrs: {causal: top_left}
  - name: more/attention_backward/bf16/b16-h16-kv16-q577-k577-d80
    op: attention_backward
    inputs:
      q: [16, 16, 577, 80]
      k: [16, 16, 577, 80]
      v: [16, 16, 577, 80]
      y: [16, 16, 577, 80]
      lse: [16, 16, 577]
      dy: [16, 16, 577, 80]
  - name: more/attention_backward/f16/b4-h20-kv20-q4096-k77-d64
    op: attention_backward
    dtype: f16
    inputs:
      q: [4, 20, 4096, 64]
      k: [4, 20, 77, 64]
      v: [4, 20, 77, 64]
      y: [4, 20, 4096, 64]
      lse: [4, 20, 4096]
      dy: [4, 20, 4096, 64]
  - name: more/attention_backward/bf16/b4-h32-kv8-q512-k8192-d128-causal
    op: attention_backward
    inputs:
      q: [4, 32, 512, 128]
      k: [4, 8, 8192, 128]
      v: [4, 8, 8192, 128]
      y: [4, 32, 512, 128]
      lse: [4, 32, 512]
      dy: [4, 32, 512, 128]
    attrs: {causal: bottom_right}
  - name: more/attention_backward/bf16/b16-h32-kv8-q384-k384-d128-causal
    op: attention_backward
    inputs:
      q: [16, 32, 384, 128]
      k: [16, 8, 384, 128]
      v: [16, 8, 384, 128]
      y: [16, 32, 384, 128]
      lse: [16, 32, 384]
      dy: [16, 32, 384, 128]
    attrs: {causal: top_left}
  - name: more/attention_backward/bf16/b1-h16-kv16-q4096-k4096-d192-dv128-causal
    op: attention_backward
    inputs:
      q: [1, 16, 4096, 192]
      k: [1, 16, 4096, 192]
      v: [1, 16, 4096, 128]
      y: [1, 16, 4096, 128]
      lse: [1, 16, 4096]
      dy: [1, 16, 4096, 128]
    attrs: {causal: top_left}
  - name: more/attention_backward/bf16/b4-h8-kv1-q2048-k2048-d256
    op: attention_backward
    inputs:
      q: [4, 8, 2048, 256]
      k: [4, 1, 2048, 256]
      v: [4, 1, 2048, 256]
      y: [4, 8, 2048, 256]
      lse: [4, 8, 2048]
      dy: [4, 8, 2048, 256]
