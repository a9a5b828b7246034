# Unless they are stated, y and lse are what attention gives for the other inputs.
version: 1
defaults:
  op: attention_backward
  dtype: f32
  inputs:
    q: [$b, $h, $sq, $d]
    k: [$b, $hk, $sk, $d]
    v: [$b, $hk, $sk, $dv]
    y: [$b, $h, $sq, $dv]
    lse: [$b, $h, $sq]
    dy: [$b, $h, $sq, $dv]
cases:
  # Both weights are 1/2, and the scores' gradients -1 and 1.
  - name: attention_backward/by_hand
    inputs:
      q: {values: [0, 3]}
      k: {values: [1, 0, 5, 0]}
      v: {values: [2, 4]}
      y: {values: [3]}
      lse: {values: [0.69314718]}
      dy: {values: [2]}
    attrs: {scale: 0.5}
    outputs: {dq: {values: [2, 0]}, dk: {values: [0, -1.5, 0, 1.5]}, dv: {values: [1, 1]}}
    sweep: [{$b: 1, $h: 1, $hk: 1, $sq: 1, $sk: 2, $d: 2, $dv: 1}]
  - name: attention_backward/types
    sweep:
      sizes: [{$b: 2, $h: 3, $hk: 3, $sq: 37, $sk: 83, $d: 24, $dv: 24}]
      dtype: [f32, f16, bf16]
  - name: attention_backward/band
    sweep:
      heads: [{$b: 1, $h: 2, $hk: 1, $d: 8, $dv: 8}]
      sizes: [{$sq: 1, $sk: 1}, {$sq: 70, $sk: 150}, {$sq: 150, $sk: 70}]
      band:
        - {causal: top_left}
        - {causal: bottom_right}
        - {window: [0, 0]}
        - {window: [70, 3]}
        - {window: [17, 5], causal: top_left}
  - name: attention_backward/grouped_heads
    attrs: {causal: bottom_right}
    sweep:
      sizes: [{$b: 2, $h: 6, $sq: 29, $sk: 45, $d: 8, $dv: 8}]
      $hk: [1, 2, 3]
  - name: attention_backward/head_sizes
    sweep:
      sizes: [{$b: 1, $h: 2, $hk: 2, $sq: 19, $sk: 67}]
      heads:
        - {$d: 1, $dv: 1}
        - {$d: 3, $dv: 65}
        - {$d: 127, $dv: 2}
        - {$d: 129, $dv: 255}
        - {$d: 97, $dv: 17, dtype: bf16}
  - name: attention_backward/scores
    attrs: {causal: bottom_right}
    sweep:
      sizes: [{$b: 1, $h: 2, $hk: 2, $sq: 19, $sk: 67, $d: 8, $dv: 8}]
      scoring: [{scale: 1}, {scale: 0}, {scale: -0.5}, {softcap: 1.5}, {softcap: 50}]
  - name: attention_backward/mask
    inputs: {mask: {shape: $mask, dtype: $type}}
    sweep:
      sizes: [{$b: 2, $h: 4, $hk: 2, $sq: 21, $sk: 150, $d: 8, $dv: 8}]
      mask:
        - {$mask: [2, 4, 21, 150], $type: bool}
        - {$mask: [2, 1, 1, 150], $type: bool}
        - {$mask: [4, 21, 150], $type: f32, softcap: 5}
        - {$mask: [21, 150], $type: f16, dtype: f16}
  - name: attention_backward/ragged
    inputs: {kv_lengths: [5]}
    sweep:
      sizes: [{$b: 5, $h: 2, $hk: 1, $sq: 19, $sk: 140, $d: 8, $dv: 8}]
      causal: [none, top_left, bottom_right]
  - name: attention_backward/bad_length
    inputs: {kv_lengths: {values: [4, $length]}}
    expect_error: invalid_lengths
    sweep:
      sizes: [{$b: 2, $h: 1, $hk: 1, $sq: 19, $sk: 70}]
      length: [{$length: -1, $d: 8, $dv: 8}, {$length: 71, $d: 128, $dv: 128, dtype: bf16}]
  - name: attention_backward/strided
    inputs:
      q: {strides: [400, 21, 43, 1], offset: 1}
      k: {strides: [3000, 1500, 1, 73]}
      v: {strides: [3000, 20, 41, 1], offset: 3}
      y: {strides: [1, 2, 4, 40]}
      lse: {strides: [1, 2, 5]}
      dy: {strides: [500, 250, 1, 11]}
    outputs:
      dq: {strides: [1, 2, 4, 40]}
      dk: {strides: [3000, 20, 41, 1], offset: 1}
      dv: {strides: [3000, 1500, 1, 73]}
    sweep:
      sizes: [{$b: 2, $h: 2, $hk: 2, $sq: 9, $sk: 70, $d: 20, $dv: 20}]
      dtype: [f32, bf16]
  # The reference works out equal heads once.
  - name: attention_backward/equal_heads
    inputs: {q: {strides: [0, 0, 8, 1]}, dy: {strides: [0, 0, 8, 1]}}
    sweep: [{$b: 2, $h: 6, $hk: 2, $sq: 9, $sk: 20, $d: 8, $dv: 8}]
  - name: attention_backward/empty
    sweep:
      - {$b: 0, $h: 2, $hk: 1, $sq: 3, $sk: 5, $d: 8, $dv: 8}
      - {$b: 2, $h: 0, $hk: 1, $sq: 3, $sk: 5, $d: 8, $dv: 8}
      - {$b: 2, $h: 2, $hk: 1, $sq: 0, $sk: 5, $d: 8, $dv: 8}
      - {$b: 2, $h: 2, $hk: 1, $sq: 3, $sk: 0, $d: 8, $dv: 8}
      - {$b: 2, $h: 2, $hk: 1, $sq: 3, $sk: 5, $d: 0, $dv: 8}
      - {$b: 2, $h: 2, $hk: 1, $sq: 3, $sk: 5, $d: 8, $dv: 0}
  # The rest have the sizes that tensor cores take.
  - name: attention_backward/tile_edges
    dtype: bf16
    sweep:
      heads: [{$b: 1, $h: 2, $hk: 1}]
      head_size: [{$d: 64, $dv: 64}, {$d: 128, $dv: 128}]
      sizes:
        - {$sq: 64, $sk: 128}
        - {$sq: 63, $sk: 129}
        - {$sq: 129, $sk: 63, causal: bottom_right}
        - {$sq: 128, $sk: 256, causal: top_left}
        - {$sq: 193, $sk: 385, causal: bottom_right}
        - {$sq: 257, $sk: 255, window: [100, 30]}
  - name: attention_backward/band_edges
    dtype: bf16
    attrs: {window: [256, 0]}
    sweep:
      sizes: [{$b: 1, $h: 1, $hk: 1, $sq: 400, $d: 64, $dv: 64}]
      $sk: [401, 402, 462, 463, 526]
  - name: attention_backward/tiles
    dtype: bf16
    sweep:
      sizes: [{$b: 2, $h: 2, $hk: 2, $sq: 130, $sk: 140}]
      kind:
        - {$d: 64, $dv: 64, dtype: f16}
        - {$d: 256, $dv: 256, causal: bottom_right}
        - {$d: 80, $dv: 80}
        - {$d: 192, $dv: 128}
        - {$d: 64, $dv: 64, scale: -0.25}
        - {$d: 64, $dv: 64, softcap: 30}
        - {$d: 64, $dv: 64, softcap: 200}
  - name: attention_backward/tiles_masked
    dtype: bf16
    inputs: {mask: [2, 1, 70, 300]}
    sweep: [{$b: 2, $h: 2, $hk: 1, $sq: 70, $sk: 300, $d: 64, $dv: 64}]
  - name: attention_backward/tiles_ragged
    dtype: bf16
    inputs: {kv_lengths: [5]}
    sweep:
      sizes: [{$b: 5, $h: 2, $hk: 1, $sq: 70, $sk: 300, $d: 128, $dv: 128}]
      causal: [none, bottom_right]
  - name: attention_backward/many_tiles
    dtype: bf16
    attrs: {causal: top_left}
    sweep: [{$b: 5, $h: 16, $hk: 16, $sq: 130, $sk: 130, $d: 64, $dv: 64}]
  - name: attention_backward/many_tiles_ragged
    dtype: bf16
    inputs: {kv_lengths: [12]}
    sweep: [{$b: 12, $h: 4, $hk: 4, $sq: 70, $sk: 140, $d: 136, $dv: 64}]
  - name: attention_backward/tiles_with_aligned_mask
    dtype: bf16
    inputs: {mask: {shape: $mask, dtype: $type}}
    sweep:
      sizes: [{$b: 2, $h: 2, $hk: 1, $sq: 70, $sk: 304}]
      kind:
        - {$d: 64, $dv: 64, $mask: [2, 1, 70, 304], $type: bool}
        - {$d: 128, $dv: 128, $mask: [2, 70, 304], $type: f32, causal: bottom_right}
