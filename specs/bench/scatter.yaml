# Gathers and scatters along an axis: the yardstick's rows, and then other common shapes.
version: 1
defaults:
  op: scatter_elements
  dtype: f32
cases:
  - name: gather_elements-axis1/f32/8192x8192
    op: gather_elements
    inputs: {x: [8192, 8192], index: [8192, 8192]}
    attrs: {axis: 1}
  - name: scatter-assign-axis1/f32/8192x8192
    inputs: {x: [8192, 8192], index: [8192, 8192], src: [8192, 8192]}
    attrs: {axis: 1, reduce: assign}
  - name: scatter-sum-axis1/f32/8192x8192
    inputs: {x: [8192, 8192], index: [8192, 8192], src: [8192, 8192]}
    attrs: {axis: 1, reduce: add}
  - name: scatter-prod-axis1/f32/8192x8192
    inputs: {x: [8192, 8192], index: [8192, 8192], src: [8192, 8192]}
    attrs: {axis: 1, reduce: mul}
  - name: scatter-mean-axis1/f32/8192x8192
    inputs: {x: [8192, 8192], index: [8192, 8192], src: [8192, 8192]}
    attrs: {axis: 1, reduce: mean}
  - name: scatter-amax-axis1/f32/8192x8192
    inputs: {x: [8192, 8192], index: [8192, 8192], src: [8192, 8192]}
    attrs: {axis: 1, reduce: max}
  - name: scatter-sum-graph/f32/1Mx64-into-64K
    inputs: {x: [65536, 64], index: {shape: [1048576, 64], strides: [1, 0]}, src: [1048576, 64]}
    attrs: {axis: 0, reduce: add}
  - name: scatter-amax-graph/f32/1Mx64-into-64K
    inputs: {x: [65536, 64], index: {shape: [1048576, 64], strides: [1, 0]}, src: [1048576, 64]}
    attrs: {axis: 0, reduce: max}

  - name: more/gather_elements-axis1/f32/4001x5003
    op: gather_elements
    inputs: {x: [4001, 5003], index: [4001, 5003]}
    attrs: {axis: 1}
  - name: more/scatter-assign-axis1/f32/20001x1001
    inputs: {x: [20001, 1001], index: [20001, 1001], src: [20001, 1001]}
    attrs: {axis: 1, reduce: assign}
  - name: more/scatter-sum-axis1/f32/4001x5003
    inputs: {x: [4001, 5003], index: [4001, 5003], src: [4001, 5003]}
    attrs: {axis: 1, reduce: add}
  - name: more/scatter-prod-axis1/f32/1001x20001
    inputs: {x: [1001, 20001], index: [1001, 20001], src: [1001, 20001]}
    attrs: {axis: 1, reduce: mul}
  - name: more/scatter-mean-axis1/f32/7001x3001
    inputs: {x: [7001, 3001], index: [7001, 3001], src: [7001, 3001]}
    attrs: {axis: 1, reduce: mean}
  - name: more/scatter-amax-axis1/f32/66001x301
    inputs: {x: [66001, 301], index: [66001, 301], src: [66001, 301]}
    attrs: {axis: 1, reduce: max}
  - name: more/scatter-sum-graph/f32/300Kx100-into-50K
    inputs: {x: [50000, 100], index: {shape: [300000, 100], strides: [1, 0]}, src: [300000, 100]}
    attrs: {axis: 0, reduce: add}
  - name: more/scatter-amax-graph/f32/700Kx33-into-20K
    inputs: {x: [20000, 33], index: {shape: [700000, 33], strides: [1, 0]}, src: [700000, 33]}
    attrs: {axis: 0, reduce: max}

  - name: more/scatter-sum-axis1-equal-indices/f32/2048x8192
    inputs: {x: [2048, 8192], index: {shape: [2048, 8192], range: [7, 7]}, src: [2048, 8192]}
    attrs: {axis: 1, reduce: add}
  - name: more/scatter-sum-graph-equal-indices/f32/256Kx64-into-16K
    inputs:
      x: [16384, 64]
      index: {shape: [262144, 64], strides: [1, 0], range: [7, 7]}
      src: [262144, 64]
    attrs: {axis: 0, reduce: add}
  - name: more/scatter-mean-graph/f16/256Kx128-into-16K
    dtype: f16
    inputs: {x: [16384, 128], index: {shape: [262144, 128], strides: [1, 0]}, src: [262144, 128]}
    attrs: {axis: 0, reduce: mean, include_self: false}
  - name: more/scatter-assign-axis1/f16/1024x50257
    dtype: f16
    inputs: {x: [1024, 50257], index: [1024, 50], src: [1024, 50]}
    attrs: {axis: 1, reduce: assign}
  - name: more/gather_elements_backward-axis1/f16/65536x256
    op: gather_elements_backward
    dtype: f16
    inputs: {dy: [65536, 256], index: [65536, 256]}
    outputs: {dx: [65536, 256]}
    attrs: {axis: 1}
  - name: more/scatter_backward-amax-graph/f32/256Kx64-into-16K
    op: scatter_elements_backward
    inputs:
      x: [16384, 64]
      index: {shape: [262144, 64], strides: [1, 0]}
      src: [262144, 64]
      dy: [16384, 64]
    attrs: {axis: 0, reduce: max}
