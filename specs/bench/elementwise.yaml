# Elementwise ops at sizes that stream from memory.
version: 1
defaults: {dtype: f32}
cases:
  - {name: copy/f32/8192x8192, op: copy, inputs: {x: [8192, 8192]}}
  - {name: add/f32/8192x8192, op: add, inputs: {a: [8192, 8192], b: [8192, 8192]}}

  - {name: more/copy/f32/5003x6007, op: copy, inputs: {x: [5003, 6007]}}
  - {name: more/add/f32/30001x1001, op: add, inputs: {a: [30001, 1001], b: [30001, 1001]}}

  - name: more/add-bias/f16/32768x3072
    op: add
    dtype: f16
    inputs: {a: [32768, 3072], b: [3072]}
  - name: more/mul-channels/f32/64x256x56x56
    op: mul
    inputs: {a: [64, 256, 56, 56], b: [256, 1, 1]}
  - name: more/add-misaligned/f32/8191x4097
    op: add
    inputs: {a: {shape: [8191, 4097], offset: 1}, b: [8191, 4097]}
  - name: more/sigmoid/bf16/32768x3072
    op: sigmoid
    dtype: bf16
    inputs: {x: [32768, 3072]}
  - name: more/cast/f32-to-f16/8192x8192
    op: cast
    inputs: {x: [8192, 8192]}
    outputs: {y: {dtype: f16}}
  - name: more/activation/bf16/8192x4096
    dtype: bf16
    inputs: {x: [8192, 4096]}
    sweep: [{op: silu}, {op: gelu}, {op: gelu, approximate: tanh}]
  - name: more/function/f32/4096x4096
    inputs: {x: [4096, 4096]}
    sweep:
      op: [relu, neg, abs, sign, square, floor, round, sqrt, rsqrt, reciprocal, sin, cos, erf, exp,
           exp2, expm1, log, log2, log1p, safelog, tanh, tanh2, sigmoid2, is_finite]
  - name: more/binary/bf16/8192x4096
    dtype: bf16
    inputs: {a: [8192, 4096], b: [8192, 4096]}
    sweep: {op: [sub, div, min, max, pow]}
  - name: more/compare-with-column/f16/8192x4096
    dtype: f16
    inputs: {a: [8192, 4096], b: [8192, 1]}
    sweep: {op: [eq, ne, lt, le, gt, ge]}
  - name: more/select-by-mask/f16/16x16x512x512
    op: select
    dtype: f16
    inputs: {cond: {shape: [16, 1, 512, 512], dtype: bool}, a: [16, 16, 512, 512], b: [1]}
  - {name: more/fill/f32/8192x4096, op: fill, outputs: {y: [8192, 4096]}, attrs: {value: 1}}
  - name: more/quantize/f32-to-i8/64x128x56x56
    op: quantize
    inputs: {x: [64, 128, 56, 56]}
    outputs: {y: {dtype: i8, scale: 0.01, zero_point: 3}}
  - name: more/dequantize/i8-to-f16/8192x4096
    op: dequantize
    inputs: {x: {shape: [8192, 4096], dtype: i8, scale: 0.01}}
    outputs: {y: {dtype: f16}}
  - name: more/rescale/i32-to-i8/8192x4096
    op: rescale
    inputs: {x: {shape: [8192, 4096], dtype: i32, scale: 0.0001}}
    outputs: {y: {dtype: i8, scale: 0.05, zero_point: -2}}
  - name: more/cast/narrow/8192x4096
    op: cast
    inputs: {x: {shape: [8192, 4096], dtype: $from}}
    outputs: {y: {dtype: $to}}
    sweep:
      - {$from: bf16, $to: f8e4m3}
      - {$from: f8e4m3, $to: bf16}
      - {$from: bf16, $to: i4}
      - {$from: i4, $to: bf16}
  - name: more/add-quantized/i8/64x256x56x56
    op: add
    dtype: i8
    inputs:
      a: {shape: [64, 256, 56, 56], scale: 0.03, zero_point: -7}
      b: {shape: [64, 256, 56, 56], scale: 0.05, zero_point: 3}
    outputs: {y: {scale: 0.07, zero_point: -2}}
