# `quantize`, `dequantize` and `rescale`.
version: 1
cases:
  - name: quantize/types
    op: quantize
    inputs: {x: {shape: [5, 51], dtype: $from}}
    outputs: {y: {dtype: $to, scale: 0.009, zero_point: $zero}}
    sweep:
      conversion:
        - {$from: f32, $to: i8, $zero: -5}
        - {$from: f32, $to: i32, $zero: 1000}
        - {$from: f16, $to: u8, $zero: 131}
        - {$from: bf16, $to: i8, $zero: 0}
        - {$from: f64, $to: u8, $zero: 128}
  - name: quantize/per_axis
    op: quantize
    inputs: {x: {shape: [3, 3, 3], dtype: f32}}
    outputs:
      y: {dtype: i8, scale: [0.01, 0.02, 0.05], zero_point: [-3, 0, 9], quant_axis: $axis}
    sweep: {$axis: [0, 1, 2]}
  - name: quantize/to_channel_blocks
    op: quantize
    inputs: {x: {shape: [2, 32, 3, 5], dtype: f32, layout: nhwc, offset: 1}}
    outputs: {y: {dtype: i8, scale: 0.01, layout: $layout}}
    sweep: {$layout: [nchw4, nchw32]}
  - name: quantize/extent
    op: quantize
    inputs: {x: {shape: [$n], dtype: f32}}
    outputs: {y: {dtype: i8, scale: 0.01}}
    sweep: {$n: [0, 1, 65537]}
  # An odd zero point shows whether it is added before the rounding or after.
  - name: quantize/ties_and_saturation
    op: quantize
    inputs: {x: {shape: [8], dtype: f32, values: [0.25, 0.75, 1.25, -0.25, -0.75, -65, 63, .inf]}}
    outputs: {y: {dtype: i8, scale: 0.5, zero_point: 3, values: [3, 5, 5, 3, 1, -127, 127, 127]}}

  - name: dequantize/types
    op: dequantize
    inputs: {x: {shape: [5, 51], dtype: $from, scale: 0.009, zero_point: $zero}}
    outputs: {y: {dtype: $to}}
    sweep:
      conversion:
        - {$from: i8, $to: f32, $zero: -5}
        - {$from: i32, $to: f32, $zero: 1000}
        - {$from: u8, $to: f16, $zero: 131}
        - {$from: i8, $to: bf16, $zero: 0}
        - {$from: i32, $to: f64, $zero: -1}
  - name: dequantize/per_axis
    op: dequantize
    inputs:
      x:
        shape: [2, 4, 3, 5]
        dtype: i8
        layout: $layout
        scale: [0.01, 0.02, 0.05, 0.3]
        zero_point: [-3, 0, 9, 127]
        quant_axis: 1
    outputs: {y: {dtype: f32}}
    sweep: {$layout: [nchw, nhwc, nchw4]}
  - name: dequantize/strided
    op: dequantize
    inputs: {x: {shape: [7, 33], dtype: i8, scale: 0.1, strides: [0, 2], offset: 1}}
    outputs: {y: {dtype: f32, strides: [1, 8]}}
  - name: dequantize/rank_0
    op: dequantize
    inputs: {x: {shape: [], dtype: i8, scale: 0.1}}
    outputs: {y: {dtype: f32}}
  - name: dequantize/difference_leaves_i8
    op: dequantize
    inputs: {x: {shape: [3], dtype: i8, scale: 0.5, zero_point: 127, values: [-128, 0, 127]}}
    outputs: {y: {dtype: f32, values: [-127.5, -63.5, 0]}}

  - name: rescale/bytes
    op: rescale
    inputs: {x: {shape: [5, 51], dtype: $from, scale: 0.03, zero_point: $from_zero}}
    outputs: {y: {dtype: $to, scale: 0.037, zero_point: $to_zero}}
    sweep:
      conversion:
        - {$from: i8, $from_zero: -5, $to: i8, $to_zero: 9}
        - {$from: i8, $from_zero: 0, $to: u8, $to_zero: 128}
        - {$from: u8, $from_zero: 140, $to: i32, $to_zero: 0}
  - name: rescale/accumulators_per_channel
    op: rescale
    inputs:
      x: {shape: [3, 67], dtype: i32, scale: [1e-5, 2e-5, 3e-5], quant_axis: 0, range: [-90000, 90000]}
    outputs: {y: {dtype: i8, scale: 0.025, zero_point: -4}}
  - name: rescale/in_place
    op: rescale
    inputs: {x: {shape: [$n], dtype: i8, scale: 0.03, zero_point: 2}}
    outputs: {y: {dtype: i8, scale: 0.05, zero_point: -1, alias: x}}
    sweep: {$n: [0, 257, 65537]}
  - name: rescale/ties_and_saturation
    op: rescale
    inputs: {x: {shape: [6], dtype: i32, scale: 1, values: [1, 3, -1, -3, -258, 2147483647]}}
    outputs: {y: {dtype: i8, scale: 2, zero_point: 1, values: [1, 3, 1, -1, -128, 127]}}
  - name: rescale/i32_is_not_f32
    op: rescale
    inputs: {x: {shape: [2], dtype: i32, scale: 1, values: [16777217, -1073741823]}}
    outputs: {y: {dtype: i32, scale: 0.5, values: [33554434, -2147483646]}}
