# `copy` moves bits between layouts, unchanged.
version: 1
defaults: {op: copy, dtype: f32}
cases:
  - name: copy/types
    inputs: {x: {shape: [2, 5, 3, 7], layout: nhwc}}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]}

  - name: copy/tail
    inputs: {x: [$n]}
    sweep: {$n: [255, 257], dtype: [f32, i8]}
  - name: copy/offset
    inputs: {x: {shape: [1024], offset: 1}}
    outputs: {y: {offset: 2}}
    sweep: {dtype: [f32, i8]}

  - name: copy/layouts
    dtype: i8
    inputs: {x: {shape: [2, 64, 3, 5], layout: $from}}
    outputs: {y: {layout: $to}}
    sweep:
      change:
        - {$from: nchw, $to: nhwc}
        - {$from: nchw, $to: nchw4}
        - {$from: nhwc, $to: nchw32}
        - {$from: nchw4, $to: nchw32}
        - {$from: nchw32, $to: nchw}
  - name: copy/transpose
    inputs: {x: {shape: [65, 127], strides: [1, 65]}}
  - name: copy/broadcast
    inputs: {x: {shape: [5, 7, 9], strides: [1, 0, 5]}}
  - name: copy/sliced
    inputs: {x: {shape: [5, 33], strides: [70, 2]}}
    outputs: {y: {strides: [37, 1]}}
  - name: copy/onto_itself
    inputs: {x: [129]}
    outputs: {y: {alias: x}}

  - name: copy/rank_0
    inputs: {x: []}
  - name: copy/empty
    inputs: {x: [4, 0, 3]}
  - name: copy/grid_limit
    inputs: {x: {shape: [$n, 2], strides: [1, $n]}}
    sweep: {$n: [65535, 65536, 65537]}

  - name: copy/special_values
    inputs: {x: {shape: [5], values: [.nan, -.inf, -0.0, 1e-45, 3.4e38]}}
    outputs: {y: {values: [.nan, -.inf, -0.0, 1e-45, 3.4e38]}}
