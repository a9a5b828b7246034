# Layers and updates that are each one `expr`, and so one kernel. See docs/ops/expr.md.
defaults: {op: expr, dtype: f32}
cases:
  - name: example/softmax
    inputs: {x: [64, 1000]}
    attrs: {formula: "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)"}

  - name: example/layer-norm
    inputs: {x: [4, 16, 768], gain: [768], bias: [768]}
    attrs:
      formula: |
        centred = x - reduce_mean(x, -1)
        y = centred * rsqrt(reduce_mean(square(centred), -1) + 1e-5) * gain + bias

  - name: example/batch-norm-statistics
    inputs: {x: [8, 32, 14, 14], running: [1, 32, 1, 1]}
    attrs:
      formula: |
        mean = reduce_mean(x, [0, 2, 3])
        variance = reduce_mean(square(x - mean), [0, 2, 3])
        new_running = 0.9 * running + 0.1 * mean
    outputs: {mean: {}, variance: {}, new_running: {alias: running}}

  # In place. The step size holds the bias correction, and is a tensor so that one plan serves
  # every step.
  - name: example/adam
    inputs: {w: [256, 256], g: [256, 256], m: [256, 256], v: [256, 256], step_size: []}
    attrs:
      formula: |
        new_m = 0.9 * m + (1 - 0.9) * g
        new_v = 0.999 * v + (1 - 0.999) * square(g)
        new_w = w - step_size * new_m / (sqrt(new_v) + 1e-8)
    outputs: {new_w: {alias: w}, new_m: {alias: m}, new_v: {alias: v}}

  - name: example/dropout
    inputs: {x: [64, 1024], seed: []}
    attrs: {formula: "mask = rand() < 0.9; y = select(mask, x / 0.9, 0)"}
    outputs: {mask: {dtype: bool}}

  - name: example/one-hot-cross-entropy
    inputs: {logits: [64, 1000], labels: [64]}
    attrs:
      formula: |
        shifted = logits - reduce_max(logits, 1)
        total = reduce_sum(exp(shifted), 1)
        hot = onehot(labels, 1000, 1)
        loss = log(total) - reduce_sum(select(hot, shifted, 0), 1)
        gradient = exp(shifted) / total - hot
    outputs: {loss: {}, gradient: {}}
