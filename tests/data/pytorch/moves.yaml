# Results of PyTorch 2.11.0, written by
# scripts/torch_cross_check.py --count 81 --seed 0 --family moves
version: 1
cases:
  - name: pytorch/transpose/0
    op: transpose
    inputs:
      x: {shape: [4, 4, 1], dtype: i16, values: [-7718, -2556, -6522, 4624, 10417, -10740, 15419,
          143, -1572, 2009, -12858, 1321, -14720, -8208, 14336, 7870]}
    attrs: {perm: [2, 0, 1]}
    outputs:
      y: {shape: [1, 4, 4], dtype: i16, values: [-7718, -2556, -6522, 4624, 10417, -10740, 15419,
          143, -1572, 2009, -12858, 1321, -14720, -8208, 14336, 7870]}
  - name: pytorch/extract/1
    op: extract
    inputs:
      x: {shape: [3, 1, 3], dtype: i8, values: [-120, -92, -94, 29, -78, -52, 45, -107, -114]}
    attrs: {offsets: [1, 0, 1]}
    outputs:
      y: {shape: [1, 1, 2], dtype: i8, values: [-78, -52]}
  - name: pytorch/insert/2
    op: insert
    inputs:
      x: {shape: [2, 6, 5], dtype: i32, values: [15213, 10089, 3841, 9344, -15739, 6193, 12643, -7020,
          -6136, 1273, -9539, 734, -441, -7853, -11754, -12162, 7043, -13660, 14524, 2652, -43, 507,
          10776, -4836, 4764, 6847, 3353, 788, -6240, -4299, -2987, 13088, -6140, 6187, -10903, 2647,
          14700, -11886, 2484, 14368, 11966, 5617, -13447, -13296, 11176, 13551, -5882, -11727, -3044,
          5290, -8380, 8149, -13479, -919, 15246, 8292, 1470, -2735, 10605, -1425]}
      src: {shape: [1, 4, 4], dtype: i32, strides: [5, 1, 6], offset: 2, values: [-8364, 13197, 11647,
          -14026, 15057, 14602, -8831, -15295, 14386, -11993, 7247, 13549, 1324, -923, 3841, -9672]}
    attrs: {offsets: [1, 1, 1], count: 1, axis: 0}
    outputs:
      y: {shape: [2, 6, 5], dtype: i32, values: [15213, 10089, 3841, 9344, -15739, 6193, 12643, -7020,
          -6136, 1273, -9539, 734, -441, -7853, -11754, -12162, 7043, -13660, 14524, 2652, -43, 507,
          10776, -4836, 4764, 6847, 3353, 788, -6240, -4299, -2987, 13088, -6140, 6187, -10903, 2647,
          -8364, 13197, 11647, -14026, 11966, 15057, 14602, -8831, -15295, 13551, 14386, -11993, 7247,
          13549, -8380, 1324, -923, 3841, -9672, 8292, 1470, -2735, 10605, -1425]}
  - name: pytorch/gather/3
    op: gather
    inputs:
      x: {shape: [2], dtype: f16, values: [1.59375, 0.8828125]}
      index: {shape: [1, 1], dtype: i32, values: [-2]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [1, 1], dtype: f16, strides: [1, 1], offset: 1, values: [1.59375]}
  - name: pytorch/scatter_slices/4
    op: scatter_slices
    inputs:
      x: {shape: [4, 1, 1], dtype: f64, values: [-0.6875, -0.828125, -0.71875, 0.2578125]}
      index: {shape: [3, 3], dtype: i64, strides: [3, 1], offset: 1, values: [-1, 0, 0, -2, -1, 0,
          -1, -1, -1]}
      src: {shape: [3], dtype: f64, values: [0.90625, 0.9609375, 0.0]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [4, 1, 1], dtype: f64, strides: [1, 4, 4], offset: 2, values: [-0.6875, -0.828125,
          0.9609375, 0.0]}
  - name: pytorch/scatter_slices/5
    op: scatter_slices
    inputs:
      x: {shape: [1, 2], dtype: bf16, values: [0.7265625, 1.4140625]}
      index: {shape: [2, 1], dtype: i64, values: [-1, 0]}
      src: {shape: [2, 2], dtype: bf16, values: [-1.2265625, 0.1953125, 1.828125, 1.1328125]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [1, 2], dtype: bf16, values: [1.328125, 2.75]}
  - name: pytorch/sparse_lengths_sum/6
    op: sparse_lengths_sum
    inputs:
      table: {shape: [3, 4], dtype: f16, values: [-1.65625, -0.0234375, 0.0703125, 1.203125, 0.1328125,
          -1.0078125, 0.2109375, -0.7734375, 0.6796875, -1.875, -1.7890625, -0.4140625]}
      index: {shape: [10], dtype: i32, strides: [1], offset: 3, values: [-1, 0, -3, 1, 1, -1, 2, 2,
          -3, -3]}
      lengths: {shape: [4], dtype: i64, strides: [1], offset: 2, values: [1, 4, 2, 3]}
    outputs:
      y: {shape: [4, 4], dtype: f16, strides: [1, 5], offset: 0, values: [0.6796875, -1.875, -1.7890625,
          -0.4140625, -3.046875, -2.0625, 0.5625, 0.859375, 1.359375, -3.75, -3.578125, -0.828125,
          -2.6328125, -1.921875, -1.6484375, 1.9921875]}
  - name: pytorch/sparse_lengths_sum_backward/7
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [4, 1], dtype: f32, values: [-0.5078125, -0.90625, -0.484375, 0.4296875]}
      index: {shape: [10], dtype: i32, values: [-4, -1, 3, 1, 2, 1, 1, 2, 1, -1]}
      lengths: {shape: [4], dtype: i64, values: [3, 3, 3, 1]}
      dy: {shape: [4, 1], dtype: f32, values: [-0.4921875, -1.5, 1.28125, -1.921875]}
    outputs:
      dtable: {shape: [4, 1], dtype: f32, strides: [1, 4], offset: 0, values: [-0.4921875, -0.4375,
          -0.21875, -2.90625]}
  - name: pytorch/sparse_lengths_sum_backward/8
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [2, 4], dtype: f32, values: [-1.5859375, 0.9765625, 1.3046875, -1.328125, 1.8359375,
          -1.7265625, 1.5625, -0.4375]}
      index: {shape: [8], dtype: i32, values: [1, 0, 1, -2, 0, 1, 0, -2]}
      lengths: {shape: [4], dtype: i32, values: [2, 3, 1, 2]}
      dy: {shape: [4, 4], dtype: f32, values: [-0.8984375, 0.765625, -0.6015625, 1.65625, -1.390625,
          1.53125, 0.6796875, -0.6484375, 0.6875, 1.1484375, 0.96875, -1.0, -0.046875, 1.28125, -0.546875,
          1.53125]}
    outputs:
      dtable: {shape: [2, 4], dtype: f32, values: [-3.7734375, 6.390625, -0.3359375, 3.421875, -1.6015625,
          3.4453125, 1.046875, 0.0078125]}
      dweights: {shape: [8], dtype: f32, values: [-4.63592529296875, -0.81201171875, -3.8511962890625,
          5.44879150390625, 5.44879150390625, 1.23052978515625, -1.421630859375, -1.421630859375]}
  - name: pytorch/transpose/9
    op: transpose
    inputs:
      x: {shape: [], dtype: f16, values: [0.390625]}
    attrs: {perm: []}
    outputs:
      y: {shape: [], dtype: f16, values: [0.390625]}
  - name: pytorch/extract/10
    op: extract
    inputs:
      x: {shape: [1], dtype: f32, values: [1.5234375]}
    attrs: {offsets: [0]}
    outputs:
      y: {shape: [1], dtype: f32, values: [1.5234375]}
  - name: pytorch/insert/11
    op: insert
    inputs:
      x: {shape: [5, 5], dtype: u8, values: [195, 249, 199, 146, 156, 28, 139, 7, 167, 150, 195, 171,
          47, 160, 121, 113, 144, 187, 130, 2, 121, 153, 18, 233, 158]}
      src: {shape: [4, 3], dtype: u8, strides: [1, 5], offset: 1, values: [94, 27, 19, 31, 105, 99,
          217, 61, 18, 187, 67, 3]}
    attrs: {offsets: [1, 1], count: 1, axis: 0}
    outputs:
      y: {shape: [5, 5], dtype: u8, values: [195, 249, 199, 146, 156, 28, 94, 27, 19, 150, 195, 31,
          105, 99, 121, 113, 217, 61, 18, 2, 121, 187, 67, 3, 158]}
  - name: pytorch/gather/12
    op: gather
    inputs:
      x: {shape: [4, 1], dtype: f32, strides: [1, 5], offset: 2, values: [-1.0859375, -0.546875, 1.9921875,
          -1.359375]}
      index: {shape: [3, 2], dtype: i64, values: [-1, -1, 0, 0, -1, -1]}
    attrs: {axis: 1}
    outputs:
      y: {shape: [4, 3, 2], dtype: f32, values: [-1.0859375, -1.0859375, -1.0859375, -1.0859375, -1.0859375,
          -1.0859375, -0.546875, -0.546875, -0.546875, -0.546875, -0.546875, -0.546875, 1.9921875,
          1.9921875, 1.9921875, 1.9921875, 1.9921875, 1.9921875, -1.359375, -1.359375, -1.359375,
          -1.359375, -1.359375, -1.359375]}
  - name: pytorch/scatter_slices/13
    op: scatter_slices
    inputs:
      x: {shape: [3, 3], dtype: i64, values: [-10387, -6524, 675, 15498, 2371, 5059, -5770, 1785,
          2700]}
      index: {shape: [2, 1], dtype: i32, strides: [1, 1], offset: 2, values: [-3, 2]}
      src: {shape: [2, 3], dtype: i64, values: [7502, 10113, -13067, 1411, 5018, 11998]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [3, 3], dtype: i64, values: [7502, 10113, -13067, 15498, 2371, 5059, 1411, 5018,
          11998]}
  - name: pytorch/scatter_slices/14
    op: scatter_slices
    inputs:
      x: {shape: [4, 2, 4], dtype: f32, values: [-0.9453125, 0.046875, -0.546875, 1.203125, 1.0703125,
          -1.078125, 0.234375, 1.484375, -1.0703125, -0.28125, -0.7265625, -1.5078125, 1.921875, 0.1171875,
          -1.671875, 1.8671875, 0.8125, 1.2578125, -0.7734375, 1.140625, -0.3125, 1.8046875, -1.78125,
          1.5625, -0.375, -1.390625, 0.5625, 0.96875, 1.234375, -1.4921875, -1.078125, 0.984375]}
      index: {shape: [4, 1], dtype: i32, values: [3, 0, -1, -4]}
      src: {shape: [4, 2, 4], dtype: f32, values: [-0.875, 1.5234375, 0.0859375, 0.78125, 1.7265625,
          -1.9140625, 1.625, -1.0390625, 0.7109375, 1.7265625, 0.453125, 1.875, -0.7109375, -1.9921875,
          1.71875, 1.03125, 1.1796875, -0.8671875, -0.828125, 1.3828125, -0.1875, -0.109375, -0.96875,
          0.546875, -0.78125, -0.234375, 0.9921875, -0.1640625, -0.25, 0.390625, 1.4609375, -1.59375]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [4, 2, 4], dtype: f32, values: [-1.015625, 1.5390625, 0.8984375, 2.9140625, 0.109375,
          -2.6796875, 3.4140625, 0.921875, -1.0703125, -0.28125, -0.7265625, -1.5078125, 1.921875,
          0.1171875, -1.671875, 1.8671875, 0.8125, 1.2578125, -0.7734375, 1.140625, -0.3125, 1.8046875,
          -1.78125, 1.5625, -0.0703125, -0.734375, -0.1796875, 3.1328125, 2.7734375, -3.515625, -0.421875,
          0.4921875]}
  - name: pytorch/sparse_lengths_sum/15
    op: sparse_lengths_sum
    inputs:
      table: {shape: [4], dtype: f32, strides: [1], offset: 0, values: [-0.2734375, -0.28125, -1.2578125,
          -1.6953125]}
      index: {shape: [1], dtype: i32, values: [-2]}
      lengths: {shape: [1], dtype: i64, values: [1]}
    outputs:
      y: {shape: [1], dtype: f32, strides: [1], offset: 2, values: [-1.2578125]}
  - name: pytorch/sparse_lengths_sum_backward/16
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [1], dtype: f64, values: [0.828125]}
      index: {shape: [3], dtype: i64, values: [0, 0, -1]}
      lengths: {shape: [2], dtype: i64, values: [2, 1]}
      weights: {shape: [3], dtype: f64, values: [2.0, 1.4453125, -0.453125]}
      dy: {shape: [2], dtype: f64, values: [1.3359375, 1.625]}
    outputs:
      dtable: {shape: [1], dtype: f64, strides: [1], offset: 3, values: [3.86639404296875]}
  - name: pytorch/sparse_lengths_sum_backward/17
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [3], dtype: bf16, values: [1.1328125, 1.4765625, -0.8515625]}
      index: {shape: [2], dtype: i64, values: [-3, 2]}
      lengths: {shape: [3], dtype: i64, strides: [1], offset: 0, values: [1, 0, 1]}
      weights: {shape: [2], dtype: bf16, values: [-0.234375, -1.71875]}
      dy: {shape: [3], dtype: bf16, strides: [1], offset: 2, values: [-0.0390625, 1.4375, 1.59375]}
    outputs:
      dtable: {shape: [3], dtype: bf16, strides: [1], offset: 3, values: [0.0091552734375, 0.0, -2.734375]}
  - name: pytorch/transpose/18
    op: transpose
    inputs:
      x: {shape: [3], dtype: u8, values: [53, 216, 227]}
    attrs: {perm: [0]}
    outputs:
      y: {shape: [3], dtype: u8, values: [53, 216, 227]}
  - name: pytorch/extract/19
    op: extract
    inputs:
      x: {shape: [2], dtype: bool, strides: [1], offset: 0, values: [true, true]}
    attrs: {offsets: [1]}
    outputs:
      y: {shape: [1], dtype: bool, values: [true]}
  - name: pytorch/insert/20
    op: insert
    inputs:
      x: {shape: [2, 14, 4], dtype: i8, strides: [1, 8, 2], offset: 2, values: [102, -38, -78, 26,
          42, -22, 58, 68, -13, 60, -43, 57, -88, 93, -127, -39, -4, 32, 69, -51, 29, 87, -42, -104,
          101, -51, 54, 14, 96, -13, -29, 99, 51, -63, 91, 88, 38, -32, -91, 25, -60, 6, -44, 86,
          49, 51, -56, -74, 58, -121, -15, -49, -62, -55, 24, 124, 37, -121, 124, 71, -112, 77, -72,
          -110, -36, -24, 4, 94, 122, 39, 80, 127, -28, 105, -87, 66, -32, 95, -104, -113, 34, 22,
          76, 90, 32, -40, -25, 96, -85, 2, -91, -67, 88, 5, -59, 97, 54, -20, -53, 64, 123, -49,
          67, 48, 104, 44, -115, 41, -61, 74, -72, -51]}
      src: {shape: [1, 4, 4], dtype: i8, values: [63, 117, -85, 82, 40, -66, -35, -18, -78, -4, -47,
          117, -64, -69, 100, -94]}
    attrs: {offsets: [1, 1, 0], count: 3, axis: 1}
    outputs:
      y: {shape: [2, 14, 4], dtype: i8, values: [102, -38, -78, 26, 42, -22, 58, 68, -13, 60, -43,
          57, -88, 93, -127, -39, -4, 32, 69, -51, 29, 87, -42, -104, 101, -51, 54, 14, 96, -13, -29,
          99, 51, -63, 91, 88, 38, -32, -91, 25, -60, 6, -44, 86, 49, 51, -56, -74, 58, -121, -15,
          -49, -62, -55, 24, 124, 37, -121, 124, 71, 63, 117, -85, 82, 40, -66, -35, -18, -78, -4,
          -47, 117, -64, -69, 100, -94, 63, 117, -85, 82, 40, -66, -35, -18, -78, -4, -47, 117, -64,
          -69, 100, -94, 63, 117, -85, 82, 40, -66, -35, -18, -78, -4, -47, 117, -64, -69, 100, -94,
          -61, 74, -72, -51]}
  - name: pytorch/gather/21
    op: gather
    inputs:
      x: {shape: [1, 1, 1], dtype: i8, scale: 0.015625, zero_point: 2, values: [-26]}
      index: {shape: [2, 1], dtype: i32, values: [0, -1]}
    attrs: {axis: 1}
    outputs:
      y: {shape: [1, 2, 1, 1], dtype: i8, scale: 0.015625, zero_point: 2, values: [-26, -26]}
  - name: pytorch/scatter_slices/22
    op: scatter_slices
    inputs:
      x: {shape: [2, 3, 3], dtype: bf16, strides: [3, 6, 1], offset: 3, values: [-1.171875, -1.90625,
          1.2890625, 1.4375, 0.046875, 1.390625, 1.3515625, 1.9296875, -1.75, 0.359375, -1.2265625,
          -1.21875, 1.4609375, -1.828125, -1.84375, -0.109375, -0.4609375, 0.2421875]}
      index: {shape: [5, 3], dtype: i32, values: [1, 2, 1, 1, 0, 0, -2, 1, 1, -2, -2, -2, 1, -2, -3]}
      src: {shape: [5], dtype: bf16, values: [0.359375, -1.28125, 1.7734375, 1.7890625, -1.1171875]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [2, 3, 3], dtype: bf16, values: [-1.171875, -1.90625, 1.2890625, 1.4375, 3.609375,
          1.390625, 1.3515625, 1.9296875, -1.75, -0.921875, -1.2265625, -1.21875, 0.34375, -1.828125,
          -1.84375, -0.109375, -0.1015625, 0.2421875]}
  - name: pytorch/scatter_slices/23
    op: scatter_slices
    inputs:
      x: {shape: [1, 1, 1], dtype: f64, values: [0.7265625]}
      index: {shape: [6, 1], dtype: i32, values: [0, 0, 0, -1, -1, 0]}
      src: {shape: [6, 1, 1], dtype: f64, values: [-1.9453125, 0.5703125, 0.8515625, -1.015625, -0.84375,
          -0.09375]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [1, 1, 1], dtype: f64, values: [-0.09375]}
  - name: pytorch/sparse_lengths_sum/24
    op: sparse_lengths_sum
    inputs:
      table: {shape: [1], dtype: f16, values: [-0.53125]}
      index: {shape: [3], dtype: i32, values: [-1, -1, 0]}
      lengths: {shape: [2], dtype: i64, strides: [1], offset: 2, values: [1, 2]}
      weights: {shape: [3], dtype: f16, values: [-0.9140625, -0.0546875, 1.0234375]}
    outputs:
      y: {shape: [2], dtype: f16, values: [0.485595703125, -0.5146484375]}
  - name: pytorch/sparse_lengths_sum_backward/25
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [3], dtype: f32, strides: [1], offset: 2, values: [-0.4609375, -1.5, -1.3359375]}
      index: {shape: [2], dtype: i32, values: [0, 2]}
      lengths: {shape: [1], dtype: i64, values: [2]}
      weights: {shape: [2], dtype: f32, values: [0.859375, 0.3984375]}
      dy: {shape: [1], dtype: f32, values: [-1.3203125]}
    outputs:
      dtable: {shape: [3], dtype: f32, values: [-1.1346435546875, 0.0, -0.52606201171875]}
      dweights: {shape: [2], dtype: f32, values: [0.60858154296875, 1.76385498046875]}
  - name: pytorch/sparse_lengths_sum_backward/26
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [2, 2, 4], dtype: f64, strides: [1, 2, 4], offset: 3, values: [-0.1015625, 0.140625,
          -1.0, -1.3671875, 0.734375, -1.3359375, 1.765625, -0.9140625, 1.421875, 0.4609375, -1.2421875,
          1.4765625, -0.375, -1.3671875, -0.8046875, -1.8515625]}
      index: {shape: [4], dtype: i64, values: [-1, 1, -1, -1]}
      lengths: {shape: [2], dtype: i32, values: [0, 4]}
      dy: {shape: [2, 2, 4], dtype: f64, values: [-0.3203125, 1.3828125, 0.90625, 0.9140625, 1.0,
          1.0859375, -1.5234375, -1.3515625, -0.5859375, 1.0625, -1.21875, 1.5, 0.078125, -0.3671875,
          -1.671875, -1.1875]}
    outputs:
      dtable: {shape: [2, 2, 4], dtype: f64, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -2.34375,
          4.25, -4.875, 6.0, 0.3125, -1.46875, -6.6875, -4.75]}
      dweights: {shape: [4], dtype: f64, values: [7.40216064453125, 7.40216064453125, 7.40216064453125,
          7.40216064453125]}
  - name: pytorch/transpose/27
    op: transpose
    inputs:
      x: {shape: [2, 3, 3], dtype: bool, values: [true, false, true, false, false, true, false, true,
          false, true, false, true, false, false, false, false, false, true]}
    attrs: {perm: [2, 0, 1]}
    outputs:
      y: {shape: [3, 2, 3], dtype: bool, strides: [10, 1, 3], offset: 3, values: [true, false, false,
          true, false, false, false, false, true, false, false, false, true, true, false, true, false,
          true]}
  - name: pytorch/extract/28
    op: extract
    inputs:
      x: {shape: [4], dtype: bf16, values: [0.9921875, -1.9140625, -1.765625, 1.328125]}
    attrs: {offsets: [2]}
    outputs:
      y: {shape: [1], dtype: bf16, strides: [1], offset: 1, values: [-1.765625]}
  - name: pytorch/insert/29
    op: insert
    inputs:
      x: {shape: [6, 12, 5], dtype: i8, strides: [12, 1, 72], offset: 0, values: [108, -12, 23, -31,
          -36, 6, -117, 57, 78, -122, 125, -72, 37, -86, 0, -116, -90, 19, 84, -98, -61, 15, -26,
          101, -120, -55, -32, 72, 43, 43, -18, -43, -114, 12, 28, 45, 89, -6, 121, -122, 3, 56, -84,
          7, 14, 91, 72, 72, -106, -115, 5, -68, 15, 63, -95, -89, -3, -92, 76, 87, -73, -75, -63,
          35, 69, -12, -14, 17, 33, -88, 105, -80, 119, 81, 52, -118, 11, 91, 43, -61, -73, 24, -71,
          -81, -123, 31, -33, -33, 76, 68, 94, -61, -48, 111, -37, -59, -70, -79, -25, 44, -19, -51,
          36, -27, -7, -101, -14, 64, 48, 121, 68, 95, 46, 110, 40, 18, -20, 61, -84, -71, -71, -114,
          -82, -52, 66, -104, 123, -27, -58, -112, -52, -120, -101, 12, -45, -99, 4, 110, 38, 90,
          47, 36, 4, 64, -121, -114, -111, -56, 121, 93, 99, 100, -52, -27, 1, -27, 123, -126, 17,
          12, 5, 103, -4, -48, 64, 10, -108, 107, -121, 13, 117, -99, -107, -2, 44, 114, -51, -104,
          -64, 64, -85, -123, -107, -7, 99, -28, 121, 20, -29, -88, 26, -85, 46, -103, -1, 85, -72,
          -84, 64, 55, -50, -66, 78, -47, -50, -94, -76, 84, -86, -119, -122, 111, 55, -47, -38, -27,
          126, -128, -81, -33, 127, -97, 88, -52, -16, -80, -28, 33, -30, 73, 52, 64, -29, -41, 42,
          -45, -30, 89, 34, 104, -46, 83, -39, -90, 42, -71, 9, -97, -82, -9, 103, -15, -88, -25,
          -30, -19, -39, -24, -97, 20, -49, -45, 87, 55, 13, -74, -95, -60, -38, 34, 80, 75, 90, -89,
          -39, -20, -70, 0, -119, 112, -72, -59, -39, 100, -79, 93, -32, 51, -92, -105, 38, -126,
          27, -103, -27, -36, -50, -81, -77, -30, -121, 47, -24, -20, -42, 123, -114, 13, -16, -104,
          -48, -87, -109, -63, 46, 97, -94, -26, 100, -116, -18, 28, -43, 114, -106, 3, -117, 53,
          -72, -32, 26, -61, 87, 80, -89, 79, -44, 100, -84, -81, 72, -118, -53, -23, 48, 29, -37,
          -89, 20, -86, -82, 70, -26, -42, -4, -84, 104, -92, 73, -35]}
      src: {shape: [4, 4, 4], dtype: i8, values: [-81, -55, 64, -113, 79, -56, -40, -28, -47, 125,
          119, -121, 50, -99, -28, -2, -102, -46, -34, -90, 15, 47, -94, -74, -51, 27, 63, -90, -9,
          35, -10, -60, 25, 94, -109, 3, 4, 41, -103, 52, 113, -28, 66, -25, 121, 66, 64, 106, -92,
          -79, -45, -70, -103, -15, 113, -63, -42, -84, 33, 99, -111, 49, -43, -127]}
    attrs: {offsets: [1, 0, 1], count: 3, axis: -2}
    outputs:
      y: {shape: [6, 12, 5], dtype: i8, values: [108, -12, 23, -31, -36, 6, -117, 57, 78, -122, 125,
          -72, 37, -86, 0, -116, -90, 19, 84, -98, -61, 15, -26, 101, -120, -55, -32, 72, 43, 43,
          -18, -43, -114, 12, 28, 45, 89, -6, 121, -122, 3, 56, -84, 7, 14, 91, 72, 72, -106, -115,
          5, -68, 15, 63, -95, -89, -3, -92, 76, 87, -73, -81, -55, 64, -113, -12, 79, -56, -40, -28,
          105, -47, 125, 119, -121, -118, 50, -99, -28, -2, -73, -81, -55, 64, -113, 31, 79, -56,
          -40, -28, 94, -47, 125, 119, -121, -59, 50, -99, -28, -2, -19, -81, -55, 64, -113, -101,
          79, -56, -40, -28, 68, -47, 125, 119, -121, 18, 50, -99, -28, -2, -71, -102, -46, -34, -90,
          -104, 15, 47, -94, -74, -52, -51, 27, 63, -90, -99, -9, 35, -10, -60, 47, -102, -46, -34,
          -90, -114, 15, 47, -94, -74, 99, -51, 27, 63, -90, -27, -9, 35, -10, -60, 5, -102, -46,
          -34, -90, 10, 15, 47, -94, -74, 117, -51, 27, 63, -90, 114, -9, 35, -10, -60, -85, 25, 94,
          -109, 3, -28, 4, 41, -103, 52, 26, 113, -28, 66, -25, 85, 121, 66, 64, 106, -50, 25, 94,
          -109, 3, -94, 4, 41, -103, 52, -122, 113, -28, 66, -25, -27, 121, 66, 64, 106, 127, 25,
          94, -109, 3, -80, 4, 41, -103, 52, 52, 113, -28, 66, -25, -45, 121, 66, 64, 106, -46, -92,
          -79, -45, -70, -71, -103, -15, 113, -63, 103, -42, -84, 33, 99, -19, -111, 49, -43, -127,
          -49, -92, -79, -45, -70, -74, -103, -15, 113, -63, 80, -42, -84, 33, 99, -20, -111, 49,
          -43, -127, -72, -92, -79, -45, -70, 93, -103, -15, 113, -63, 38, -42, -84, 33, 99, -36,
          -111, 49, -43, -127, -121, 47, -24, -20, -42, 123, -114, 13, -16, -104, -48, -87, -109,
          -63, 46, 97, -94, -26, 100, -116, -18, 28, -43, 114, -106, 3, -117, 53, -72, -32, 26, -61,
          87, 80, -89, 79, -44, 100, -84, -81, 72, -118, -53, -23, 48, 29, -37, -89, 20, -86, -82,
          70, -26, -42, -4, -84, 104, -92, 73, -35]}
  - name: pytorch/gather/30
    op: gather
    inputs:
      x: {shape: [3, 4], dtype: u8, values: [104, 236, 28, 22, 151, 150, 104, 101, 226, 61, 191, 44]}
      index: {shape: [3], dtype: i32, strides: [1], offset: 1, values: [-3, -2, -2]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [3, 3], dtype: u8, values: [236, 28, 28, 150, 104, 104, 61, 191, 191]}
  - name: pytorch/scatter_slices/31
    op: scatter_slices
    inputs:
      x: {shape: [1, 2, 4], dtype: i32, values: [-3108, 4053, 11845, -13513, 4278, 11465, -2346, -9011]}
      index: {shape: [3, 3], dtype: i32, values: [0, 1, -2, 0, -1, 0, 0, 1, -4]}
      src: {shape: [3], dtype: i32, values: [-514, 9713, 1601]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [1, 2, 4], dtype: i32, strides: [8, 1, 2], offset: 1, values: [-3108, 4053, 11845,
          -13513, 15592, 11465, -2860, -9011]}
  - name: pytorch/scatter_slices/32
    op: scatter_slices
    inputs:
      x: {shape: [1, 4], dtype: f32, values: [0.078125, -1.5, -0.8515625, -1.4296875]}
      index: {shape: [1, 1], dtype: i32, values: [-1]}
      src: {shape: [1, 4], dtype: f32, strides: [1, 2], offset: 0, values: [-0.375, 1.4765625, -1.671875,
          1.1015625]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [1, 4], dtype: f32, strides: [5, 1], offset: 1, values: [-0.296875, -0.0234375, -2.5234375,
          -0.328125]}
  - name: pytorch/sparse_lengths_sum/33
    op: sparse_lengths_sum
    inputs:
      table: {shape: [2, 4, 3], dtype: bf16, values: [-0.9453125, -1.0625, 0.0390625, 1.3828125, 0.671875,
          0.546875, 1.6484375, 0.5625, -0.0703125, 1.078125, 1.9453125, -0.578125, 0.21875, -0.0546875,
          -1.2734375, 1.2734375, 1.515625, 1.90625, -1.2265625, 1.2109375, -0.84375, -0.8046875, -1.1484375,
          -1.65625]}
      index: {shape: [5], dtype: i32, values: [-2, -2, -1, -2, 0]}
      lengths: {shape: [3], dtype: i32, values: [1, 3, 1]}
      weights: {shape: [5], dtype: bf16, strides: [1], offset: 2, values: [0.8203125, 0.4296875, -1.1015625,
          1.5078125, 1.8984375]}
    outputs:
      y: {shape: [3, 4, 3], dtype: bf16, strides: [1, 13, 4], offset: 0, values: [-0.77734375, -0.87109375,
          0.031982421875, 1.1328125, 0.55078125, 0.44921875, 1.3515625, 0.4609375, -0.0576171875,
          0.8828125, 1.59375, -0.474609375, -2.078125, -2.0, 1.4765625, 1.2734375, -0.3671875, -1.0390625,
          4.53125, -0.244140625, 0.79296875, 2.96875, 5.03125, 0.703125, -1.796875, -2.015625, 0.07421875,
          2.625, 1.2734375, 1.0390625, 3.125, 1.0703125, -0.1337890625, 2.046875, 3.6875, -1.09375]}
  - name: pytorch/sparse_lengths_sum_backward/34
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [3, 3], dtype: bf16, values: [-1.765625, 0.2421875, -1.4765625, -0.3046875, 1.5703125,
          1.8125, -0.4296875, 1.21875, -1.8125]}
      index: {shape: [8], dtype: i32, strides: [1], offset: 1, values: [-1, -1, -1, 0, -3, 0, 2, -1]}
      lengths: {shape: [4], dtype: i32, values: [2, 0, 3, 3]}
      dy: {shape: [4, 3], dtype: bf16, values: [1.046875, -1.859375, 0.8515625, 0.4453125, 0.4296875,
          -1.703125, -0.7578125, 1.9140625, -0.0859375, 1.078125, 0.6328125, -1.296875]}
    outputs:
      dtable: {shape: [3, 3], dtype: bf16, values: [-0.4375, 4.46875, -1.46875, 0.0, 0.0, 0.0, 3.5,
          -0.5390625, -0.9765625]}
      dweights: {shape: [8], dtype: bf16, values: [-4.25, -4.25, 2.8125, 1.9296875, 1.9296875, 0.1650390625,
          2.65625, 2.65625]}
  - name: pytorch/sparse_lengths_sum_backward/35
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [4, 1], dtype: bf16, values: [-0.0625, -1.328125, 1.8828125, 0.015625]}
      index: {shape: [7], dtype: i32, strides: [1], offset: 0, values: [0, 1, -4, 3, 1, -2, 1]}
      lengths: {shape: [4], dtype: i64, values: [1, 0, 3, 3]}
      dy: {shape: [4, 1], dtype: bf16, values: [1.5390625, 1.796875, 0.7109375, 1.4609375]}
    outputs:
      dtable: {shape: [4, 1], dtype: bf16, values: [2.25, 3.625, 1.4609375, 0.7109375]}
  - name: pytorch/transpose/36
    op: transpose
    inputs:
      x: {shape: [], dtype: bool, strides: [], offset: 0, values: [false]}
    attrs: {perm: []}
    outputs:
      y: {shape: [], dtype: bool, values: [false]}
  - name: pytorch/extract/37
    op: extract
    inputs:
      x: {shape: [4, 2], dtype: f64, values: [-1.8359375, -0.0234375, 1.46875, -0.8359375, 0.890625,
          1.9921875, 0.671875, 0.171875]}
    attrs: {offsets: [3, 0]}
    outputs:
      y: {shape: [1, 2], dtype: f64, strides: [2, 1], offset: 0, values: [0.671875, 0.171875]}
  - name: pytorch/insert/38
    op: insert
    inputs:
      x: {shape: [4], dtype: f16, values: [1.3515625, -0.4296875, 1.9375, 0.609375]}
      src: {shape: [1], dtype: f16, strides: [1], offset: 2, values: [-0.3984375]}
    attrs: {offsets: [0], count: 3, axis: -1}
    outputs:
      y: {shape: [4], dtype: f16, strides: [1], offset: 2, values: [-0.3984375, -0.3984375, -0.3984375,
          0.609375]}
  - name: pytorch/gather/39
    op: gather
    inputs:
      x: {shape: [4, 1], dtype: i8, scale: 0.01171875, zero_point: 6, values: [15, -73, -83, 31]}
      index: {shape: [3, 3], dtype: i64, values: [-1, 0, 0, -1, 0, 0, 0, -1, -1]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [4, 3, 3], dtype: i8, scale: 0.01171875, zero_point: 6, values: [15, 15, 15, 15,
          15, 15, 15, 15, 15, -73, -73, -73, -73, -73, -73, -73, -73, -73, -83, -83, -83, -83, -83,
          -83, -83, -83, -83, 31, 31, 31, 31, 31, 31, 31, 31, 31]}
  - name: pytorch/scatter_slices/40
    op: scatter_slices
    inputs:
      x: {shape: [2], dtype: f64, strides: [1], offset: 1, values: [-0.5, 0.6640625]}
      index: {shape: [1, 1], dtype: i32, values: [-2]}
      src: {shape: [1], dtype: f64, values: [-1.546875]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [2], dtype: f64, values: [-1.546875, 0.6640625]}
  - name: pytorch/scatter_slices/41
    op: scatter_slices
    inputs:
      x: {shape: [2, 3, 2], dtype: f64, values: [1.8359375, -1.0859375, 1.796875, 1.421875, 0.7734375,
          -1.046875, -0.7265625, -0.6328125, -0.484375, 0.703125, -1.265625, 1.96875]}
      index: {shape: [6, 3], dtype: i64, strides: [1, 7], offset: 3, values: [-2, 0, -1, 1, 2, -1,
          -2, -2, 1, 0, 1, -2, -1, 1, -1, 1, 2, -2]}
      src: {shape: [6], dtype: f64, values: [-1.0078125, 0.8828125, -0.625, 2.0, -0.3828125, 1.609375]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [2, 3, 2], dtype: f64, values: [1.8359375, -2.09375, 3.796875, 0.796875, 0.7734375,
          -1.046875, -0.7265625, -0.6328125, -0.484375, 0.3203125, 0.34375, 2.8515625]}
  - name: pytorch/sparse_lengths_sum/42
    op: sparse_lengths_sum
    inputs:
      table: {shape: [4, 2, 1], dtype: bf16, strides: [1, 6, 5], offset: 2, values: [-0.0703125, -0.046875,
          0.1875, 1.671875, 0.125, 1.296875, 0.609375, 1.625]}
      index: {shape: [10], dtype: i64, values: [3, -4, 0, -2, 3, 0, 2, -1, -3, -3]}
      lengths: {shape: [3], dtype: i32, strides: [1], offset: 2, values: [3, 3, 4]}
    outputs:
      y: {shape: [3, 2, 1], dtype: bf16, values: [0.46875, 1.53125, 0.6640625, 2.875, 1.109375, 6.25]}
  - name: pytorch/sparse_lengths_sum_backward/43
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [4, 4, 4], dtype: f16, values: [1.421875, 1.53125, 0.53125, 1.09375, 0.90625,
          0.0078125, -0.21875, 0.6640625, 0.140625, -1.9765625, 1.4140625, 0.8515625, 0.0546875, 0.125,
          0.8828125, 0.046875, -1.84375, 0.5390625, 0.8046875, -1.765625, 0.1875, -1.796875, 0.4296875,
          -1.046875, 1.8125, 1.7734375, -0.4765625, -1.234375, -1.4140625, -1.5703125, 1.96875, -0.34375,
          0.0, 1.2265625, -1.7109375, -1.40625, -0.8046875, 0.3828125, -0.4921875, -0.515625, -0.4296875,
          1.4453125, -0.109375, -1.546875, 0.6484375, 0.0390625, -1.3203125, 0.4609375, -0.71875,
          -1.828125, 0.8671875, -0.6875, -0.265625, 0.3671875, 0.9765625, 1.3671875, -1.0546875, -1.9375,
          -1.0703125, -0.9296875, -0.46875, 1.1015625, -0.96875, 0.6484375]}
      index: {shape: [1], dtype: i32, values: [3]}
      lengths: {shape: [1], dtype: i64, values: [1]}
      dy: {shape: [1, 4, 4], dtype: f16, values: [0.2421875, 1.09375, 0.53125, 1.8671875, 1.875, 0.625,
          -1.1640625, 1.1328125, 1.796875, 0.8125, -0.9296875, 0.46875, 1.4921875, -1.4375, 1.421875,
          -0.7734375]}
    outputs:
      dtable: {shape: [4, 4, 4], dtype: f16, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
          0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
          0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
          0.0, 0.0, 0.0, 0.2421875, 1.09375, 0.53125, 1.8671875, 1.875, 0.625, -1.1640625, 1.1328125,
          1.796875, 0.8125, -0.9296875, 0.46875, 1.4921875, -1.4375, 1.421875, -0.7734375]}
      dweights: {shape: [1], dtype: f16, values: [-9.921875]}
  - name: pytorch/sparse_lengths_sum_backward/44
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [4, 4], dtype: f64, values: [1.3828125, -1.7109375, 1.65625, -0.8359375, -0.0390625,
          1.21875, -0.6953125, 1.1328125, -1.6171875, -0.21875, -0.7109375, 1.7734375, 1.671875, -1.203125,
          1.15625, 1.9140625]}
      index: {shape: [3], dtype: i64, values: [2, 1, 2]}
      lengths: {shape: [1], dtype: i32, values: [3]}
      weights: {shape: [3], dtype: f64, strides: [1], offset: 0, values: [0.0, -0.9375, -0.9296875]}
      dy: {shape: [1, 4], dtype: f64, values: [0.34375, 0.3125, 1.28125, 0.5703125]}
    outputs:
      dtable: {shape: [4, 4], dtype: f64, values: [0.0, 0.0, 0.0, 0.0, -0.322265625, -0.29296875,
          -1.201171875, -0.53466796875, -0.319580078125, -0.29052734375, -1.191162109375, -0.53021240234375,
          0.0, 0.0, 0.0, 0.0]}
  - name: pytorch/transpose/45
    op: transpose
    inputs:
      x: {shape: [2], dtype: f16, values: [0.4453125, 1.203125]}
    attrs: {perm: [-1]}
    outputs:
      y: {shape: [2], dtype: f16, values: [0.4453125, 1.203125]}
  - name: pytorch/extract/46
    op: extract
    inputs:
      x: {shape: [4, 2, 4], dtype: i64, values: [14582, -9714, -9946, 4114, 9519, 4861, -7161, -10132,
          10439, -3207, -6879, -745, 1639, 1263, 840, -1180, 917, -805, -15961, -15010, -522, 11009,
          2659, 3599, 12235, 12207, -12704, 11689, -11391, -13620, -9880, 6888]}
    attrs: {offsets: [3, 1, 1]}
    outputs:
      y: {shape: [1, 1, 1], dtype: i64, values: [-13620]}
  - name: pytorch/insert/47
    op: insert
    inputs:
      x: {shape: [8, 1], dtype: f16, strides: [1, 8], offset: 0, values: [0.2109375, -0.828125, 0.625,
          1.640625, -1.984375, -0.984375, -1.0703125, 1.59375]}
      src: {shape: [4, 1], dtype: f16, values: [1.4140625, -1.78125, -0.7109375, 0.859375]}
    attrs: {offsets: [0, 0], count: 2, axis: 0}
    outputs:
      y: {shape: [8, 1], dtype: f16, strides: [2, 1], offset: 1, values: [1.4140625, -1.78125, -0.7109375,
          0.859375, 1.4140625, -1.78125, -0.7109375, 0.859375]}
  - name: pytorch/gather/48
    op: gather
    inputs:
      x: {shape: [4, 3], dtype: f16, values: [0.7578125, -1.953125, -1.390625, 0.2890625, 1.484375,
          -1.171875, -0.671875, -1.2578125, 1.1015625, 0.125, -0.921875, 1.78125]}
      index: {shape: [], dtype: i32, values: [2]}
    attrs: {axis: 1}
    outputs:
      y: {shape: [4], dtype: f16, strides: [1], offset: 1, values: [-1.390625, -1.171875, 1.1015625,
          1.78125]}
  - name: pytorch/scatter_slices/49
    op: scatter_slices
    inputs:
      x: {shape: [3, 3, 4], dtype: bf16, values: [0.640625, 0.703125, 1.2578125, -1.6875, 1.171875,
          -0.125, 1.9296875, -1.0390625, -0.5078125, -0.8203125, 0.1015625, 1.7109375, 1.6015625,
          -0.328125, -0.7421875, -1.359375, 1.4453125, -0.6015625, 1.53125, 0.5, 1.8671875, 1.5625,
          1.0, 0.734375, 1.6015625, -0.9609375, 1.21875, 0.1484375, 0.515625, -0.2734375, -0.5703125,
          0.046875, 1.9140625, 1.015625, -0.5, -1.2890625]}
      index: {shape: [2, 3], dtype: i64, values: [0, 2, -4, 0, 2, -2]}
      src: {shape: [2], dtype: bf16, values: [0.09375, -1.171875]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [3, 3, 4], dtype: bf16, values: [0.640625, 0.703125, 1.2578125, -1.6875, 1.171875,
          -0.125, 1.9296875, -1.0390625, 0.09375, -0.8203125, -1.171875, 1.7109375, 1.6015625, -0.328125,
          -0.7421875, -1.359375, 1.4453125, -0.6015625, 1.53125, 0.5, 1.8671875, 1.5625, 1.0, 0.734375,
          1.6015625, -0.9609375, 1.21875, 0.1484375, 0.515625, -0.2734375, -0.5703125, 0.046875, 1.9140625,
          1.015625, -0.5, -1.2890625]}
  - name: pytorch/scatter_slices/50
    op: scatter_slices
    inputs:
      x: {shape: [2, 3], dtype: i16, values: [7098, 11832, -11001, 10755, 13342, -5925]}
      index: {shape: [1, 1], dtype: i32, values: [0]}
      src: {shape: [1, 3], dtype: i16, values: [12601, -14572, -2039]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [2, 3], dtype: i16, strides: [3, 1], offset: 1, values: [19699, -2740, -13040, 10755,
          13342, -5925]}
  - name: pytorch/sparse_lengths_sum/51
    op: sparse_lengths_sum
    inputs:
      table: {shape: [3, 1], dtype: f32, values: [-1.2421875, -0.28125, 1.203125]}
      index: {shape: [7], dtype: i64, values: [-3, -1, -3, 0, 1, 1, 0]}
      lengths: {shape: [3], dtype: i64, strides: [1], offset: 2, values: [2, 4, 1]}
    outputs:
      y: {shape: [3, 1], dtype: f32, values: [-0.0390625, -3.046875, -1.2421875]}
  - name: pytorch/sparse_lengths_sum_backward/52
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [3, 3, 1], dtype: bf16, values: [-1.8828125, 1.7109375, 1.9609375, 1.359375,
          -1.421875, 0.40625, 1.7578125, 1.1875, -1.0]}
      index: {shape: [4], dtype: i64, values: [2, -2, -3, -3]}
      lengths: {shape: [2], dtype: i64, values: [1, 3]}
      weights: {shape: [4], dtype: bf16, values: [0.953125, 0.4453125, -0.953125, -1.78125]}
      dy: {shape: [2, 3, 1], dtype: bf16, values: [-0.7421875, -1.4609375, 0.4765625, -1.53125, -0.2890625,
          1.9375]}
    outputs:
      dtable: {shape: [3, 3, 1], dtype: bf16, values: [4.1875, 0.7890625, -5.3125, -0.68359375, -0.12890625,
          0.86328125, -0.70703125, -1.390625, 0.455078125]}
  - name: pytorch/sparse_lengths_sum_backward/53
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [3, 1], dtype: f32, values: [1.59375, 1.234375, -0.8515625]}
      index: {shape: [7], dtype: i64, values: [-2, 1, 2, 0, 0, 2, -3]}
      lengths: {shape: [2], dtype: i64, strides: [1], offset: 1, values: [3, 4]}
      dy: {shape: [2, 1], dtype: f32, values: [0.328125, 1.375]}
    outputs:
      dtable: {shape: [3, 1], dtype: f32, values: [4.125, 0.65625, 1.703125]}
  - name: pytorch/transpose/54
    op: transpose
    inputs:
      x: {shape: [], dtype: i16, strides: [], offset: 0, values: [-8369]}
    attrs: {perm: []}
    outputs:
      y: {shape: [], dtype: i16, strides: [], offset: 1, values: [-8369]}
  - name: pytorch/extract/55
    op: extract
    inputs:
      x: {shape: [1, 3, 1], dtype: i32, values: [-9015, -77, -12788]}
    attrs: {offsets: [0, 1, 0]}
    outputs:
      y: {shape: [1, 2, 1], dtype: i32, strides: [1, 1, 2], offset: 3, values: [-77, -12788]}
  - name: pytorch/insert/56
    op: insert
    inputs:
      x: {shape: [5], dtype: i64, values: [6030, 13377, 7565, 8535, 1389]}
      src: {shape: [2], dtype: i64, values: [-8919, -4577]}
    attrs: {offsets: [0], count: 2, axis: -1}
    outputs:
      y: {shape: [5], dtype: i64, values: [-8919, -4577, -8919, -4577, 1389]}
  - name: pytorch/gather/57
    op: gather
    inputs:
      x: {shape: [3, 2], dtype: i8, strides: [3, 1], offset: 1, values: [-75, -96, -50, -79, -1, -42]}
      index: {shape: [], dtype: i32, values: [-1]}
    attrs: {axis: 1}
    outputs:
      y: {shape: [3], dtype: i8, values: [-96, -79, -42]}
  - name: pytorch/scatter_slices/58
    op: scatter_slices
    inputs:
      x: {shape: [3], dtype: i32, values: [10785, 14641, -6777]}
      index: {shape: [5, 1], dtype: i64, values: [-3, -3, 0, 2, 1]}
      src: {shape: [5], dtype: i32, values: [10077, 12961, -11195, -14492, 12573]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [3], dtype: i32, values: [-11195, 12573, -14492]}
  - name: pytorch/scatter_slices/59
    op: scatter_slices
    inputs:
      x: {shape: [1], dtype: u8, strides: [1], offset: 0, values: [207]}
      index: {shape: [2, 1], dtype: i32, values: [0, -1]}
      src: {shape: [2], dtype: u8, values: [147, 28]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [1], dtype: u8, values: [126]}
  - name: pytorch/sparse_lengths_sum/60
    op: sparse_lengths_sum
    inputs:
      table: {shape: [4, 1], dtype: f32, values: [0.4765625, 0.75, -0.046875, -0.1640625]}
      index: {shape: [5], dtype: i64, values: [-4, -2, -1, -1, -2]}
      lengths: {shape: [3], dtype: i64, values: [0, 2, 3]}
      weights: {shape: [5], dtype: f32, strides: [1], offset: 0, values: [-1.9375, -1.8203125, -1.40625,
          -1.703125, 0.03125]}
    outputs:
      y: {shape: [3, 1], dtype: f32, values: [0.0, -0.8380126953125, 0.5086669921875]}
  - name: pytorch/sparse_lengths_sum_backward/61
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [2, 3], dtype: f64, values: [0.015625, 1.71875, 1.6484375, 0.515625, 0.7890625,
          0.2109375]}
      index: {shape: [5], dtype: i64, values: [0, 1, -2, 0, -2]}
      lengths: {shape: [3], dtype: i32, values: [1, 1, 3]}
      weights: {shape: [5], dtype: f64, strides: [1], offset: 3, values: [-1.0390625, 1.78125, -1.3046875,
          -0.3671875, 0.6875]}
      dy: {shape: [3, 3], dtype: f64, strides: [1, 4], offset: 0, values: [1.765625, 1.3046875, -0.28125,
          0.7421875, 0.6171875, 1.1484375, -1.75, 1.0625, -1.59375]}
    outputs:
      dtable: {shape: [2, 3], dtype: f64, values: [-0.1119384765625, -2.40155029296875, 1.861083984375,
          1.322021484375, 1.099365234375, 2.045654296875]}
  - name: pytorch/sparse_lengths_sum_backward/62
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [1, 4], dtype: bf16, values: [0.53125, -0.359375, -1.1328125, -1.59375]}
      index: {shape: [5], dtype: i32, strides: [1], offset: 2, values: [0, -1, -1, 0, -1]}
      lengths: {shape: [2], dtype: i32, values: [4, 1]}
      weights: {shape: [5], dtype: bf16, values: [1.3828125, 1.8515625, -0.4140625, 0.078125, -0.609375]}
      dy: {shape: [2, 4], dtype: bf16, values: [0.1875, -0.6796875, -0.8359375, -1.421875, -0.5078125,
          -0.4375, -1.7578125, 1.609375]}
    outputs:
      dtable: {shape: [1, 4], dtype: bf16, strides: [1, 2], offset: 2, values: [0.8515625, -1.703125,
          -1.3515625, -5.09375]}
      dweights: {shape: [5], dtype: bf16, strides: [1], offset: 3, values: [3.5625, 3.5625, 3.5625,
          3.5625, -0.6875]}
  - name: pytorch/transpose/63
    op: transpose
    inputs:
      x: {shape: [4], dtype: i8, values: [68, 69, 13, 77]}
    attrs: {perm: [-1]}
    outputs:
      y: {shape: [4], dtype: i8, values: [68, 69, 13, 77]}
  - name: pytorch/extract/64
    op: extract
    inputs:
      x: {shape: [4, 2], dtype: f64, values: [0.078125, -0.84375, -0.3359375, 1.3359375, -1.46875,
          -0.0625, -0.8359375, 0.7734375]}
    attrs: {offsets: [2, 0]}
    outputs:
      y: {shape: [2, 2], dtype: f64, values: [-1.46875, -0.0625, -0.8359375, 0.7734375]}
  - name: pytorch/insert/65
    op: insert
    inputs:
      x: {shape: [6, 3, 4], dtype: u8, values: [171, 89, 12, 93, 83, 140, 103, 187, 201, 59, 105,
          61, 41, 101, 147, 180, 144, 27, 172, 122, 227, 98, 192, 133, 65, 97, 115, 64, 8, 176, 134,
          198, 135, 35, 162, 248, 252, 91, 71, 61, 215, 216, 134, 253, 149, 109, 104, 29, 77, 89,
          86, 120, 199, 14, 164, 177, 62, 57, 155, 114, 6, 1, 179, 17, 12, 211, 23, 103, 160, 143,
          132, 245]}
      src: {shape: [4, 1, 2], dtype: u8, values: [0, 68, 53, 145, 23, 186, 224, 69]}
    attrs: {offsets: [1, 0, 1], count: 3, axis: 1}
    outputs:
      y: {shape: [6, 3, 4], dtype: u8, values: [171, 89, 12, 93, 83, 140, 103, 187, 201, 59, 105,
          61, 41, 0, 68, 180, 144, 0, 68, 122, 227, 0, 68, 133, 65, 53, 145, 64, 8, 53, 145, 198,
          135, 53, 145, 248, 252, 23, 186, 61, 215, 23, 186, 253, 149, 23, 186, 29, 77, 224, 69, 120,
          199, 224, 69, 177, 62, 224, 69, 114, 6, 1, 179, 17, 12, 211, 23, 103, 160, 143, 132, 245]}
  - name: pytorch/gather/66
    op: gather
    inputs:
      x: {shape: [2, 1], dtype: f32, values: [-0.875, -0.3828125]}
      index: {shape: [], dtype: i32, values: [-1]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [2], dtype: f32, values: [-0.875, -0.3828125]}
  - name: pytorch/scatter_slices/67
    op: scatter_slices
    inputs:
      x: {shape: [1, 1], dtype: i32, values: [-14183]}
      index: {shape: [1, 2], dtype: i64, strides: [1, 1], offset: 2, values: [-1, -1]}
      src: {shape: [1], dtype: i32, values: [11754]}
    attrs: {accumulate: true}
    outputs:
      y: {shape: [1, 1], dtype: i32, values: [-2429]}
  - name: pytorch/scatter_slices/68
    op: scatter_slices
    inputs:
      x: {shape: [2, 4, 2], dtype: i64, values: [10443, -463, 2376, 14830, 13768, 10608, -5228, 129,
          -15750, 3726, -14383, 13840, 7203, -7388, -15768, 2224]}
      index: {shape: [5, 2], dtype: i32, values: [-2, -3, 1, 0, 1, 1, 0, 0, 0, 2]}
      src: {shape: [5, 2], dtype: i64, values: [15390, -11773, 6664, -8418, 14494, -15094, 7903, -3324,
          -10359, 13363]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [2, 4, 2], dtype: i64, values: [7903, -3324, 15390, -11773, -10359, 13363, -5228,
          129, 6664, -8418, 14494, -15094, 7203, -7388, -15768, 2224]}
  - name: pytorch/sparse_lengths_sum/69
    op: sparse_lengths_sum
    inputs:
      table: {shape: [2, 1, 3], dtype: bf16, strides: [1, 10, 3], offset: 3, values: [0.125, 1.828125,
          1.5546875, 1.609375, 0.65625, -0.8515625]}
      index: {shape: [7], dtype: i64, values: [-1, 1, -1, -1, 0, 0, 1]}
      lengths: {shape: [4], dtype: i32, strides: [1], offset: 1, values: [0, 3, 0, 4]}
    outputs:
      y: {shape: [4, 1, 3], dtype: bf16, strides: [5, 4, 1], offset: 1, values: [0.0, 0.0, 0.0, 4.8125,
          1.96875, -2.5625, 0.0, 0.0, 0.0, 3.46875, 4.96875, 1.40625]}
  - name: pytorch/sparse_lengths_sum_backward/70
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [4, 3, 2], dtype: bf16, strides: [10, 3, 1], offset: 3, values: [-1.984375, 0.921875,
          0.4453125, -0.28125, 1.7421875, 0.2421875, -0.65625, 0.171875, 0.8359375, 0.4140625, 1.2421875,
          -1.1875, -0.484375, -1.1796875, -1.671875, 0.921875, -1.828125, -0.5703125, 1.5546875, -1.796875,
          -0.09375, -0.828125, 1.2890625, -0.1875]}
      index: {shape: [2], dtype: i64, values: [-3, 0]}
      lengths: {shape: [1], dtype: i64, strides: [1], offset: 0, values: [2]}
      weights: {shape: [2], dtype: bf16, values: [-0.375, -0.484375]}
      dy: {shape: [1, 3, 2], dtype: bf16, values: [0.28125, 1.640625, 1.9453125, 0.6953125, 0.6015625,
          1.1171875]}
    outputs:
      dtable: {shape: [4, 3, 2], dtype: bf16, values: [-0.13671875, -0.79296875, -0.94140625, -0.3359375,
          -0.291015625, -0.54296875, -0.10546875, -0.6171875, -0.73046875, -0.26171875, -0.2255859375,
          -0.41796875, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
  - name: pytorch/sparse_lengths_sum_backward/71
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [2], dtype: f32, strides: [1], offset: 1, values: [0.25, 1.3359375]}
      index: {shape: [5], dtype: i64, values: [1, 1, 1, -1, -2]}
      lengths: {shape: [4], dtype: i32, strides: [1], offset: 3, values: [3, 0, 2, 0]}
      weights: {shape: [5], dtype: f32, values: [0.7109375, -1.125, -0.4609375, -1.6953125, -0.484375]}
      dy: {shape: [4], dtype: f32, values: [1.1640625, 0.765625, -0.8203125, 1.2734375]}
    outputs:
      dtable: {shape: [2], dtype: f32, strides: [1], offset: 3, values: [0.3973388671875, 0.37213134765625]}
      dweights: {shape: [5], dtype: f32, strides: [1], offset: 0, values: [1.55511474609375, 1.55511474609375,
          1.55511474609375, -1.09588623046875, -0.205078125]}
  - name: pytorch/transpose/72
    op: transpose
    inputs:
      x: {shape: [2], dtype: bool, values: [true, false]}
    attrs: {perm: [0]}
    outputs:
      y: {shape: [2], dtype: bool, values: [true, false]}
  - name: pytorch/extract/73
    op: extract
    inputs:
      x: {shape: [], dtype: i8, scale: 0.01953125, zero_point: 1, values: [7]}
    attrs: {offsets: []}
    outputs:
      y: {shape: [], dtype: i8, scale: 0.01953125, zero_point: 1, values: [7]}
  - name: pytorch/insert/74
    op: insert
    inputs:
      x: {shape: [3], dtype: bool, values: [true, false, true]}
      src: {shape: [2], dtype: bool, values: [true, false]}
    attrs: {offsets: [1], count: 1, axis: -1}
    outputs:
      y: {shape: [3], dtype: bool, strides: [1], offset: 3, values: [true, true, false]}
  - name: pytorch/gather/75
    op: gather
    inputs:
      x: {shape: [2, 2], dtype: f64, values: [-1.078125, 0.9453125, -1.7890625, 0.359375]}
      index: {shape: [3], dtype: i32, strides: [1], offset: 0, values: [-2, -1, -1]}
    attrs: {axis: -2}
    outputs:
      y: {shape: [3, 2], dtype: f64, values: [-1.078125, 0.9453125, -1.7890625, 0.359375, -1.7890625,
          0.359375]}
  - name: pytorch/scatter_slices/76
    op: scatter_slices
    inputs:
      x: {shape: [2], dtype: i16, values: [-14596, -15960]}
      index: {shape: [1, 1], dtype: i32, values: [1]}
      src: {shape: [1], dtype: i16, values: [7752]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [2], dtype: i16, values: [-14596, 7752]}
  - name: pytorch/scatter_slices/77
    op: scatter_slices
    inputs:
      x: {shape: [3, 2], dtype: i8, values: [33, 31, 2, 59, 18, -80]}
      index: {shape: [5, 1], dtype: i32, values: [-2, -3, -1, 1, -2]}
      src: {shape: [5, 2], dtype: i8, values: [79, -123, -120, 49, 91, -110, 49, -75, 60, -107]}
    attrs: {accumulate: false}
    outputs:
      y: {shape: [3, 2], dtype: i8, values: [-120, 49, 60, -107, 91, -110]}
  - name: pytorch/sparse_lengths_sum/78
    op: sparse_lengths_sum
    inputs:
      table: {shape: [3, 2, 4], dtype: f16, values: [-0.9609375, 0.015625, 0.2109375, 1.8515625, -0.015625,
          0.203125, 0.28125, 1.734375, 1.0390625, -0.1953125, -1.09375, -0.4609375, 1.828125, 1.203125,
          -1.484375, 1.46875, -1.59375, 1.0703125, 0.9296875, 1.3671875, -0.34375, -1.8125, -0.1328125,
          0.5859375]}
      index: {shape: [2], dtype: i64, values: [-1, -3]}
      lengths: {shape: [1], dtype: i32, values: [2]}
    outputs:
      y: {shape: [1, 2, 4], dtype: f16, strides: [1, 9, 2], offset: 0, values: [-2.5546875, 1.0859375,
          1.140625, 3.21875, -0.359375, -1.609375, 0.1484375, 2.3203125]}
  - name: pytorch/sparse_lengths_sum_backward/79
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [3, 3], dtype: f32, values: [1.2421875, -1.0625, -0.3671875, -1.8984375, -1.1796875,
          -0.6953125, 1.3046875, -0.296875, -1.0234375]}
      index: {shape: [7], dtype: i32, strides: [1], offset: 0, values: [-1, 0, 1, -2, -2, 1, -1]}
      lengths: {shape: [3], dtype: i32, values: [3, 3, 1]}
      weights: {shape: [7], dtype: f32, values: [-1.4765625, 1.75, -1.078125, -1.515625, -1.8125,
          1.09375, 0.3125]}
      dy: {shape: [3, 3], dtype: f32, values: [0.5234375, -0.3046875, -0.078125, -1.3828125, -1.578125,
          0.96875, 0.6484375, 1.5078125, -0.7734375]}
    outputs:
      dtable: {shape: [3, 3], dtype: f32, values: [0.916015625, -0.533203125, -0.13671875, 2.525390625,
          3.8546142578125, -2.080322265625, -0.57025146484375, 0.92108154296875, -0.1263427734375]}
      dweights: {shape: [7], dtype: f32, strides: [1], offset: 3, values: [0.85333251953125, 1.00262451171875,
          -0.5799560546875, 3.81329345703125, 3.81329345703125, 3.81329345703125, 1.18994140625]}
  - name: pytorch/sparse_lengths_sum_backward/80
    op: sparse_lengths_sum_backward
    inputs:
      table: {shape: [1], dtype: f16, strides: [1], offset: 2, values: [1.7421875]}
      index: {shape: [3], dtype: i64, values: [-1, 0, 0]}
      lengths: {shape: [2], dtype: i32, values: [1, 2]}
      dy: {shape: [2], dtype: f16, values: [-0.6171875, -0.2734375]}
    outputs:
      dtable: {shape: [1], dtype: f16, strides: [1], offset: 1, values: [-1.1640625]}
