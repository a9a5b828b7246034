# Results of PyTorch 2.11.0, written by
# scripts/torch_cross_check.py --count 60 --seed 0 --family scatter
version: 1
cases:
  - name: pytorch/gather_elements/0
    op: gather_elements
    inputs:
      x: {shape: [2, 3], dtype: i64, values: [-1572, 2009, -12858, 1321, -14720, -8208]}
      index: {shape: [2, 5], dtype: i64, values: [0, 1, -3, -2, -2, -2, 2, -1, 0, -3]}
    attrs: {axis: 1}
    outputs:
      y: {shape: [2, 5], dtype: i64, values: [-1572, 2009, -1572, 2009, 2009, -14720, -8208, -8208,
          1321, 1321]}
  - name: pytorch/gather_elements_backward/1
    op: gather_elements_backward
    inputs:
      dy: {shape: [1, 3, 3], dtype: f64, values: [-0.46875, 1.3671875, 0.859375, 1.7265625, 0.2109375,
          0.3203125, 1.0859375, 0.2265625, -1.2109375]}
      index: {shape: [1, 3, 3], dtype: i64, values: [-2, 0, -2, -1, 0, -2, -2, 0, -2]}
    attrs: {axis: 0}
    outputs:
      dx: {shape: [2, 3, 3], dtype: f64, values: [-0.46875, 1.3671875, 0.859375, 0.0, 0.2109375, 0.3203125,
          1.0859375, 0.2265625, -1.2109375, 0.0, 0.0, 0.0, 1.7265625, 0.0, 0.0, 0.0, 0.0, 0.0]}
  - name: pytorch/scatter_elements/2
    op: scatter_elements
    inputs:
      x: {shape: [1, 3, 2], dtype: i32, values: [3841, -9672, -8504, 9908, 8737, 5417]}
      index: {shape: [1, 2, 1], dtype: i32, values: [-2, 1]}
      src: {shape: [1, 2, 1], dtype: i32, values: [4863, -10767]}
    attrs: {axis: 2, reduce: mean, include_self: false}
    outputs:
      y: {shape: [1, 3, 2], dtype: i32, values: [4863, -9672, -8504, -10767, 8737, 5417]}
  - name: pytorch/scatter_elements/3
    op: scatter_elements
    inputs:
      x: {shape: [1], dtype: f16, values: [2.0]}
      index: {shape: [5], dtype: i64, values: [0, -1, -1, -1, -1]}
      src: {shape: [6], dtype: f16, values: [-1.0, 2.0, -2.0, -0.5, -0.5, 0.5]}
    attrs: {axis: 0, reduce: mean, include_self: true}
    outputs:
      y: {shape: [1], dtype: f16, values: [0.0]}
  - name: pytorch/scatter_elements/4
    op: scatter_elements
    inputs:
      x: {shape: [2, 3, 1], dtype: u8, values: [250, 143, 107, 165, 22, 137]}
      index: {shape: [2, 3, 3], dtype: i32, strides: [13, 1, 4], offset: 0, values: [-1, 0, 0, -1,
          -1, 0, -1, -1, -1, 0, 0, 0, 0, 0, -1, -1, -1, -1]}
      src: {shape: [2, 4, 3], dtype: u8, strides: [1, 3, 13], offset: 1, values: [169, 108, 153, 32,
          6, 122, 176, 112, 220, 89, 235, 87, 18, 40, 250, 33, 31, 103, 228, 208, 102, 251, 67, 253]}
    attrs: {axis: 2, reduce: add, include_self: true}
    outputs:
      y: {shape: [2, 3, 1], dtype: u8, values: [168, 47, 103, 217, 189, 163]}
  - name: pytorch/scatter_elements/5
    op: scatter_elements
    inputs:
      x: {shape: [2], dtype: i16, values: [4700, 1500]}
      index: {shape: [2], dtype: i64, values: [-1, -2]}
      src: {shape: [3], dtype: i16, values: [-10047, 1658, 15031]}
    attrs: {axis: -1, reduce: max, include_self: false}
    outputs:
      y: {shape: [2], dtype: i16, values: [1658, -10047]}
  - name: pytorch/scatter_elements_backward/6
    op: scatter_elements_backward
    inputs:
      x: {shape: [2, 2], dtype: f16, strides: [1, 3], offset: 3, values: [9.140625, 7.9140625, 8.5859375,
          9.3984375]}
      index: {shape: [5, 2], dtype: i32, strides: [3, 1], offset: 2, values: [1, 0, -2, 0, -1, 0,
          -2, -2, -1, 1]}
      src: {shape: [5, 2], dtype: f16, values: [-1.5390625, 0.5625, -1.375, -1.421875, -0.46875, 1.8359375,
          1.421875, 1.1328125, 0.921875, 1.5390625]}
      dy: {shape: [2, 2], dtype: f16, values: [1.9375, -0.0078125, -0.2421875, -0.796875]}
    attrs: {axis: -2, reduce: min, include_self: false}
    outputs:
      dx: {shape: [2, 2], dtype: f16, strides: [2, 1], offset: 2, values: [0.0, 0.0, 0.0, 0.0]}
      dsrc: {shape: [5, 2], dtype: f16, strides: [3, 1], offset: 3, values: [-0.2421875, -0.0, 1.9375,
          -0.0078125, -0.0, -0.0, 0.0, -0.0, -0.0, -0.796875]}
  - name: pytorch/scatter_elements_backward/7
    op: scatter_elements_backward
    inputs:
      x: {shape: [3, 3], dtype: f32, strides: [3, 1], offset: 0, values: [-0.484375, 1.8828125, 0.7890625,
          1.1328125, 0.734375, 0.84375, 1.125, 0.828125, -0.1328125]}
      index: {shape: [1, 3], dtype: i64, values: [0, 0, 1]}
      src: {shape: [1, 3], dtype: f32, values: [-1.0234375, 1.390625, 1.6328125]}
      dy: {shape: [3, 3], dtype: f32, values: [0.65625, 0.0859375, -1.265625, 1.0, 1.6640625, -1.3828125,
          0.0703125, -1.8046875, -1.9609375]}
    attrs: {axis: 1, reduce: mul, include_self: false}
    outputs:
      dx: {shape: [3, 3], dtype: f32, values: [0.0, 0.0, -1.265625, 1.0, 1.6640625, -1.3828125, 0.0703125,
          -1.8046875, -1.9609375]}
      dsrc: {shape: [1, 3], dtype: f32, strides: [1, 1], offset: 0, values: [0.91259765625, -0.671630859375,
          0.0859375]}
  - name: pytorch/scatter_elements_backward/8
    op: scatter_elements_backward
    inputs:
      x: {shape: [1, 2], dtype: f32, values: [1.0, -0.5]}
      index: {shape: [1, 2], dtype: i64, values: [0, -1]}
      src: {shape: [1, 2], dtype: f32, strides: [2, 1], offset: 3, values: [-1.0, 1.5]}
      dy: {shape: [1, 2], dtype: f32, values: [-1.4765625, 0.515625]}
    attrs: {axis: -2, reduce: mean, include_self: true}
    outputs:
      dx: {shape: [1, 2], dtype: f32, values: [-0.73828125, 0.2578125]}
      dsrc: {shape: [1, 2], dtype: f32, strides: [2, 1], offset: 3, values: [-0.73828125, 0.2578125]}
  - name: pytorch/scatter_elements_backward/9
    op: scatter_elements_backward
    inputs:
      x: {shape: [3], dtype: f64, values: [-0.5390625, 0.7734375, 0.84375]}
      index: {shape: [3], dtype: i64, values: [-2, 1, 0]}
      src: {shape: [3], dtype: f64, values: [-0.203125, -0.3828125, 1.7734375]}
      dy: {shape: [3], dtype: f64, values: [-0.4609375, -1.125, 0.3125]}
    attrs: {axis: -1, reduce: add, include_self: false}
    outputs:
      dx: {shape: [3], dtype: f64, strides: [1], offset: 2, values: [0.0, 0.0, 0.3125]}
      dsrc: {shape: [3], dtype: f64, strides: [1], offset: 0, values: [-1.125, -1.125, -0.4609375]}
  - name: pytorch/gather_elements/10
    op: gather_elements
    inputs:
      x: {shape: [3, 1], dtype: bf16, values: [0.09375, 1.5390625, -0.2890625]}
      index: {shape: [3, 5], dtype: i64, values: [0, 0, 0, 0, 0, -1, 0, 0, 0, -1, -1, -1, -1, 0, -1]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [3, 5], dtype: bf16, strides: [1, 4], offset: 2, values: [0.09375, 0.09375, 0.09375,
          0.09375, 0.09375, 1.5390625, 1.5390625, 1.5390625, 1.5390625, 1.5390625, -0.2890625, -0.2890625,
          -0.2890625, -0.2890625, -0.2890625]}
  - name: pytorch/gather_elements_backward/11
    op: gather_elements_backward
    inputs:
      dy: {shape: [3, 1], dtype: f64, values: [-1.71875, 0.921875, -0.9453125]}
      index: {shape: [3, 1], dtype: i64, strides: [2, 1], offset: 3, values: [-2, -1, -1]}
    attrs: {axis: 1}
    outputs:
      dx: {shape: [3, 2], dtype: f64, values: [-1.71875, 0.0, 0.0, 0.921875, 0.0, -0.9453125]}
  - name: pytorch/scatter_elements/12
    op: scatter_elements
    inputs:
      x: {shape: [2, 1], dtype: f32, strides: [1, 3], offset: 1, values: [1.5, -1.0]}
      index: {shape: [4, 1], dtype: i64, values: [1, -2, -2, 0]}
      src: {shape: [4, 1], dtype: f32, values: [0.5, 0.5, 1.0, 0.5]}
    attrs: {axis: -2, reduce: max, include_self: true}
    outputs:
      y: {shape: [2, 1], dtype: f32, values: [1.5, 0.5]}
  - name: pytorch/scatter_elements/13
    op: scatter_elements
    inputs:
      x: {shape: [2], dtype: u8, values: [167, 82]}
      index: {shape: [3], dtype: i32, strides: [1], offset: 3, values: [-1, -2, -2]}
      src: {shape: [3], dtype: u8, values: [141, 149, 57]}
    attrs: {axis: 0, reduce: max, include_self: true}
    outputs:
      y: {shape: [2], dtype: u8, strides: [1], offset: 1, values: [167, 141]}
  - name: pytorch/scatter_elements/14
    op: scatter_elements
    inputs:
      x: {shape: [3], dtype: f64, values: [0.0, -1.0, 1.0]}
      index: {shape: [4], dtype: i64, values: [2, 1, 2, -3]}
      src: {shape: [4], dtype: f64, strides: [1], offset: 0, values: [1.0, -1.5, 0.0, 1.0]}
    attrs: {axis: 0, reduce: assign, include_self: false}
    outputs:
      y: {shape: [3], dtype: f64, values: [1.0, -1.5, 0.0]}
  - name: pytorch/scatter_elements/15
    op: scatter_elements
    inputs:
      x: {shape: [3], dtype: f16, strides: [1], offset: 2, values: [-2.0, 0.5, 2.0]}
      index: {shape: [1], dtype: i32, values: [-3]}
      src: {shape: [1], dtype: f16, values: [1.0]}
    attrs: {axis: 0, reduce: max, include_self: true}
    outputs:
      y: {shape: [3], dtype: f16, values: [1.0, 0.5, 2.0]}
  - name: pytorch/scatter_elements_backward/16
    op: scatter_elements_backward
    inputs:
      x: {shape: [3], dtype: f64, values: [8.5, 8.0, 6.5]}
      index: {shape: [2], dtype: i32, values: [2, 2]}
      src: {shape: [2], dtype: f64, values: [0.0, 0.5]}
      dy: {shape: [3], dtype: f64, values: [-0.453125, 0.4609375, 0.7890625]}
    attrs: {axis: -1, reduce: min, include_self: false}
    outputs:
      dx: {shape: [3], dtype: f64, values: [-0.453125, 0.4609375, 0.0]}
      dsrc: {shape: [2], dtype: f64, values: [0.7890625, 0.0]}
  - name: pytorch/scatter_elements_backward/17
    op: scatter_elements_backward
    inputs:
      x: {shape: [2], dtype: bf16, values: [1.0, 0.0]}
      index: {shape: [2], dtype: i32, values: [0, -1]}
      src: {shape: [2], dtype: bf16, values: [-0.5, -2.0]}
      dy: {shape: [2], dtype: bf16, strides: [1], offset: 3, values: [-0.0390625, 1.4375]}
    attrs: {axis: 0, reduce: assign, include_self: false}
    outputs:
      dx: {shape: [2], dtype: bf16, values: [0.0, 0.0]}
      dsrc: {shape: [2], dtype: bf16, values: [-0.0390625, 1.4375]}
  - name: pytorch/scatter_elements_backward/18
    op: scatter_elements_backward
    inputs:
      x: {shape: [1, 2, 3], dtype: f64, values: [1.796875, 1.5, 0.828125, -1.84375, 0.6171875, 1.7890625]}
      index: {shape: [5, 2, 3], dtype: i64, values: [-1, -1, 0, -1, -1, -1, 0, -1, -1, -1, 0, 0, -1,
          0, -1, 0, -1, -1, -1, 0, -1, 0, 0, 0, 0, 0, 0, 0, -1, -1]}
      src: {shape: [5, 2, 3], dtype: f64, values: [-0.90625, 0.625, -1.4375, -0.59375, 0.359375, 0.0234375,
          0.296875, -1.7578125, 1.3125, -1.828125, 1.359375, 1.6015625, 0.9609375, 1.7734375, 0.25,
          0.921875, -1.9140625, 0.5234375, -0.5390625, 0.8359375, -0.5625, -1.8671875, -1.2890625,
          0.9609375, 0.7421875, -1.46875, -1.1015625, 0.359375, -0.1171875, -0.890625]}
      dy: {shape: [1, 2, 3], dtype: f64, values: [-1.4296875, 1.859375, 1.2890625, -1.0, 1.1953125,
          0.2265625]}
    attrs: {axis: -3, reduce: mul, include_self: true}
    outputs:
      dx: {shape: [1, 2, 3], dtype: f64, strides: [1, 2, 5], offset: 1, values: [-0.14788041652536776,
          4.447921648534248, -0.3767496161162853, 0.6714556636288762, -0.16884180274701066, -0.0038097638912404364]}
      dsrc: {shape: [5, 2, 3], dtype: f64, values: [0.2932111706968499, 10.675011956482194, 0.21704053971916437,
          2.0850465344265103, -0.289967443848127, -0.2908119770313533, -0.8950656789693312, -3.7955598067492247,
          -0.23771106731146574, 0.6771946009248495, -0.07665805986789564, -0.004255785029727122, -0.2765243561043462,
          3.762118751183152, -1.2479831033851951, -1.3429113272577524, 0.054442867008219764, -0.013021431807374029,
          0.4929347217512259, 7.981317350640893, 0.5546591570600867, 0.6630273498594761, 0.08083940858796268,
          -0.007092975049545203, -0.3580262715877325, -4.542558279354125, 0.2832302078604698, -3.444859491661191,
          0.8892334944675895, 0.007652946763982982]}
  - name: pytorch/scatter_elements_backward/19
    op: scatter_elements_backward
    inputs:
      x: {shape: [3], dtype: f32, values: [9.0390625, 6.8359375, 6.3046875]}
      index: {shape: [3], dtype: i64, strides: [1], offset: 3, values: [1, 0, -3]}
      src: {shape: [3], dtype: f32, values: [1.9609375, -0.65625, 0.625]}
      dy: {shape: [3], dtype: f32, values: [-0.5859375, 1.8984375, -0.6640625]}
    attrs: {axis: 0, reduce: max, include_self: false}
    outputs:
      dx: {shape: [3], dtype: f32, strides: [1], offset: 0, values: [0.0, 0.0, -0.6640625]}
      dsrc: {shape: [3], dtype: f32, strides: [1], offset: 1, values: [1.8984375, -0.0, -0.5859375]}
  - name: pytorch/gather_elements/20
    op: gather_elements
    inputs:
      x: {shape: [3, 2, 3], dtype: i8, values: [-68, 102, -38, -78, 26, 42, -22, 58, 68, -13, 60,
          -43, 57, -88, 93, -127, -39, -4]}
      index: {shape: [4, 2, 3], dtype: i32, strides: [4, 17, 1], offset: 1, values: [-3, 0, 2, -1,
          2, -3, -2, -2, -3, -2, -2, 0, 2, -2, -3, 0, 2, -3, 2, 1, -1, -1, 2, -2]}
    attrs: {axis: -3}
    outputs:
      y: {shape: [4, 2, 3], dtype: i8, values: [-68, 102, 93, -127, -39, 42, -22, 58, -38, -13, 60,
          42, 57, 58, -38, -78, -39, 42, 57, 58, 93, -127, -39, -43]}
  - name: pytorch/gather_elements_backward/21
    op: gather_elements_backward
    inputs:
      dy: {shape: [1], dtype: f16, values: [-1.6015625]}
      index: {shape: [1], dtype: i32, values: [-1]}
    attrs: {axis: 0}
    outputs:
      dx: {shape: [1], dtype: f16, values: [-1.6015625]}
  - name: pytorch/scatter_elements/22
    op: scatter_elements
    inputs:
      x: {shape: [3, 1, 3], dtype: f16, values: [-1.84375, -0.109375, -0.4609375, 0.2421875, 1.6796875,
          1.2109375, 1.953125, 1.1015625, -1.625]}
      index: {shape: [2, 1, 3], dtype: i32, strides: [1, 6, 2], offset: 3, values: [2, 0, 0, 1, 0,
          1]}
      src: {shape: [2, 1, 3], dtype: f16, strides: [1, 1, 2], offset: 3, values: [-1.8984375, -0.4140625,
          -0.4140625, 1.421875, -0.9765625, -1.984375]}
    attrs: {axis: 2, reduce: add, include_self: false}
    outputs:
      y: {shape: [3, 1, 3], dtype: f16, values: [-0.828125, -0.109375, -1.8984375, -0.9765625, -0.5625,
          1.2109375, 1.953125, 1.1015625, -1.625]}
  - name: pytorch/scatter_elements/23
    op: scatter_elements
    inputs:
      x: {shape: [1, 1, 3], dtype: i32, values: [11868, -305, 13440]}
      index: {shape: [3, 1, 3], dtype: i32, strides: [4, 13, 1], offset: 3, values: [0, -1, -1, 0,
          -1, -1, 0, 0, -1]}
      src: {shape: [3, 1, 3], dtype: i32, strides: [3, 3, 1], offset: 1, values: [-13381, 7429, -2006,
          13607, 12876, -14087, -13735, -15764, -6391]}
    attrs: {axis: -3, reduce: min, include_self: false}
    outputs:
      y: {shape: [1, 1, 3], dtype: i32, strides: [3, 3, 1], offset: 0, values: [-13735, -15764, -14087]}
  - name: pytorch/scatter_elements/24
    op: scatter_elements
    inputs:
      x: {shape: [1], dtype: i32, values: [-7448]}
      index: {shape: [5], dtype: i32, values: [0, -1, -1, -1, 0]}
      src: {shape: [5], dtype: i32, values: [-408, 8431, -15598, 10324, 8121]}
    attrs: {axis: -1, reduce: mul, include_self: true}
    outputs:
      y: {shape: [1], dtype: i32, values: [-737376768]}
  - name: pytorch/scatter_elements/25
    op: scatter_elements
    inputs:
      x: {shape: [2], dtype: bf16, strides: [1], offset: 0, values: [-1.0, 1.5]}
      index: {shape: [1], dtype: i32, values: [-2]}
      src: {shape: [1], dtype: bf16, strides: [1], offset: 3, values: [0.5]}
    attrs: {axis: -1, reduce: mul, include_self: true}
    outputs:
      y: {shape: [2], dtype: bf16, values: [-0.5, 1.5]}
  - name: pytorch/scatter_elements_backward/26
    op: scatter_elements_backward
    inputs:
      x: {shape: [1, 1, 2], dtype: f64, values: [-1.8515625, -0.4609375]}
      index: {shape: [1, 3, 2], dtype: i64, values: [-1, -1, 0, -1, 0, -1]}
      src: {shape: [2, 3, 3], dtype: f64, values: [-1.359375, 1.0390625, 1.5078125, -0.6015625, 1.703125,
          -0.34375, -0.171875, 1.234375, -1.5078125, -1.7578125, -0.6796875, -0.6640625, 0.734375,
          -0.3203125, 1.3828125, 0.90625, 0.9140625, 1.0]}
      dy: {shape: [1, 1, 2], dtype: f64, strides: [1, 2, 1], offset: 0, values: [-1.3515625, -0.5859375]}
    attrs: {axis: 1, reduce: mean, include_self: false}
    outputs:
      dx: {shape: [1, 1, 2], dtype: f64, strides: [2, 1, 1], offset: 1, values: [0.0, 0.0]}
      dsrc: {shape: [2, 3, 3], dtype: f64, values: [-0.4505208333333333, -0.1953125, 0.0, -0.4505208333333333,
          -0.1953125, 0.0, -0.4505208333333333, -0.1953125, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
          0.0, 0.0]}
  - name: pytorch/scatter_elements_backward/27
    op: scatter_elements_backward
    inputs:
      x: {shape: [1, 3, 2], dtype: bf16, values: [1.0, -0.5, -1.5, -1.5, 2.0, -2.0]}
      index: {shape: [1, 3, 1], dtype: i64, values: [-2, 1, -1]}
      src: {shape: [1, 3, 1], dtype: bf16, values: [2.0, -1.5, 1.5]}
      dy: {shape: [1, 3, 2], dtype: bf16, strides: [3, 1, 3], offset: 0, values: [-0.28125, -1.6171875,
          1.640625, -0.34375, -0.28125, -1.7265625]}
    attrs: {axis: 2, reduce: max, include_self: true}
    outputs:
      dx: {shape: [1, 3, 2], dtype: bf16, strides: [10, 3, 1], offset: 2, values: [-0.0, -1.6171875,
          1.640625, -0.171875, -0.28125, -0.0]}
      dsrc: {shape: [1, 3, 1], dtype: bf16, strides: [3, 1, 1], offset: 1, values: [-0.28125, -0.171875,
          -1.7265625]}
  - name: pytorch/scatter_elements_backward/28
    op: scatter_elements_backward
    inputs:
      x: {shape: [1], dtype: f32, values: [-0.5]}
      index: {shape: [5], dtype: i64, values: [0, 0, -1, -1, 0]}
      src: {shape: [5], dtype: f32, values: [2.0, 0.0, -1.0, 2.0, -0.5]}
      dy: {shape: [1], dtype: f32, values: [-0.4296875]}
    attrs: {axis: -1, reduce: min, include_self: true}
    outputs:
      dx: {shape: [1], dtype: f32, strides: [1], offset: 2, values: [-0.0]}
      dsrc: {shape: [5], dtype: f32, values: [-0.0, -0.0, -0.4296875, -0.0, -0.0]}
  - name: pytorch/scatter_elements_backward/29
    op: scatter_elements_backward
    inputs:
      x: {shape: [3, 3], dtype: f64, values: [-1.0, 1.5, 1.5, -2.0, 0.5, -2.0, -0.5, -0.5, -2.0]}
      index: {shape: [3, 1], dtype: i64, strides: [1, 4], offset: 2, values: [-2, 0, -3]}
      src: {shape: [3, 1], dtype: f64, values: [-1.0, -1.0, -1.5]}
      dy: {shape: [3, 3], dtype: f64, values: [-1.46875, -1.1484375, -0.7890625, 0.421875, 0.984375,
          -1.40625, -0.140625, 0.546875, -0.15625]}
    attrs: {axis: 1, reduce: max, include_self: true}
    outputs:
      dx: {shape: [3, 3], dtype: f64, values: [-1.46875, -1.1484375, -0.7890625, 0.0, 0.984375, -1.40625,
          -0.140625, 0.546875, -0.15625]}
      dsrc: {shape: [3, 1], dtype: f64, values: [-0.0, 0.421875, -0.0]}
  - name: pytorch/gather_elements/30
    op: gather_elements
    inputs:
      x: {shape: [3, 2], dtype: i32, values: [-10676, -5762, 13957, -12227, -6653, -7158]}
      index: {shape: [4, 2], dtype: i32, values: [-3, 1, -3, -1, -1, -2, -2, 0]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [4, 2], dtype: i32, values: [-10676, -12227, -10676, -7158, -6653, -12227, 13957,
          -5762]}
  - name: pytorch/gather_elements_backward/31
    op: gather_elements_backward
    inputs:
      dy: {shape: [2, 3], dtype: bf16, values: [-1.65625, 0.515625, 1.3984375, -0.2890625, -1.1015625,
          1.8515625]}
      index: {shape: [2, 3], dtype: i64, strides: [4, 1], offset: 3, values: [0, -1, -1, 1, -2, 2]}
    attrs: {axis: -2}
    outputs:
      dx: {shape: [3, 3], dtype: bf16, strides: [4, 1], offset: 1, values: [-1.65625, 0.0, 0.0, -0.2890625,
          -1.1015625, 0.0, 0.0, 0.515625, 3.25]}
  - name: pytorch/scatter_elements/32
    op: scatter_elements
    inputs:
      x: {shape: [3, 3], dtype: f32, values: [1.0, 1.5, -1.5, 0.5, 1.5, -2.0, 1.0, -1.5, -1.0]}
      index: {shape: [1, 2], dtype: i32, strides: [1, 2], offset: 3, values: [-2, -3]}
      src: {shape: [1, 2], dtype: f32, values: [-2.0, 1.5]}
    attrs: {axis: -2, reduce: mean, include_self: true}
    outputs:
      y: {shape: [3, 3], dtype: f32, values: [1.0, 1.5, -1.5, -0.75, 1.5, -2.0, 1.0, -1.5, -1.0]}
  - name: pytorch/scatter_elements/33
    op: scatter_elements
    inputs:
      x: {shape: [3, 3, 1], dtype: i16, strides: [3, 1, 9], offset: 3, values: [-560, 8834, 15992,
          -4702, 1809, -400, -10370, 10485, 12428]}
      index: {shape: [1, 3, 1], dtype: i64, values: [1, -1, 0]}
      src: {shape: [1, 3, 1], dtype: i16, strides: [3, 1, 3], offset: 2, values: [15634, -9993, 9948]}
    attrs: {axis: 0, reduce: add, include_self: true}
    outputs:
      y: {shape: [3, 3, 1], dtype: i16, values: [-560, 8834, 25940, 10932, 1809, -400, -10370, 492,
          12428]}
  - name: pytorch/scatter_elements/34
    op: scatter_elements
    inputs:
      x: {shape: [2, 3], dtype: i16, values: [-14794, 9915, 807, -11650, 11957, 7105]}
      index: {shape: [2, 1], dtype: i32, strides: [1, 2], offset: 0, values: [1, 1]}
      src: {shape: [2, 1], dtype: i16, values: [15929, 7110]}
    attrs: {axis: 0, reduce: mul, include_self: false}
    outputs:
      y: {shape: [2, 3], dtype: i16, strides: [4, 1], offset: 2, values: [-14794, 9915, 807, 8982,
          11957, 7105]}
  - name: pytorch/scatter_elements/35
    op: scatter_elements
    inputs:
      x: {shape: [2, 3], dtype: u8, values: [143, 160, 15, 255, 178, 79]}
      index: {shape: [1, 4], dtype: i32, values: [-1, 0, 1, -2]}
      src: {shape: [1, 4], dtype: u8, values: [161, 68, 208, 202]}
    attrs: {axis: 1, reduce: min, include_self: true}
    outputs:
      y: {shape: [2, 3], dtype: u8, values: [68, 160, 15, 255, 178, 79]}
  - name: pytorch/scatter_elements_backward/36
    op: scatter_elements_backward
    inputs:
      x: {shape: [3, 1], dtype: f32, values: [-2.0, 0.5, 1.0]}
      index: {shape: [5, 1], dtype: i64, values: [-3, 0, 1, -1, -3]}
      src: {shape: [6, 1], dtype: f32, values: [-2.0, 2.0, -1.5, 0.5, -2.0, 0.5]}
      dy: {shape: [3, 1], dtype: f32, values: [-1.0390625, 1.3203125, -1.2734375]}
    attrs: {axis: -2, reduce: max, include_self: true}
    outputs:
      dx: {shape: [3, 1], dtype: f32, values: [-0.0, 1.3203125, -1.2734375]}
      dsrc: {shape: [6, 1], dtype: f32, values: [-0.0, -1.0390625, 0.0, -0.0, -0.0, 0.0]}
  - name: pytorch/scatter_elements_backward/37
    op: scatter_elements_backward
    inputs:
      x: {shape: [2], dtype: f64, strides: [1], offset: 1, values: [1.5, 0.5]}
      index: {shape: [1], dtype: i64, strides: [1], offset: 2, values: [-1]}
      src: {shape: [1], dtype: f64, strides: [1], offset: 2, values: [0.0]}
      dy: {shape: [2], dtype: f64, values: [0.9921875, -1.765625]}
    attrs: {axis: 0, reduce: mean, include_self: true}
    outputs:
      dx: {shape: [2], dtype: f64, strides: [1], offset: 0, values: [0.9921875, -0.8828125]}
      dsrc: {shape: [1], dtype: f64, values: [-0.8828125]}
  - name: pytorch/scatter_elements_backward/38
    op: scatter_elements_backward
    inputs:
      x: {shape: [1], dtype: f16, values: [9.7890625]}
      index: {shape: [5], dtype: i64, strides: [1], offset: 0, values: [-1, 0, 0, -1, 0]}
      src: {shape: [5], dtype: f16, values: [-1.4140625, 0.078125, 0.1015625, -0.1328125, 1.421875]}
      dy: {shape: [1], dtype: f16, values: [-1.140625]}
    attrs: {axis: -1, reduce: min, include_self: false}
    outputs:
      dx: {shape: [1], dtype: f16, values: [0.0]}
      dsrc: {shape: [5], dtype: f16, values: [-1.140625, -0.0, -0.0, -0.0, -0.0]}
  - name: pytorch/scatter_elements_backward/39
    op: scatter_elements_backward
    inputs:
      x: {shape: [2], dtype: f64, strides: [1], offset: 1, values: [10.0, 7.0]}
      index: {shape: [4], dtype: i64, values: [-2, 0, -2, -2]}
      src: {shape: [4], dtype: f64, values: [2.0, 1.5, 1.0, -1.0]}
      dy: {shape: [2], dtype: f64, values: [0.203125, 1.421875]}
    attrs: {axis: 0, reduce: min, include_self: false}
    outputs:
      dx: {shape: [2], dtype: f64, values: [0.0, 1.421875]}
      dsrc: {shape: [4], dtype: f64, values: [0.0, 0.0, 0.0, 0.203125]}
  - name: pytorch/gather_elements/40
    op: gather_elements
    inputs:
      x: {shape: [3, 1, 1], dtype: i16, values: [-11975, -208, 2270]}
      index: {shape: [3, 1, 5], dtype: i64, values: [-1, -1, -1, 0, -1, 0, -1, -1, -1, 0, -1, -1,
          0, -1, 0]}
    attrs: {axis: 2}
    outputs:
      y: {shape: [3, 1, 5], dtype: i16, values: [-11975, -11975, -11975, -11975, -11975, -208, -208,
          -208, -208, -208, 2270, 2270, 2270, 2270, 2270]}
  - name: pytorch/gather_elements_backward/41
    op: gather_elements_backward
    inputs:
      dy: {shape: [2], dtype: f64, values: [1.796875, 1.421875]}
      index: {shape: [2], dtype: i64, strides: [1], offset: 2, values: [-3, 2]}
    attrs: {axis: -1}
    outputs:
      dx: {shape: [3], dtype: f64, strides: [1], offset: 3, values: [1.796875, 0.0, 1.421875]}
  - name: pytorch/scatter_elements/42
    op: scatter_elements
    inputs:
      x: {shape: [2, 1, 1], dtype: i8, values: [80, -12]}
      index: {shape: [2, 4, 1], dtype: i64, values: [0, 0, 0, 0, 0, 0, 0, -1]}
      src: {shape: [2, 4, 1], dtype: i8, strides: [1, 2, 8], offset: 3, values: [-79, -95, 15, -80,
          -20, -82, -98, -49]}
    attrs: {axis: -2, reduce: min, include_self: true}
    outputs:
      y: {shape: [2, 1, 1], dtype: i8, values: [-95, -98]}
  - name: pytorch/scatter_elements/43
    op: scatter_elements
    inputs:
      x: {shape: [2, 2, 2], dtype: i64, values: [-8522, 14891, 14580, -3851, -10070, -11542, -12819,
          16152]}
      index: {shape: [4, 2, 2], dtype: i64, strides: [7, 1, 3], offset: 3, values: [0, 0, -1, 0, 0,
          -2, 1, 0, 0, 0, 0, 0, -2, 0, 0, -2]}
      src: {shape: [4, 2, 2], dtype: i64, strides: [7, 1, 3], offset: 1, values: [-2766, 12, 10063,
          -13978, -11519, -6559, 3192, -4031, -4194, -3482, 11886, -865, -12613, 5353, 368, -10772]}
    attrs: {axis: 0, reduce: max, include_self: true}
    outputs:
      y: {shape: [2, 2, 2], dtype: i64, values: [-2766, 14891, 14580, -865, -10070, -11542, 10063,
          16152]}
  - name: pytorch/scatter_elements/44
    op: scatter_elements
    inputs:
      x: {shape: [2, 3], dtype: f64, values: [-1.0, 1.5, 1.5, -1.5, 1.0, 1.5]}
      index: {shape: [2, 4], dtype: i64, strides: [1, 3], offset: 2, values: [2, -2, 1, -2, 0, 1,
          -2, 1]}
      src: {shape: [2, 4], dtype: f64, values: [-2.0, 0.5, 1.5, 1.0, 0.5, 1.0, 1.0, -1.5]}
    attrs: {axis: 1, reduce: mul, include_self: true}
    outputs:
      y: {shape: [2, 3], dtype: f64, values: [-1.0, 1.125, -3.0, -0.75, -1.5, 1.5]}
  - name: pytorch/scatter_elements/45
    op: scatter_elements
    inputs:
      x: {shape: [3], dtype: i8, values: [-116, 13, -61]}
      index: {shape: [5], dtype: i32, values: [1, -1, 0, 2, -1]}
      src: {shape: [5], dtype: i8, values: [-104, -41, 0, -99, 126]}
    attrs: {axis: -1, reduce: mul, include_self: false}
    outputs:
      y: {shape: [3], dtype: i8, values: [0, -104, -54]}
  - name: pytorch/scatter_elements_backward/46
    op: scatter_elements_backward
    inputs:
      x: {shape: [2, 2, 3], dtype: f16, strides: [4, 9, 1], offset: 2, values: [0.0, 0.0, 0.0, -0.5,
          0.0, -0.5, -2.0, -2.0, 2.0, -0.5, 1.0, 0.0]}
      index: {shape: [2, 1, 3], dtype: i32, values: [0, 1, 0, -1, -2, 1]}
      src: {shape: [2, 1, 3], dtype: f16, values: [0.0, 1.0, 1.0, -2.0, 2.0, 1.0]}
      dy: {shape: [2, 2, 3], dtype: f16, values: [0.8359375, 1.4609375, 1.890625, -0.625, 0.2109375,
          -0.359375, -1.234375, -1.078125, -1.625, 0.3671875, 0.328125, 0.03125]}
    attrs: {axis: -2, reduce: assign, include_self: true}
    outputs:
      dx: {shape: [2, 2, 3], dtype: f16, values: [0.0, 1.4609375, 0.0, -0.625, 0.0, -0.359375, -1.234375,
          0.0, -1.625, 0.0, 0.328125, 0.0]}
      dsrc: {shape: [2, 1, 3], dtype: f16, strides: [1, 6, 2], offset: 1, values: [0.8359375, 0.2109375,
          1.890625, 0.3671875, -1.078125, 0.03125]}
  - name: pytorch/scatter_elements_backward/47
    op: scatter_elements_backward
    inputs:
      x: {shape: [2], dtype: f64, strides: [1], offset: 0, values: [0.0, -1.0]}
      index: {shape: [5], dtype: i32, strides: [1], offset: 3, values: [-1, 0, 1, 0, -1]}
      src: {shape: [5], dtype: f64, strides: [1], offset: 3, values: [0.5, 1.5, -2.0, -1.0, -1.5]}
      dy: {shape: [2], dtype: f64, values: [1.15625, 0.0078125]}
    attrs: {axis: 0, reduce: mean, include_self: true}
    outputs:
      dx: {shape: [2], dtype: f64, values: [0.3854166666666667, 0.001953125]}
      dsrc: {shape: [5], dtype: f64, strides: [1], offset: 0, values: [0.001953125, 0.3854166666666667,
          0.001953125, 0.3854166666666667, 0.001953125]}
  - name: pytorch/scatter_elements_backward/48
    op: scatter_elements_backward
    inputs:
      x: {shape: [1, 2, 2], dtype: f16, strides: [2, 1, 2], offset: 3, values: [9.78125, 9.7890625,
          6.6953125, 6.609375]}
      index: {shape: [1, 2, 3], dtype: i32, strides: [1, 2, 5], offset: 3, values: [-2, -2, 0, 1,
          -2, -1]}
      src: {shape: [1, 3, 3], dtype: f16, values: [0.5234375, 1.2578125, -1.265625, -1.7109375, -0.203125,
          -1.8203125, -0.8359375, 0.1796875, 1.2265625]}
      dy: {shape: [1, 2, 2], dtype: f16, values: [-1.25, 1.03125, -1.515625, 0.453125]}
    attrs: {axis: 2, reduce: min, include_self: false}
    outputs:
      dx: {shape: [1, 2, 2], dtype: f16, values: [0.0, 1.03125, 0.0, 0.0]}
      dsrc: {shape: [1, 3, 3], dtype: f16, values: [-0.0, -0.0, -1.25, 0.0, -1.515625, 0.453125, 0.0,
          0.0, 0.0]}
  - name: pytorch/scatter_elements_backward/49
    op: scatter_elements_backward
    inputs:
      x: {shape: [2, 2, 2], dtype: f16, values: [6.640625, 9.4453125, 7.3984375, 9.53125, 8.5, 9.8671875,
          9.5625, 9.0]}
      index: {shape: [1, 2, 4], dtype: i64, values: [-2, 1, -1, 1, -2, -1, -1, 0]}
      src: {shape: [1, 3, 4], dtype: f16, values: [0.734375, 1.6015625, -0.9609375, 1.21875, 0.1484375,
          0.515625, -0.2734375, -0.5703125, 0.046875, 1.9140625, 1.015625, -0.5]}
      dy: {shape: [2, 2, 2], dtype: f16, values: [-1.2890625, 1.484375, -1.6328125, 1.453125, -0.6953125,
          1.5390625, 0.09375, -1.171875]}
    attrs: {axis: 2, reduce: min, include_self: false}
    outputs:
      dx: {shape: [2, 2, 2], dtype: f16, strides: [1, 2, 4], offset: 2, values: [0.0, 0.0, 0.0, 0.0,
          -0.6953125, 1.5390625, 0.09375, -1.171875]}
      dsrc: {shape: [1, 3, 4], dtype: f16, values: [-1.2890625, 0.0, 1.484375, 0.0, -0.0, 0.0, 1.453125,
          -1.6328125, 0.0, 0.0, 0.0, 0.0]}
  - name: pytorch/gather_elements/50
    op: gather_elements
    inputs:
      x: {shape: [2, 2], dtype: bool, strides: [2, 1], offset: 1, values: [false, true, true, false]}
      index: {shape: [2, 1], dtype: i64, values: [-2, 0]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [2, 1], dtype: bool, values: [false, true]}
  - name: pytorch/gather_elements_backward/51
    op: gather_elements_backward
    inputs:
      dy: {shape: [4], dtype: f64, values: [0.15625, -1.734375, 1.9140625, 1.328125]}
      index: {shape: [4], dtype: i64, values: [0, 0, 1, -1]}
    attrs: {axis: 0}
    outputs:
      dx: {shape: [2], dtype: f64, values: [-1.578125, 3.2421875]}
  - name: pytorch/scatter_elements/52
    op: scatter_elements
    inputs:
      x: {shape: [3, 2], dtype: u8, values: [104, 42, 20, 247, 245, 189]}
      index: {shape: [4, 2], dtype: i32, strides: [2, 1], offset: 3, values: [-3, -1, 0, 1, 2, 1,
          0, -2]}
      src: {shape: [4, 2], dtype: u8, values: [156, 67, 14, 73, 80, 34, 158, 30]}
    attrs: {axis: 0, reduce: add, include_self: false}
    outputs:
      y: {shape: [3, 2], dtype: u8, strides: [1, 4], offset: 3, values: [72, 42, 20, 137, 80, 67]}
  - name: pytorch/scatter_elements/53
    op: scatter_elements
    inputs:
      x: {shape: [2, 3], dtype: f16, values: [0.5, 0.5, 0.5, 2.0, 1.0, -1.5]}
      index: {shape: [2, 3], dtype: i64, values: [-1, 1, 1, 0, -1, 1]}
      src: {shape: [2, 3], dtype: f16, strides: [4, 1], offset: 0, values: [2.0, 0.0, 1.0, -0.5, -0.5,
          1.5]}
    attrs: {axis: -2, reduce: mul, include_self: false}
    outputs:
      y: {shape: [2, 3], dtype: f16, values: [-0.5, 0.5, 0.5, 2.0, -0.0, 1.5]}
  - name: pytorch/scatter_elements/54
    op: scatter_elements
    inputs:
      x: {shape: [1, 1], dtype: f64, strides: [1, 1], offset: 3, values: [0.453125]}
      index: {shape: [3, 1], dtype: i32, values: [-1, 0, 0]}
      src: {shape: [3, 2], dtype: f64, values: [-1.7265625, 0.96875, -0.4296875, -1.78125, 1.4453125,
          -0.703125]}
    attrs: {axis: -2, reduce: mul, include_self: true}
    outputs:
      y: {shape: [1, 1], dtype: f64, strides: [1, 1], offset: 2, values: [0.485864095389843]}
  - name: pytorch/scatter_elements/55
    op: scatter_elements
    inputs:
      x: {shape: [2, 2], dtype: f32, values: [2.0, 2.0, 1.5, 1.5]}
      index: {shape: [5, 1], dtype: i64, values: [-2, -2, 1, 1, -2]}
      src: {shape: [5, 2], dtype: f32, values: [-2.0, 1.0, 0.0, 1.5, -0.5, -1.0, 0.5, -1.0, -2.0,
          1.5]}
    attrs: {axis: -2, reduce: mul, include_self: false}
    outputs:
      y: {shape: [2, 2], dtype: f32, strides: [1, 2], offset: 2, values: [0.0, 2.0, -0.25, 1.5]}
  - name: pytorch/scatter_elements_backward/56
    op: scatter_elements_backward
    inputs:
      x: {shape: [2], dtype: f64, values: [0.921875, 1.0390625]}
      index: {shape: [5], dtype: i64, strides: [1], offset: 0, values: [-2, -1, 1, -2, -1]}
      src: {shape: [5], dtype: f64, strides: [1], offset: 1, values: [0.1640625, -0.328125, 1.734375,
          1.984375, -0.078125]}
      dy: {shape: [2], dtype: f64, values: [1.640625, -1.984375]}
    attrs: {axis: -1, reduce: mean, include_self: true}
    outputs:
      dx: {shape: [2], dtype: f64, strides: [1], offset: 2, values: [0.546875, -0.49609375]}
      dsrc: {shape: [5], dtype: f64, values: [0.546875, -0.49609375, -0.49609375, 0.546875, -0.49609375]}
  - name: pytorch/scatter_elements_backward/57
    op: scatter_elements_backward
    inputs:
      x: {shape: [2, 3], dtype: f64, values: [0.0, -1.0, -0.5, -1.0, -1.0, -2.0]}
      index: {shape: [5, 1], dtype: i64, values: [-1, 1, -1, -1, -2]}
      src: {shape: [5, 2], dtype: f64, strides: [3, 1], offset: 1, values: [1.5, -1.5, 1.0, 2.0, 1.5,
          2.0, 2.0, 1.5, -1.5, 1.0]}
      dy: {shape: [2, 3], dtype: f64, values: [0.2890625, -0.8671875, 0.1640625, -1.890625, 1.0078125,
          1.1640625]}
    attrs: {axis: 0, reduce: add, include_self: true}
    outputs:
      dx: {shape: [2, 3], dtype: f64, values: [0.2890625, -0.8671875, 0.1640625, -1.890625, 1.0078125,
          1.1640625]}
      dsrc: {shape: [5, 2], dtype: f64, values: [-1.890625, 0.0, -1.890625, 0.0, -1.890625, 0.0, -1.890625,
          0.0, 0.2890625, 0.0]}
  - name: pytorch/scatter_elements_backward/58
    op: scatter_elements_backward
    inputs:
      x: {shape: [2, 3], dtype: f32, values: [1.53125, 1.1640625, 1.6484375, -0.8671875, 0.0078125,
          -0.3125]}
      index: {shape: [2, 2], dtype: i64, strides: [1, 3], offset: 2, values: [-3, -3, 0, 2]}
      src: {shape: [2, 2], dtype: f32, values: [-0.234375, 0.765625, -0.4609375, -1.65625]}
      dy: {shape: [2, 3], dtype: f32, strides: [1, 2], offset: 3, values: [-0.7734375, 1.4921875,
          -1.96875, -0.0234375, 0.984375, 0.1015625]}
    attrs: {axis: 1, reduce: mean, include_self: true}
    outputs:
      dx: {shape: [2, 3], dtype: f32, values: [-0.2578125, 1.4921875, -1.96875, -0.01171875, 0.984375,
          0.05078125]}
      dsrc: {shape: [2, 2], dtype: f32, values: [-0.2578125, -0.2578125, -0.01171875, 0.05078125]}
  - name: pytorch/scatter_elements_backward/59
    op: scatter_elements_backward
    inputs:
      x: {shape: [1, 3], dtype: f64, strides: [1, 2], offset: 0, values: [0.25, 0.4375, 1.984375]}
      index: {shape: [4, 3], dtype: i64, strides: [3, 1], offset: 1, values: [0, -1, -1, 0, -1, -1,
          -1, 0, -1, 0, 0, -1]}
      src: {shape: [4, 3], dtype: f64, values: [0.6171875, -0.625, 0.515625, 1.390625, -1.75, 1.4609375,
          1.4609375, 0.625, -0.9609375, 1.4921875, -1.6328125, 1.2578125]}
      dy: {shape: [1, 3], dtype: f64, values: [-1.046875, 1.40625, -0.8984375]}
    attrs: {axis: -2, reduce: assign, include_self: false}
    outputs:
      dx: {shape: [1, 3], dtype: f64, values: [0.0, 0.0, 0.0]}
      dsrc: {shape: [4, 3], dtype: f64, strides: [3, 1], offset: 2, values: [0.0, 0.0, 0.0, 0.0, 0.0,
          0.0, 0.0, 0.0, 0.0, -1.046875, 1.40625, -0.8984375]}
