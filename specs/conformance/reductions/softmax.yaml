# softmax and its gradients.
version: 1
defaults: {dtype: f32}
cases:
  - name: softmax/types
    op: softmax
    inputs: {x: $x}
    attrs: {axis: 1}
    sweep: &types
      dtype: [f64, f32, f16, bf16]
      $x: [[9, 203], [3, 37, 40]]
  - name: softmax_backward/types
    op: softmax_backward
    inputs: {y: $x, dy: $x}
    attrs: {axis: 1}
    sweep: *types

  - name: softmax/shape
    op: softmax
    inputs: {x: $x}
    attrs: {axis: $axis}
    sweep: &shapes
      shapes:
        - {$x: [], $axis: -1}
        - {$x: [7, 1], $axis: 1}
        - {$x: [0, 5], $axis: 1}
        - {$x: [5, 0], $axis: 1}
        - {$x: [301, 3], $axis: 1}
        - {$x: [67, 16], $axis: -1}
        - {$x: [9, 255], $axis: 1}
        - {$x: [9, 257], $axis: 1}
        - {$x: [4, 1024], $axis: 1}
        - {$x: [255, 9], $axis: 0}
        - {$x: [257, 132], $axis: 0}
        - {$x: [2, 3, 2, 4, 3, 2, 5, 4], $axis: 3}
        # The most that registers hold, lines that are split, and the limits of a grid's axes.
        - {$x: [3, 8191], $axis: 1}
        - {$x: [2, 24001], $axis: 1}
        - {$x: [2, 50257], $axis: 1}
        - {$x: [65537], $axis: 0}
        - {$x: [5001, 8], $axis: 0}
        - {$x: [65535, 2], $axis: 1}
  - name: softmax_backward/shape
    op: softmax_backward
    inputs: {y: $x, dy: $x}
    attrs: {axis: $axis}
    sweep: *shapes

  - name: softmax/memory
    op: softmax
    inputs: {x: {shape: [3, 12, 44], strides: $in, offset: $offset}}
    outputs: {y: {strides: $out}}
    attrs: {axis: $axis}
    sweep: &views
      $axis: [1, 2]
      views:
        - {$in: [528, 44, 1], $out: [528, 44, 1], $offset: 1}
        - {$in: [601, 47, 1], $out: [617, 51, 1], $offset: 0}
        - {$in: [601, 47, 1], $out: [528, 44, 1], $offset: 0}
        - {$in: [600, 48, 1], $out: [44, 136, 1], $offset: 4}
        - {$in: [12, 1, 36], $out: [528, 44, 1], $offset: 0}
        - {$in: [44, 0, 1], $out: [1100, 90, 2], $offset: 0}
  - name: softmax_backward/memory
    op: softmax_backward
    inputs:
      y: {shape: [3, 12, 44], strides: $out}
      dy: {shape: [3, 12, 44], strides: $in, offset: $offset}
    outputs: {dx: {strides: $out}}
    attrs: {axis: $axis}
    sweep: *views
  - name: softmax_backward/inputs_alias
    op: softmax_backward
    inputs: {y: [9, 64], dy: {alias: y}}

  - name: softmax/stated/infinities
    op: softmax
    inputs: {x: {shape: [3, 3], values: [-.inf, 1000, 1000, -.inf, -.inf, -.inf, 0, .inf, 0]}}
    outputs: {y: {values: [0, 0.5, 0.5, .nan, .nan, .nan, .nan, .nan, .nan]}}

  - name: softmax_cross_entropy_backward/types
    op: softmax_cross_entropy_backward
    inputs: {y: [37, 203], labels: {shape: [37], dtype: $labels}}
    sweep: {dtype: [f64, f32, f16, bf16], $labels: [i32, i64]}
  - name: softmax_cross_entropy_backward/shape
    op: softmax_cross_entropy_backward
    inputs: {y: [$n, $c], labels: [$n]}
    sweep:
      shapes:
        - {$n: 0, $c: 5}
        - {$n: 1, $c: 1}
        - {$n: 257, $c: 10}
        - {$n: 255, $c: 33}
        - {$n: 65537, $c: 2}
        - {$n: 3, $c: 65535}
  - name: softmax_cross_entropy_backward/memory
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [12, 44], strides: $y, offset: $offset}
      labels: {shape: [12], strides: [$labels], offset: 1}
    outputs: {dx: {strides: $dx}}
    sweep:
      views:
        - {$y: [44, 1], $dx: [44, 1], $labels: 1, $offset: 1}
        - {$y: [47, 1], $dx: [51, 1], $labels: 3, $offset: 0}
        - {$y: [1, 12], $dx: [90, 2], $labels: 0, $offset: 0}
        - {$y: [0, 1], $dx: [48, 1], $labels: 1, $offset: 0}
  - name: softmax_cross_entropy_backward/bad_label
    op: softmax_cross_entropy_backward
    inputs:
      y: [3, 40]
      labels: {shape: [3], values: [0, $label, 39]}
    expect_error: index_out_of_range
    sweep: {$label: [40, -41, 4294967297]}
