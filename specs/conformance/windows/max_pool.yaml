# The planar and channels-last kernels are compiled for their window, so cases share a few windows.
version: 1
defaults: {op: max_pool, dtype: f32, attrs: {window: 3, stride: 2, pad: 1}, outputs: {indices: {}}}
cases:
  - name: max_pool/ties-go-to-the-lowest-index
    inputs: {x: {values: [[[-0.0, 0.0, -1, 5, 5, .nan, .nan, 9]], [[-.inf, -.inf, -3, -2, -2, 1, 7, 7]]]}}
    outputs:
      y: {values: [0, 5, .nan, .nan, -.inf, -2, 1, 7]}
      indices: {values: [0, 3, 5, 5, 8, 11, 13, 14]}

  - name: max_pool/types
    inputs: {x: {shape: [2, 3, 7, 5], layout: nhwc}}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]}

  - name: max_pool/layouts
    inputs: {x: [2, 16, 19, 16]}
    sweep: {dtype: [f32, f16, i8], layout: [nchw, nhwc]}

  - name: max_pool/tails
    inputs: {x: [3, 5, $h, $w]}
    sweep: {$h: [15, 17], $w: [7, 31, 33]}

  - name: max_pool/misaligned
    inputs: {x: {shape: [2, 3, 17, 16], offset: 1}}
    outputs: {y: {offset: 3}, indices: {offset: 1}}

  - name: max_pool/strided
    inputs: {x: {shape: [2, 3, 17, 9], strides: $x}}
    outputs: {y: {strides: [1, 3, 10, 101]}, indices: {strides: [400, 110, 11, 2]}}
    sweep: {$x: [[700, 200, 11, 1], [0, 153, 1, 17], [9, 0, 18, 0]]}

  - name: max_pool/geometry
    layout: nhwc
    inputs: {x: $x}
    sweep:
      geometry:
        - {$x: [2, 3, 11], window: 4, stride: 3, pad: [[3, 1]], ceil_mode: true}
        - {$x: [2, 3, 6, 7], window: [2, 3], stride: [], pad: 0, ceil_mode: true}
        - {$x: [1, 3, 9, 11], window: [3, 2], stride: [1, 4], pad: same, dilation: [2, 3]}
        - {$x: [2, 3, 4, 5, 7], window: [2, 1, 3], stride: [1, 2, 3], pad: [1, 0, 2]}
        - {$x: [2, 3, 2, 1], window: [5, 3], stride: 1, pad: [2, 1]}
        - {$x: [1, 3, 2], window: 3, stride: 4, pad: [[3, 8]], dilation: 4}
        - {$x: [0, 3, 4, 5]}
        - {$x: [2, 0, 4, 5]}
        - {$x: [2, 3, 0, 5]}

  - name: max_pool/planar-3d
    inputs: {x: [2, 3, 5, 9, 12]}
    outputs: {indices: {dtype: i32}}
    attrs: {window: [3, 2, 3], stride: [2, 1, 3], pad: [[1, 1], [2, 0], [0, 2]], dilation: [1, 2, 2], ceil_mode: true}

  - name: max_pool/large-window
    inputs: {x: [3, 4, 21, 37]}
    attrs: {window: [19, 18], stride: [4, 11], pad: [3, 2]}
    sweep: {layout: [nchw, nhwc]}

  - name: max_pool/grid-limits
    layout: nhwc
    inputs: {x: $x}
    sweep: {$x: [[65537, 3, 1], [1, 65535, 2], [1, 3, 65536], [1, 3, 65537, 1]]}
---
version: 1
defaults: {op: max_pool, dtype: f32, attrs: {window: 3, stride: 2, pad: 1}}
cases:
  - name: max_pool/no-indices
    inputs: {x: [2, 8, 18, 24]}
    sweep: {dtype: [f32, bf16], layout: [nchw, nhwc]}

  - name: max_pool/one-tap
    inputs: {x: [1, 1, 1, 1]}
    attrs: {window: 1, stride: 9, pad: 0}

  - name: max_pool/quantized-as-x
    dtype: i8
    inputs: {x: {shape: [2, 16, 19, 16], scale: 0.05, zero_point: 20}}
    outputs: {indices: {}}

  - name: max_pool/requantized
    layout: nhwc
    inputs: {x: {shape: [2, 3, 7, 5], dtype: $from, scale: 0.25, zero_point: 100}}
    outputs: {y: {dtype: $to, scale: $scale, zero_point: -7}}
    sweep:
      types: [{$from: u8, $to: i8}, {$from: i32, $to: i32}]
      $scale: [0.5, 0.3]
