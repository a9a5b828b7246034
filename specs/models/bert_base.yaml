# The matrix products of one BERT-base encoder layer: width 768, 12 heads of 64, 128 tokens.
# Weights are stored as [outputs, inputs], and heads are views of [batch, tokens, width].
version: 1
defaults:
  op: matmul
  sweep:
    batch:
      - {$n: 1, tags: [model]}
      - {$n: 64, tags: [large]}
    dtype: [f16, bf16, f32]
cases:
  - name: bert_base/qkv
    inputs:
      a: [$n, 128, 768]
      b: {shape: [768, 2304], strides: [1, 768]}
      bias: [2304]

  - name: bert_base/scores
    inputs:
      a: {shape: [$n, 12, 128, 64], strides: [98304, 64, 768, 1]}
      b: {shape: [$n, 12, 64, 128], strides: [98304, 64, 1, 768]}
    attrs: {alpha: 0.125}

  - name: bert_base/context
    inputs:
      a: [$n, 12, 128, 128]
      b: {shape: [$n, 12, 128, 64], strides: [98304, 64, 768, 1]}

  - name: bert_base/attention_output
    inputs:
      a: [$n, 128, 768]
      b: {shape: [768, 768], strides: [1, 768]}
      bias: [768]

  - name: bert_base/feed_forward_up
    inputs:
      a: [$n, 128, 768]
      b: {shape: [768, 3072], strides: [1, 768]}
      bias: [3072]

  - name: bert_base/feed_forward_down
    inputs:
      a: [$n, 128, 3072]
      b: {shape: [3072, 768], strides: [1, 3072]}
      bias: [768]
