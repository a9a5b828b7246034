# Pools and LRN, named by window, dtype, layout and the shape of x.
version: 1
defaults: {dtype: f32, layout: nchw}
cases:
  - name: max_pool-3x3s2/f32-nchw/64x64x112x112
    op: max_pool
    inputs: {x: [64, 64, 112, 112]}
    attrs: &stem {window: 3, stride: 2, pad: 1}

  - name: avg_pool-3x3s2/f32-nchw/64x64x112x112
    op: avg_pool
    inputs: {x: [64, 64, 112, 112]}
    attrs: *stem

  - name: lrn-5/f32-nchw/64x64x112x112
    op: lrn
    inputs: {x: [64, 64, 112, 112]}
    attrs: {size: 5}

  - name: more/max_pool-3x3s2/f32-nchw/24x64x147x147
    op: max_pool
    inputs: {x: [24, 64, 147, 147]}
    attrs: *stem

  - name: more/avg_pool-3x3s2/f32-nchw/96x288x35x35
    op: avg_pool
    inputs: {x: [96, 288, 35, 35]}
    attrs: *stem

  - name: more/lrn-5/f32-nchw/100x96x55x55
    op: lrn
    inputs: {x: [100, 96, 55, 55]}
    attrs: {size: 5}

  - name: more/max_pool-3x3s2/f16-nhwc/64x64x112x112
    op: max_pool
    dtype: f16
    layout: nhwc
    inputs: {x: [64, 64, 112, 112]}
    attrs: *stem

  - name: more/avg_pool-3x3s1/f16-nchw/64x128x56x56
    op: avg_pool
    dtype: f16
    inputs: {x: [64, 128, 56, 56]}
    attrs: {window: 3, stride: 1, pad: 1}

  - name: more/avg_pool-global/f32-nchw/256x2048x7x7
    op: avg_pool
    inputs: {x: [256, 2048, 7, 7]}
    attrs: {window: 7}

  - name: more/max_pool_backward-3x3s2/f32-nchw/32x64x112x112
    op: max_pool_backward
    inputs: {dy: [32, 64, 56, 56], indices: [32, 64, 56, 56]}
    outputs: {dx: [32, 64, 112, 112]}
    attrs: *stem

  - name: more/lrn-5/f16-nhwc/64x96x55x55
    op: lrn
    dtype: f16
    layout: nhwc
    inputs: {x: [64, 96, 55, 55]}
    attrs: {size: 5}

  - name: more/lrn_backward-5/f32-nchw/32x256x27x27
    op: lrn_backward
    inputs: {x: [32, 256, 27, 27], dy: [32, 256, 27, 27]}
    attrs: {size: 5}

  - name: more/max_pool-2x2-indices/f32-nchw/64x128x56x56
    op: max_pool
    inputs: {x: [64, 128, 56, 56]}
    outputs: {indices: {}}
    attrs: {window: 2}

  - name: more/avg_pool_backward-2x2/f16-nchw/64x256x56x56
    op: avg_pool_backward
    dtype: f16
    inputs: {dy: [64, 256, 28, 28]}
    outputs: {dx: [64, 256, 56, 56]}
    attrs: {window: 2}

  - name: more/avg_pool_backward-3x3s1/f32-nhwc/64x288x35x35
    op: avg_pool_backward
    layout: nhwc
    inputs: {dy: [64, 288, 35, 35]}
    outputs: {dx: [64, 288, 35, 35]}
    attrs: {window: 3, stride: 1, pad: 1}
