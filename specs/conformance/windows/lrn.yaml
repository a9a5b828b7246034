# The sliding kernels are compiled for their size, and take none over 15.
version: 1
defaults: {op: lrn, dtype: f32, attrs: {size: 5}}
cases:
  - name: lrn/clipped-window-keeps-its-divisor
    inputs: {x: {values: [[1, 2, 0, 0]]}}
    attrs: {size: 17, k: 3, alpha: 17, beta: 1}
    outputs: {y: {values: [[0.125, 0.25, 0, 0]]}}

  - name: lrn/types
    inputs: {x: [2, 19, 3]}
    attrs: {size: 17, k: 2, alpha: 0.01}
    sweep: {dtype: [f64, f32, f16, bf16]}

  - name: lrn/layouts
    inputs: {x: [2, 24, 6, 12]}
    sweep: {dtype: [f32, f16], layout: [nchw, nhwc]}

  - name: lrn/tails
    inputs: {x: [3, $c, 5, 7]}
    sweep: {$c: [1, 2, 7, 17, 33], layout: [nchw, nhwc]}

  - name: lrn/powers
    inputs: {x: [2, 11, 8]}
    attrs: {size: 3, alpha: 0.5}
    sweep: {beta: [0.5, 2.25, 0, -0.5], k: [0, 2]}

  - name: lrn/strided
    inputs: {x: {shape: [2, 9, 4, 8], strides: $x, offset: 1}}
    outputs: {y: {strides: [1000, 100, 20, 2]}}
    sweep: {$x: [[288, 32, 8, 1], [0, 1, 9, 36], [32, 0, 1, 4]]}

  - name: lrn/ranks
    inputs: {x: $x}
    attrs: {size: 17}
    sweep:
      $x: [[1, 1], [0, 3, 2], [2, 0, 3], {shape: [2, 3, 2, 2, 2, 2, 2, 2], strides: [1, 2, 6, 12, 24, 48, 96, 192]}]

  - name: lrn/grid-limits
    inputs: {x: $x}
    sweep: {$x: [[65537, 3], [1, 65535, 3], [1, 3, 65536]]}
---
version: 1
defaults: {op: lrn_backward, dtype: f32, attrs: {size: 5}, inputs: {x: $x, dy: $x}}
cases:
  - name: lrn_backward/types
    attrs: {size: 17, k: 2, alpha: 0.01}
    sweep: {$x: [[2, 19, 3]], dtype: [f64, f32, f16, bf16]}

  - name: lrn_backward/layouts
    sweep: {$x: [[2, 24, 3, 4], [3, 7, 5], [2, 1, 3], [1, 17, 3], [2, 0, 3]], layout: [nchw, nhwc]}

  - name: lrn_backward/powers
    attrs: {size: 3, alpha: 0.5}
    sweep: {$x: [[2, 11, 8]], beta: [0.5, 2.25, -0.5], k: [0, 2]}

  - name: lrn_backward/strided
    inputs: {x: {shape: $x, layout: nhwc, offset: 1}, dy: {shape: $x, strides: [0, 32, 1, 4]}}
    outputs: {dx: {strides: [1000, 100, 20, 2]}}
    sweep: {$x: [[2, 9, 4, 8]]}

  - name: lrn_backward/dy-is-x
    inputs: {dy: {alias: x}}
    sweep: {$x: [[2, 9, 8]]}

  - name: lrn_backward/grid-limits
    sweep: {$x: [[1, 65537]]}
