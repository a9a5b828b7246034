version: 1
defaults: {op: avg_pool, dtype: f32, attrs: {window: 3, stride: 2, pad: 1}}
cases:
  - name: avg_pool/overhang-never-counts
    layout: nhwc
    inputs: {x: {values: [[[3, 6, 9, 12], [0, 0, 0, 6]]]}}
    attrs: {ceil_mode: true}
    outputs: {y: {values: $y}}
    sweep:
      - {count_pad: true, $y: [3, 9, 6, 0, 2, 3]}
      - {count_pad: false, $y: [4.5, 9, 12, 0, 2, 6]}

  - name: avg_pool/types
    layout: nhwc
    inputs: {x: [2, 3, 7, 5]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8], count_pad: [true, false]}

  - name: avg_pool/layouts
    inputs: {x: [2, 8, 18, 24]}
    sweep: {dtype: [f32, f16], layout: [nchw, nhwc], count_pad: [true, false]}

  - name: avg_pool/tails
    inputs: {x: {shape: [3, 5, $h, $w], offset: 1}}
    attrs: {ceil_mode: true}
    sweep: {$h: [15, 18], $w: [7, 32, 33]}

  - name: avg_pool/stride-1
    inputs: {x: [2, 3, 9, 12]}
    outputs: {y: {strides: [500, 130, 14, 1]}}
    attrs: {window: [3, 5], stride: 1, pad: same, count_pad: false}

  - name: avg_pool/strided
    inputs: {x: {shape: [2, 3, 17, 9], strides: $x}}
    outputs: {y: {strides: [1, 3, 10, 101]}}
    sweep: {$x: [[700, 200, 11, 1], [0, 153, 1, 17], [9, 0, 18, 0]]}

  - name: avg_pool/geometry
    layout: nhwc
    inputs: {x: $x}
    sweep:
      count_pad: [true, false]
      geometry:
        - {$x: [2, 3, 11], window: 4, stride: 3, pad: [[3, 1]], ceil_mode: true}
        - {$x: [1, 3, 9, 12], window: [3, 2], stride: [1, 4], pad: [2, 1], dilation: [2, 3], ceil_mode: true}
        - {$x: [2, 3, 4, 5, 7], window: [2, 1, 3], stride: [1, 2, 3], pad: [1, 0, 2]}
        - {$x: [2, 3, 2, 1], window: [5, 3], stride: 1, pad: [2, 1]}
        - {$x: [2, 3, 4, 0]}

  - name: avg_pool/global
    inputs: {x: $x}
    attrs: {stride: [], pad: 0}
    sweep:
      - {$x: [3, 8, 7, 7], window: 7, dtype: f16, layout: nhwc}
      - {$x: [2, 3, 5, 33, 31], window: [5, 33, 31]}
      - {$x: [1, 3, 65537], window: 65537}

  - name: avg_pool/grid-limits
    layout: nhwc
    inputs: {x: $x}
    sweep: {$x: [[65537, 3, 1], [1, 65535, 2], [1, 3, 65536]]}

  - name: avg_pool/quantized
    inputs: {x: {shape: [2, 16, 9, 16], dtype: $from, scale: 0.25, zero_point: 100}}
    outputs: {y: {dtype: i8, scale: $scale, zero_point: -7}}
    attrs: {window: 2}
    sweep:
      types: [{$from: u8, layout: nchw}, {$from: i8, layout: nhwc}]
      scaling: [{$scale: 0.25, count_pad: true}, {$scale: 0.11, count_pad: false}]

  - name: avg_pool/quantized-i32
    layout: nhwc
    inputs: {x: {shape: [2, 3, 7, 5], dtype: i32, scale: 0.01, zero_point: -1000}}

  - name: pool/whole_image
    inputs: {x: [3, 40, 7, 7]}
    attrs: {window: 7, pad: 0}
    sweep: {op: [avg_pool, max_pool], forms: [{dtype: f32, layout: nchw}, {dtype: f16, layout: nhwc}]}
