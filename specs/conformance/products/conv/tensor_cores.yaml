# Convolutions and gradients at the edges of the tensor-core kernels' tiles: strict f32 and f64 in
# either layout, and 16-bit types with three spatial axes. `--all-knobs` runs every tile.
version: 1
cases:
  # 130 output pixels, 36 filters and a depth of 180: each just past a tile or a slice.
  - name: conv/wide_types/tile_edge
    op: conv
    inputs: {x: [2, 20, 5, 13], w: [36, 20, 3, 3], bias: [36]}
    attrs: {pad: 1}
    sweep: &types_and_layouts
      kind: [{dtype: f32, layout: nchw}, {dtype: f32, layout: nhwc}, {dtype: f64, layout: nchw}]
  - name: conv_backward_data/wide_types/tile_edge
    op: conv_backward_data
    inputs: {dy: [2, 36, 5, 13], w: [36, 20, 3, 3]}
    outputs: {dx: {shape: [2, 20, 9, 26]}}
    attrs: {stride: 2, pad: 1}
    sweep: *types_and_layouts
  - name: conv_backward_filter/wide_types/tile_edge
    op: conv_backward_filter
    inputs: {x: [2, 20, 5, 13], dy: [2, 36, 5, 13]}
    outputs: {dw: {shape: [36, 20, 3, 3]}}
    attrs: {pad: 1}
    sweep: *types_and_layouts

  - name: conv/three_axes/tile_edge
    op: conv
    dtype: f16
    layout: nhwc
    inputs: {x: [2, 72, 3, 4, 11], w: [40, 72, 2, 3, 3], bias: [40]}
    attrs: {stride: [2, 1, 1], pad: $pad, dilation: [1, 1, $dilation]}
    sweep:
      # The last two reach as far as a tensor map of three axes can, and one further.
      reach: [{$pad: 1, $dilation: 1}, {$pad: [0, 0, 15], $dilation: 15}, {$pad: [0, 0, 16], $dilation: 16}]
  - name: conv_backward_data/three_axes/tile_edge
    op: conv_backward_data
    dtype: bf16
    layout: nhwc
    inputs: {dy: [2, 72, 3, 3, 11], w: [72, 40, 3, 3, 3]}
    outputs: {dx: {shape: [2, 40, 5, 6, 11]}}
    attrs: {stride: [2, 2, 1], pad: 1}
  - name: conv_backward_filter/three_axes/tile_edge
    op: conv_backward_filter
    dtype: f16
    layout: nhwc
    inputs: {x: [2, 72, 5, 6, 11], dy: [2, 40, 3, 3, 11]}
    outputs: {dw: {shape: [40, 72, 3, 3, 3]}}
    attrs: {stride: [2, 2, 1], pad: 1}
