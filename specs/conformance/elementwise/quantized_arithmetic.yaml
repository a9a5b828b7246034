# sub, mul, div, min, max and relu on quantized operands; add.yaml has the sums.
version: 1
defaults: {dtype: i8}
cases:
  - name: quantized/types
    inputs:
      a: {shape: [9, 115], scale: 0.03, zero_point: $zero}
      b: {shape: [9, 115], scale: 0.05, zero_point: $zero}
    outputs: {y: {scale: 0.07, zero_point: $zero}}
    sweep:
      op: [sub, mul, div, min, max]
      type: [{dtype: i8, $zero: -7}, {dtype: u8, $zero: 121}]
  - name: quantized/i32
    dtype: i32
    inputs:
      a: {shape: [9, 115], scale: 0.03, zero_point: 1000}
      b: {shape: [9, 115], scale: 0.05, zero_point: -3}
    outputs: {y: {scale: 0.07, zero_point: 9}}
    sweep: {op: [add, sub, mul, div, min, max]}
  - name: quantized/i32_slice
    inputs:
      a: {shape: [9, 35], scale: 0.03, zero_point: 4}
      b: {shape: [35], dtype: i32, scale: 0.0001}
    outputs: {y: {dtype: i8, scale: 0.05, zero_point: -2}}
    sweep: {op: [sub, mul, div, min, max]}
  # With powers of two for scales, ties must go to even.
  - name: quantized/exact_scales
    inputs:
      a: {shape: [$n], scale: 0.5, zero_point: 3}
      b: {shape: [$n], scale: 0.25, zero_point: -1}
    outputs: {y: {scale: 1, zero_point: 5}}
    sweep: {op: [sub, mul, div, min, max], $n: [0, 1, 1025, 65537]}
  # Fixed point must keep its bits at factors far from 1.
  - name: quantized/scale_range
    inputs:
      a: {shape: [1025], scale: 0.03, zero_point: -128}
      b: {shape: [1025], scale: 0.7, zero_point: 127}
    outputs: {y: {scale: $scale}}
    sweep: {op: [sub, mul, div, min], $scale: [1e-6, 0.0003, 11]}
  # A maximum is at most 7.65 here. Steps of 11 would leave nothing to tell apart.
  - name: quantized/scale_range
    inputs:
      a: {shape: [1025], scale: 0.03, zero_point: -128}
      b: {shape: [1025], scale: 0.7, zero_point: 127}
    outputs: {y: {scale: $scale}}
    sweep: {op: [max], $scale: [1e-6, 0.0003, 0.11]}
  - name: quantized/per_axis
    inputs:
      a: {shape: [3, 5, 7], scale: [0.01, 0.02, 0.05], zero_point: [-3, 0, 9], quant_axis: 0}
      b: {shape: [5, 1], scale: [0.03, 0.01, 0.02, 0.04, 0.02], quant_axis: 0}
    outputs: {y: {scale: [0.07, 0.04, 0.09], zero_point: [1, -2, 4], quant_axis: 0}}
    sweep: {op: [add, sub, mul, div, min, max]}
  - name: quantized/strided
    inputs:
      a: {shape: [9, 13], scale: 0.03, strides: [1, 9], offset: 1}
      b: {shape: [13], scale: 0.05, zero_point: 2, strides: [3]}
    outputs: {y: {scale: 0.07, strides: [31, 2], offset: 5}}
    sweep: {op: [sub, mul, div, min, max]}
  - name: quantized/in_place
    inputs: {a: {shape: [257], scale: 0.03}, b: {shape: [257], scale: 0.05}}
    outputs: {y: {scale: 0.07, zero_point: 2, alias: b}}
    sweep: {op: [sub, mul, div, min, max]}

  # The stored order is not the real one: a is 1, 4 and -2, and b is 2, 3 and -3.
  - name: quantized/values/real_order
    inputs:
      a: {scale: 0.25, zero_point: 50, values: [54, 66, 42]}
      b: {scale: 1, zero_point: -9, values: [-7, -6, -12]}
    outputs: {y: {scale: 0.5, zero_point: 1, values: $y}}
    sweep:
      - {op: min, $y: [3, 7, -5]}
      - {op: max, $y: [5, 9, -3]}
      - {op: sub, $y: [-1, 3, 3]}
      - {op: mul, $y: [5, 25, 13]}
  - name: quantized/values/division_by_zero
    op: div
    inputs:
      a: {scale: 0.5, zero_point: 1, values: [2, 0, 1, 13]}
      b: {scale: 2, zero_point: -4, values: [-4, -4, -4, -5]}
    outputs: {y: {scale: 1, zero_point: 7, values: [127, -128, 7, 4]}}

  - name: relu/quantized/types
    op: relu
    inputs: {x: {shape: [9, 115], scale: 0.03, zero_point: $zero}}
    outputs: {y: {scale: 0.017, zero_point: $y_zero}}
    sweep:
      - {dtype: i8, $zero: -7, $y_zero: -100}
      - {dtype: u8, $zero: 121, $y_zero: 3}
      - {dtype: i32, $zero: 1000, $y_zero: -5}
  - name: relu/quantized/channel_blocks
    op: relu
    inputs:
      x: {shape: [2, 4, 3, 5], layout: nchw4, scale: [0.01, 0.02, 0.03, 0.04], quant_axis: 1}
    outputs: {y: {scale: 0.03, zero_point: -9}}
  - name: relu/quantized/clamps_at_the_zero_point
    op: relu
    inputs: {x: {scale: 0.5, zero_point: -10, values: [-128, -11, -10, -9, -7, 127]}}
    outputs: {y: {scale: 1, zero_point: 61, alias: x, values: [61, 61, 61, 61, 63, 127]}}
