# What attention means, at sizes that fit no tile. attention_tiles.yaml has the tensor cores' sizes.
version: 1
defaults: {op: attention, dtype: f32, outputs: {y: {}, lse: {}}}
cases:
  # The weights are 1/2 and 1/2, then 1/4 and 3/4.
  - name: attention/by_hand
    inputs:
      q: {values: [[[[0], [1.0986123]]]]}
      k: {values: [[[[0], [1]]]]}
      v: {values: [[[[4, 0], [8, -4]]]]}
    outputs:
      y: {values: [[[[6, -2], [7, -3]]]]}
      lse: {values: [[[0.69314718, 1.3862944]]]}
  # With equal weights, y is the mean of the numbers of the keys that each query keeps.
  - name: attention/band_by_hand
    inputs:
      q: {values: [[[[0], [0], [0]]]]}
      k: [1, 1, 5, 1]
      v: {values: [[[[0], [1], [2], [3], [4]]]]}
    outputs: {y: {values: $y}}
    sweep:
      - {causal: top_left, $y: [0, 0.5, 1]}
      - {causal: bottom_right, $y: [1, 1.5, 2]}
      - {causal: top_left, window: [1, 9], $y: [0, 0.5, 1.5]}
      - {window: [0, 1], $y: [2.5, 3.5, 4]}
  - name: attention/types
    inputs: {q: [2, 3, 37, 24], k: [2, 3, 83, 24], v: [2, 3, 83, 24]}
    sweep: {dtype: [f32, f16, bf16], causal: [none, bottom_right]}
  # With bottom_right and more queries than keys, the first rows have no key.
  - name: attention/causal
    inputs: {q: [1, 2, $sq, 8], k: [1, 2, $sk, 8], v: [1, 2, $sk, 8]}
    sweep:
      causal: [top_left, bottom_right]
      sizes: [{$sq: 1, $sk: 1}, {$sq: 1, $sk: 70}, {$sq: 70, $sk: 70}, {$sq: 33, $sk: 150}, {$sq: 150, $sk: 33}]
  - name: attention/window
    inputs: {q: [1, 2, $sq, 8], k: [1, 1, $sk, 8], v: [1, 1, $sk, 8]}
    sweep:
      sizes: [{$sq: 90, $sk: 200}, {$sq: 200, $sk: 90}]
      band:
        - {window: [0, 0]}
        - {window: [5, -1]}
        - {window: [-1, 7]}
        - {window: [70, 65]}
        - {window: [1000000000000, 3]}
        - {window: [17, 5], causal: top_left}
        - {window: [64, -1], causal: bottom_right}
  - name: attention/grouped_heads
    inputs: {q: [2, 6, $sq, 8], k: [2, $hk, 45, 8], v: [2, $hk, 45, 8]}
    attrs: {causal: bottom_right}
    sweep: {$hk: [1, 2, 3], $sq: [1, 29]}
  - name: attention/head_sizes
    inputs: {q: [1, 2, 19, $d], k: [1, 2, 67, $d], v: [1, 2, 67, $dv]}
    sweep:
      - {$d: 1, $dv: 1}
      - {$d: 3, $dv: 65}
      - {$d: 33, $dv: 2}
      - {$d: 127, $dv: 128}
      - {$d: 192, $dv: 128}
      - {$d: 129, $dv: 255}
      - {$d: 256, $dv: 256}
      - {$d: 7, $dv: 97, dtype: f16}
      - {$d: 97, $dv: 17, dtype: bf16}
  - name: attention/scale
    inputs: {q: [1, 2, 19, 8], k: [1, 2, 67, 8], v: [1, 2, 67, 8]}
    attrs: {causal: bottom_right}
    sweep: {scale: [1, 0.01, 0, -0.5]}
  # A cap that comes after the mask would turn -inf into -c.
  - name: attention/softcap
    inputs: {q: [1, 2, 19, 8], k: [1, 2, 67, 8], v: [1, 2, 67, 8], mask: {shape: [19, 67], dtype: f32}}
    attrs: {causal: bottom_right}
    sweep: {softcap: [1.5, 50], math: [strict, fast]}
  # The trial `masked` has rows with no key, and rows whose first tiles are all -inf.
  - name: attention/mask
    inputs: {q: [2, 4, 21, 8], k: [2, 2, 150, 8], v: [2, 2, 150, 8], mask: {shape: $mask, dtype: $type}}
    sweep:
      $type: [bool, f32]
      $mask: [[2, 4, 21, 150], [2, 1, 1, 150], [4, 21, 150], [21, 150], [21, 1], []]
  - name: attention/mask_types
    inputs: {q: [1, 2, 21, 8], k: [1, 2, 150, 8], v: [1, 2, 150, 8], mask: {shape: [21, 150], dtype: $type}}
    attrs: {causal: bottom_right}
    sweep: [{dtype: f16, $type: f16}, {dtype: bf16, $type: bf16}, {dtype: f16, $type: f32}]
  # A mask of -1e4, or of f16's least number, would let the second key outweigh the first.
  - name: attention/very_negative_scores
    inputs:
      q: {values: [[[[-512], [-512]]]]}
      k: {values: [[[[256], [0]]]]}
      v: {values: [[[[1], [1000]]]]}
    attrs: {causal: top_left}
    outputs: {y: {values: [1, 1000]}, lse: {values: [-131072, 0]}}
    sweep: {dtype: [f32, f16]}
  # Past its length, a sequence's keys and values are NaN in most trials.
  - name: attention/ragged
    inputs: {q: [5, 2, 9, 8], k: [5, 1, 140, 8], v: [5, 1, 140, 8], kv_lengths: {shape: [5], dtype: $type}}
    sweep:
      - {$type: i32}
      - {$type: i64, causal: top_left}
      - {$type: i32, causal: bottom_right}
      - {$type: i32, window: [20, 2]}
  - name: attention/paged
    inputs:
      q: [3, 4, $sq, 8]
      k: [$pages, 2, $size, 8]
      v: [$pages, 2, $size, 12]
      kv_lengths: [3]
      block_table: {shape: [3, $slots], dtype: $type}
    attrs: {causal: bottom_right}
    sweep:
      $sq: [1, 20]
      pages:
        - {$pages: 30, $size: 16, $slots: 9, $type: i32}
        - {$pages: 210, $size: 1, $slots: 70, $type: i32}
        - {$pages: 7, $size: 100, $slots: 2, $type: i64}
        - {$pages: 4, $size: 7, $slots: 11, $type: i32}
  - name: attention/paged_with_mask
    inputs: {q: [2, 2, 5, 8], k: [12, 2, 16, 8], v: [12, 2, 16, 8], mask: [2, 1, 5, 80], kv_lengths: [2], block_table: [2, 5]}
  # Servers leave anything in the entries past a length, and in those that a window has left behind.
  - name: attention/unused_pages
    inputs:
      q: [3, 2, 2, 8]
      k: [6, 1, 16, 8]
      v: [6, 1, 16, 8]
      kv_lengths: {values: [17, 0, 64], fixed: true}
      block_table: {values: [[4, 1, -1, 99], [-1, -1, -1, -1], [-1, 6, 0, 5]], fixed: true}
    attrs: {causal: bottom_right, window: [30, 0]}
  - name: attention/bad_length
    inputs: {q: [2, 1, 3, 8], k: [2, 1, 9, 8], v: [2, 1, 9, 8], kv_lengths: {values: [4, $length], dtype: i64}}
    expect_error: invalid_lengths
    sweep: {$length: [-1, 10, 4294967297]}
  - name: attention/bad_page
    inputs:
      q: [1, 1, 3, 8]
      k: [3, 1, 4, 8]
      v: [3, 1, 4, 8]
      kv_lengths: {values: [5]}
      block_table: {values: [[2, $page]], dtype: i64}
    expect_error: index_out_of_range
    sweep: {$page: [-1, 3, 4294967297]}
  - name: attention/strided
    inputs:
      q: {shape: [2, 2, 9, 20], strides: $q, offset: 1}
      k: {shape: [2, 2, 70, 20], strides: $k, offset: 3}
      v: {shape: [2, 2, 70, 20], strides: $k}
      mask: {shape: [9, 70], strides: [1, 11]}
      kv_lengths: {shape: [2], strides: [3]}
    outputs: {y: {strides: $q, offset: 1}, lse: {strides: [1, 2, 5]}}
    sweep:
      dtype: [f32, bf16]
      strides: [{$q: [400, 21, 43, 1], $k: [3000, 20, 41, 1]}, {$q: [1, 2, 4, 40], $k: [3000, 1500, 1, 73]}]
  - name: attention/shared_keys
    inputs:
      q: [3, 2, 9, 8]
      k: {shape: [3, 2, 70, 8], strides: [0, 560, 8, 1]}
      v: {alias: k}
  - name: attention/empty
    inputs: {q: [$b, $h, $sq, $d], k: [$b, 1, $sk, $d], v: [$b, 1, $sk, $dv]}
    sweep:
      - {$b: 0, $h: 2, $sq: 3, $sk: 5, $d: 8, $dv: 8}
      - {$b: 2, $h: 0, $sq: 3, $sk: 5, $d: 8, $dv: 8}
      - {$b: 2, $h: 2, $sq: 0, $sk: 5, $d: 8, $dv: 8}
      - {$b: 2, $h: 2, $sq: 3, $sk: 0, $d: 8, $dv: 8}
      - {$b: 2, $h: 2, $sq: 3, $sk: 5, $d: 0, $dv: 8}
      - {$b: 2, $h: 2, $sq: 3, $sk: 5, $d: 8, $dv: 0}
  - name: attention/long
    inputs: {q: [1, 2, 1, 8], k: [1, 1, 70001, 8], v: [1, 1, 70001, 8]}
    sweep: {dtype: [f32, f16]}
