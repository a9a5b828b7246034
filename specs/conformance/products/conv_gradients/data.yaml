# `conv_backward_data`: inputs that no window reaches, tails, views and tensor-core tiles.
version: 1
defaults: {op: conv_backward_data, dtype: f32}
cases:
  - name: conv_backward_data/tail
    inputs: {dy: [1, $k, 3, $width], w: [$k, $c, 3, 3]}
    outputs: {dx: {shape: [1, $c, 3, $width]}}
    attrs: {pad: 1}
    sweep:
      size: [{$c: 17, $k: 15, $width: 33}, {$c: 129, $k: 9, $width: 43}]
      layout: [nchw, nhwc]
  # Several input sizes give the same dy; what the last window leaves over has a gradient of 0.
  - name: conv_backward_data/unreached_edge
    inputs: {dy: [2, 6, 3, 3], w: [6, 5, 3, 3]}
    outputs: {dx: {shape: [2, 5, $height, 10]}}
    attrs: {stride: 3}
    sweep: {$height: [9, 11]}
  - name: conv_backward_data/pointwise
    inputs: {dy: [2, 72, 4, 5], w: [72, 64, 1, 1]}
    outputs: {dx: {shape: [2, 64, $height, $width]}}
    sweep:
      size: [{stride: 1, $height: 4, $width: 5}, {stride: 2, $height: 8, $width: 9}]
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  - name: conv_backward_data/degenerate
    inputs: {dy: [$n, $k, 2, 3], w: [$k, $c, 3, 3]}
    outputs: {dx: {shape: [$n, $c, 4, 5]}}
    sweep:
      size:
        - {$n: 0, $c: 3, $k: 2}
        - {$n: 2, $c: 0, $k: 2}
        - {$n: 2, $c: 3, $k: 0}
        - {$n: 1, $c: 1, $k: 1}
  - name: conv_backward_data/filter_larger_than_input
    inputs: {dy: [2, 5, 2, 4], w: [5, 9, 7, 6]}
    outputs: {dx: {shape: [2, 9, 2, 3]}}
    attrs: {pad: 3}
  - name: conv_backward_data/broadcast_gradient
    inputs:
      dy: {shape: [2, 6, 5, 7], strides: [0, 0, 0, 0]}
      w: [6, 5, 3, 3]
    outputs: {dx: {shape: [2, 5, 7, 9], offset: 1}}
  - name: conv_backward_data/grid_limit/batch
    inputs: {dy: [$n, 2, 1], w: [2, 1, 2]}
    outputs: {dx: {shape: [$n, 1, 2]}}
    sweep: {$n: [65535, 65537]}
  - name: conv_backward_data/grid_limit/width
    inputs: {dy: [1, 1, 65536], w: [1, 1, 2]}
    outputs: {dx: {shape: [1, 1, 65537]}}
  - name: conv_backward_data/long_sum
    layout: nhwc
    inputs: {dy: [1, 1024, 3, 3], w: [1024, 8, 3, 3]}
    outputs: {dx: {shape: [1, 8, 3, 3]}}
    attrs: {pad: 1}
    sweep: {dtype: [f32, f16, bf16]}

  - name: conv_backward_data/aligned/tile_edge
    dtype: f16
    layout: nhwc
    tags: [aligned]
    inputs: {dy: [$n, $k, 5, 13], w: [$k, $c, 3, 3]}
    outputs: {dx: {shape: [$n, $c, 5, 13]}}
    attrs: {pad: 1}
    sweep:
      size: [{$n: 1, $c: 264, $k: 64}, {$n: 2, $c: 136, $k: 24}, {$n: 4, $c: 64, $k: 64}]
  - name: conv_backward_data/aligned/f32_output
    dtype: f16
    layout: nhwc
    tags: [aligned]
    inputs: {dy: [2, 64, 4, 5], w: [64, 72, 3, 3]}
    outputs: {dx: {shape: [2, 72, 8, 9], dtype: f32}}
    attrs: {stride: 2, pad: 1}

  - name: conv_backward_data/values/overlap
    inputs:
      dy: {shape: [1, 1, 3], values: [1, 2, 3]}
      w: {shape: [1, 1, 2], values: [10, 1]}
    outputs: {dx: {shape: [1, 1, 4], values: [10, 21, 32, 3]}}
  - name: conv_backward_data/values/gaps_flip_alpha
    inputs:
      dy: {shape: [1, 1, 2], values: [1, 2]}
      w: {shape: [1, 1, 2], values: [10, 1]}
    attrs: {stride: 3, flip: true, alpha: 2}
    outputs: {dx: {shape: [1, 1, 6], values: [2, 20, 0, 4, 40, 0]}}
  - name: conv_backward_data/three_by_three
    dtype: f32
    inputs: {dy: [3, 20, 8, 7], w: [20, 17, 3, 3]}
    outputs: {dx: {shape: [3, 17, 9, 6]}}
    attrs: {pad: [[2, -1], [0, 3]]}
  - name: conv_backward_data/five_by_five
    dtype: f32
    inputs: {dy: [3, 20, 8, 6], w: [20, 17, 5, 5]}
    outputs: {dx: {shape: [3, 17, 11, 7]}}
    attrs: {pad: [[2, -1], [0, 3]]}
  - name: conv_backward_data/stem
    inputs: {dy: [2, 64, 12, 13], w: [64, 3, 7, 7]}
    outputs: {dx: {shape: [2, 3, 23, 25]}}
    attrs: {stride: 2, pad: 3}
    dtype: f16
    layout: nhwc
