# Scales along an empty axis: the list has no first entry to read.
defaults: {dtype: i8}
cases:
  - name: found/no-scales/arithmetic
    inputs:
      a: &none {shape: [0], scale: [], quant_axis: 0}
      b: *none
    outputs: {y: *none}
    sweep: {op: [add, div]}

  - name: found/no-scales/conversion
    inputs: {x: *none}
    sweep:
      - {op: dequantize}
      - {op: rescale, outputs: {y: *none}}
      - {op: relu, outputs: {y: *none}}

  - name: found/no-scales/filters
    op: conv
    inputs:
      x: {shape: [1, 2, 3], scale: 0.5}
      w: {shape: [0, 2, 1], scale: [], quant_axis: 0}
      bias: [0]
    outputs: {y: {scale: 0.5}}
