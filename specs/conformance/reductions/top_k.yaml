# top_k, for every k up to the extent.
version: 1
defaults: {op: top_k, dtype: f32}
cases:
  - name: top_k/types
    inputs: {x: [5, 1021]}
    attrs: {k: 2}
    sweep:
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]
      largest: [true, false]
  - name: top_k/shape
    inputs: {x: $x}
    sweep:
      largest: [true, false]
      shapes:
        - {$x: [], k: 1}
        - {$x: [3, 5], k: 0}
        - {$x: [3, 0], k: 0}
        - {$x: [0, 5], k: 2}
        - {$x: [7, 1], k: 1}
        - {$x: [67, 16], k: 16}
        - {$x: [9, 255], k: 8}
        - {$x: [257, 9], k: 3, axis: 0}
        - {$x: [2, 3, 2, 5, 1, 2, 1, 4], k: 3, axis: 3}
        - {$x: [5, 257], k: 257}
        - {$x: [3, 1024], k: 1023}
        - {$x: [3, 1500], k: 1025}
        - {$x: [4099, 2], k: 4099, axis: 0}
        - {$x: [3, 50257], k: 50}
        - {$x: [3, 20011], k: 128}
        - {$x: [3, 20011], k: 129}
        - {$x: [65537], k: 1}
        - {$x: [2, 65535], k: 500}
        - {$x: [140000], k: 1024}
  - name: top_k/many_lines
    inputs: {x: [65537, 2]}
    attrs: {k: 1}
  # A GPU gives each of so many lines a smaller work-group.
  - name: top_k/many_sieved_lines
    dtype: bf16
    inputs: {x: [$lines, 515]}
    attrs: {k: 2}
    sweep: {$lines: [801, 4225]}
  - name: top_k/whole_sort
    inputs: {x: [2, 2500]}
    attrs: {k: 2500}
    sweep: {dtype: [f64, u8]}

  - name: top_k/memory
    inputs: {x: {shape: [3, 4, 300], strides: $strides, offset: $offset}}
    outputs:
      values: {strides: [1, 3, 13], offset: 1}
      indices: {dtype: i32, strides: [40, 7, 2], offset: 3}
    attrs: {k: 3}
    sweep:
      views:
        - {$strides: [1200, 300, 1], $offset: 1}
        - {$strides: [1301, 303, 1], $offset: 0}
        - {$strides: [4, 1, 12], $offset: 0}
        - {$strides: [300, 0, 1], $offset: 0}
        - {$strides: [4, 1, 0], $offset: 0}

  - name: top_k/quantized
    dtype: i8
    inputs: {x: {shape: [5, 1021], scale: 0.05, zero_point: -3}}
    attrs: {k: 4}
  - name: top_k/quantized/rescaled
    inputs: {x: {shape: [5, 90], dtype: i8, scale: 0.25, zero_point: -3}}
    outputs: {values: {dtype: u8, scale: $scale, zero_point: 131}}
    attrs: {k: 60}
    sweep: {$scale: [0.5, 0.31]}

  - name: top_k/stated/nan_is_greatest_and_ties_keep_order
    inputs: {x: {shape: [6], values: [0, .nan, -0.0, .inf, 0, -1]}}
    outputs: {indices: {values: $indices}}
    attrs: {k: 5}
    sweep:
      ends:
        - {largest: true, $indices: [1, 3, 0, 2, 4]}
        - {largest: false, $indices: [5, 0, 2, 4, 3]}
