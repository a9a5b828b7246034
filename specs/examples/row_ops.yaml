# A norm, rope, cross-entropy, cumsum and two gradients as the steps of a program.
version: 1
cases:
  - name: loss-and-its-gradients
    dtype: bf16
    inputs: {x: [1, 1, 24, 64], cos: [24, 32], sin: [24, 32], gain: [64], labels: {shape: [24], dtype: i64}}
    steps:
      - {op: rope, inputs: {x: x, cos: cos, sin: sin}, outputs: {y: turned}}
      - {op: rms_norm, inputs: {x: {of: turned, reshape: [24, 64]}, gain: gain}, outputs: {y: logits}}
      - {op: cross_entropy, inputs: {logits: logits, labels: labels}, outputs: {y: losses}}
      - {op: cumsum, inputs: {x: losses}, outputs: {y: weights}}
      - op: cross_entropy_backward
        inputs: {logits: logits, labels: labels, dy: weights}
        outputs: {dlogits: dlogits}
      - op: rms_norm_backward
        inputs: {x: {of: turned, reshape: [24, 64]}, gain: gain, dy: dlogits}
        outputs: {dx: dx, dgain: dgain}
