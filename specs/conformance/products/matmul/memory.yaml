# `matmul` on views: slices, offsets, broadcasts and shared memory.
version: 1
defaults: {op: matmul, dtype: f32}
cases:
  - name: matmul/no_unit_stride
    inputs:
      a: {shape: [19, 23], strides: [50, 2]}
      b: {shape: [23, 21], strides: [3, 70]}
    outputs: {y: {strides: [45, 2]}}
  - name: matmul/transposed_output
    inputs: {a: [40, 24], b: [24, 56], bias: [56]}
    outputs: {y: {strides: [1, 40]}}
    sweep: {dtype: [f32, f16]}
  - name: matmul/zero_strides
    inputs:
      a: {shape: [19, 23], strides: [0, 1]}
      b: {shape: [23, 21], strides: [0, 1]}

  # Wide enough for a vector load, which must not take a stride of 0 for one of 1.
  - name: matmul/zero_inner_strides
    inputs:
      a: {shape: [19, 39], strides: $a}
      b: {shape: [39, 37], strides: $b}
    sweep: [{$a: [1, 0], $b: [37, 1]}, {$a: [39, 1], $b: [1, 0]}]

  # The shapes would suit 16-byte accesses; one operand's address or row pitch does not.
  - name: matmul/offset
    dtype: f16
    inputs:
      a: {shape: [72, 64], offset: $a}
      b: {shape: [64, 80], offset: $b}
      bias: {shape: [80], offset: $bias}
    outputs: {y: {offset: $y}}
    sweep:
      offsets:
        - {$a: 1, $b: 0, $bias: 0, $y: 0}
        - {$a: 0, $b: 4, $bias: 0, $y: 0}
        - {$a: 0, $b: 0, $bias: 1, $y: 0}
        - {$a: 0, $b: 0, $bias: 0, $y: 1}
  - name: matmul/odd_row_pitch
    dtype: f16
    inputs:
      a: {shape: [72, 64], strides: [65, 1]}
      b: [64, 80]
    outputs: {y: {strides: [83, 1]}}
  - name: matmul/odd_batch_pitch
    dtype: f16
    inputs:
      a: {shape: [3, 16, 32], strides: [513, 32, 1]}
      b: [3, 32, 24]

  - name: matmul/heads_of_one_tensor
    inputs:
      a: {shape: [2, 3, 24, 16], strides: [1152, 16, 48, 1]}
      b: {shape: [2, 3, 16, 24], strides: [1152, 16, 1, 48], alias: a}
    sweep: {dtype: [f32, f16]}
  - name: matmul/own_transpose
    inputs:
      a: [33, 47]
      b: {shape: [47, 33], strides: [1, 47], alias: a}
