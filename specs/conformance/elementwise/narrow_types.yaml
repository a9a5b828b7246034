# `cast` and `copy` with 8-bit floats, and with 4-bit integers, of which two share a byte.
version: 1
defaults: {op: cast}
cases:
  - name: fp8/narrow
    inputs: {x: {shape: [17, 241], dtype: $from}}
    outputs: {y: {dtype: $to}}
    sweep: {$from: [f32, bf16], $to: [f8e4m3, f8e5m2], saturate: [true, false]}
  - name: fp8/types
    inputs: {x: {shape: [17, 241], dtype: $from}}
    outputs: {y: {dtype: $to}}
    sweep:
      conversion:
        - {$from: f8e4m3, $to: f32}
        - {$from: f8e5m2, $to: bf16}
        - {$from: f8e4m3, $to: f16}
        - {$from: f8e5m2, $to: f8e4m3}
        - {$from: f8e4m3, $to: i8}
        - {$from: f64, $to: f8e4m3}
        - {$from: i64, $to: f8e5m2}
  - name: fp8/alpha
    inputs: {x: {shape: [4099], dtype: f16}}
    outputs: {y: {dtype: f8e4m3}}
    attrs: {alpha: 12.7}
    sweep: {saturate: [true, false]}
  - name: fp8/strided
    inputs: {x: {shape: [7, 33], dtype: f32, strides: [1, 9], offset: 1}}
    outputs: {y: {dtype: f8e4m3, strides: [35, 1], offset: 3}}
  - name: fp8/copy
    op: copy
    inputs: {x: {shape: [65, 127], strides: [1, 65]}}
    sweep: {dtype: [f8e4m3, f8e5m2]}

  # 464 and 61440 lie halfway to the next number, if there were one.
  - name: fp8/values/e4m3_overflow
    inputs: {x: {dtype: f32, values: [448, 464, 465, -1e9, .inf, -.inf, .nan]}}
    outputs: {y: {dtype: f8e4m3, values: $y}}
    sweep:
      - {saturate: true, $y: [448, 448, 448, -448, 448, -448, .nan]}
      - {saturate: false, $y: [448, 448, .nan, .nan, .nan, .nan, .nan]}
  - name: fp8/values/e5m2_overflow
    inputs: {x: {dtype: f32, values: [57344, 61439, 61440, -1e9, .inf, -.inf, .nan]}}
    outputs: {y: {dtype: f8e5m2, values: $y}}
    sweep:
      - {saturate: true, $y: [57344, 57344, 57344, -57344, 57344, -57344, .nan]}
      - {saturate: false, $y: [57344, 57344, .inf, -.inf, .inf, -.inf, .nan]}
  # The last is just above a tie, on which a cast by way of f16 would land.
  - name: fp8/values/ties_and_subnormals
    inputs: {x: {dtype: f32, values: [17, 19, 0.0009765625, 0.0029296875, 17.001]}}
    outputs: {y: {dtype: f8e4m3, values: [16, 20, 0, 0.00390625, 18]}}

  - name: int4/types
    inputs: {x: {shape: [5, 96], dtype: $from}}
    outputs: {y: {dtype: $to}}
    sweep:
      conversion:
        - {$from: i4, $to: f16}
        - {$from: u4, $to: bf16}
        - {$from: i4, $to: i8}
        - {$from: u4, $to: f8e4m3}
        - {$from: f32, $to: i4}
        - {$from: bf16, $to: u4}
        - {$from: i32, $to: i4}
        - {$from: i4, $to: u4}
  - name: int4/alpha
    inputs: {x: {shape: [258], dtype: $from}}
    outputs: {y: {dtype: $to}}
    attrs: {alpha: 0.3}
    sweep: {conversion: [{$from: i4, $to: f32}, {$from: f16, $to: i4}]}
  # With an odd count, the high half of the last byte is not the kernel's.
  - name: int4/extent
    inputs: {x: {shape: $shape, dtype: i8}}
    outputs: {y: {dtype: i4}}
    sweep: {$shape: [[], [0], [1], [2], [255], [3, 5, 7], [65537]]}
  # With an odd stride, rows start in either half of a byte, and may share one with a gap.
  - name: int4/copy/strides
    op: copy
    dtype: u4
    inputs: {x: {shape: [9, 16], strides: $x, offset: 2}}
    outputs: {y: {strides: $y, offset: 6}}
    sweep:
      layouts:
        - {$x: [16, 1], $y: [16, 1]}
        - {$x: [17, 1], $y: [18, 1]}
        - {$x: [16, 1], $y: [17, 1]}
        - {$x: [1, 9], $y: [16, 1]}
        - {$x: [0, 3], $y: [1, 9]}
        - {$x: [16, 1], $y: [49, 3]}
  - name: int4/copy/transpose
    op: copy
    dtype: i4
    inputs: {x: [128, 96]}
    outputs: {y: {strides: [1, 128]}}
  - name: int4/copy/channel_blocks
    op: copy
    dtype: i4
    inputs: {x: {shape: [2, 64, 3, 5], layout: nhwc}}
    outputs: {y: {layout: nchw32}}
  - name: int4/in_place
    dtype: i4
    inputs: {x: [$n]}
    outputs: {y: {alias: x}}
    attrs: {alpha: -2}
    sweep: {$n: [129, 256]}
  - name: int4/values/truncates_and_saturates
    inputs: {x: {dtype: f32, values: [1.9, -1.9, 7.5, 16, -9, .nan, .inf]}}
    outputs: {y: {dtype: $to, values: $y}}
    sweep:
      - {$to: i4, $y: [1, -1, 7, 7, -8, 0, 7]}
      - {$to: u4, $y: [1, 0, 7, 15, 0, 0, 15]}
