# An op defined by steps. The plugin sees q, k, v, y and scale, and nothing of the steps.
cases:
  - name: attention
    op: attention
    inputs: {q: [96, 64], k: [$keys, 64], v: [$keys, 48]}
    attrs: {scale: 0.125}
    sweep: {$keys: [33, 501]}
    reference:
      steps:
        - {op: transpose, inputs: {x: k}, outputs: {y: keys}, attrs: {perm: [1, 0]}}
        - {op: matmul, inputs: {a: q, b: keys}, outputs: {y: scores}, attrs: {alpha: scale}}
        - {op: softmax, inputs: {x: scores}, outputs: {y: weights}}
        - {op: matmul, inputs: {a: weights, b: v}, outputs: {y: y}}
