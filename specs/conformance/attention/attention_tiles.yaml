# Aligned 16-bit operands with the usual head sizes, which tensor cores take, around the edges of tiles.
version: 1
defaults: {op: attention, dtype: bf16}
cases:
  - name: attention/tile_edges
    inputs: {q: [1, 2, $sq, $d], k: [1, 1, $sk, $d], v: [1, 1, $sk, $d]}
    outputs: {y: {}, lse: {}}
    sweep:
      $d: [64, 128, 256]
      sizes:
        - {$sq: 64, $sk: 64}
        - {$sq: 63, $sk: 129}
        - {$sq: 129, $sk: 63, causal: bottom_right}
        - {$sq: 128, $sk: 256, causal: top_left}
        - {$sq: 193, $sk: 385, causal: bottom_right}
        - {$sq: 257, $sk: 255, window: [100, 30]}
  # Kernels skip the mask in tiles that lie within the band. Here some miss that by one key.
  - name: attention/band_edges
    inputs: {q: [1, 1, 400, 64], k: [1, 1, $sk, 64], v: [1, 1, $sk, 64]}
    attrs: {window: [256, 0]}
    sweep: {$sk: [401, 402, 462, 463, 526]}
  - name: attention/tiles_in_f16
    dtype: f16
    inputs: {q: [2, 3, 150, $d], k: [2, 3, 197, $d], v: [2, 3, 197, $d]}
    sweep: {$d: [64, 128]}
  - name: attention/tiles_partly_filled
    inputs: {q: [1, 2, 130, $d], k: [1, 2, 140, $d], v: [1, 2, 140, $dv]}
    attrs: {causal: bottom_right}
    sweep: [{$d: 32, $dv: 32}, {$d: 80, $dv: 80}, {$d: 192, $dv: 128}, {$d: 64, $dv: 128}]
  - name: attention/tiles_scaled
    inputs: {q: [1, 1, 130, 64], k: [1, 1, 260, 64], v: [1, 1, 260, 64]}
    outputs: {y: {}, lse: {}}
    attrs: {causal: bottom_right}
    sweep: [{scale: -0.25}, {scale: 0}, {softcap: 30}, {softcap: 200}, {softcap: 2, math: fast}]
  - name: attention/tiles_masked
    inputs: {q: [2, 2, 70, 64], k: [2, 1, 300, 64], v: [2, 1, 300, 64], mask: {shape: $mask, dtype: $type}}
    outputs: {y: {}, lse: {}}
    sweep:
      - {$mask: [2, 1, 70, 300], $type: bool}
      - {$mask: [2, 1, 1, 300], $type: bool, causal: bottom_right}
      - {$mask: [2, 70, 300], $type: bf16}
  # As a model has them: [B, S, H, D], with q, k and v cut from one projection.
  - name: attention/tiles_by_token
    inputs:
      q: {shape: [2, 4, 140, 128], strides: [143360, 128, 1024, 1]}
      k: {shape: [2, 2, 140, 128], strides: [143360, 128, 1024, 1], offset: 512}
      v: {shape: [2, 2, 140, 128], strides: [143360, 128, 1024, 1], offset: 768}
    outputs: {y: {strides: [71680, 128, 512, 1]}}
    attrs: {causal: top_left}
  - name: attention/tiles_ragged
    inputs: {q: [5, 2, $sq, 128], k: [5, 1, 300, 128], v: [5, 1, 300, 128], kv_lengths: [5]}
    outputs: {y: {}, lse: {}}
    sweep: [{$sq: 1}, {$sq: 70}, {$sq: 140, causal: bottom_right}]
  - name: attention/tiles_paged
    inputs:
      q: [3, 4, $sq, 128]
      k: [$pages, 2, $size, 128]
      v: [$pages, 2, $size, 128]
      kv_lengths: [3]
      block_table: [3, $slots]
    attrs: {causal: bottom_right}
    sweep:
      $sq: [1, 70]
      pages: [{$pages: 60, $size: 16, $slots: 19}, {$pages: 6, $size: 256, $slots: 2}]
  # Few queries and many keys, which are split. Some splits have no key.
  - name: attention/decode
    inputs: {q: [2, $h, $sq, $d], k: [2, 1, 2100, $d], v: [2, 1, 2100, $d], kv_lengths: [2]}
    outputs: {y: {}, lse: {}}
    sweep:
      - {$h: 1, $sq: 1, $d: 128}
      - {$h: 7, $sq: 1, $d: 64}
      - {$h: 20, $sq: 1, $d: 128, window: [700, 0]}
      - {$h: 4, $sq: 3, $d: 128, causal: bottom_right}
      - {$h: 2, $sq: 1, $d: 256}
      - {$h: 3, $sq: 2, $d: 37, dtype: f32, causal: bottom_right}
  - name: attention/tiles_bad_length
    inputs: {q: [2, 1, $sq, 128], k: [2, 1, 130, 128], v: [2, 1, 130, 128], kv_lengths: {values: [131, 7]}}
    outputs: {y: {}, lse: {}}
    expect_error: invalid_lengths
    sweep: {$sq: [1, 140]}
  - name: attention/tiles_bad_page
    inputs:
      q: [1, 1, $sq, 128]
      k: [2, 1, $size, 128]
      v: [2, 1, $size, 128]
      kv_lengths: {values: [$length]}
      block_table: {values: [[1, 1000000]]}
    expect_error: index_out_of_range
    sweep: [{$sq: 1, $size: 16, $length: 17}, {$sq: 140, $size: 256, $length: 257}]
  # More tiles than a GPU has multiprocessors, so that a persistent block takes several.
  - name: attention/many_tiles
    inputs: {q: [5, 32, 130, 64], k: [5, 8, 130, 64], v: [5, 8, 130, 64]}
    attrs: {causal: top_left}
  # With that many, larger tiles pay: of 128 rows, and of 192 for the smallest head.
  - name: attention/many_large_tiles
    inputs: {q: [$b, $h, $sq, $d], k: [$b, 4, $sk, $d], v: [$b, 4, $sk, $d]}
    outputs: {y: {}, lse: {}}
    sweep:
      - {$b: 6, $h: 32, $sq: 127, $sk: 250, $d: 128, causal: bottom_right}
      - {$b: 8, $h: 32, $sq: 120, $sk: 120, $d: 256}
      - {$b: 64, $h: 4, $sq: 190, $sk: 250, $d: 32}
  - name: attention/many_tiles_paged
    inputs:
      q: [40, 8, 3, 64]
      k: [$pages, 4, 24, 64]
      v: [$pages, 4, 24, 64]
      kv_lengths: [40]
      block_table: [40, 9]
    attrs: {causal: bottom_right}
    sweep: [{$pages: 360}, {$pages: 100, window: [100, -1]}]
  # Rows of the mask that start on 16 bytes, as TMA needs.
  - name: attention/tiles_with_aligned_mask
    inputs: {q: [$b, 4, 70, 64], k: [$b, 2, 304, 64], v: [$b, 2, 304, 64], mask: {shape: $mask, dtype: $type}}
    outputs: {y: {}, lse: {}}
    sweep:
      - {$b: 36, $mask: [36, 1, 70, 304], $type: bool}
      - {$b: 2, $mask: [2, 1, 1, 304], $type: bf16, window: [100, 30]}
      - {$b: 2, $mask: [4, 70, 304], $type: f32}
