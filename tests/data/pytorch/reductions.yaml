# Results of PyTorch 2.11.0, written by
# scripts/torch_cross_check.py --count 90 --seed 0 --family reductions
version: 1
cases:
  - name: pytorch/reduce_sum/0
    op: reduce_sum
    inputs:
      x: {shape: [4, 4, 4], dtype: i32, values: [14599, -15663, -7718, -2556, -6522, 4624, 10417,
          -10740, 15419, 143, -1572, 2009, -12858, 1321, -14720, -8208, 14336, 7870, -10409, 10618,
          6189, 3558, -4031, 2614, -14633, -14598, 7426, 11948, 14496, -6921, 1904, -11111, 10622,
          7831, 730, 4335, 11189, 16248, 2255, -14712, -13087, 481, 4878, 5434, 8451, -5694, -13881,
          -12440, 29, 4004, -4331, 13649, 5621, 5603, -7343, -16063, -8768, 7665, 10079, 116, 3500,
          16158, 1050, 15594]}
    attrs: {axes: [-2, 2, -3], keep_dims: true}
    outputs:
      y: {shape: [1, 1, 1], dtype: i32, strides: [1, 1, 1], offset: 0, values: [46434]}
  - name: pytorch/reduce_sum/1
    op: reduce_sum
    inputs:
      x: {shape: [3, 1, 3], dtype: i8, values: [-120, -92, -94, 29, -78, -52, 45, -107, -114]}
    attrs: {axes: [-3, 1], keep_dims: true}
    outputs:
      y: {shape: [1, 1, 3], dtype: i8, strides: [1, 3, 1], offset: 2, values: [-46, -21, -4]}
  - name: pytorch/reduce_mean/2
    op: reduce_mean
    inputs:
      x: {shape: [], dtype: i32, values: [13017]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i32, values: [13017]}
  - name: pytorch/reduce_mean/3
    op: reduce_mean
    inputs:
      x: {shape: [], dtype: f16, values: [-0.34375]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: f16, values: [-0.34375]}
  - name: pytorch/reduce_max/4
    op: reduce_max
    inputs:
      x: {shape: [1, 1, 1], dtype: u8, strides: [2, 3, 1], offset: 1, values: [137]}
    attrs: {axes: [0], keep_dims: false}
    outputs:
      y: {shape: [1, 1], dtype: u8, values: [137]}
  - name: pytorch/reduce_min/5
    op: reduce_min
    inputs:
      x: {shape: [4], dtype: i16, values: [-15065, -5570, -3091, -5478]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [1], dtype: i16, values: [-15065]}
  - name: pytorch/argmax/6
    op: argmax
    inputs:
      x: {shape: [3, 4, 1], dtype: i64, values: [-165, 592, 9875, 1093, -8198, 1782, -6291, 5569,
          -15320, -14653, -3379, 8342]}
    attrs: {axis: -2, keep_dims: true}
    outputs:
      y: {shape: [3, 1, 1], dtype: i64, values: [2, 3, 3]}
  - name: pytorch/argmin/7
    op: argmin
    inputs:
      x: {shape: [3], dtype: u8, values: [209, 53, 95]}
    attrs: {axis: -1, keep_dims: false}
    outputs:
      y: {shape: [], dtype: i64, values: [1]}
  - name: pytorch/softmax/8
    op: softmax
    inputs:
      x: {shape: [2, 4], dtype: f32, values: [-2.0, 0.5, 1.0, -1.5, 1.5, -0.0, -2.0, 1.5]}
    attrs: {axis: 1}
    outputs:
      y: {shape: [2, 4], dtype: f32, values: [0.028639547526836395, 0.3489011228084564, 0.5752406716346741,
          0.04721863195300102, 0.4437881112098694, 0.0990225151181221, 0.013401240110397339, 0.4437881112098694]}
  - name: pytorch/softmax/9
    op: softmax
    inputs:
      x: {shape: [1], dtype: f64, values: [-0.0]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [1], dtype: f64, strides: [1], offset: 1, values: [1.0]}
  - name: pytorch/softmax_backward/10
    op: softmax_backward
    inputs:
      y: {shape: [1, 2, 1], dtype: f64, strides: [3, 1, 4], offset: 2, values: [0.8210441123099046,
          0.1789558876900955]}
      dy: {shape: [1, 2, 1], dtype: f64, strides: [2, 1, 2], offset: 3, values: [0.484375, 0.8515625]}
    attrs: {axis: 1}
    outputs:
      dx: {shape: [1, 2, 1], dtype: f64, values: [-0.05395110831018624, 0.0539511083101862]}
  - name: pytorch/softmax_cross_entropy_backward/11
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [5, 3], dtype: bf16, values: [0.62109375, 0.3046875, 0.076171875, 0.33984375, 0.30078125,
          0.359375, 0.1298828125, 0.1181640625, 0.75390625, 0.1162109375, 0.058837890625, 0.82421875,
          0.55859375, 0.205078125, 0.236328125]}
      labels: {shape: [5], dtype: i64, values: [1, -1, -1, 0, -3]}
    outputs:
      dx: {shape: [5, 3], dtype: bf16, values: [0.62109375, -0.6953125, 0.076171875, 0.33984375, 0.30078125,
          -0.640625, 0.1298828125, 0.1181640625, -0.24609375, -0.8828125, 0.058837890625, 0.82421875,
          -0.44140625, 0.205078125, 0.236328125]}
  - name: pytorch/top_k/12
    op: top_k
    inputs:
      x: {shape: [4, 1, 1], dtype: f32, strides: [1, 6, 5], offset: 1, values: [.inf, 1.5, -1.5, -.inf]}
    attrs: {k: 4, axis: 0, largest: true}
    outputs:
      values: {shape: [4, 1, 1], dtype: f32, values: [.inf, 1.5, -1.5, -.inf]}
      indices: {shape: [4, 1, 1], dtype: i64, values: [0, 1, 2, 3]}
  - name: pytorch/top_k/13
    op: top_k
    inputs:
      x: {shape: [3, 3], dtype: i32, values: [-5343, -11574, -10387, -6524, 675, 15498, 2371, 5059,
          -5770]}
    attrs: {k: 0, axis: 0, largest: true}
    outputs:
      values: {shape: [0, 3], dtype: i32, values: []}
      indices: {shape: [0, 3], dtype: i32, values: []}
  - name: pytorch/top_k/14
    op: top_k
    inputs:
      x: {shape: [3], dtype: u8, scale: 0.0625, zero_point: 135, values: [93, 205, 196]}
    attrs: {k: 0, axis: -1, largest: true}
    outputs:
      values: {shape: [0], dtype: i8, scale: 0.078125, zero_point: -5, values: []}
      indices: {shape: [0], dtype: i32, strides: [1], offset: 0, values: []}
  - name: pytorch/reduce_sum/15
    op: reduce_sum
    inputs:
      x: {shape: [], dtype: f16, strides: [], offset: 0, values: [1.1953125]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [], dtype: f16, values: [1.1953125]}
  - name: pytorch/reduce_sum/16
    op: reduce_sum
    inputs:
      x: {shape: [1], dtype: f32, values: [0.828125]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: f32, values: [0.828125]}
  - name: pytorch/reduce_mean/17
    op: reduce_mean
    inputs:
      x: {shape: [], dtype: i8, values: [3]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i8, values: [3]}
  - name: pytorch/reduce_mean/18
    op: reduce_mean
    inputs:
      x: {shape: [3], dtype: f32, values: [-1.1640625, 1.375, 1.5546875]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: f32, values: [0.5885416865348816]}
  - name: pytorch/reduce_max/19
    op: reduce_max
    inputs:
      x: {shape: [2], dtype: bool, values: [true, true]}
    attrs: {axes: [-1], keep_dims: false}
    outputs:
      y: {shape: [], dtype: bool, values: [true]}
  - name: pytorch/reduce_min/20
    op: reduce_min
    inputs:
      x: {shape: [1, 4, 4], dtype: bool, values: [true, true, false, true, true, false, false, false,
          false, false, false, true, false, false, true, false]}
    attrs: {axes: [-2, 0], keep_dims: false}
    outputs:
      y: {shape: [4], dtype: bool, values: [false, false, false, false]}
  - name: pytorch/argmax/21
    op: argmax
    inputs:
      x: {shape: [], dtype: f64, values: [0.5]}
    attrs: {axis: -1, keep_dims: true}
    outputs:
      y: {shape: [], dtype: i64, values: [0]}
  - name: pytorch/argmin/22
    op: argmin
    inputs:
      x: {shape: [3], dtype: f16, values: [0.5, -0.5, -1.5]}
    attrs: {axis: 0, keep_dims: true}
    outputs:
      y: {shape: [1], dtype: i64, values: [2]}
  - name: pytorch/softmax/23
    op: softmax
    inputs:
      x: {shape: [], dtype: f16, strides: [], offset: 3, values: [-2.0]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [], dtype: f16, values: [1.0]}
  - name: pytorch/softmax/24
    op: softmax
    inputs:
      x: {shape: [1], dtype: f16, values: [.nan]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [1], dtype: f16, values: [.nan]}
  - name: pytorch/softmax_backward/25
    op: softmax_backward
    inputs:
      y: {shape: [1], dtype: f64, values: [1.0]}
      dy: {shape: [1], dtype: f64, strides: [1], offset: 1, values: [-0.4609375]}
    attrs: {axis: -1}
    outputs:
      dx: {shape: [1], dtype: f64, values: [0.0]}
  - name: pytorch/softmax_cross_entropy_backward/26
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [6, 2], dtype: f64, strides: [1, 6], offset: 3, values: [0.15304215724489628, 0.8469578427551038,
          0.43974734636673746, 0.5602526536332626, 0.5907792048683922, 0.40922079513160775, 0.8879840490799963,
          0.11201595092000367, 0.9358173563909802, 0.06418264360901972, 0.7233094689745646, 0.27669053102543534]}
      labels: {shape: [6], dtype: i32, strides: [1], offset: 0, values: [-2, 1, -1, -2, -1, -2]}
    outputs:
      dx: {shape: [6, 2], dtype: f64, values: [-0.8469578427551037, 0.8469578427551038, 0.43974734636673746,
          -0.4397473463667374, 0.5907792048683922, -0.5907792048683922, -0.11201595092000372, 0.11201595092000367,
          0.9358173563909802, -0.9358173563909803, -0.2766905310254354, 0.27669053102543534]}
  - name: pytorch/top_k/27
    op: top_k
    inputs:
      x: {shape: [2, 3, 3], dtype: bool, values: [true, false, true, false, false, true, false, true,
          false, true, false, true, false, false, false, false, false, true]}
    attrs: {k: 1, axis: 2, largest: true}
    outputs:
      values: {shape: [2, 3, 1], dtype: bool, strides: [1, 2, 2], offset: 0, values: [true, true,
          true, true, false, true]}
      indices: {shape: [2, 3, 1], dtype: i32, strides: [3, 1, 3], offset: 0, values: [0, 2, 1, 0,
          0, 2]}
  - name: pytorch/top_k/28
    op: top_k
    inputs:
      x: {shape: [], dtype: i8, scale: 0.0625, zero_point: 20, values: [85]}
    attrs: {k: 1, axis: 0, largest: true}
    outputs:
      values: {shape: [], dtype: u8, scale: 0.046875, zero_point: 108, strides: [], offset: 2, values: [
          195]}
      indices: {shape: [], dtype: i32, values: [0]}
  - name: pytorch/top_k/29
    op: top_k
    inputs:
      x: {shape: [4, 4, 1], dtype: i8, strides: [5, 1, 21], offset: 2, values: [-55, 64, -113, 79,
          -56, -40, -28, -47, 125, 119, -121, 50, -99, -28, -2, -102]}
    attrs: {k: 2, axis: -2, largest: true}
    outputs:
      values: {shape: [4, 2, 1], dtype: i8, strides: [2, 1, 8], offset: 1, values: [79, 64, -28, -40,
          125, 119, -2, -28]}
      indices: {shape: [4, 2, 1], dtype: i64, values: [3, 1, 2, 1, 0, 1, 2, 1]}
  - name: pytorch/reduce_sum/30
    op: reduce_sum
    inputs:
      x: {shape: [3, 4, 2], dtype: i32, values: [13881, -12684, -13501, 3030, 2839, -3031, -3426,
          12620, -8476, 8073, -10676, -5762, 13957, -12227, -6653, -7158, -4802, 8910, -248, 1271,
          13713, -2397, -5179, -8875]}
    attrs: {axes: [-1], keep_dims: true}
    outputs:
      y: {shape: [3, 4, 1], dtype: i32, strides: [1, 3, 3], offset: 2, values: [1197, -10471, -192,
          9194, -403, -16438, 1730, -13811, 4108, 1023, 11316, -14054]}
  - name: pytorch/reduce_sum/31
    op: reduce_sum
    inputs:
      x: {shape: [], dtype: i16, values: [-5174]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [], dtype: i16, values: [-5174]}
  - name: pytorch/reduce_mean/32
    op: reduce_mean
    inputs:
      x: {shape: [1, 4, 1], dtype: f32, strides: [9, 2, 1], offset: 3, values: [-1.234375, -1.0625,
          0.078125, -1.5]}
    attrs: {axes: [0], keep_dims: false}
    outputs:
      y: {shape: [4, 1], dtype: f32, strides: [1, 5], offset: 0, values: [-1.234375, -1.0625, 0.078125,
          -1.5]}
  - name: pytorch/reduce_mean/33
    op: reduce_mean
    inputs:
      x: {shape: [4], dtype: i16, values: [2548, -7693, -8690, 353]}
    attrs: {axes: [-1], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i16, values: [-3371]}
  - name: pytorch/reduce_max/34
    op: reduce_max
    inputs:
      x: {shape: [3, 3], dtype: i16, values: [-14431, 2031, -12033, -2436, 12903, 14858, -3485, 10030,
          -14794]}
    attrs: {axes: [1], keep_dims: true}
    outputs:
      y: {shape: [3, 1], dtype: i16, values: [2031, 14858, 10030]}
  - name: pytorch/reduce_min/35
    op: reduce_min
    inputs:
      x: {shape: [4, 4, 1], dtype: u8, values: [124, 43, 248, 129, 199, 88, 34, 227, 145, 214, 143,
          160, 15, 255, 178, 79]}
    attrs: {axes: [0, 1], keep_dims: true}
    outputs:
      y: {shape: [1, 1, 1], dtype: u8, values: [15]}
  - name: pytorch/argmax/36
    op: argmax
    inputs:
      x: {shape: [1, 1], dtype: bf16, values: [-.inf]}
    attrs: {axis: -2, keep_dims: true}
    outputs:
      y: {shape: [1, 1], dtype: i64, values: [0]}
  - name: pytorch/argmin/37
    op: argmin
    inputs:
      x: {shape: [], dtype: f64, values: [.inf]}
    attrs: {axis: 0, keep_dims: true}
    outputs:
      y: {shape: [], dtype: i64, values: [0]}
  - name: pytorch/softmax/38
    op: softmax
    inputs:
      x: {shape: [1], dtype: f16, values: [.nan]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [1], dtype: f16, values: [.nan]}
  - name: pytorch/softmax/39
    op: softmax
    inputs:
      x: {shape: [], dtype: f64, values: [.nan]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [], dtype: f64, strides: [], offset: 3, values: [.nan]}
  - name: pytorch/softmax_backward/40
    op: softmax_backward
    inputs:
      y: {shape: [2], dtype: f64, strides: [1], offset: 0, values: [0.5, 0.5]}
      dy: {shape: [2], dtype: f64, values: [-0.4765625, -0.5]}
    attrs: {axis: 0}
    outputs:
      dx: {shape: [2], dtype: f64, values: [0.005859375, -0.005859375]}
  - name: pytorch/softmax_cross_entropy_backward/41
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [5, 2], dtype: f64, values: [0.7956581000631541, 0.20434189993684582, 0.03161876726864548,
          0.9683812327313545, 0.05300977201585541, 0.9469902279841446, 0.6566582705381819, 0.3433417294618182,
          0.4205995910950131, 0.579400408904987]}
      labels: {shape: [5], dtype: i32, values: [-1, -1, 0, -2, 1]}
    outputs:
      dx: {shape: [5, 2], dtype: f64, values: [0.7956581000631541, -0.7956581000631542, 0.03161876726864548,
          -0.03161876726864554, -0.9469902279841446, 0.9469902279841446, -0.34334172946181807, 0.3433417294618182,
          0.4205995910950131, -0.420599591095013]}
  - name: pytorch/top_k/42
    op: top_k
    inputs:
      x: {shape: [1], dtype: i16, strides: [1], offset: 3, values: [-555]}
    attrs: {k: 1, axis: -1, largest: false}
    outputs:
      values: {shape: [1], dtype: i16, values: [-555]}
      indices: {shape: [1], dtype: i64, values: [0]}
  - name: pytorch/top_k/43
    op: top_k
    inputs:
      x: {shape: [4, 4, 4], dtype: i64, values: [12545, 4397, 8965, 7476, 121, -1765, 5447, 1182,
          -16141, 11590, 6978, 494, 1061, 7248, 436, -15090, 4423, 6651, -14429, 1548, -14712, 3561,
          -8522, 14891, 14580, -3851, -10070, -11542, -12819, 16152, -2766, 12, 10063, -13978, -11519,
          -6559, 3192, -4031, -4194, -3482, 11886, -865, -12613, 5353, 368, -10772, 3829, -5833, -14955,
          7144, -5595, -2171, 3067, 8056, 11218, -8639, -15854, -8714, -7581, -3781, 9056, -7900,
          5339, -14506]}
    attrs: {k: 0, axis: -3, largest: true}
    outputs:
      values: {shape: [0, 4, 4], dtype: i64, values: []}
      indices: {shape: [0, 4, 4], dtype: i64, strides: [1, 9, 2], offset: 0, values: []}
  - name: pytorch/top_k/44
    op: top_k
    inputs:
      x: {shape: [2, 2, 4], dtype: u8, scale: 0.078125, zero_point: 148, values: [83, 200, 24, 114,
          82, 241, 235, 51, 202, 250, 7, 182, 248, 222, 175, 221]}
    attrs: {k: 1, axis: 0, largest: true}
    outputs:
      values: {shape: [1, 2, 4], dtype: u8, scale: 0.078125, zero_point: 110, strides: [1, 2, 5],
        offset: 2, values: [164, 212, 0, 144, 210, 203, 197, 183]}
      indices: {shape: [1, 2, 4], dtype: i32, values: [1, 1, 0, 1, 1, 0, 0, 1]}
  - name: pytorch/reduce_sum/45
    op: reduce_sum
    inputs:
      x: {shape: [2], dtype: i8, values: [-13, 28]}
    attrs: {axes: [-1], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i8, strides: [], offset: 1, values: [15]}
  - name: pytorch/reduce_sum/46
    op: reduce_sum
    inputs:
      x: {shape: [4, 2, 4], dtype: i64, strides: [1, 4, 8], offset: 2, values: [14582, -9714, -9946,
          4114, 9519, 4861, -7161, -10132, 10439, -3207, -6879, -745, 1639, 1263, 840, -1180, 917,
          -805, -15961, -15010, -522, 11009, 2659, 3599, 12235, 12207, -12704, 11689, -11391, -13620,
          -9880, 6888]}
    attrs: {axes: [-2, -3, -1], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i64, values: [-20397]}
  - name: pytorch/reduce_mean/47
    op: reduce_mean
    inputs:
      x: {shape: [3], dtype: f32, values: [1.9375, -1.8515625, 1.4140625]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: f32, values: [0.5]}
  - name: pytorch/reduce_mean/48
    op: reduce_mean
    inputs:
      x: {shape: [3], dtype: i32, values: [12834, 27, 6216]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [1], dtype: i32, values: [6359]}
  - name: pytorch/reduce_max/49
    op: reduce_max
    inputs:
      x: {shape: [3, 4], dtype: i32, strides: [4, 1], offset: 3, values: [-2928, -4061, 5258, 5772,
          10327, -13786, 9630, -1000, 15842, -8463, -4135, -6675]}
    attrs: {axes: [1], keep_dims: false}
    outputs:
      y: {shape: [3], dtype: i32, values: [5772, 10327, 15842]}
  - name: pytorch/reduce_min/50
    op: reduce_min
    inputs:
      x: {shape: [3, 2, 3], dtype: i32, values: [11966, -9116, -9867, 7098, 11832, -11001, 10755,
          13342, -5925, 591, -13742, 12601, -14572, -2039, -13990, 2308, -11700, -7505]}
    attrs: {axes: [-2], keep_dims: true}
    outputs:
      y: {shape: [3, 1, 3], dtype: i32, values: [7098, -9116, -11001, 591, -13742, -5925, -14572,
          -11700, -13990]}
  - name: pytorch/argmax/51
    op: argmax
    inputs:
      x: {shape: [3, 1, 1], dtype: bf16, values: [-.inf, 1.0, 0.0]}
    attrs: {axis: -1, keep_dims: true}
    outputs:
      y: {shape: [3, 1, 1], dtype: i64, values: [0, 0, 0]}
  - name: pytorch/argmin/52
    op: argmin
    inputs:
      x: {shape: [3, 3, 1], dtype: u8, values: [7, 237, 253, 215, 37, 154, 240, 204, 64]}
    attrs: {axis: -2, keep_dims: true}
    outputs:
      y: {shape: [3, 1, 1], dtype: i64, values: [0, 1, 2]}
  - name: pytorch/softmax/53
    op: softmax
    inputs:
      x: {shape: [3, 1, 4], dtype: f32, strides: [1, 17, 4], offset: 0, values: [1.0, -1.0, -1.0,
          1.0, 1.5, 2.0, 2.0, 0.0, -0.5, 2.0, 1.0, 1.0]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [3, 1, 4], dtype: f32, values: [0.34820741415023804, 0.024288898333907127, 0.03511902689933777,
          0.42231878638267517, 0.5740969777107239, 0.48785555362701416, 0.7053844928741455, 0.15536239743232727,
          0.0776955783367157, 0.48785555362701416, 0.25949645042419434, 0.42231878638267517]}
  - name: pytorch/softmax/54
    op: softmax
    inputs:
      x: {shape: [1, 1, 1], dtype: f64, values: [.inf]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [1, 1, 1], dtype: f64, strides: [2, 1, 3], offset: 0, values: [.nan]}
  - name: pytorch/softmax_backward/55
    op: softmax_backward
    inputs:
      y: {shape: [], dtype: f64, strides: [], offset: 0, values: [1.0]}
      dy: {shape: [], dtype: f64, values: [0.7109375]}
    attrs: {axis: 0}
    outputs:
      dx: {shape: [], dtype: f64, values: [0.0]}
  - name: pytorch/softmax_cross_entropy_backward/56
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [2, 3], dtype: f64, values: [0.41693409332601394, 0.3766685638252314, 0.20639734284875472,
          0.07850607908145253, 0.8914626692323679, 0.0300312516861794]}
      labels: {shape: [2], dtype: i64, values: [-2, 2]}
    outputs:
      dx: {shape: [2, 3], dtype: f64, values: [0.41693409332601394, -0.6233314361747686, 0.20639734284875472,
          0.07850607908145253, 0.8914626692323679, -0.9699687483138206]}
  - name: pytorch/top_k/57
    op: top_k
    inputs:
      x: {shape: [3, 2], dtype: i8, values: [-75, -96, -50, -79, -1, -42]}
    attrs: {k: 0, axis: 1, largest: true}
    outputs:
      values: {shape: [3, 0], dtype: i8, values: []}
      indices: {shape: [3, 0], dtype: i64, values: []}
  - name: pytorch/top_k/58
    op: top_k
    inputs:
      x: {shape: [3, 4], dtype: f16, values: [1.0, 1.5, -0.0, .inf, -2.0, 1.0, 0.0, 1.0, 1.5, -1.5,
          -.inf, 1.5]}
    attrs: {k: 1, axis: 0, largest: false}
    outputs:
      values: {shape: [1, 4], dtype: f16, strides: [1, 1], offset: 2, values: [-2.0, -1.5, -.inf,
          1.0]}
      indices: {shape: [1, 4], dtype: i32, values: [1, 2, 2, 1]}
  - name: pytorch/top_k/59
    op: top_k
    inputs:
      x: {shape: [1, 2], dtype: i8, scale: 0.0625, zero_point: 14, values: [19, -100]}
    attrs: {k: 1, axis: -1, largest: false}
    outputs:
      values: {shape: [1, 1], dtype: i8, scale: 0.078125, zero_point: 5, values: [-86]}
      indices: {shape: [1, 1], dtype: i32, values: [1]}
  - name: pytorch/reduce_sum/60
    op: reduce_sum
    inputs:
      x: {shape: [4, 1], dtype: bf16, values: [0.4765625, 0.75, -0.046875, -0.1640625]}
    attrs: {axes: [1, -2], keep_dims: true}
    outputs:
      y: {shape: [1, 1], dtype: bf16, values: [1.015625]}
  - name: pytorch/reduce_sum/61
    op: reduce_sum
    inputs:
      x: {shape: [2, 3], dtype: f32, values: [0.015625, 1.71875, 1.6484375, 0.515625, 0.7890625, 0.2109375]}
    attrs: {axes: [-2], keep_dims: false}
    outputs:
      y: {shape: [3], dtype: f32, values: [0.53125, 2.5078125, 1.859375]}
  - name: pytorch/reduce_mean/62
    op: reduce_mean
    inputs:
      x: {shape: [1, 4, 3], dtype: i16, values: [-2926, -9226, -13005, -3359, 9522, -5809, -10093,
          13002, -15710, -5449, 515, -7736]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [1, 1, 1], dtype: i16, values: [-4190]}
  - name: pytorch/reduce_mean/63
    op: reduce_mean
    inputs:
      x: {shape: [], dtype: i32, values: [15826]}
    attrs: {axes: [], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i32, values: [15826]}
  - name: pytorch/reduce_max/64
    op: reduce_max
    inputs:
      x: {shape: [1], dtype: i8, strides: [1], offset: 1, values: [47]}
    attrs: {axes: [0], keep_dims: false}
    outputs:
      y: {shape: [], dtype: i8, values: [47]}
  - name: pytorch/reduce_min/65
    op: reduce_min
    inputs:
      x: {shape: [1, 2, 1], dtype: u8, values: [68, 53]}
    attrs: {axes: [0, 1], keep_dims: true}
    outputs:
      y: {shape: [1, 1, 1], dtype: u8, values: [53]}
  - name: pytorch/argmax/66
    op: argmax
    inputs:
      x: {shape: [], dtype: i16, strides: [], offset: 1, values: [5654]}
    attrs: {axis: -1, keep_dims: false}
    outputs:
      y: {shape: [], dtype: i64, strides: [], offset: 1, values: [0]}
  - name: pytorch/argmin/67
    op: argmin
    inputs:
      x: {shape: [1, 1], dtype: f16, values: [0.5]}
    attrs: {axis: 1, keep_dims: false}
    outputs:
      y: {shape: [1], dtype: i64, values: [0]}
  - name: pytorch/softmax/68
    op: softmax
    inputs:
      x: {shape: [2, 3, 4], dtype: f32, values: [1.0, -0.5, 0.0, 1.5, 1.5, 1.0, -1.0, 0.0, -2.0, 0.0,
          -2.0, 2.0, -.inf, 0.5, -1.0, .inf, 0.0, -2.0, -1.5, 1.5, 0.0, 1.5, 0.5, 0.5]}
    attrs: {axis: -3}
    outputs:
      y: {shape: [2, 3, 4], dtype: f32, values: [1.0, 0.2689414322376251, 0.7310585975646973, .nan,
          0.8175745010375977, 0.9525741338729858, 0.622459352016449, 0.18242552876472473, 0.11920291930437088,
          0.18242552876472473, 0.07585818320512772, 0.8175745010375977, 0.0, 0.7310585975646973, 0.2689414322376251,
          .nan, 0.18242552876472473, 0.04742587357759476, 0.3775406777858734, 0.8175745010375977,
          0.8807970881462097, 0.8175745010375977, 0.9241418242454529, 0.18242552876472473]}
  - name: pytorch/softmax/69
    op: softmax
    inputs:
      x: {shape: [1], dtype: bf16, values: [-0.0]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [1], dtype: bf16, values: [1.0]}
  - name: pytorch/softmax_backward/70
    op: softmax_backward
    inputs:
      y: {shape: [4, 3, 2], dtype: f64, values: [0.05184546664977983, 0.94815453335022, 0.6740504840647448,
          0.3259495159352553, 0.8175744761936437, 0.18242552380635632, 0.30404167496654744, 0.6959583250334526,
          0.6039318337259583, 0.3960681662740417, 0.9190632902163844, 0.08093670978361556, 0.6671476749870737,
          0.33285232501292616, 0.06954174450582809, 0.9304582554941719, 0.22135068799782798, 0.7786493120021721,
          0.9661559646595075, 0.03384403534049258, 0.6757646010190476, 0.32423539898095244, 0.8140528050985784,
          0.1859471949014217]}
      dy: {shape: [4, 3, 2], dtype: f64, values: [-1.8515625, -0.375, -0.859375, -1.3515625, 0.4375,
          0.796875, 1.453125, -0.375, -0.484375, -0.8359375, 0.28125, 1.640625, 1.9453125, 0.6953125,
          0.6015625, 1.1171875, 1.578125, -1.2890625, -0.5, -1.8515625, 1.921875, 1.84375, 0.9453125,
          1.390625]}
    attrs: {axis: -1}
    outputs:
      dx: {shape: [4, 3, 2], dtype: f64, strides: [3, 1, 12], offset: 1, values: [-0.07258414211652475,
          0.07258414211652466, 0.10813675802187632, -0.10813675802187629, -0.05359950621277589, 0.05359950621277586,
          0.3868318621478094, -0.38683186214780935, 0.08409310802520462, -0.08409310802520459, -0.10111841273425931,
          0.10111841273425931, 0.27757706843301955, -0.2775770684330193, -0.03336387154903389, 0.03336387154903392,
          0.49417284263986594, -0.4941728426398659, 0.044194224015148324, -0.04419422401514832, 0.017117719142860654,
          -0.017117719142860498, -0.06740732523245102, 0.06740732523245092]}
  - name: pytorch/softmax_cross_entropy_backward/71
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [2, 5], dtype: f32, strides: [5, 1], offset: 2, values: [0.05015932396054268, 0.0826987475156784,
          0.24497151374816895, 0.38841697573661804, 0.23375344276428223, 0.028408396989107132, 0.08415179699659348,
          0.031445227563381195, 0.40461450815200806, 0.45138007402420044]}
      labels: {shape: [2], dtype: i64, strides: [1], offset: 1, values: [4, 1]}
    outputs:
      dx: {shape: [2, 5], dtype: f32, strides: [1, 2], offset: 3, values: [0.05015932396054268, 0.0826987475156784,
          0.24497151374816895, 0.38841697573661804, -0.7662465572357178, 0.028408396989107132, -0.9158481955528259,
          0.031445227563381195, 0.40461450815200806, 0.45138007402420044]}
  - name: pytorch/top_k/72
    op: top_k
    inputs:
      x: {shape: [2], dtype: bool, values: [true, false]}
    attrs: {k: 2, axis: 0, largest: true}
    outputs:
      values: {shape: [2], dtype: bool, strides: [1], offset: 0, values: [true, false]}
      indices: {shape: [2], dtype: i64, values: [0, 1]}
  - name: pytorch/top_k/73
    op: top_k
    inputs:
      x: {shape: [], dtype: u8, scale: 0.046875, zero_point: 114, values: [69]}
    attrs: {k: 1, axis: -1, largest: true}
    outputs:
      values: {shape: [], dtype: u8, scale: 0.0625, zero_point: 137, strides: [], offset: 1, values: [
          103]}
      indices: {shape: [], dtype: i32, values: [0]}
  - name: pytorch/top_k/74
    op: top_k
    inputs:
      x: {shape: [], dtype: bool, values: [false]}
    attrs: {k: 1, axis: 0, largest: false}
    outputs:
      values: {shape: [], dtype: bool, values: [false]}
      indices: {shape: [], dtype: i32, values: [0]}
  - name: pytorch/reduce_sum/75
    op: reduce_sum
    inputs:
      x: {shape: [], dtype: i32, values: [-14441]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [], dtype: i32, values: [-14441]}
  - name: pytorch/reduce_sum/76
    op: reduce_sum
    inputs:
      x: {shape: [1, 2, 4], dtype: u8, values: [32, 34, 13, 3, 192, 67, 188, 149]}
    attrs: {axes: [2], keep_dims: true}
    outputs:
      y: {shape: [1, 2, 1], dtype: u8, values: [82, 84]}
  - name: pytorch/reduce_mean/77
    op: reduce_mean
    inputs:
      x: {shape: [3, 2, 4], dtype: i16, strides: [13, 1, 3], offset: 2, values: [-13142, 4231, 4068,
          340, 7571, 2318, -10240, -2905, -11780, 2876, -7022, -14763, 10205, -15739, -15280, 6386,
          11660, -14029, 6322, -9480, 7762, -13692, -9665, -6105]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [1, 1, 1], dtype: i16, values: [-3338]}
  - name: pytorch/reduce_mean/78
    op: reduce_mean
    inputs:
      x: {shape: [2, 4], dtype: i64, strides: [1, 2], offset: 3, values: [-7814, 147, 1773, 15168,
          -99, 1692, 2324, 14263]}
    attrs: {axes: [0], keep_dims: false}
    outputs:
      y: {shape: [4], dtype: i64, values: [-3957, 919, 2048, 14715]}
  - name: pytorch/reduce_max/79
    op: reduce_max
    inputs:
      x: {shape: [3, 3, 4], dtype: bf16, values: [-1.5, -0.5, -2.0, -1.5, -1.0, 1.0, -0.5, -1.5, 0.5,
          -0.0, 1.5, -1.0, -2.0, 0.5, 1.5, 2.0, -1.0, -0.5, 2.0, 0.0, -0.5, -1.5, -1.5, 1.5, -1.5,
          -2.0, -2.0, 1.0, 0.0, 0.0, 0.5, -.inf, -0.5, -1.5, -2.0, 0.5]}
    attrs: {axes: [-3, -2], keep_dims: false}
    outputs:
      y: {shape: [4], dtype: bf16, values: [0.5, 1.0, 2.0, 2.0]}
  - name: pytorch/reduce_min/80
    op: reduce_min
    inputs:
      x: {shape: [2, 1], dtype: bool, values: [true, false]}
    attrs: {axes: [], keep_dims: true}
    outputs:
      y: {shape: [1, 1], dtype: bool, strides: [2, 1], offset: 2, values: [false]}
  - name: pytorch/argmax/81
    op: argmax
    inputs:
      x: {shape: [2, 2, 4], dtype: i32, values: [-5079, -4178, 3489, -8787, -12251, -5362, 13188,
          4041, 4540, 13759, 5356, -1399, -9817, 12224, 8535, 7865]}
    attrs: {axis: -3, keep_dims: true}
    outputs:
      y: {shape: [1, 2, 4], dtype: i64, strides: [1, 2, 5], offset: 1, values: [1, 1, 1, 1, 1, 1,
          0, 1]}
  - name: pytorch/argmin/82
    op: argmin
    inputs:
      x: {shape: [1, 3, 4], dtype: bool, values: [false, true, true, true, false, true, false, true,
          false, true, false, true]}
    attrs: {axis: 1, keep_dims: false}
    outputs:
      y: {shape: [1, 4], dtype: i64, values: [0, 0, 1, 0]}
  - name: pytorch/softmax/83
    op: softmax
    inputs:
      x: {shape: [], dtype: f16, values: [-0.0]}
    attrs: {axis: -1}
    outputs:
      y: {shape: [], dtype: f16, strides: [], offset: 3, values: [1.0]}
  - name: pytorch/softmax/84
    op: softmax
    inputs:
      x: {shape: [1, 1, 3], dtype: f32, strides: [4, 5, 1], offset: 3, values: [-.inf, .inf, .nan]}
    attrs: {axis: 0}
    outputs:
      y: {shape: [1, 1, 3], dtype: f32, strides: [2, 1, 3], offset: 1, values: [.nan, .nan, .nan]}
  - name: pytorch/softmax_backward/85
    op: softmax_backward
    inputs:
      y: {shape: [4, 2, 1], dtype: f64, values: [0.03214391832428895, 0.12794090551411438, 0.03670950697438512,
          0.3045258514706274, 0.8620262883613337, 0.03723292616063449, 0.06912028633999244, 0.5303003168546238]}
      dy: {shape: [4, 2, 1], dtype: f64, values: [1.5, -0.6328125, -1.328125, -0.3828125, 0.5234375,
          0.9375, -0.09375, 0.6015625]}
    attrs: {axis: 0}
    outputs:
      dx: {shape: [4, 2, 1], dtype: f64, strides: [1, 6, 5], offset: 2, values: [0.033937615761658844,
          -0.10096945879472287, -0.06506110066623598, -0.1641967596694216, 0.06830659930962457, 0.02908354167717035,
          -0.03718311440504755, 0.23608267678697417]}
  - name: pytorch/softmax_cross_entropy_backward/86
    op: softmax_cross_entropy_backward
    inputs:
      y: {shape: [5, 4], dtype: f64, values: [0.034491065033177296, 0.45789404105931203, 0.27556548789389407,
          0.23204940601361648, 0.13206373969008925, 0.0658890444407226, 0.7779966221653072, 0.024050593703881035,
          0.2835482119636035, 0.25023041879128044, 0.09350427606324238, 0.37271709318187357, 0.1184916924845553,
          0.12035766512774525, 0.7202010092078425, 0.040949633179856906, 0.04690237472690045, 0.15743391895056755,
          0.3575654091322774, 0.43809829719025445]}
      labels: {shape: [5], dtype: i32, values: [-3, 3, -4, 0, 0]}
    outputs:
      dx: {shape: [5, 4], dtype: f64, strides: [1, 6], offset: 2, values: [0.034491065033177296, -0.542105958940688,
          0.27556548789389407, 0.23204940601361648, 0.13206373969008925, 0.0658890444407226, 0.7779966221653072,
          -0.9759494062961189, -0.7164517880363965, 0.25023041879128044, 0.09350427606324238, 0.37271709318187357,
          -0.8815083075154447, 0.12035766512774525, 0.7202010092078425, 0.040949633179856906, -0.9530976252730996,
          0.15743391895056755, 0.3575654091322774, 0.43809829719025445]}
  - name: pytorch/top_k/87
    op: top_k
    inputs:
      x: {shape: [1], dtype: i8, scale: 0.078125, zero_point: -15, values: [86]}
    attrs: {k: 1, axis: -1, largest: true}
    outputs:
      values: {shape: [1], dtype: u8, scale: 0.078125, zero_point: 135, values: [236]}
      indices: {shape: [1], dtype: i32, strides: [1], offset: 3, values: [0]}
  - name: pytorch/top_k/88
    op: top_k
    inputs:
      x: {shape: [2], dtype: u8, scale: 0.0625, zero_point: 108, values: [239, 247]}
    attrs: {k: 2, axis: 0, largest: true}
    outputs:
      values: {shape: [2], dtype: i8, scale: 0.0625, zero_point: -17, strides: [1], offset: 1, values: [
          122, 114]}
      indices: {shape: [2], dtype: i64, values: [1, 0]}
  - name: pytorch/top_k/89
    op: top_k
    inputs:
      x: {shape: [1], dtype: i8, scale: 0.078125, zero_point: 11, values: [-86]}
    attrs: {k: 1, axis: 0, largest: false}
    outputs:
      values: {shape: [1], dtype: u8, scale: 0.0625, zero_point: 113, values: [0]}
      indices: {shape: [1], dtype: i64, values: [0]}
