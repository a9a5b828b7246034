# One step of gradient descent on LeNet-5, with relu and max pooling: forward, gradients, update.
cases:
  - name: lenet/training-step
    inputs:
      images: [$n, 1, 28, 28]
      labels: [$n]
      w1: [6, 1, 5, 5]
      b1: [6]
      w2: [16, 6, 5, 5]
      b2: [16]
      w3: [400, 120]
      b3: [120]
      w4: [120, 84]
      b4: [84]
      w5: [84, 10]
      b5: [10]
    steps:
      # Forward
      - op: conv
        inputs: {x: images, w: w1, bias: b1}
        outputs: {y: a1}
        attrs: {pad: 2, activation: relu}
      - {op: max_pool, inputs: {x: a1}, outputs: {y: p1, indices: at1}, attrs: &pool {window: 2}}
      - {op: conv, inputs: {x: p1, w: w2, bias: b2}, outputs: {y: a2}, attrs: &relu {activation: relu}}
      - {op: max_pool, inputs: {x: a2}, outputs: {y: p2, indices: at2}, attrs: *pool}
      - op: matmul
        inputs: {a: &features {of: p2, reshape: [$n, 400]}, b: w3, bias: b3}
        outputs: {y: a3}
        attrs: *relu
      - {op: matmul, inputs: {a: a3, b: w4, bias: b4}, outputs: {y: a4}, attrs: *relu}
      - {op: matmul, inputs: {a: a4, b: w5, bias: b5}, outputs: {y: logits}}
      - {op: softmax, inputs: {x: logits}, outputs: {y: odds}}

      # Gradients of the summed cross-entropy. dN is that of layer N's output before its relu.
      - {op: softmax_cross_entropy_backward, inputs: {y: odds, labels: labels}, outputs: {dx: d5}}
      - {op: matmul, inputs: {a: {of: a4, transpose: [1, 0]}, b: d5}, outputs: {y: dw5}}
      - {op: reduce_sum, inputs: {x: d5}, outputs: {y: db5}, attrs: &over_batch {axes: 0}}

      - {op: matmul, inputs: {a: d5, b: {of: w5, transpose: [1, 0]}}, outputs: {y: d4}}
      - {op: expr, inputs: {d: d4, a: a4}, outputs: {y: d4}, attrs: &mask {formula: d * (a > 0)}}
      - {op: matmul, inputs: {a: {of: a3, transpose: [1, 0]}, b: d4}, outputs: {y: dw4}}
      - {op: reduce_sum, inputs: {x: d4}, outputs: {y: db4}, attrs: *over_batch}

      - {op: matmul, inputs: {a: d4, b: {of: w4, transpose: [1, 0]}}, outputs: {y: d3}}
      - {op: expr, inputs: {d: d3, a: a3}, outputs: {y: d3}, attrs: *mask}
      - {op: matmul, inputs: {a: {of: *features, transpose: [1, 0]}, b: d3}, outputs: {y: dw3}}
      - {op: reduce_sum, inputs: {x: d3}, outputs: {y: db3}, attrs: *over_batch}

      - {op: matmul, inputs: {a: d3, b: {of: w3, transpose: [1, 0]}}, outputs: {y: dp2}}
      - op: max_pool_backward
        inputs: {dy: {of: dp2, reshape: [$n, 16, 5, 5]}, indices: at2}
        outputs: {dx: d2}
        attrs: *pool
      - {op: expr, inputs: {d: d2, a: a2}, outputs: {y: d2}, attrs: *mask}
      - {op: conv_backward_filter, inputs: {x: p1, dy: d2}, outputs: {dw: dw2, dbias: db2}}

      - {op: conv_backward_data, inputs: {dy: d2, w: w2}, outputs: {dx: dp1}}
      - {op: max_pool_backward, inputs: {dy: dp1, indices: at1}, outputs: {dx: d1}, attrs: *pool}
      - {op: expr, inputs: {d: d1, a: a1}, outputs: {y: d1}, attrs: *mask}
      - op: conv_backward_filter
        inputs: {x: images, dy: d1}
        outputs: {dw: dw1, dbias: db1}
        attrs: {pad: 2}

      # Update, in place
      - {op: expr, inputs: {p: w1, g: dw1}, outputs: {y: w1}, attrs: &descend {formula: p - 0.0001 * g}}
      - {op: expr, inputs: {p: b1, g: db1}, outputs: {y: b1}, attrs: *descend}
      - {op: expr, inputs: {p: w2, g: dw2}, outputs: {y: w2}, attrs: *descend}
      - {op: expr, inputs: {p: b2, g: db2}, outputs: {y: b2}, attrs: *descend}
      - {op: expr, inputs: {p: w3, g: dw3}, outputs: {y: w3}, attrs: *descend}
      - {op: expr, inputs: {p: b3, g: db3}, outputs: {y: b3}, attrs: *descend}
      - {op: expr, inputs: {p: w4, g: dw4}, outputs: {y: w4}, attrs: *descend}
      - {op: expr, inputs: {p: b4, g: db4}, outputs: {y: b4}, attrs: *descend}
      - {op: expr, inputs: {p: w5, g: dw5}, outputs: {y: w5}, attrs: *descend}
      - {op: expr, inputs: {p: b5, g: db5}, outputs: {y: b5}, attrs: *descend}
    outputs:
      d2: [$n, 16, 10, 10]
      dw2: [16, 6, 5, 5]
      dp1: [$n, 6, 14, 14]
      d1: [$n, 6, 28, 28]
      dw1: [6, 1, 5, 5]
    sweep: [{$n: 8, tags: [model]}, {$n: 256, tags: [model, large]}]
