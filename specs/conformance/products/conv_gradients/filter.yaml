# `conv_backward_filter`: long sums over the batch, the bias gradient, views and tensor-core tiles.
version: 1
defaults: {op: conv_backward_filter, dtype: f32}
cases:
  - name: conv_backward_filter/tail
    inputs: {x: [1, $c, 3, $width], dy: [1, $k, 3, $width]}
    outputs: {dw: {shape: [$k, $c, 3, 3]}}
    attrs: {pad: 1}
    sweep:
      size: [{$c: 15, $k: 17, $width: 33}, {$c: 9, $k: 129, $width: 43}]
      layout: [nchw, nhwc]
  - name: conv_backward_filter/unreached_edge
    inputs: {x: [2, 5, 11, 10], dy: [2, 6, 3, 3]}
    outputs: {dw: {shape: [6, 5, 3, 3]}}
    attrs: {stride: 3}
  - name: conv_backward_filter/pointwise
    inputs: {x: [2, 64, $height, $width], dy: [2, 72, 4, 5]}
    outputs: {dw: {shape: [72, 64, 1, 1]}}
    sweep:
      size: [{stride: 1, $height: 4, $width: 5}, {stride: 2, $height: 8, $width: 9}]
      format: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]
  # An empty batch still writes zeros, and with no channels there is still a bias gradient.
  - name: conv_backward_filter/degenerate
    inputs: {x: [$n, $c, 4, 5], dy: [$n, $k, 2, 3]}
    outputs:
      dw: {shape: [$k, $c, 3, 3]}
      dbias: {shape: [$k]}
    sweep:
      size:
        - {$n: 0, $c: 3, $k: 2}
        - {$n: 2, $c: 0, $k: 2}
        - {$n: 2, $c: 3, $k: 0}
        - {$n: 1, $c: 1, $k: 1}
  - name: conv_backward_filter/taps_that_only_meet_padding
    inputs: {x: [2, 9, 2, 3], dy: [2, 5, 2, 4]}
    outputs: {dw: {shape: [5, 9, 7, 6]}}
    attrs: {pad: 3}
  - name: conv_backward_filter/views
    inputs:
      x: {shape: [2, 5, 7, 9], offset: 1}
      dy: {shape: [2, 6, 5, 7], strides: [0, 1, 0, 6]}
    outputs:
      dw: {shape: [6, 5, 3, 3], strides: [1, 6, 90, 30]}
      dbias: {shape: [6], strides: [3], offset: 1}
  - name: conv_backward_filter/gradient_is_input
    inputs:
      x: [2, 6, 5, 7]
      dy: {shape: [2, 6, 5, 7], alias: x}
    outputs: {dw: {shape: [6, 6, 3, 3]}}
    attrs: {pad: 1}
  - name: conv_backward_filter/grid_limit/batch
    inputs: {x: [$n, 1, 2], dy: [$n, 2, 1]}
    outputs:
      dw: {shape: [2, 1, 2]}
      dbias: {shape: [2]}
    sweep: {$n: [65535, 65537]}
  - name: conv_backward_filter/grid_limit/filters
    inputs: {x: [1, 1, 2], dy: [1, 65537, 2]}
    outputs:
      dw: {shape: [65537, 1, 1]}
      dbias: {shape: [65537]}
  - name: conv_backward_filter/long_sum
    layout: nhwc
    inputs: {x: [5, 8, 29, 31], dy: [5, 8, 29, 31]}
    outputs:
      dw: {shape: [8, 8, 3, 3]}
      dbias: {shape: [8]}
    attrs: {pad: 1, alpha: 0.2}
    sweep: {dtype: [f32, f16, bf16]}

  - name: conv_backward_filter/aligned/tile_edge
    dtype: f16
    layout: nhwc
    tags: [aligned]
    inputs: {x: [$n, $c, 5, 13], dy: [$n, $k, 5, 13]}
    outputs: {dw: {shape: [$k, $c, 3, 3]}}
    attrs: {pad: 1}
    sweep:
      size: [{$n: 1, $c: 64, $k: 264}, {$n: 2, $c: 24, $k: 136}, {$n: 5, $c: 64, $k: 64}]
  - name: conv_backward_filter/aligned/f32_output
    dtype: f16
    layout: nhwc
    tags: [aligned]
    inputs: {x: [2, 72, 8, 9], dy: [2, 64, 4, 5]}
    outputs:
      dw: {shape: [64, 72, 3, 3], dtype: f32}
      dbias: {shape: [64], dtype: f32}
    attrs: {stride: 2, pad: 1}

  - name: conv_backward_filter/values/plain
    inputs:
      x: {shape: [1, 1, 4], values: [1, 2, 3, 4]}
      dy: {shape: [1, 1, 3], values: [100, 10, 1]}
    outputs:
      dw: {shape: [1, 1, 2], values: [123, 234]}
      dbias: {values: [111]}
  - name: conv_backward_filter/values/flip_alpha
    inputs:
      x: {shape: [1, 1, 4], values: [1, 2, 3, 4]}
      dy: {shape: [1, 1, 3], values: [100, 10, 1]}
    attrs: {flip: true, alpha: 2}
    outputs:
      dw: {shape: [1, 1, 2], values: [468, 246]}
      dbias: {values: [222]}

  # Few channels in a group: strips of positions, and on tensor cores patches.
  - name: conv_backward_filter/few_channels
    inputs: {x: [3, $c, 37, 21], dy: [3, $k, $height, $width]}
    outputs: {dw: {shape: [$k, $each, 3, $across]}}
    attrs: {pad: [[2, 0], [0, 1]], alpha: 0.5}
    dtype: f16
    layout: nhwc
    sweep:
      groups_of:
        - {$c: 72, $k: 72, $each: 8, groups: 9, stride: [2, 1], $across: 2, $height: 19, $width: 21}
        - {$c: 20, $k: 20, $each: 1, groups: 20, dilation: [1, 2], flip: true, $across: 2, $height: 37, $width: 20}
        - {$c: 3, $k: 72, $each: 3, groups: 1, stride: 2, $across: 5, $height: 19, $width: 9}
        - {$c: 32, $k: 64, $each: 16, groups: 2, layout: nchw, $across: 3, $height: 37, $width: 20}
        - {$c: 6, $k: 12, $each: 2, groups: 3, dtype: f32, layout: nchw, $across: 3, $height: 37, $width: 20}
  # TMA fetches the windows 64 channels at a time.
  - name: conv_backward_filter/whole_lines
    inputs: {x: [3, $c, 13, 11], dy: [3, $k, $height, $width]}
    outputs: {dw: {shape: [$k, $each, $down, 2]}}
    dtype: bf16
    layout: nhwc
    sweep:
      size:
        - {$c: 64, $each: 64, $k: 72, $down: 5, pad: [[2, 2], [1, 0]], $height: 13, $width: 11}
        - {$c: 88, $each: 88, $k: 40, $down: 3, pad: [[1, 1], [0, 1]], $height: 13, $width: 11}
        - {$c: 128, $each: 128, $k: 8, $down: 3, stride: [2, 3], flip: true, $height: 6, $width: 4}
        - {$c: 128, $each: 64, $k: 48, groups: 2, $down: 3, dilation: [3, 2], pad: [[-1, 2], [3, 0]], $height: 8, $width: 12}
  - name: conv_backward_filter/three_by_three
    inputs: {x: [3, 17, 9, 6], dy: [3, 20, 8, 7]}
    outputs: {dw: {shape: [20, 17, 3, 3]}}
    attrs: {pad: [[2, -1], [0, 3]]}
    sweep:
      form: [{layout: nchw}, {layout: nhwc, flip: true}]
  - name: conv_backward_filter/five_by_five
    inputs: {x: [3, 17, 11, 7], dy: [3, 20, 8, 6]}
    outputs: {dw: {shape: [20, 17, 5, 5]}}
    attrs: {pad: [[2, -1], [0, 3]]}
  # `packed` puts the channels of x last, and so copies dw back from that order.
  - name: conv_backward_filter/copied_result
    inputs: {x: [$n, $c, 17, 39], dy: [$n, 72, $height, $width]}
    outputs: {dw: {shape: [72, $c, 3, 3]}}
    attrs: {pad: 1, alpha: 0.5}
    dtype: bf16
    layout: nchw
    sweep:
      - {$n: 1, $c: 67, $height: 17, $width: 39}
      - {$n: 3, $c: 128, $height: 9, $width: 20, stride: 2, flip: true}
