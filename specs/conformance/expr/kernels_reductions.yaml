# Chains of reductions, along rows and down columns, at the lengths where kernels change method.
version: 1
defaults: {op: expr, dtype: f32}
cases:
  - name: expr/rows/lengths
    inputs: {x: [$rows, $n]}
    attrs: &softmax {formula: "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)"}
    sweep:
      shape:
        - {$rows: 65537, $n: 2}
        - {$rows: 67, $n: 8}
        - {$rows: 35, $n: 136}
        - {$rows: 9, $n: 255}
        - {$rows: 5, $n: 1025}
        - {$rows: 2, $n: 8200}
        - {$rows: 2, $n: 65537}
  - name: expr/rows/padded
    inputs: {x: {shape: [7, $n], strides: [264, 1]}}
    attrs: *softmax
    outputs: {y: {alias: x}}
    sweep: {$n: [255, 257]}
  - name: expr/rows/one_element
    inputs: {x: [5, 1]}
    attrs: *softmax

  - name: expr/columns/lengths
    inputs: {x: [$n, $columns]}
    attrs: &column_softmax {formula: "e = exp(x - reduce_max(x, 0)); y = e / reduce_sum(e, 0)"}
    sweep:
      shape:
        - {$n: 2, $columns: 65536}
        - {$n: 33, $columns: 136}
        - {$n: 257, $columns: 33}
        - {$n: 65537, $columns: 3}
  - name: expr/columns/padded
    inputs: {x: {shape: [70, 37], strides: [40, 1]}}
    attrs: *column_softmax
    outputs: {y: {alias: x}}
  - name: expr/columns/transposed_rows
    inputs: {x: {shape: [48, 71], strides: [1, 48]}}
    attrs: *softmax
    outputs: {y: {strides: [1, 56]}}

  # Outputs for each element and for each row; one of each takes an input's place.
  - name: expr/rows/layer_norm
    dtype: f16
    inputs: {x: [$rows, $n], residual: [$rows, $n], gain: [$n]}
    attrs:
      formula: >-
        sum = x + residual; mean = reduce_mean(sum, 1); d = sum - mean;
        y = gain * d * rsqrt(reduce_mean(square(d), 1) + 1e-5)
    outputs: {y: {}, sum: {alias: residual}, mean: {dtype: f32}}
    sweep:
      shape: [{$rows: 19, $n: 72}, {$rows: 3, $n: 4104}]
  - name: expr/rows/several_axes
    inputs: {x: [5, 16, 6, 4], running: [1, 16, 1, 1]}
    attrs:
      formula: >-
        mean = reduce_mean(x, [0, 2, 3]); y = reduce_mean(square(x - mean), [0, 2, 3]);
        updated = 0.9 * running + 0.1 * mean
    outputs: {y: {}, updated: {alias: running}}
    sweep: {layout: [nchw, nhwc]}
  - name: expr/rows/smaller_outputs
    inputs: {x: [6, 5, 16], a: [16], b: [6, 1, 16]}
    attrs: {formula: "y = reduce_min(x * a + b, [1, 2]); twice = 2 * a; half = b / 2"}
    outputs: {y: {}, twice: {}, half: {}}
  - name: expr/rows/cross_entropy
    inputs: {x: [$rows, 40], labels: [$rows]}
    attrs: &cross_entropy
      formula: >-
        d = x - reduce_max(x, 1);
        y = log(reduce_sum(exp(d), 1)) - reduce_sum(d * onehot(labels, 40, 1), 1)
    sweep: {$rows: [2, 301]}
  - name: expr/rows/cross_entropy/bad_label
    inputs: {x: [3, 40], labels: {values: [0, 40, -40]}}
    attrs: *cross_entropy
    expect_error: index_out_of_range

  # Positions count in logical order, whichever way memory is walked.
  - name: expr/positions
    inputs: {x: {shape: [8, 9, 16], strides: $strides}}
    attrs: {formula: "y = argmax(x, [1, 2]); least = argmin(x, [1, 2])"}
    outputs: {y: {}, least: {}}
    sweep: {$strides: [[144, 1, 9], [1, 128, 8]]}
  - name: expr/integers
    dtype: i32
    inputs: {x: [6, 200]}
    attrs: {formula: "reduce_sum(x - reduce_mean(x, 1), 1) + reduce_max(x, 1) - reduce_min(x, 1)"}
  - name: expr/f64_columns
    dtype: f64
    inputs: {x: [300, 12]}
    attrs: {formula: "x / reduce_max(abs(x), 0) * rand()"}

  - name: expr/empty_rows
    inputs: {x: [$rows, 0], a: [$rows, 1]}
    attrs: {formula: "y = a + reduce_sum(x, 1); mean = reduce_mean(x, 1); none = x * a"}
    outputs: {y: {}, mean: {}, none: {}}
    sweep: {$rows: [0, 7]}

  # Too few rows to fill a device.
  - name: expr/split/row
    inputs: {x: [$n]}
    attrs: {formula: "y = x / reduce_max(abs(x), 0); at = argmax(x, 0)"}
    outputs: {y: {alias: x}, at: {}}
    sweep: {$n: [65535, 65537]}
  - name: expr/split/columns
    inputs: {x: [4099, 16], dy: [4099, 16]}
    attrs: {formula: "y = reduce_sum(x * dy, 0); bias = reduce_sum(dy, 0)"}
    outputs: {y: {}, bias: {}}
  - name: expr/split/chain
    inputs: {x: [$n, $columns], gain: [$columns]}
    attrs:
      formula: >-
        d = x - reduce_mean(x, 0); spread = reduce_max(abs(d), 0); y = gain * d / spread
    outputs: {y: {alias: x}, spread: {}}
    sweep: [{$n: 70001, $columns: 1}, {$n: 5003, $columns: 44, dtype: bf16}]
  - name: expr/split/chain_of_totals
    inputs: {x: [3, 40001]}
    attrs: {formula: "reduce_mean(square(x - reduce_mean(x, 1)), 1)"}
