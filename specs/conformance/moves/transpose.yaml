# `transpose` moves bits. The larger cases take the tiled kernel, with or without 16-byte accesses.
version: 1
defaults: {op: transpose, dtype: f32, attrs: {perm: [1, 0]}}
cases:
  - name: transpose/types
    inputs: {x: $shape}
    sweep:
      dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool]
      $shape: [[65, 127], [144, 272]]
  - name: transpose/quantized
    dtype: i8
    inputs: {x: {shape: [2, 3, 5], scale: [0.1, 0.2, 0.3], zero_point: 4, quant_axis: 1}}
    attrs: {perm: [2, 0, 1]}
  - name: transpose/every_order
    inputs: {x: [36, 3, 40]}
    sweep: {perm: [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [-1, -2, -3]]}

  - name: transpose/short_axes_join
    inputs: {x: [4, 3, 5, 2, 7, 8]}
    attrs: {perm: [5, 4, 3, 2, 1, 0]}
  - name: transpose/short_inner_axis_stays
    inputs: {x: [70, 66, $inner]}
    attrs: {perm: [1, 0, 2]}
    sweep: {$inner: [2, 3, 4]}
  - name: transpose/few_channels
    inputs: {x: $shape}
    attrs: {perm: [0, 2, 1]}
    sweep: {$shape: [[2, 3, 1100], [2, 1100, 3], [2, 8, 600]]}

  - name: transpose/offset
    inputs: {x: {shape: [68, 72], offset: $x}}
    outputs: {y: {offset: $y}}
    sweep: [{$x: 1, $y: 0}, {$x: 0, $y: 2}]
  - name: transpose/strided_input
    inputs: {x: {shape: [68, 72], strides: $strides}}
    sweep: {$strides: [[73, 1], [76, 1], [150, 2], [1, 68], [0, 1], [1, 0]]}
  - name: transpose/strided_output
    inputs: {x: [68, 72]}
    outputs: {y: {strides: $strides}}
    sweep: {$strides: [[69, 1], [72, 1], [140, 2], [1, 72]]}
  - name: transpose/channel_blocks
    dtype: i8
    inputs: {x: {shape: [32, 32, 4, 3], layout: $from}}
    outputs: {y: {layout: $to}}
    sweep:
      change:
        - {$from: nchw4, $to: nchw, perm: [3, 2, 0, 1]}
        - {$from: nchw32, $to: nchw4, perm: [1, 2, 3, 0]}
        - {$from: nchw4, $to: nchw32, perm: [0, 1, 3, 2]}

  - name: transpose/rank_0
    inputs: {x: []}
    attrs: {perm: []}
  - name: transpose/rank_8
    inputs: {x: [33, 2, 3, 2, 2, 3, 2, 35]}
    attrs: {perm: [6, 7, 4, 2, 5, 3, 1, 0]}
  - name: transpose/degenerate
    inputs: {x: $shape}
    sweep: {$shape: [[0, 5], [1, 257], [1, 1]]}
  - name: transpose/grid_limit
    inputs: {x: $shape}
    sweep: {$shape: [[65535, 3], [3, 65536], [65537, 3]]}

  - name: transpose/special_values
    inputs: {x: {values: [[.nan, -.inf, -0.0], [1e-45, 3.4e38, 1]]}}
    outputs: {y: {values: [[.nan, 1e-45], [-.inf, 3.4e38], [-0.0, 1]]}}
  # Extents that allow accesses of only 8 or 4 bytes.
  - name: transpose/narrow_accesses
    inputs: {x: $x}
    attrs: {perm: [1, 0]}
    sweep:
      sizes:
        - {dtype: f32, $x: [70, 134]}
        - {dtype: f16, $x: [132, 140]}
        - {dtype: f16, $x: [134, 70]}
        - {dtype: i8, $x: [136, 264]}
        - {dtype: i8, $x: [132, 140]}
