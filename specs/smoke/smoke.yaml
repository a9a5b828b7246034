# A first look at a backend: one small case of each kind, quick to check and to time.
version: 1
defaults: {dtype: f32, tags: [smoke]}
cases:
  - name: smoke/add
    op: add
    inputs: {a: [512, 512], b: [512, 512]}

  - name: smoke/add_bias
    op: add
    inputs: {a: [512, 512], b: [512]}

  - name: smoke/matmul
    op: matmul
    inputs: {a: [192, 128], b: [128, 256]}
    sweep: {dtype: [f32, f16]}

  - name: smoke/conv
    op: conv
    layout: nhwc
    inputs: {x: [2, 32, 14, 14], w: [64, 32, 3, 3], bias: [64]}
    attrs: {pad: 1, activation: relu}
