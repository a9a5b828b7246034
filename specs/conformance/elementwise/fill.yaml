# `fill`: the value arrives in every type, and nothing beside y is written.
version: 1
defaults: {op: fill, dtype: f32, attrs: {value: 0.1}}
cases:
  - name: fill/floats
    outputs: {y: [5, 67]}
    sweep: {dtype: [f64, f32, f16, bf16], value: [0.1, -70000, 1e-40, .nan, -.inf]}
  - name: fill/integers
    outputs: {y: [5, 67]}
    sweep:
      - {dtype: i64, value: -9223372036854775807}
      - {dtype: i32, value: 2147483647}
      - {dtype: i16, value: -258}
      - {dtype: i8, value: -2.9}
      - {dtype: u8, value: 255}
      - {dtype: bool, value: 2}
  - name: fill/i64_is_not_f64
    dtype: i64
    attrs: {value: 9007199254740993}
    outputs: {y: {values: [9007199254740993, 9007199254740993]}}

  - name: fill/quantized/types
    outputs: {y: {shape: [5, 67], scale: 0.003, zero_point: 9}}
    sweep: {dtype: [i8, u8, i32], value: [0.1, -.inf, .nan]}
  - name: fill/quantized/ties_and_saturation
    dtype: i8
    attrs: {value: 2.5}
    outputs:
      y:
        scale: [1, 0.5, 0.015625]
        zero_point: [3, -1, -30]
        quant_axis: 0
        values: [[5, 5], [4, 4], [127, 127]]
  - name: fill/quantized/channel_blocks
    dtype: i8
    outputs: {y: {shape: [2, 4, 3, 5], layout: nchw4, scale: [0.01, 0.02, 0.03, 0.04], quant_axis: 1}}

  - name: fill/extent
    outputs: {y: $shape}
    sweep: {$shape: [[], [3, 0], [1], [255], [257], [65535], [65536], [65537]]}
  - name: fill/offset
    outputs: {y: {shape: [1024], offset: 1}}
  - name: fill/gaps
    outputs: {y: {shape: [7, 33], strides: $strides}}
    sweep: {$strides: [[36, 1], [35, 1], [2, 15]]}
  - name: fill/rank_8
    outputs: {y: {shape: [2, 2, 2, 2, 2, 2, 2, 2], strides: [1, 3, 7, 15, 31, 63, 127, 255]}}
