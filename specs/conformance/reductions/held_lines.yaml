# Lines that a GPU holds in the registers of a cluster, and operands that it transposes there. The
# last strip, the last part and the last step of each are partial.
version: 1
defaults: {dtype: f32}
cases:
  - name: held_lines/softmax
    op: softmax
    inputs: {x: [$n, $m]}
    attrs: {axis: 0}
    sweep: &columns
      shapes:
        - {dtype: bf16, $n: 2501, $m: 48}
        - {dtype: f16, $n: 12001, $m: 16}
        - {dtype: f32, $n: 3001, $m: 37}
        - {dtype: f64, $n: 1501, $m: 20}
        # From 2^20 elements, the steps that are whole have no check.
        - {dtype: bf16, $n: 7001, $m: 176}
  - name: held_lines/softmax_backward
    op: softmax_backward
    inputs: {y: [$n, $m], dy: [$n, $m]}
    attrs: {axis: 0}
    sweep: *columns
  - name: held_lines/cross_entropy_backward
    op: cross_entropy_backward
    inputs: {logits: {shape: [$m, $n], strides: [1, $m]}, labels: [$m], dy: [$m]}
    outputs: {dlogits: {alias: logits}}
    attrs: {label_smoothing: 0.1}
    sweep: *columns
  - name: held_lines/layer_norm
    op: layer_norm
    inputs: {x: {shape: [$m, $n], strides: [1, $m]}, gain: [$n], bias: [$n]}
    outputs: {y: {strides: [1, $m]}}
    sweep: *columns
  - name: held_lines/softmax_of_odd_rows
    op: softmax
    dtype: f16
    inputs: {x: [19, 60001]}
  - name: held_lines/cross_entropy_backward_of_odd_rows
    op: cross_entropy_backward
    inputs: {logits: [35, 30001], labels: [35], dy: [35]}

  - name: held_lines/crossed/softmax
    op: softmax
    inputs: {x: {shape: [$m, $n], strides: $in}}
    outputs: {y: {strides: $out}}
    sweep: &crossed
      views:
        - {dtype: f32, $m: 36, $n: 44, $in: [1, 40], $out: [48, 1]}
        - {dtype: f64, $m: 10, $n: 702, $in: [702, 1], $out: [1, 10]}
        - {dtype: f16, $m: 18, $n: 1002, $in: [1, 18], $out: [1002, 1]}
        - {dtype: bf16, $m: 176, $n: 6004, $in: [6004, 1], $out: [1, 176]}
  - name: held_lines/crossed/softmax_backward
    op: softmax_backward
    inputs: {y: {shape: [$m, $n], strides: $in}, dy: {shape: [$m, $n], strides: $out}}
    outputs: {dx: {strides: $in}}
    sweep: *crossed
  - name: held_lines/crossed/cross_entropy_backward
    op: cross_entropy_backward
    inputs: {logits: {shape: [$m, $n], strides: $in}, labels: [$m], dy: [$m]}
    outputs: {dlogits: {strides: $out}}
    sweep: *crossed
  - name: held_lines/crossed/softmax_cross_entropy_backward
    op: softmax_cross_entropy_backward
    inputs: {y: {shape: [$m, $n], strides: $in}, labels: [$m]}
    outputs: {dx: {strides: $out}}
    sweep: *crossed
  - name: held_lines/softmax_cross_entropy_backward
    op: softmax_cross_entropy_backward
    inputs: {y: {shape: [1060, 1003], strides: $strides}, labels: [1060]}
    outputs: {dx: {strides: $strides}}
    sweep: {$strides: [[1003, 1], [1, 1060]]}
  - name: held_lines/bad_label_in_a_later_lane
    op: softmax_cross_entropy_backward
    inputs: {y: {shape: [4, 8], strides: [1, 4]}, labels: {values: [0, 1, 2, 8]}}
    outputs: {dx: {strides: [1, 4]}}
    expect_error: index_out_of_range

  # The first two have more rows than a GPU has clusters, which so reuse their barriers.
  - name: held_lines/norm_backward
    inputs: {x: [$m, $n], gain: [$n], dy: [$m, $n]}
    outputs: {dgain: {}, dbias: {}}
    sweep:
      shapes:
        - {op: rms_norm_backward, dtype: f64, $m: 161, $n: 9219}
        - {op: layer_norm_backward, dtype: bf16, $m: 81, $n: 16408}
        - {op: layer_norm_backward, dtype: f32, $m: 3, $n: 60004}
