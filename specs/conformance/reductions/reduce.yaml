# Sums, means, extremes and their positions.
version: 1
defaults: {dtype: f32}
cases:
  # Rows that start between aligned vectors.
  - name: reduce/types
    inputs: {x: [5, 523]}
    attrs: {axes: 1}
    sweep:
      op: [reduce_sum, reduce_mean, reduce_max, reduce_min]
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8]
  - name: reduce/bool
    dtype: bool
    inputs: {x: [5, 523]}
    attrs: {axes: 1}
    sweep: {op: [reduce_max, reduce_min]}
  - name: reduce/position/types
    inputs: {x: [5, 523]}
    sweep:
      op: [argmax, argmin]
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]
  - name: reduce/columns
    inputs: {x: [3, 131, 40]}
    attrs: {axes: 1}
    sweep: {op: [reduce_sum, reduce_mean, reduce_min], dtype: [f64, f32, bf16, i8]}
  - name: reduce/position/columns
    inputs: {x: [3, 131, 40]}
    attrs: {axis: -2, keep_dims: true}
    sweep: {op: [argmax, argmin], dtype: [f32, f16, i64, u8]}

  # Every way to reduce or keep an axis, in rows and columns of every kind of length.
  - name: reduce/shape
    inputs: {x: $x}
    attrs: {axes: $axes}
    sweep:
      op: [reduce_sum, reduce_mean, reduce_max]
      shapes:
        - {$x: [], $axes: []}
        - {$x: [], $axes: -1}
        - {$x: [1], $axes: 0}
        - {$x: [7, 1], $axes: 1}
        - {$x: [0, 5], $axes: 1}
        - {$x: [301, 3], $axes: 1}
        - {$x: [67, 16], $axes: 1}
        - {$x: [9, 255], $axes: 1}
        - {$x: [9, 257], $axes: 1}
        - {$x: [255, 9], $axes: 0}
        - {$x: [257, 132], $axes: 0}
        - {$x: [3, 5, 7, 11], $axes: []}
        - {$x: [3, 5, 6, 10], $axes: [0, 2, 3]}
        - {$x: [3, 5, 7, 7], $axes: [-1, 0, 2]}
        - {$x: [3, 5, 7, 12], $axes: [0, 2]}
        - {$x: [2, 3, 2, 4, 3, 2, 5, 4], $axes: [1, 3, 5, 7]}
        # Few long lines are split, and many short ones pass the limits of a grid's axes.
        - {$x: [65537], $axes: 0}
        - {$x: [3, 65535], $axes: 1}
        - {$x: [65536, 4], $axes: 0}
        - {$x: [5001, 3], $axes: 0}
        - {$x: [65537, 2], $axes: 1}
        - {$x: [2, 65535], $axes: 0}
  - name: reduce/position/shape
    inputs: {x: $x}
    attrs: {axis: $axis}
    sweep:
      op: [argmax, argmin]
      shapes:
        - {$x: [], $axis: 0}
        - {$x: [7, 1], $axis: 1}
        - {$x: [0, 5], $axis: 1}
        - {$x: [301, 3], $axis: 1}
        - {$x: [67, 16], $axis: 1}
        - {$x: [9, 255], $axis: 1}
        - {$x: [257, 9], $axis: 0}
        - {$x: [2, 3, 2, 4, 3, 2, 5, 4], $axis: 3}
        - {$x: [65537], $axis: 0}
        - {$x: [3, 65535], $axis: 1}
        - {$x: [65536, 4], $axis: 0}
        - {$x: [65537, 2], $axis: 1}
  - name: reduce/empty
    inputs: {x: [3, 0, 4]}
    attrs: {axes: $axes}
    sweep: {op: [reduce_sum, reduce_mean], dtype: [f32, i32], $axes: [1, []]}
  - name: reduce/long
    inputs: {x: [100003]}
    sweep: {op: [reduce_sum, reduce_mean], dtype: [f16, bf16, u8]}
  # Large enough for a kernel that is compiled for its runs.
  - name: reduce/large
    op: reduce_sum
    inputs: {x: [1025, 1028]}
    attrs: {axes: 0}
  - name: reduce/position/long
    op: argmin
    dtype: i64
    inputs: {x: [2, 20001]}

  - name: reduce/memory
    inputs: {x: {shape: [6, 36, 44], strides: $strides, offset: $offset}}
    outputs: {y: {strides: [2, 15], offset: 1}}
    sweep:
      ops:
        - {op: reduce_sum, axes: 2}
        - {op: reduce_min, axes: 1}
        - {op: argmax, axis: 2}
        - {op: argmin, axis: 1}
      views:
        - {$strides: [1584, 44, 1], $offset: 1}
        - {$strides: [1700, 47, 1], $offset: 0}
        - {$strides: [1800, 48, 1], $offset: 4}
        - {$strides: [36, 1, 216], $offset: 0}
        - {$strides: [3300, 90, 2], $offset: 0}
        - {$strides: [44, 0, 1], $offset: 0}
  - name: reduce/channels_last
    op: reduce_mean
    layout: nhwc
    inputs: {x: [3, 20, 7, 5]}
    attrs: {axes: $axes, keep_dims: true}
    sweep: {$axes: [[2, 3], [0, 2, 3], [1]]}

  - name: reduce/stated/sum_wraps
    op: reduce_sum
    inputs: {x: {shape: [3], dtype: i8, values: [100, 100, 100]}}
    outputs: {y: {values: [44]}}
  - name: reduce/stated/mean_floors
    op: reduce_mean
    inputs: {x: {shape: [2, 3], dtype: i8, values: [100, 100, 102, -1, 0, 0]}}
    attrs: {axes: 1}
    outputs: {y: {values: [100, -1]}}
  - name: reduce/stated/nan_wins_and_zeros_tie
    inputs: {x: {shape: [2, 4], values: [-.inf, .inf, .nan, .nan, -0.0, 0, 0, -0.0]}}
    outputs: {y: {values: [2, 0]}}
    sweep: {op: [argmax, argmin]}

  # Lines that are too short, or too unevenly spaced, for vectors of 16 bytes.
  - name: reduce/narrow_vectors
    inputs: {x: {shape: $x, dtype: $type}}
    attrs: {axis: $axis}
    sweep:
      op: [argmax, cumsum]
      lines: &narrow_lines
        - {$type: bf16, $x: [70, 21], $axis: 1}
        - {$type: f16, $x: [70, 94], $axis: 1}
        - {$type: f32, $x: [300, 10], $axis: 1}
        - {$type: f16, $x: [90, 134], $axis: 0}
        - {$type: f32, $x: [90, 134], $axis: 0}
  - name: softmax/narrow_vectors
    op: softmax
    inputs: {x: {shape: $x, dtype: $type}}
    attrs: {axis: $axis}
    sweep: {lines: *narrow_lines}
  - name: reduce/narrow_vectors_of_bytes
    op: reduce_sum
    inputs: {x: {shape: [37, 36], dtype: i8}}
    attrs: {axes: $axis}
    sweep: {$axis: [0, 1]}
