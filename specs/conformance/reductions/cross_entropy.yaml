# cross_entropy and its gradient. The trials bring ignored labels, logits of -infinity, and logits
# far from zero.
version: 1
defaults: {dtype: f32}
cases:
  - name: cross_entropy/by_hand
    op: cross_entropy
    inputs:
      logits: {values: [[1000, 1000, -.inf], [0, -.inf, -.inf], [0, 0, -.inf], [-.inf, 5, 7]]}
      labels: {values: [1, 0, 2, -100]}
    outputs: {y: {values: [0.6931472, 0, .inf, 0]}}
  - name: cross_entropy_backward/by_hand
    op: cross_entropy_backward
    inputs:
      logits: {values: [[9, 9, 9, 9], [0, 0, -.inf, -.inf], [1, 2, 3, 4]]}
      labels: {values: [1, 0, 3]}
      dy: {values: [8, 16, 1]}
    attrs: {label_smoothing: 0.5, ignore_index: 3}
    outputs: {dlogits: {values: [[1, -3, 1, 1], [-2, 6, -2, -2], [0, 0, 0, 0]]}}

  - name: cross_entropy/types
    op: cross_entropy
    inputs: {logits: [37, 203], labels: {shape: [37], dtype: $labels}}
    attrs: {label_smoothing: $smoothing, ignore_index: $ignored}
    sweep: &types
      kinds:
        - {dtype: bf16, $labels: i64, $smoothing: 0, $ignored: -100}
        - {dtype: f16, $labels: i32, $smoothing: 0.1, $ignored: -1}
        - {dtype: f32, $labels: i64, $smoothing: 0.1, $ignored: 0}
        - {dtype: f64, $labels: i32, $smoothing: 0, $ignored: 255}
  - name: cross_entropy_backward/types
    op: cross_entropy_backward
    inputs: {logits: [37, 203], labels: {shape: [37], dtype: $labels}, dy: [37]}
    attrs: {label_smoothing: $smoothing, ignore_index: $ignored}
    sweep: *types

  - name: cross_entropy/shape
    op: cross_entropy
    inputs: {logits: [$n, $c], labels: [$n]}
    sweep: &shapes
      shapes:
        - {$n: 0, $c: 5}
        - {$n: 257, $c: 10}
        - {$n: 65537, $c: 2}
        - {$n: 33, $c: 1024}
        # Vocabularies, in rows that are split.
        - {$n: 5, $c: 50257}
        - {$n: 2, $c: 200064}
  - name: cross_entropy_backward/shape
    op: cross_entropy_backward
    inputs: {logits: [$n, $c], labels: [$n], dy: [$n]}
    sweep: *shapes
  - name: cross_entropy_backward/vocabulary
    op: cross_entropy_backward
    dtype: bf16
    inputs: {logits: [17, $c], labels: [17], dy: [17]}
    sweep: {$c: [32001, 151936]}
  - name: cross_entropy/smoothed_in_parts
    op: cross_entropy
    inputs: {logits: [1, 200003], labels: [1]}
    attrs: {label_smoothing: 0.5}

  - name: cross_entropy/memory
    op: cross_entropy
    inputs:
      logits: {shape: [12, 44], strides: $in, offset: $offset}
      labels: {shape: [12], strides: [$rows], offset: 1}
    outputs: {y: {strides: [2]}}
    sweep: &views
      views:
        - {$in: [44, 1], $out: [44, 1], $rows: 1, $offset: 1}
        - {$in: [47, 1], $out: [51, 1], $rows: 3, $offset: 0}
        - {$in: [1, 12], $out: [90, 2], $rows: 0, $offset: 0}
  - name: cross_entropy_backward/memory
    op: cross_entropy_backward
    inputs:
      logits: {shape: [12, 44], strides: $in, offset: $offset}
      labels: {shape: [12], strides: [2]}
      dy: {shape: [12], strides: [$rows]}
    outputs: {dlogits: {strides: $out}}
    sweep: *views
  - name: cross_entropy_backward/in_place
    op: cross_entropy_backward
    inputs: {logits: [$n, $c], labels: [$n], dy: [$n]}
    outputs: {dlogits: {alias: logits}}
    sweep: {shapes: [{$n: 37, $c: 203}, {$n: 1, $c: 200003}]}

  - name: cross_entropy/bad_label
    op: cross_entropy
    inputs: {logits: [3, 40], labels: {values: [0, $label, 39]}}
    expect_error: index_out_of_range
    sweep: &labels {$label: [40, -1, 4294967297]}
  - name: cross_entropy_backward/bad_label
    op: cross_entropy_backward
    inputs: {logits: [3, 40], labels: {values: [0, $label, 39]}, dy: [3]}
    expect_error: index_out_of_range
    sweep: *labels
