# `cast`: each type as a source and as a target, and the values at which conversions go wrong.
version: 1
defaults: {op: cast}
cases:
  - name: cast/types
    inputs: {x: {shape: [3, 43], dtype: $from}}
    outputs: {y: {dtype: $to}}
    sweep:
      conversion:
        - {$from: f32, $to: f16}
        - {$from: f32, $to: bf16}
        - {$from: f32, $to: i8}
        - {$from: f32, $to: bool}
        - {$from: f64, $to: f16}
        - {$from: f64, $to: i64}
        - {$from: f16, $to: u8}
        - {$from: bf16, $to: f64}
        - {$from: i64, $to: f32}
        - {$from: i32, $to: i16}
        - {$from: i16, $to: bf16}
        - {$from: i8, $to: u8}
        - {$from: u8, $to: i32}
        - {$from: bool, $to: f32}

  - name: cast/alpha/float
    inputs: {x: {shape: [257], dtype: f32}}
    outputs: {y: {dtype: f16}}
    attrs: {alpha: 0.3}
  - name: cast/alpha/i32_to_i8
    inputs: {x: {shape: [255], dtype: i32, range: [-40000, 40000]}}
    outputs: {y: {dtype: i8}}
    attrs: {alpha: 0.003}

  - name: cast/strided
    inputs: {x: {shape: [7, 33], dtype: f32, strides: [1, 9], offset: 1}}
    outputs: {y: {dtype: f16, strides: [35, 1], offset: 3}}
  - name: cast/to_channel_blocks
    inputs: {x: {shape: [2, 8, 3, 5], dtype: f32, range: [-120, 120]}}
    outputs: {y: {dtype: i8, layout: nchw4}}
  - name: cast/rank_0
    inputs: {x: {shape: [], dtype: f32}}
    outputs: {y: {dtype: f16}}
  - name: cast/extent
    inputs: {x: {shape: [$n], dtype: f32}}
    outputs: {y: {dtype: f16}}
    sweep: {$n: [0, 65537]}

  - name: cast/values/truncates_and_saturates
    inputs: {x: {shape: [8], dtype: f32, values: [1.9, -1.9, 127.5, 300, -300, .nan, .inf, -.inf]}}
    outputs: {y: {dtype: i8, values: [1, -1, 127, 127, -128, 0, 127, -128]}}
  - name: cast/values/i32_limits
    inputs: {x: {shape: [3], dtype: f32, values: [2147483648, -2147483648, 2147483520]}}
    outputs: {y: {dtype: i32, values: [2147483647, -2147483648, 2147483520]}}
  - name: cast/values/integers_stay_exact
    inputs: {x: {shape: [3], dtype: i64, values: [16777217, 4294967297, -4294967297]}}
    outputs: {y: {dtype: i32, values: [16777217, 2147483647, -2147483648]}}
  - name: cast/values/f16_ties_and_overflow
    inputs: {x: {shape: [4], dtype: f32, values: [2049, 2051, 65519, 65520]}}
    outputs: {y: {dtype: f16, values: [2048, 2052, 65504, .inf]}}
  # Just above a tie: going through f32 lands on the tie, and then rounds down.
  - name: cast/values/rounds_once
    inputs: {x: {shape: [1], dtype: f64, values: [2049.0000001]}}
    outputs: {y: {dtype: f16, values: [2050]}}
