# Fused ops, each written as a user first would. Their kernels are in this folder's .cpp files.
version: 1
defaults:
  sweep: {dtype: [f32, f16, bf16]}
cases:
  - name: rms_norm
    op: rms_norm
    inputs: {x: [8, 4096], gain: [4096]}
    reference: {formula: "gain * x * rsqrt(reduce_mean(square(x), 1) + 1e-6)"}

  - name: add_rms_norm
    op: add_rms_norm
    inputs: {x: [12, 2056], residual: [12, 2056], gain: [2056]}
    outputs: {h: {alias: residual}}
    reference: {formula: "h = x + residual; y = gain * h * rsqrt(reduce_mean(square(h), 1) + 1e-6)"}

  - name: offset_rms_norm
    op: offset_rms_norm
    inputs: {x: [1, 3000], gain: [3000]}
    reference: {formula: "x / sqrt(reduce_mean(x * x, 1) + 1e-6) * (1 + gain)"}

  - name: layer_norm
    op: layer_norm
    inputs: {x: [16, 1000], gain: [1000], bias: [1000]}
    reference:
      formula: "c = x - reduce_mean(x, 1); c * rsqrt(reduce_mean(square(c), 1) + 1e-5) * gain + bias"

  - name: group_norm
    op: group_norm
    inputs: {x: [2, 4, 4, 400], gain: [4, 4, 1], bias: [4, 4, 1]}
    reference:
      formula: |
        c = x - reduce_mean(x, [2, 3])
        y = c / sqrt(reduce_mean(c * c, [2, 3]) + 1e-5) * gain + bias

  - name: batch_norm
    op: batch_norm
    inputs: {x: [1000, 16]}
    outputs: {mean: {}, variance: {}}
    reference:
      formula: |
        mean = reduce_mean(x, 0)
        variance = reduce_mean(square(x - mean), 0)
        y = (x - mean) * rsqrt(variance + 1e-5)

  - name: l2_normalise
    op: l2_normalise
    inputs: {x: [16, 776]}
    reference: {formula: "x / max(sqrt(reduce_sum(square(x), 1)), 1e-3)"}

  - name: cosine_similarity
    op: cosine_similarity
    inputs: {a: [16, 1032], b: [16, 1032]}
    reference:
      formula: "reduce_sum(a * b, 1) / (sqrt(reduce_sum(a * a, 1)) * sqrt(reduce_sum(b * b, 1)))"

  - name: layer_norm_backward
    op: layer_norm_backward
    inputs: {x: [24, 520], dy: [24, 520], gain: [520]}
    outputs: {dx: {}, dgain: {}}
    reference:
      steps:
        - op: expr
          inputs: {x: x, dy: dy, gain: gain}
          outputs: {dx: dx, terms: terms}
          attrs:
            formula: |
              c = x - reduce_mean(x, 1)
              scale = rsqrt(reduce_mean(square(c), 1) + 1e-5)
              unit = c * scale
              g = dy * gain
              dx = scale * (g - reduce_mean(g, 1) - unit * reduce_mean(g * unit, 1))
              terms = dy * unit
        - {op: reduce_sum, inputs: {x: terms}, outputs: {y: dgain}, attrs: {axes: [0]}}

  - name: norm_linear
    op: norm_linear
    inputs: {x: [16, 520], gain: [520], w: [520, 48]}
    reference:
      steps:
        - op: expr
          inputs: {x: x, gain: gain}
          outputs: {y: normed}
          attrs: {formula: "gain * x * rsqrt(reduce_mean(square(x), 1) + 1e-6)"}
        - {op: matmul, inputs: {a: normed, b: w}, outputs: {y: y}}

  - name: scaled_softmax
    op: scaled_softmax
    inputs: {x: [8, 2049]}
    reference: {formula: "s = x * 1.3; e = exp(s - reduce_max(s, 1)); e / reduce_sum(e, 1)"}

  - name: masked_softmax
    op: masked_softmax
    inputs: {x: [12, 600], keep: {shape: [12, 600], dtype: bool}}
    reference:
      steps:
        - {op: expr, inputs: {x: x, keep: keep}, outputs: {y: s}, attrs: {formula: "select(keep, x, -inf)"}}
        - {op: softmax, inputs: {x: s}, outputs: {y: y}}

  - name: log_sum_exp
    op: log_sum_exp
    inputs: {x: [4, 32003]}
    reference: {formula: "m = reduce_max(x, 1); y = log(reduce_sum(exp(x - m), 1)) + m"}

  - name: log_softmax
    op: log_softmax
    inputs: {x: [8, 1500]}
    reference: {formula: "s = x - reduce_max(x, 1); s - log(reduce_sum(exp(s), 1))"}

  - name: cross_entropy
    op: cross_entropy
    inputs: {x: [16, 5001], labels: {shape: [16], dtype: i64}}
    outputs: {y: {dtype: f32}}
    reference:
      steps:
        - op: expr
          inputs: {x: x, labels: labels}
          outputs: {y: loss}
          attrs:
            formula: |
              m = reduce_max(x, 1)
              y = log(reduce_sum(exp(x - m), 1)) + m - reduce_sum(x * onehot(labels, 5001, 1), 1)
        - op: expr
          inputs: {loss: loss, labels: {of: labels, reshape: [16, 1]}}
          outputs: {y: y}
          attrs: {formula: "select(labels == -100, 0, loss)"}

  - name: distillation_loss
    op: distillation_loss
    inputs: {t: [16, 700], s: [16, 700]}
    reference:
      formula: |
        a = t - reduce_max(t, 1); teacher = a - log(reduce_sum(exp(a), 1))
        b = s - reduce_max(s, 1); student = b - log(reduce_sum(exp(b), 1))
        y = reduce_sum(exp(teacher) * (teacher - student), 1)

  - name: route
    op: route
    inputs: {x: [48, 60]}
    outputs: {experts: {}}
    reference:
      steps:
        - {op: softmax, inputs: {x: x}, outputs: {y: p}}
        - {op: top_k, inputs: {x: p}, outputs: {values: best, indices: experts}, attrs: {k: 4}}
        - {op: expr, inputs: {x: best}, outputs: {y: y}, attrs: {formula: "x / reduce_sum(x, 1)"}}

  - name: attention
    op: attention
    inputs: {q: [16, 64], k: [1024, 64], v: [1024, 16]}
    attrs: {scale: 0.125}
    reference:
      steps:
        - &scores {op: matmul, inputs: {a: q, b: {of: k, transpose: [1, 0]}}, outputs: {y: s}, attrs: {alpha: scale}}
        - {op: softmax, inputs: {x: s}, outputs: {y: p}}
        - &mix {op: matmul, inputs: {a: p, b: v}, outputs: {y: y}}

  - name: causal_attention
    op: causal_attention
    inputs: {q: [40, 48], k: [300, 48], v: [300, 24]}
    attrs: {scale: 0.14433757}
    reference:
      steps:
        - *scores
        - {op: expr, inputs: {s: s}, outputs: {y: t}, attrs: {formula: "select(iota(s, 1) <= iota(s, 0) + 260, s, -inf)"}}
        - &weights {op: softmax, inputs: {x: t}, outputs: {y: p}}
        - *mix

  - name: window_attention
    op: window_attention
    inputs: {q: [40, 32], k: [400, 32], v: [400, 32]}
    attrs: {scale: 0.17677669}
    reference:
      steps:
        - *scores
        - op: expr
          inputs: {s: s}
          outputs: {y: t}
          attrs:
            formula: |
              behind = iota(s, 0) + 360 - iota(s, 1)
              y = s + select((behind >= 0) * (behind < 256), 0.0, -inf)
        - *weights
        - *mix

  - name: capped_attention
    op: capped_attention
    inputs: {q: [16, 32], k: [200, 32], v: [200, 32]}
    attrs: {scale: 0.17677669}
    reference:
      steps:
        - *scores
        - {op: expr, inputs: {s: s}, outputs: {y: t}, attrs: {formula: "10 * tanh(s / 10)"}}
        - *weights
        - *mix

  - name: grouped_attention
    op: grouped_attention
    inputs: {q: [2, 2, 8, 32], k: [2, 1, 200, 32], v: [2, 1, 200, 32]}
    attrs: {scale: 0.17677669}
    reference:
      steps:
        - {op: matmul, inputs: {a: q, b: {of: k, transpose: [0, 1, 3, 2]}}, outputs: {y: t}, attrs: {alpha: scale}}
        - *weights
        - *mix

  - name: swiglu
    op: swiglu
    inputs: {gate: [8, 1000], up: [8, 1000]}
    reference: {formula: "gate * sigmoid(gate) * up"}

  - name: bias_gelu_tanh
    op: bias_gelu_tanh
    inputs: {x: [8, 1000], bias: [1000]}
    reference: {formula: "h = x + bias; 0.5 * h * (1 + tanh(0.7978845608 * (h + 0.044715 * h * h * h)))"}

  - name: gelu_mlp
    op: gelu_mlp
    inputs: {x: [16, 130], up: [130, 512], bias: [512], down: [512, 32]}
    reference:
      steps:
        - {op: matmul, inputs: {a: x, b: up, bias: bias}, outputs: {y: h}}
        - {op: expr, inputs: {h: h}, outputs: {y: g}, attrs: {formula: "0.5 * h * (1 + erf(h * 0.70710678))"}}
        - {op: matmul, inputs: {a: g, b: down}, outputs: {y: y}}

  - name: gated_mlp
    op: gated_mlp
    inputs: {x: [6, 64], gate: [64, 2050], up: [64, 2050], down: [2050, 24]}
    reference:
      steps:
        - {op: matmul, inputs: {a: x, b: gate}, outputs: {y: g}}
        - {op: matmul, inputs: {a: x, b: up}, outputs: {y: u}}
        - {op: expr, inputs: {g: g, u: u}, outputs: {y: h}, attrs: {formula: "g * sigmoid(g) * u"}}
        - {op: matmul, inputs: {a: h, b: down}, outputs: {y: y}}

  - name: rope
    op: rope
    inputs: {x: [50, 64], cos: [50, 32], sin: [50, 32]}
    reference:
      steps:
        - op: expr
          inputs:
            a: {of: x, slice: [[], [0, 32]]}
            b: {of: x, slice: [[], [32, 64]]}
            c: cos
            s: sin
          outputs: {first: first, second: second}
          attrs: {formula: "first = a * c - b * s; second = b * c + a * s"}
        - {op: concat, inputs: {a: first, b: second}, outputs: {y: y}}

  - name: position_waves
    op: position_waves
    inputs: {rates: [32], positions: {shape: [96, 1], dtype: i32}}
    reference: {formula: "sin(positions * rates)"}

  - name: normalised_cumsum
    op: normalised_cumsum
    inputs: {x: [6, 1100]}
    reference:
      steps:
        - {op: sigmoid, inputs: {x: x}, outputs: {y: e}}
        - {op: cumsum, inputs: {x: e}, outputs: {y: sums}}
        - {op: expr, inputs: {sums: sums, e: e}, outputs: {y: y}, attrs: {formula: "sums / reduce_sum(e, 1)"}}

  - name: quantize_rows
    op: quantize_rows
    inputs: {x: [12, 1032]}
    outputs: {y: {dtype: i8}, scale: {dtype: f32}}
    reference:
      formula: |
        scale = max(reduce_max(abs(x), 1), 1e-2) / 127
        y = x / scale + 0.5 * sign(x)

  - name: adamw
    op: adamw
    inputs: {p: [4000], g: [4000], m: [4000], v: [4000]}
    outputs: {y: {alias: p}, m1: {alias: m}, v1: {alias: v}}
    reference:
      formula: |
        m1 = 0.9 * m + 0.1 * g
        v1 = 0.99 * v + 0.01 * g * g
        y = p * 0.95 - 0.5 * m1 / (sqrt(v1) + 1e-4)
