# Less a zero point of -1, the largest i32 is 2^31, which 32-bit arithmetic wraps.
cases:
  - name: found/i32-zero-point
    inputs:
      a: {shape: [3], dtype: i8, scale: 0.5}
      b: {shape: [3], dtype: i32, scale: 0.25, zero_point: $zero, values: [2147483647, -2147483648, 7]}
    outputs:
      y: {dtype: i8, scale: 1}
    sweep: {op: [add, min], $zero: [-1, 0, 1]}
