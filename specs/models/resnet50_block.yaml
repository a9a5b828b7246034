# A bottleneck block of ResNet-50's fourth stage, with batch normalization folded into the weights.
cases:
  - name: resnet50/block
    inputs:
      x: [$n, 1024, 14, 14]
      w1: [256, 1024, 1, 1]
      b1: [256]
      w2: [256, 256, 3, 3]
      b2: [256]
      w3: [1024, 256, 1, 1]
      b3: [1024]
    steps:
      - op: conv
        inputs: {x: x, w: w1, bias: b1}
        outputs: {y: narrow}
        attrs: {activation: relu}
      - op: conv
        inputs: {x: narrow, w: w2, bias: b2}
        outputs: {y: mixed}
        attrs: {pad: 1, activation: relu}
      - op: conv
        inputs: {x: mixed, w: w3, bias: b3, side: x}
        outputs: {y: y}
        attrs: {activation: relu}
    sweep:
      types: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
      batch: [{$n: 1, tags: [model]}, {$n: 32, tags: [model, large]}]

  # What follows a relu is never negative, so its zero point is the lowest i8.
  - name: resnet50/quantized-block
    dtype: i8
    layout: nhwc
    inputs:
      x: {shape: [$n, 1024, 14, 14], scale: 0.02, zero_point: -128}
      w1: {shape: [256, 1024, 1, 1], scale: 0.001}
      b1: [256]
      w2: {shape: [256, 256, 3, 3], scale: 0.001}
      b2: [256]
      w3: {shape: [1024, 256, 1, 1], scale: 0.002}
      b3: [1024]
    steps:
      - op: conv
        inputs: {x: x, w: w1, bias: b1}
        outputs: {y: narrow}
        attrs: {activation: relu}
      - op: conv
        inputs: {x: narrow, w: w2, bias: b2}
        outputs: {y: mixed}
        attrs: {pad: 1, activation: relu}
      - {op: conv, inputs: {x: mixed, w: w3, bias: b3}, outputs: {y: wide}}
      - {op: add, inputs: {a: wide, b: x}, outputs: {y: y}}
      - {op: relu, inputs: {x: y}, outputs: {y: y}}
    outputs:
      narrow: {scale: 0.03, zero_point: -128}
      mixed: {scale: 0.025, zero_point: -128}
      wide: {scale: 0.04, zero_point: 3}
      y: {scale: 0.07, zero_point: -40}
    sweep: [{$n: 1, tags: [model]}, {$n: 32, tags: [model, large]}]
