version: 1
defaults: {op: max_pool_backward, dtype: f32, layout: nhwc, attrs: {window: 3, stride: 2, pad: 1}}
cases:
  - name: max_pool_backward/shared-winner
    inputs:
      dy: {values: [[[1, 2, 4], [8, 16, 32]]]}
      indices: {values: [[[1, 1, 4], [5, -2, 8]]]}
    outputs: {dx: {values: [[[0, 3, 0, 0, 4], [8, 0, 0, 48, 0]]]}}

  - name: max_pool_backward/types
    inputs: {dy: [2, 3, 4, 3], indices: {shape: [2, 3, 4, 3], dtype: $index}}
    outputs: {dx: [2, 3, 7, 5]}
    sweep:
      - {dtype: f64, $index: i64}
      - {dtype: f32, $index: i64}
      - {dtype: f16, $index: i32}
      - {dtype: bf16, $index: i64}

  - name: max_pool_backward/layouts
    inputs: {dy: [2, 8, 10, 12], indices: [2, 8, 10, 12]}
    outputs: {dx: [2, 8, 19, 24]}
    sweep: {layout: [nchw, nhwc]}

  - name: max_pool_backward/strided
    inputs:
      dy: {shape: [2, 3, 9, 5], strides: [0, 45, 1, 9]}
      indices: {shape: [2, 3, 9, 5], strides: [400, 110, 11, 2], offset: 1}
    outputs: {dx: {shape: [2, 3, 17, 9], strides: $dx, offset: 1}}
    sweep: {$dx: [[700, 200, 11, 1], [1, 3, 10, 201]]}

  - name: max_pool_backward/geometry
    inputs: {dy: $y, indices: $y}
    outputs: {dx: $x}
    sweep: &geometries
      geometry:
        - {$x: [2, 3, 11], $y: [2, 3, 5], window: 4, stride: 3, pad: [[3, 1]], ceil_mode: true}
        - {$x: [2, 3, 9, 8], $y: [2, 3, 2, 3], window: [2, 1], stride: [4, 3], pad: 0}
        - {$x: [1, 3, 17, 19], $y: [1, 3, 5, 3], window: 3, stride: [2, 4], pad: 1, dilation: [5, 6], ceil_mode: true}
        - {$x: [2, 3, 4, 5, 7], $y: [2, 3, 5, 3, 3], window: [2, 1, 3], stride: [1, 2, 3], pad: [1, 0, 2]}
        - {$x: [2, 3, 2, 1], $y: [2, 3, 2, 1], window: [5, 3], stride: 1, pad: [2, 1]}
        - {$x: [2, 3, 21, 20], $y: [2, 3, 1, 1], window: [21, 20], pad: 0}
        - {$x: [0, 3, 4], $y: [0, 3, 2]}
        - {$x: [65537, 3, 1], $y: [65537, 3, 1]}
        - {$x: [1, 65535, 2], $y: [1, 65535, 1]}
        - {$x: [1, 3, 65536], $y: [1, 3, 32768]}

  - name: max_pool_backward/planar-3d
    layout: nchw
    inputs: {dy: [2, 3, 3, 9, 4], indices: [2, 3, 3, 9, 4]}
    outputs: {dx: [2, 3, 5, 9, 12]}
    attrs: &uneven
      {window: [3, 2, 3], stride: [2, 1, 3], pad: [[1, 1], [2, 0], [0, 2]], dilation: [1, 2, 2], ceil_mode: true}

  # The last window of the second channel holds the elements 13, 14, 16 and 17.
  - name: max_pool_backward/bad-index
    inputs:
      dy: [1, 2, 2, 2]
      indices: {shape: [1, 2, 2, 2], values: [0, 2, 6, 8, 9, 11, 15, $bad]}
    outputs: {dx: [1, 2, 3, 3]}
    sweep: {$bad: [18, -19, 4294967313, 8, 11, 15]}
    expect_error: index_out_of_range

  - name: max_pool_backward/index-between-dilated-taps
    inputs: {dy: [1, 2, 1], indices: {values: [[[2], [4]]]}}
    outputs: {dx: [1, 2, 3]}
    attrs: {window: 2, dilation: 2, pad: 0}
    expect_error: index_out_of_range

  - name: avg_pool_backward/types
    op: avg_pool_backward
    inputs: {dy: [2, 3, 4, 3]}
    outputs: {dx: [2, 3, 7, 5]}
    sweep: {dtype: [f64, f32, f16, bf16]}

  - name: avg_pool_backward/layouts
    op: avg_pool_backward
    dtype: f16
    inputs: {dy: [2, 8, 10, 12]}
    outputs: {dx: [2, 8, 19, 24]}
    sweep: {layout: [nchw, nhwc], count_pad: [true, false]}

  - name: avg_pool_backward/strided
    op: avg_pool_backward
    inputs: {dy: {shape: [2, 3, 9, 5], strides: [0, 45, 1, 9], offset: 1}}
    outputs: {dx: {shape: [2, 3, 17, 9], strides: $dx, offset: 1}}
    sweep: {$dx: [[700, 200, 11, 1], [1, 3, 10, 201]]}

  - name: avg_pool_backward/geometry
    op: avg_pool_backward
    inputs: {dy: $y}
    outputs: {dx: $x}
    sweep: {<<: *geometries, count_pad: [true, false]}

  - name: avg_pool_backward/planar-3d
    op: avg_pool_backward
    layout: nchw
    inputs: {dy: [2, 3, 3, 9, 4]}
    outputs: {dx: [2, 3, 5, 9, 12]}
    attrs: *uneven
