# Lists of indices at the limits of the kernels that group them by slot or by slice.
version: 1
defaults: {dtype: f32}
cases:
  # Tiles of 256 or 1,024 items. Past 32,768 a slot may be hot. A bucket of over 8,192 is not staged.
  - name: grouping/buckets
    op: scatter_elements
    inputs: {x: [$slots], index: [$n], src: [$n]}
    attrs: {axis: 0, reduce: add}
    sweep:
      shapes:
        - {$slots: 1, $n: 1}
        - {$slots: 33, $n: 1023}
        - {$slots: 1000, $n: 1025}
        - {$slots: 2, $n: 8192}
        - {$slots: 4097, $n: 8193}
        - {$slots: 12, $n: 49001}
  # The most keys that buckets take, and then one more; the largest tiles.
  - name: grouping/limits
    op: scatter_elements
    inputs: {x: [$slots], index: {shape: [$n], dtype: i32}, src: [$n]}
    attrs: {axis: 0, reduce: add}
    sweep:
      shapes: [{$slots: 1048576, $n: 3000}, {$slots: 1048577, $n: 3000}, {$slots: 70001, $n: 550001}]

  # On NVIDIA's GPUs, 2 to 16 work-items share a slot. Past 128 terms for each it is crowded.
  - name: grouping/teams
    op: scatter_elements
    dtype: bf16
    inputs: {x: [37, $width], index: {shape: [$n, $width], strides: [1, 0]}, src: [$n, $width]}
    attrs: {axis: 0}
    sweep:
      shapes:
        - {$n: 371, $width: 40, reduce: add}
        - {$n: 1500, $width: 40, reduce: max}
        - {$n: 3001, $width: 8, reduce: mean}
  - name: grouping/ties
    op: scatter_elements_backward
    inputs:
      x: [$slots, $width]
      index: {shape: [$n, $width], strides: [1, 0]}
      src: [$n, $width]
      dy: [$slots, $width]
    attrs: {axis: 0}
    sweep:
      shapes:
        - {dtype: bf16, $slots: 37, $n: 371, $width: 40, reduce: max, include_self: true}
        - {dtype: bf16, $slots: 37, $n: 800, $width: 12, reduce: min, include_self: false}
        - {dtype: f16, $slots: 3, $n: 3075, $width: 24, reduce: min, include_self: true}
        - {dtype: f16, $slots: 501, $n: 129, $width: 6, reduce: max, include_self: false}
        - {dtype: f32, $slots: 9, $n: 32769, $width: 8, reduce: max, include_self: false}

  # From 2^17 entries, a transposed x is copied to y first.
  - name: grouping/transposed_start
    op: scatter_elements
    inputs:
      x: {shape: [70, 68], strides: [1, 70]}
      index: {shape: [2048, 64], strides: [1, 0]}
      src: [2048, 64]
    attrs: {axis: 0}
    sweep: [{reduce: add}, {reduce: max, include_self: false}]

  # `search` lists up to 16 rows of a slice, takes up to 512 rows in a work-group, and cuts rows of
  # 64 words or more in strips. It adds up to 32,768 rows, and stores up to 65,536.
  - name: grouping/search
    op: scatter_slices
    dtype: bf16
    inputs: {x: [$slices, $width], index: [$n, 1], src: [$n, $width]}
    outputs: {y: {alias: x}}
    sweep:
      shapes:
        - {accumulate: true, $slices: 50, $n: 825, $width: 8}
        - {accumulate: true, $slices: 9, $n: 16, $width: 536}
        - {accumulate: true, $slices: 9, $n: 17, $width: 1048}
        - {accumulate: true, $slices: 40000, $n: 32768, $width: 8}
        - {accumulate: true, $slices: 40000, $n: 32769, $width: 8}
        - {accumulate: false, $slices: 300, $n: 133, $width: 536}
        - {accumulate: false, $slices: 40000, $n: 65536, $width: 8}
  # Claims go in a hash table where slices are over 64 times as many as rows.
  - name: grouping/hashed_claims
    op: scatter_slices
    inputs: {x: [$slices, 4], index: [300, 1], src: [300, 4]}
    sweep: {$slices: [19200, 19201]}
