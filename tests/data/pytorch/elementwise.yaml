# Results of PyTorch 2.11.0, written by
# scripts/torch_cross_check.py --count 130 --seed 0 --family elementwise
version: 1
cases:
  - name: pytorch/add/0
    op: add
    inputs:
      a: {shape: [4, 4], dtype: i8, scale: 0.01171875, zero_point: 6, values: [-84, 120, 1, -13, 15,
          -101, 10, -115, -65, 112, 61, -82, 82, 48, 27, -32]}
      b: {shape: [4, 4], dtype: i32, scale: [0.015625, 0.015625, 0.01171875, 0.01953125], zero_point: [
          12, 10, -11, 17], quant_axis: 1, strides: [1, 4], offset: 0, values: [1904, -11111, 10622,
          7831, 730, 4335, 11189, 16248, 2255, -14712, -13087, 481, 4878, 5434, 8451, -5694]}
    outputs:
      y: {shape: [4, 4], dtype: i8, scale: 0.0625, zero_point: -4, values: [127, -128, 127, 127, 127,
          127, 127, 127, 127, -128, -128, 124, 127, 127, 127, -128]}
  - name: pytorch/add/1
    op: add
    inputs:
      a: {shape: [4, 1, 1], dtype: u8, scale: [0.015625, 0.015625, 0.01953125, 0.01171875], zero_point: [
          137, 145, 125, 142], quant_axis: 0, strides: [1, 1, 1], offset: 3, values: [148, 197, 142,
          50]}
      b: {shape: [4, 1, 1], dtype: u8, scale: 0.015625, zero_point: 135, values: [253, 141, 9, 136]}
    outputs:
      y: {shape: [4, 1, 1], dtype: u8, scale: 0.078125, zero_point: 119, values: [145, 131, 98, 105]}
  - name: pytorch/sub/2
    op: sub
    inputs:
      a: {shape: [1, 4], dtype: u8, scale: [0.01171875, 0.015625, 0.01171875, 0.015625], zero_point: [
          115, 133, 132, 147], quant_axis: 1, values: [170, 165, 43, 241]}
      b: {shape: [1, 4], dtype: i32, scale: [0.01953125], zero_point: [5], quant_axis: 0, strides: [
          1, 1], offset: 0, values: [3841, 9344, -15739, 6193]}
    outputs:
      y: {shape: [1, 4], dtype: u8, scale: 0.0625, zero_point: 118, values: [0, 0, 255, 0]}
  - name: pytorch/sub/3
    op: sub
    inputs:
      a: {shape: [], dtype: i32, scale: 0.015625, zero_point: 20, values: [3696]}
      b: {shape: [1], dtype: i32, scale: 0.015625, zero_point: 14, values: [-14127]}
    outputs:
      y: {shape: [1], dtype: i8, scale: 0.0625, zero_point: 2, values: [127]}
  - name: pytorch/mul/4
    op: mul
    inputs:
      a: {shape: [1, 1], dtype: i8, scale: 0.015625, zero_point: -10, values: [19]}
      b: {shape: [], dtype: i32, scale: 0.01171875, zero_point: 3, strides: [], offset: 3, values: [
          59]}
    outputs:
      y: {shape: [1, 1], dtype: u8, scale: 0.0625, zero_point: 117, strides: [1, 2], offset: 1, values: [
          122]}
  - name: pytorch/mul/5
    op: mul
    inputs:
      a: {shape: [2, 1, 1], dtype: i8, values: [72, 111]}
      b: {shape: [2, 4, 1], dtype: i8, strides: [4, 1, 8], offset: 3, values: [-56, 105, -71, 1, 85,
          11, -50, 1]}
    outputs:
      y: {shape: [2, 4, 1], dtype: i8, strides: [2, 5, 1], offset: 3, values: [64, -120, 8, 72, -37,
          -59, 82, 111]}
  - name: pytorch/pow/6
    op: pow
    inputs:
      a: {shape: [4, 1], dtype: bf16, values: [0.1337890625, -1.0, 0.2177734375, -0.76953125]}
      b: {shape: [], dtype: bf16, values: [-1.7890625]}
    outputs:
      y: {shape: [4, 1], dtype: bf16, values: [36.5, .nan, 15.3125, .nan]}
  - name: pytorch/eq/7
    op: eq
    inputs:
      a: {shape: [3], dtype: i64, values: [11505, 14250, 14918]}
      b: {shape: [3], dtype: i64, values: [3128, -12447, -3948]}
    outputs:
      y: {shape: [3], dtype: bool, values: [false, false, false]}
  - name: pytorch/ne/8
    op: ne
    inputs:
      a: {shape: [3], dtype: f64, values: [1.5633854866027832, -0.4364042282104492, 1.6420724391937256]}
      b: {shape: [3], dtype: f64, values: [1.203380823135376, -0.04864358901977539, -.inf]}
    outputs:
      y: {shape: [3], dtype: bool, values: [true, true, true]}
  - name: pytorch/lt/9
    op: lt
    inputs:
      a: {shape: [], dtype: i64, values: [-3125]}
      b: {shape: [], dtype: i64, strides: [], offset: 1, values: [15237]}
    outputs:
      y: {shape: [], dtype: bool, strides: [], offset: 1, values: [true]}
  - name: pytorch/le/10
    op: le
    inputs:
      a: {shape: [1, 2, 1], dtype: bool, values: [false, false]}
      b: {shape: [1], dtype: bool, strides: [1], offset: 2, values: [false]}
    outputs:
      y: {shape: [1, 2, 1], dtype: bool, strides: [1, 1, 1], offset: 3, values: [true, true]}
  - name: pytorch/gt/11
    op: gt
    inputs:
      a: {shape: [3, 1, 1], dtype: u8, values: [61, 18, 0]}
      b: {shape: [], dtype: u8, values: [145]}
    outputs:
      y: {shape: [3, 1, 1], dtype: bool, values: [false, false, false]}
  - name: pytorch/ge/12
    op: ge
    inputs:
      a: {shape: [], dtype: f32, values: [-1.0784058570861816]}
      b: {shape: [], dtype: f32, values: [-0.5430455207824707]}
    outputs:
      y: {shape: [], dtype: bool, strides: [], offset: 2, values: [false]}
  - name: pytorch/div/13
    op: div
    inputs:
      a: {shape: [], dtype: i8, scale: 0.015625, zero_point: -4, values: [121]}
      b: {shape: [], dtype: u8, scale: 0.01171875, zero_point: 118, values: [141]}
    outputs:
      y: {shape: [], dtype: u8, scale: 0.0625, zero_point: 111, values: [227]}
  - name: pytorch/div/14
    op: div
    inputs:
      a: {shape: [], dtype: f32, values: [1.0]}
      b: {shape: [], dtype: f32, values: [0.052854299545288086]}
    outputs:
      y: {shape: [], dtype: f32, values: [18.919937133789062]}
  - name: pytorch/min/15
    op: min
    inputs:
      a: {shape: [1], dtype: f32, values: [-1.0090579986572266]}
      b: {shape: [1], dtype: f32, values: [-1.5924134254455566]}
    outputs:
      y: {shape: [1], dtype: f32, values: [-1.5924134254455566]}
  - name: pytorch/min/16
    op: min
    inputs:
      a: {shape: [], dtype: i32, scale: 0.015625, zero_point: -6, values: [-10930]}
      b: {shape: [], dtype: u8, scale: 0.01171875, zero_point: 112, values: [154]}
    outputs:
      y: {shape: [], dtype: u8, scale: 0.078125, zero_point: 120, values: [0]}
  - name: pytorch/max/17
    op: max
    inputs:
      a: {shape: [1, 3, 4], dtype: i8, scale: [0.015625, 0.015625, 0.01953125, 0.01953125], zero_point: [
          6, -3, -6, -7], quant_axis: 2, strides: [12, 1, 3], offset: 1, values: [108, 113, -89, 91,
          -109, -120, 126, 12, -53, 112, -116, -84]}
      b: {shape: [1, 3, 4], dtype: i32, scale: [0.01953125, 0.01171875, 0.015625, 0.01171875], zero_point: [
          -16, -10, 6, 16], quant_axis: 2, values: [-12914, -8121, -6016, -6616, 843, -5911, -2190,
          -635, -9534, -1290, 1265, 6572]}
    outputs:
      y: {shape: [1, 3, 4], dtype: u8, scale: 0.078125, zero_point: 120, values: [140, 143, 99, 144,
          255, 97, 153, 125, 108, 143, 255, 255]}
  - name: pytorch/max/18
    op: max
    inputs:
      a: {shape: [], dtype: i8, values: [-98]}
      b: {shape: [], dtype: i8, strides: [], offset: 1, values: [-73]}
    outputs:
      y: {shape: [], dtype: i8, values: [-73]}
  - name: pytorch/relu/19
    op: relu
    inputs:
      x: {shape: [2], dtype: i64, strides: [1], offset: 0, values: [9415, 1]}
    outputs:
      y: {shape: [2], dtype: i64, strides: [1], offset: 2, values: [9415, 1]}
  - name: pytorch/relu/20
    op: relu
    inputs:
      x: {shape: [1, 4, 4], dtype: i8, strides: [5, 6, 1], offset: 1, values: [-85, 82, 0, -66, -35,
          -18, -78, -4, 1, 1, 0, -69, 100, -94, 47, 13]}
    outputs:
      y: {shape: [1, 4, 4], dtype: i8, values: [0, 82, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 100, 0, 47, 13]}
  - name: pytorch/neg/21
    op: neg
    inputs:
      x: {shape: [], dtype: f64, values: [0.7518572807312012]}
    outputs:
      y: {shape: [], dtype: f64, strides: [], offset: 0, values: [-0.7518572807312012]}
  - name: pytorch/abs/22
    op: abs
    inputs:
      x: {shape: [2], dtype: i64, values: [6361, -2259]}
    outputs:
      y: {shape: [2], dtype: i64, strides: [1], offset: 3, values: [6361, 2259]}
  - name: pytorch/sign/23
    op: sign
    inputs:
      x: {shape: [1, 1], dtype: f64, strides: [1, 2], offset: 3, values: [-1.6048779487609863]}
    outputs:
      y: {shape: [1, 1], dtype: f64, strides: [1, 1], offset: 0, values: [-1.0]}
  - name: pytorch/square/24
    op: square
    inputs:
      x: {shape: [2, 1], dtype: f16, strides: [2, 1], offset: 0, values: [-0.129150390625, -1.4375]}
    outputs:
      y: {shape: [2, 1], dtype: f16, values: [0.0166778564453125, 2.06640625]}
  - name: pytorch/floor/25
    op: floor
    inputs:
      x: {shape: [1], dtype: i32, values: [-3771]}
    outputs:
      y: {shape: [1], dtype: i32, strides: [1], offset: 1, values: [-3771]}
  - name: pytorch/round/26
    op: round
    inputs:
      x: {shape: [], dtype: f16, values: [-0.1282958984375]}
    outputs:
      y: {shape: [], dtype: f16, values: [-0.0]}
  - name: pytorch/sqrt/27
    op: sqrt
    inputs:
      x: {shape: [2, 3, 3], dtype: bf16, values: [-.inf, 0.18359375, -1.078125, -1.3125, -1.0, 30.0,
          1.1953125, -0.00933837890625, -.inf, -0.0, -1.0, -1.0, -1.1875, -1.359375, -1.984375, -1.0,
          1.84375, 1.0]}
    outputs:
      y: {shape: [2, 3, 3], dtype: bf16, strides: [4, 9, 1], offset: 0, values: [.nan, 0.427734375,
          .nan, .nan, .nan, 5.46875, 1.09375, .nan, .nan, -0.0, .nan, .nan, .nan, .nan, .nan, .nan,
          1.359375, 1.0]}
  - name: pytorch/rsqrt/28
    op: rsqrt
    inputs:
      x: {shape: [2], dtype: f32, values: [-0.9371302127838135, -30.0]}
    outputs:
      y: {shape: [2], dtype: f32, values: [.nan, .nan]}
  - name: pytorch/reciprocal/29
    op: reciprocal
    inputs:
      x: {shape: [], dtype: bf16, values: [1.078125]}
    outputs:
      y: {shape: [], dtype: bf16, strides: [], offset: 3, values: [0.92578125]}
  - name: pytorch/sin/30
    op: sin
    inputs:
      x: {shape: [4, 3], dtype: bf16, values: [30.0, 1.6953125, -.inf, 1.0, 0.369140625, 2.0, -0.369140625,
          -0.41796875, 1.5390625, -1.03125, -.inf, 1.0]}
    outputs:
      y: {shape: [4, 3], dtype: bf16, strides: [4, 1], offset: 1, values: [-0.98828125, 0.9921875,
          .nan, 0.83984375, 0.361328125, 0.91015625, -0.361328125, -0.40625, 1.0, -0.859375, .nan,
          0.83984375]}
  - name: pytorch/cos/31
    op: cos
    inputs:
      x: {shape: [1, 2, 4], dtype: f16, strides: [3, 1, 4], offset: 1, values: [-.inf, -0.37939453125,
          0.494873046875, 1.0, -1.6494140625, 0.5224609375, 1.3994140625, -0.286376953125]}
    outputs:
      y: {shape: [1, 2, 4], dtype: f16, values: [.nan, 0.9287109375, 0.8798828125, 0.54052734375,
          -0.07855224609375, 0.86669921875, 0.1705322265625, 0.95947265625]}
  - name: pytorch/erf/32
    op: erf
    inputs:
      x: {shape: [], dtype: bf16, strides: [], offset: 0, values: [-1.4453125]}
    outputs:
      y: {shape: [], dtype: bf16, strides: [], offset: 0, values: [-0.9609375]}
  - name: pytorch/exp/33
    op: exp
    inputs:
      x: {shape: [2, 4, 3], dtype: f32, values: [-30.0, 0.043094635009765625, -0.0, 1.0, 0.5475926399230957,
          0.0, 2.0, -0.06825780868530273, 1.0784039497375488, 1.952181100845337, -0.0, 0.22088909149169922,
          -0.04878735542297363, .inf, -.inf, 1.5171003341674805, 1.9085133075714111, -1.2197706699371338,
          1.2144315242767334, 2.0, -.inf, -1.1426916122436523, -1.6557018756866455, 0.24602937698364258]}
    outputs:
      y: {shape: [2, 4, 3], dtype: f32, values: [9.357622912219837e-14, 1.0440367460250854, 1.0, 2.7182817459106445,
          1.7290854454040527, 1.0, 7.389056205749512, 0.9340196251869202, 2.939983367919922, 7.044034481048584,
          1.0, 1.2471851110458374, 0.9523836374282837, .inf, 0.0, 4.558986663818359, 6.743056297302246,
          0.29529789090156555, 3.3683786392211914, 7.389056205749512, 0.0, 0.3189593553543091, 0.19095797836780548,
          1.2789371013641357]}
  - name: pytorch/exp2/34
    op: exp2
    inputs:
      x: {shape: [3, 3, 3], dtype: f64, values: [2.0, -1.4688127040863037, -0.297349214553833, 1.5751194953918457,
          1.813774585723877, 2.0, 1.2243702411651611, 30.0, -30.0, 0.09851217269897461, -30.0, 1.4596266746520996,
          .nan, 1.944528341293335, 0.8679616451263428, 0.9840555191040039, 0.2842402458190918, 1.821781873703003,
          -1.0, 1.669358730316162, 0.1821298599243164, -0.22125601768493652, .inf, -1.0807907581329346,
          -1.7010562419891357, -0.0, 30.0]}
    outputs:
      y: {shape: [3, 3, 3], dtype: f64, values: [4.0, 0.36127949905411977, 0.813746188200209, 2.979601710159423,
          3.5156089034701927, 4.0, 2.3365343408835115, 1073741824.0, 9.313225746154785e-10, 1.0706687302081228,
          9.313225746154785e-10, 2.750371832084209, .nan, 3.8491191783734413, 1.8250824555799132,
          1.9780179511848242, 1.217768791594312, 3.5351755878245266, 0.5, 3.1807318036845786, 1.1345576041848169,
          0.8578182902573069, .inf, 0.4727696217392184, 0.3075608460093748, 1.0, 1073741824.0]}
  - name: pytorch/expm1/35
    op: expm1
    inputs:
      x: {shape: [4, 4, 1], dtype: f32, values: [.nan, 1.88405179977417, 0.020330190658569336, 1.1186778545379639,
          -30.0, -1.4648168087005615, 1.55806303024292, 0.27776122093200684, 1.3471627235412598, 0.2431190013885498,
          0.5118491649627686, -1.7530221939086914, 1.9853498935699463, 0.7954421043395996, -0.7505862712860107,
          0.530951976776123]}
    outputs:
      y: {shape: [4, 4, 1], dtype: f32, values: [.nan, 5.580112457275391, 0.02053825743496418, 2.060804605484009,
          -1.0, -0.7688796520233154, 3.74961256980896, 0.32017093896865845, 2.846496343612671, 0.2752203643321991,
          0.6683734655380249, -0.8267504572868347, 6.281594753265381, 1.2154202461242676, -0.5279102921485901,
          0.7005504369735718]}
  - name: pytorch/log/36
    op: log
    inputs:
      x: {shape: [3], dtype: f64, strides: [1], offset: 0, values: [-1.2066712379455566, -0.059467315673828125,
          1.5519294738769531]}
    outputs:
      y: {shape: [3], dtype: f64, strides: [1], offset: 0, values: [.nan, .nan, 0.4394989786389119]}
  - name: pytorch/log2/37
    op: log2
    inputs:
      x: {shape: [], dtype: f64, values: [0.04518699645996094]}
    outputs:
      y: {shape: [], dtype: f64, strides: [], offset: 1, values: [-4.467948524253483]}
  - name: pytorch/log1p/38
    op: log1p
    inputs:
      x: {shape: [2, 1], dtype: f64, values: [-0.39362335205078125, -30.0]}
    outputs:
      y: {shape: [2, 1], dtype: f64, values: [-0.5002539547140487, .nan]}
  - name: pytorch/sigmoid/39
    op: sigmoid
    inputs:
      x: {shape: [], dtype: f64, values: [0.9212930202484131]}
    outputs:
      y: {shape: [], dtype: f64, values: [0.715305494216229]}
  - name: pytorch/tanh/40
    op: tanh
    inputs:
      x: {shape: [2], dtype: f64, values: [0.0, -0.47399044036865234]}
    outputs:
      y: {shape: [2], dtype: f64, strides: [1], offset: 1, values: [0.0, -0.44141787119292336]}
  - name: pytorch/silu/41
    op: silu
    inputs:
      x: {shape: [], dtype: f32, values: [.nan]}
    outputs:
      y: {shape: [], dtype: f32, values: [.nan]}
  - name: pytorch/gelu/42
    op: gelu
    inputs:
      x: {shape: [4, 2, 1], dtype: f32, values: [-0.04566812515258789, 0.190704345703125, 1.6725897789001465,
          0.13024592399597168, 2.0, -.inf, 1.6257545948028564, 0.6125175952911377]}
    attrs: {approximate: tanh}
    outputs:
      y: {shape: [4, 2, 1], dtype: f32, strides: [2, 1, 2], offset: 1, values: [-0.02200232818722725,
          0.10977307707071304, 1.5934882164001465, 0.07187143713235855, 1.9545977115631104, .nan,
          1.5410412549972534, 0.44704264402389526]}
  - name: pytorch/sigmoid2/43
    op: sigmoid2
    inputs:
      x: {shape: [4, 4], dtype: bf16, strides: [4, 1], offset: 1, values: [2.5, 2.0, 2.0, 1.09375,
          0.9140625, .nan, -0.2158203125, 0.6640625, 0.14453125, -1.96875, -0.0, 30.0, 0.060302734375,
          0.1298828125, 0.88671875, 0.05322265625]}
    outputs:
      y: {shape: [4, 4], dtype: bf16, strides: [1, 4], offset: 2, values: [0.8515625, 0.80078125,
          0.80078125, 0.6796875, 0.65234375, .nan, 0.462890625, 0.61328125, 0.5234375, 0.203125, 0.5,
          1.0, 0.51171875, 0.5234375, 0.6484375, 0.5078125]}
  - name: pytorch/tanh2/44
    op: tanh2
    inputs:
      x: {shape: [], dtype: bf16, values: [1.796875]}
    outputs:
      y: {shape: [], dtype: bf16, values: [0.84765625]}
  - name: pytorch/safelog/45
    op: safelog
    inputs:
      x: {shape: [2, 2, 2], dtype: f16, values: [1.203125, 0.84423828125, 30.0, 1.7119140625, -1.8037109375,
          0.2078857421875, -0.9521484375, -1.6220703125]}
    outputs:
      y: {shape: [2, 2, 2], dtype: f16, values: [0.1849365234375, -0.1693115234375, 3.400390625, 0.53759765625,
          -50.0, -1.5703125, -50.0, -50.0]}
  - name: pytorch/is_finite/46
    op: is_finite
    inputs:
      x: {shape: [4, 4], dtype: bool, values: [false, true, true, false, false, true, true, true,
          false, false, true, false, false, false, true, true]}
    outputs:
      y: {shape: [4, 4], dtype: bool, values: [true, true, true, true, true, true, true, true, true,
          true, true, true, true, true, true, true]}
  - name: pytorch/select/47
    op: select
    inputs:
      cond: {shape: [], dtype: bool, values: [true]}
      a: {shape: [], dtype: f16, strides: [], offset: 2, values: [0.86376953125]}
      b: {shape: [], dtype: f16, values: [-0.1258544921875]}
    outputs:
      y: {shape: [], dtype: f16, strides: [], offset: 0, values: [0.86376953125]}
  - name: pytorch/fill/48
    op: fill
    attrs: {value: 5509143819768114075}
    outputs:
      y: {shape: [2, 3], dtype: i64, values: [5509143819768114075, 5509143819768114075, 5509143819768114075,
          5509143819768114075, 5509143819768114075, 5509143819768114075]}
  - name: pytorch/copy/49
    op: copy
    inputs:
      x: {shape: [3, 4], dtype: i32, values: [-2928, -4061, 5258, 5772, 10327, -13786, 9630, -1000,
          15842, -8463, -4135, -6675]}
    outputs:
      y: {shape: [3, 4], dtype: i32, values: [-2928, -4061, 5258, 5772, 10327, -13786, 9630, -1000,
          15842, -8463, -4135, -6675]}
  - name: pytorch/cast/50
    op: cast
    inputs:
      x: {shape: [2, 3], dtype: i32, values: [11966, -9116, -9867, 7098, 11832, -11001]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [2, 3], dtype: i16, strides: [3, 1], offset: 1, values: [-23932, 18232, 19734, -14196,
          -23664, 22002]}
  - name: pytorch/cast/51
    op: cast
    inputs:
      x: {shape: [1, 1], dtype: bf16, strides: [1, 1], offset: 2, values: [-0.275390625]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [1, 1], dtype: i16, strides: [2, 1], offset: 2, values: [0]}
  - name: pytorch/cast/52
    op: cast
    inputs:
      x: {shape: [3, 1], dtype: u8, strides: [1, 3], offset: 1, values: [7, 237, 253]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [3, 1], dtype: i16, strides: [1, 3], offset: 0, values: [-14, -474, -506]}
  - name: pytorch/cast/53
    op: cast
    inputs:
      x: {shape: [3, 1, 4], dtype: i4, strides: [1, 17, 4], offset: 0, values: [4, -4, -3, 4, 6, 1,
          -1, 5, 4, -7, 6, 4]}
    attrs: {alpha: 1}
    outputs:
      y: {shape: [3, 1, 4], dtype: f16, values: [4.0, -4.0, -3.0, 4.0, 6.0, 1.0, -1.0, 5.0, 4.0, -7.0,
          6.0, 4.0]}
  - name: pytorch/cast/54
    op: cast
    inputs:
      x: {shape: [1, 1, 1], dtype: i4, strides: [1, 3, 2], offset: 6, values: [-6]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [1, 1, 1], dtype: f64, strides: [2, 1, 3], offset: 0, values: [12.0]}
  - name: pytorch/cast/55
    op: cast
    inputs:
      x: {shape: [4, 1], dtype: f32, values: [0.34572291374206543, -1.7893328666687012, -1.100405216217041,
          -0.009348869323730469]}
    attrs: {alpha: 128}
    outputs:
      y: {shape: [4, 1], dtype: i64, strides: [1, 5], offset: 0, values: [44, -229, -140, -1]}
  - name: pytorch/quantize/56
    op: quantize
    inputs:
      x: {shape: [], dtype: f32, values: [-0.4921875]}
    outputs:
      y: {shape: [], dtype: u8, scale: 0.015625, zero_point: 145, strides: [], offset: 0, values: [
          113]}
  - name: pytorch/dequantize/57
    op: dequantize
    inputs:
      x: {shape: [], dtype: u8, scale: 0.01171875, zero_point: 142, strides: [], offset: 1, values: [
          74]}
    outputs:
      y: {shape: [], dtype: f16, strides: [], offset: 3, values: [-0.796875]}
  - name: pytorch/rescale/58
    op: rescale
    inputs:
      x: {shape: [3], dtype: u8, scale: 0.01953125, zero_point: 138, values: [14, 226, 202]}
    outputs:
      y: {shape: [3], dtype: i8, scale: [0.015625, 0.01953125, 0.01171875], zero_point: [5, 8, -15],
        quant_axis: 0, values: [-128, 96, 92]}
  - name: pytorch/rope/59
    op: rope
    inputs:
      x: {shape: [2, 1, 3, 8], dtype: f32, values: [-0.109375, 1.109375, 1.2421875, 0.421875, -1.7578125,
          -0.796875, 0.296875, -1.5546875, -0.1328125, -0.890625, 0.1640625, -1.1796875, 1.125, 1.3984375,
          -0.5078125, 1.734375, 0.5234375, 1.125, 0.25, 0.4375, 1.984375, 0.6171875, -0.625, 0.515625,
          1.390625, -1.75, 1.4609375, 1.4609375, 0.625, -0.9609375, 1.4921875, -1.6328125, 1.2578125,
          -1.3671875, -0.9765625, -1.046875, 1.40625, -0.8984375, -0.0859375, 1.46875, -0.84375, 0.34375,
          -1.515625, -1.265625, -1.9375, 1.828125, -1.1796875, -0.3359375]}
      cos: {shape: [3, 3], dtype: f32, values: [0.75, -1.484375, -1.2109375, -0.375, 1.7109375, -0.921875,
          0.84375, -1.484375, 1.2578125]}
      sin: {shape: [3, 3], dtype: f32, values: [-1.4765625, -1.203125, -1.0390625, 1.1875, 0.3203125,
          -0.390625, -1.7421875, 1.015625, -1.5859375]}
      positions: {shape: [2, 3], dtype: i64, values: [0, 0, 2, 0, 0, 0]}
    attrs: {interleaved: true}
    outputs:
      y: {shape: [2, 1, 3, 8], dtype: f32, strides: [1, 76, 25, 3], offset: 0, values: [1.5560302734375,
          0.9935302734375, -1.3363037109375, -2.1207275390625, 1.30059814453125, 2.79144287109375,
          0.296875, -1.5546875, -1.4146728515625, -0.47186279296875, -1.662841796875, 1.5537109375,
          0.09075927734375, -2.86236572265625, -0.5078125, 1.734375, 2.401611328125, 0.03729248046875,
          -0.8154296875, -0.3955078125, 3.47479248046875, -2.37078857421875, -0.625, 0.515625, -1.541015625,
          -3.3658447265625, -0.410888671875, -3.92626953125, -1.75531005859375, 0.51422119140625,
          1.4921875, -1.6328125, -1.07537841796875, -2.88262939453125, 0.1900634765625, 2.7288818359375,
          -2.63641357421875, -0.37322998046875, -0.0859375, 1.46875, -0.125244140625, 1.503662109375,
          0.72705078125, 3.7021484375, 4.2457275390625, -0.2005615234375, -1.1796875, -0.3359375]}
  - name: pytorch/rope/60
    op: rope
    inputs:
      x: {shape: [2, 3, 2, 4], dtype: f32, strides: [2, 4, 1, 12], offset: 2, values: [0.4765625,
          0.75, -0.046875, -0.1640625, 0.234375, -1.9375, 0.6953125, 0.3203125, -1.625, -0.8203125,
          -0.03125, -0.5, -0.796875, 0.921875, 1.8359375, -1.9375, -1.8203125, -1.40625, -1.703125,
          0.03125, -0.09375, 1.1796875, 1.3828125, 1.5546875, -0.2578125, 1.4921875, -0.0078125, -1.75,
          1.84375, -0.40625, 1.3828125, 0.109375, -0.140625, 1.5703125, -1.4921875, -0.0546875, -1.796875,
          1.546875, -0.2265625, 0.4296875, -1.03125, 0.8984375, 0.7265625, 0.34375, -2.0, -1.4609375,
          -1.1875, 0.2109375]}
      cos: {shape: [4, 1], dtype: f32, strides: [1, 1], offset: 0, values: [-0.765625, -1.359375,
          2.0, -0.7109375]}
      sin: {shape: [4, 1], dtype: f32, strides: [1, 5], offset: 0, values: [0.953125, -1.0234375,
          -0.9609375, -0.640625]}
    outputs:
      y: {shape: [2, 3, 2, 4], dtype: f32, strides: [10, 3, 1, 21], offset: 0, values: [-1.0797119140625,
          -0.1199951171875, -0.046875, -0.1640625, -2.301513671875, 2.3939208984375, 0.6953125, 0.3203125,
          2.0260009765625, -0.9207763671875, -0.03125, -0.5, 2.0267333984375, -0.4376220703125, 1.8359375,
          -1.9375, 2.7340087890625, -0.6583251953125, -1.703125, 0.03125, 1.33477783203125, -1.5076904296875,
          1.3828125, 1.5546875, -1.224853515625, -1.38818359375, -0.0078125, -1.75, -2.922119140625,
          -1.334716796875, 1.3828125, 0.109375, -1.3890380859375, -1.3363037109375, -1.4921875, -0.0546875,
          4.0257568359375, -0.2637939453125, -0.2265625, 0.4296875, -0.0667724609375, -1.6707763671875,
          0.7265625, 0.34375, 1.22357177734375, 4.0328369140625, -1.1875, 0.2109375]}
  - name: pytorch/rope/61
    op: rope
    inputs:
      x: {shape: [2, 1, 2, 4], dtype: f32, values: [0.515625, 0.7890625, 0.2109375, 0.5625, -0.9140625,
          -0.9921875, 0.3203125, 0.546875, 1.359375, -1.9375, 0.890625, -1.0390625, 0.2265625, -1.65625,
          -1.0390625, 1.78125]}
      cos: {shape: [3, 2], dtype: f32, strides: [1, 4], offset: 0, values: [-1.3046875, -0.3671875,
          0.6875, -0.8359375, -1.140625, 1.765625]}
      sin: {shape: [3, 2], dtype: f32, strides: [1, 4], offset: 0, values: [1.3046875, -0.28125, 0.7421875,
          0.6171875, 1.1484375, -1.75]}
    outputs:
      y: {shape: [2, 1, 2, 4], dtype: f32, values: [-0.94793701171875, -0.13153076171875, 0.39752197265625,
          -0.428466796875, -0.86614990234375, 0.49188232421875, -0.45819091796875, -1.06951904296875,
          -2.935546875, 0.419189453125, 0.611572265625, 0.92645263671875, 0.92694091796875, 0.28515625,
          -0.54620361328125, -2.51123046875]}
  - name: pytorch/add/62
    op: add
    inputs:
      a: {shape: [4, 1, 4], dtype: i32, scale: [0.01171875, 0.015625, 0.015625, 0.015625], zero_point: [
          7, 10, -8, 18], quant_axis: 0, values: [651, -4972, -6726, 1544, -5546, -6802, -11595, -4156,
          -3533, -14378, 13242, -134, -9734, 13934, -2193, 5167]}
      b: {shape: [1, 4], dtype: i8, scale: [0.01171875, 0.01953125, 0.01171875, 0.01171875], zero_point: [
          -1, 15, -10, -2], quant_axis: 1, strides: [4, 1], offset: 0, values: [81, 88, 69, -61]}
    outputs:
      y: {shape: [4, 1, 4], dtype: i8, scale: 0.0625, zero_point: -7, values: [127, -128, -128, 127,
          -128, -128, -128, -128, -128, -128, 127, -50, -128, 127, -128, 127]}
  - name: pytorch/add/63
    op: add
    inputs:
      a: {shape: [], dtype: i64, values: [9908]}
      b: {shape: [1, 4], dtype: i64, values: [-10385, -9998, -9247, 10063]}
    outputs:
      y: {shape: [1, 4], dtype: i64, strides: [1, 1], offset: 3, values: [-477, -90, 661, 19971]}
  - name: pytorch/sub/64
    op: sub
    inputs:
      a: {shape: [2, 1, 3], dtype: i32, values: [3453, 1, 14512, 1, 1, 0]}
      b: {shape: [1, 1, 1], dtype: i32, strides: [1, 1, 1], offset: 0, values: [4391]}
    outputs:
      y: {shape: [2, 1, 3], dtype: i32, values: [-938, -4390, 10121, -4390, -4390, -4391]}
  - name: pytorch/sub/65
    op: sub
    inputs:
      a: {shape: [1, 1, 1], dtype: i8, values: [-59]}
      b: {shape: [1], dtype: i8, values: [1]}
    outputs:
      y: {shape: [1, 1, 1], dtype: i8, values: [-60]}
  - name: pytorch/mul/66
    op: mul
    inputs:
      a: {shape: [1, 1, 1], dtype: i16, strides: [1, 3, 2], offset: 3, values: [0]}
      b: {shape: [1, 2], dtype: i16, strides: [1, 1], offset: 1, values: [-6661, 1]}
    outputs:
      y: {shape: [1, 1, 2], dtype: i16, values: [0, 0]}
  - name: pytorch/mul/67
    op: mul
    inputs:
      a: {shape: [1], dtype: u8, values: [1]}
      b: {shape: [3], dtype: u8, values: [1, 0, 134]}
    outputs:
      y: {shape: [3], dtype: u8, values: [1, 0, 134]}
  - name: pytorch/pow/68
    op: pow
    inputs:
      a: {shape: [4], dtype: bf16, strides: [1], offset: 2, values: [-0.056396484375, 0.291015625,
          1.8125, 1.6796875]}
      b: {shape: [4], dtype: bf16, values: [-1.921875, 0.0, -1.7578125, 1.6875]}
    outputs:
      y: {shape: [4], dtype: bf16, values: [.nan, 1.0, 0.3515625, 2.40625]}
  - name: pytorch/eq/69
    op: eq
    inputs:
      a: {shape: [], dtype: f16, values: [-30.0]}
      b: {shape: [2, 1, 3], dtype: f16, values: [.nan, 1.2509765625, 1.525390625, -0.9814453125, 1.2138671875,
          -0.446533203125]}
    outputs:
      y: {shape: [2, 1, 3], dtype: bool, values: [false, false, false, false, false, false]}
  - name: pytorch/ne/70
    op: ne
    inputs:
      a: {shape: [1], dtype: bool, strides: [1], offset: 3, values: [true]}
      b: {shape: [4, 3, 2], dtype: bool, values: [true, true, false, false, false, false, true, false,
          false, true, false, false, false, true, false, false, false, false, false, false, true,
          false, false, false]}
    outputs:
      y: {shape: [4, 3, 2], dtype: bool, values: [false, false, true, true, true, true, false, true,
          true, false, true, true, true, false, true, true, true, true, true, true, false, true, true,
          true]}
  - name: pytorch/lt/71
    op: lt
    inputs:
      a: {shape: [1], dtype: i16, values: [14767]}
      b: {shape: [2], dtype: i16, values: [10566, 1]}
    outputs:
      y: {shape: [2], dtype: bool, strides: [1], offset: 1, values: [false, false]}
  - name: pytorch/le/72
    op: le
    inputs:
      a: {shape: [1, 2, 4], dtype: f32, values: [.nan, 30.0, .inf, -.inf, 0.35005712509155273, -1.1658909320831299,
          -1.4033465385437012, 0.13976407051086426]}
      b: {shape: [2, 2, 4], dtype: f32, strides: [5, 11, 1], offset: 3, values: [-0.15763139724731445,
          0.746488094329834, -0.6918504238128662, 0.446026086807251, 0.5889472961425781, -0.882331132888794,
          1.030299425125122, -1.4841084480285645, 1.4857454299926758, -1.6400330066680908, -1.4775941371917725,
          -1.4850518703460693, 2.0, -1.7767291069030762, 0.46146488189697266, 2.0]}
    outputs:
      y: {shape: [2, 2, 4], dtype: bool, strides: [5, 11, 1], offset: 3, values: [false, false, false,
          true, true, true, true, false, false, false, false, true, true, false, true, true]}
  - name: pytorch/gt/73
    op: gt
    inputs:
      a: {shape: [], dtype: i64, values: [-11594]}
      b: {shape: [], dtype: i64, strides: [], offset: 1, values: [-7530]}
    outputs:
      y: {shape: [], dtype: bool, values: [false]}
  - name: pytorch/ge/74
    op: ge
    inputs:
      a: {shape: [], dtype: f32, values: [-0.21242856979370117]}
      b: {shape: [], dtype: f32, values: [-1.2905094623565674]}
    outputs:
      y: {shape: [], dtype: bool, strides: [], offset: 3, values: [true]}
  - name: pytorch/div/75
    op: div
    inputs:
      a: {shape: [1, 1], dtype: i32, scale: [0.015625], zero_point: [-7], quant_axis: 0, values: [
          6472]}
      b: {shape: [1, 1], dtype: i32, scale: 0.015625, zero_point: -13, values: [-9299]}
    outputs:
      y: {shape: [1, 1], dtype: u8, scale: 0.078125, zero_point: 135, values: [126]}
  - name: pytorch/div/76
    op: div
    inputs:
      a: {shape: [1, 2, 4], dtype: i64, values: [-1253, -10741, 1, 9289, 0, -14036, 1, 1]}
      b: {shape: [1, 2, 4], dtype: i64, values: [1, 3263, 12202, 9884, -9935, -2685, 15260, 3264]}
    outputs:
      y: {shape: [1, 2, 4], dtype: i64, values: [-1253, -3, 0, 0, 0, 5, 0, 0]}
  - name: pytorch/min/77
    op: min
    inputs:
      a: {shape: [1, 3, 2], dtype: i8, scale: 0.015625, zero_point: 15, strides: [4, 1, 5], offset: 2,
        values: [79, -123, -120, 49, 91, -110]}
      b: {shape: [2], dtype: u8, scale: 0.015625, zero_point: 114, values: [80, 12]}
    outputs:
      y: {shape: [1, 3, 2], dtype: i8, scale: 0.0625, zero_point: -15, values: [-23, -49, -49, -41,
          -23, -46]}
  - name: pytorch/min/78
    op: min
    inputs:
      a: {shape: [3, 2], dtype: u8, scale: [0.015625, 0.015625], zero_point: [120, 138], quant_axis: 1,
        strides: [1, 4], offset: 1, values: [205, 33, 222, 26, 196, 187]}
      b: {shape: [], dtype: i32, scale: 0.01953125, zero_point: -7, values: [-14837]}
    outputs:
      y: {shape: [3, 2], dtype: i8, scale: 0.046875, zero_point: -19, values: [-128, -128, -128, -128,
          -128, -128]}
  - name: pytorch/max/79
    op: max
    inputs:
      a: {shape: [4], dtype: bf16, values: [-1.8984375, -1.1796875, -0.69140625, 1.3125]}
      b: {shape: [4], dtype: bf16, strides: [1], offset: 0, values: [2.0, 0.76171875, 1.984375, -0.86328125]}
    outputs:
      y: {shape: [4], dtype: bf16, values: [2.0, 0.76171875, 1.984375, 1.3125]}
  - name: pytorch/max/80
    op: max
    inputs:
      a: {shape: [2, 1], dtype: bool, strides: [1, 2], offset: 3, values: [false, true]}
      b: {shape: [], dtype: bool, values: [true]}
    outputs:
      y: {shape: [2, 1], dtype: bool, values: [true, true]}
  - name: pytorch/relu/81
    op: relu
    inputs:
      x: {shape: [4, 2], dtype: i16, values: [-5079, -4178, 3489, -8787, -12251, 0, 13188, 4041]}
    outputs:
      y: {shape: [4, 2], dtype: i16, values: [0, 0, 3489, 0, 0, 0, 13188, 4041]}
  - name: pytorch/relu/82
    op: relu
    inputs:
      x: {shape: [1, 3, 4], dtype: i8, scale: 0.01171875, zero_point: -19, values: [87, -45, 85, -111,
          91, -127, -78, -113, -73, 90, -90, -12]}
    outputs:
      y: {shape: [1, 3, 4], dtype: i8, scale: 0.0625, zero_point: -10, values: [10, -10, 10, -10,
          11, -10, -10, -10, -10, 10, -10, -9]}
  - name: pytorch/neg/83
    op: neg
    inputs:
      x: {shape: [1, 2], dtype: i8, strides: [1, 1], offset: 0, values: [-71, 58]}
    outputs:
      y: {shape: [1, 2], dtype: i8, strides: [3, 1], offset: 0, values: [71, -58]}
  - name: pytorch/abs/84
    op: abs
    inputs:
      x: {shape: [4], dtype: f64, values: [-1.9892730712890625, 0.9369196891784668, -1.987328052520752,
          -1.5400302410125732]}
    outputs:
      y: {shape: [4], dtype: f64, values: [1.9892730712890625, 0.9369196891784668, 1.987328052520752,
          1.5400302410125732]}
  - name: pytorch/sign/85
    op: sign
    inputs:
      x: {shape: [4, 2, 1], dtype: f64, values: [0.33543872833251953, .nan, 1.1998772621154785, 1.440232276916504,
          -0.9059967994689941, -1.0815575122833252, -30.0, 1.506836175918579]}
    outputs:
      y: {shape: [4, 2, 1], dtype: f64, strides: [1, 6, 5], offset: 2, values: [1.0, 0.0, 1.0, 1.0,
          -1.0, -1.0, -1.0, 1.0]}
  - name: pytorch/square/86
    op: square
    inputs:
      x: {shape: [], dtype: u8, strides: [], offset: 1, values: [1]}
    outputs:
      y: {shape: [], dtype: u8, values: [1]}
  - name: pytorch/floor/87
    op: floor
    inputs:
      x: {shape: [1], dtype: bf16, values: [2.5]}
    outputs:
      y: {shape: [1], dtype: bf16, values: [2.0]}
  - name: pytorch/round/88
    op: round
    inputs:
      x: {shape: [], dtype: bf16, strides: [], offset: 1, values: [0.9921875]}
    outputs:
      y: {shape: [], dtype: bf16, values: [1.0]}
  - name: pytorch/sqrt/89
    op: sqrt
    inputs:
      x: {shape: [1], dtype: bf16, values: [1.921875]}
    outputs:
      y: {shape: [1], dtype: bf16, values: [1.3828125]}
  - name: pytorch/rsqrt/90
    op: rsqrt
    inputs:
      x: {shape: [4, 1, 3], dtype: f16, strides: [2, 1, 9], offset: 1, values: [30.0, 1.015625, -1.0,
          -1.849609375, 0.8173828125, 0.0, 0.390380859375, -0.53466796875, 1.044921875, 1.115234375,
          -1.1376953125, -0.7109375]}
    outputs:
      y: {shape: [4, 1, 3], dtype: f16, strides: [1, 4, 4], offset: 1, values: [0.1826171875, 0.9921875,
          .nan, .nan, 1.1064453125, .inf, 1.6005859375, .nan, 0.97802734375, 0.94677734375, .nan,
          .nan]}
  - name: pytorch/reciprocal/91
    op: reciprocal
    inputs:
      x: {shape: [2], dtype: f64, values: [1.9419610500335693, 0.721200704574585]}
    outputs:
      y: {shape: [2], dtype: f64, values: [0.514943386728953, 1.3865765710668163]}
  - name: pytorch/sin/92
    op: sin
    inputs:
      x: {shape: [], dtype: f32, strides: [], offset: 3, values: [-1.7771070003509521]}
    outputs:
      y: {shape: [], dtype: f32, values: [-0.9787933230400085]}
  - name: pytorch/cos/93
    op: cos
    inputs:
      x: {shape: [2], dtype: f32, values: [-0.8522758483886719, -1.9027907848358154]}
    outputs:
      y: {shape: [2], dtype: f32, values: [0.6582716107368469, -0.3259292244911194]}
  - name: pytorch/erf/94
    op: erf
    inputs:
      x: {shape: [2], dtype: f32, values: [0.5132012367248535, -0.14538788795471191]}
    outputs:
      y: {shape: [2], dtype: f32, values: [0.5320239663124084, -0.1629040688276291]}
  - name: pytorch/exp/95
    op: exp
    inputs:
      x: {shape: [2, 1], dtype: f16, values: [-0.0, -1.115234375]}
    outputs:
      y: {shape: [2, 1], dtype: f16, values: [1.0, 0.327880859375]}
  - name: pytorch/exp2/96
    op: exp2
    inputs:
      x: {shape: [], dtype: bf16, values: [-0.04150390625]}
    outputs:
      y: {shape: [], dtype: bf16, values: [0.97265625]}
  - name: pytorch/expm1/97
    op: expm1
    inputs:
      x: {shape: [4, 2], dtype: f16, values: [-0.0, 1.806640625, -1.087890625, 1.849609375, 0.0, 1.078125,
          1.5244140625, -0.4150390625]}
    outputs:
      y: {shape: [4, 2], dtype: f16, strides: [1, 5], offset: 3, values: [-0.0, 5.08984375, -0.6630859375,
          5.35546875, 0.0, 1.939453125, 3.591796875, -0.339599609375]}
  - name: pytorch/log/98
    op: log
    inputs:
      x: {shape: [4, 1, 4], dtype: f32, values: [-0.19516777992248535, -0.33770036697387695, 0.7015712261199951,
          -0.9108102321624756, -.inf, 0.4118318557739258, -0.5494844913482666, 0.8010642528533936,
          1.9662716388702393, -1.7900261878967285, -1.604407787322998, 1.5324780941009521, 1.888164758682251,
          1.0, 0.44693970680236816, -1.6793444156646729]}
    outputs:
      y: {shape: [4, 1, 4], dtype: f32, values: [.nan, .nan, -0.3544328510761261, .nan, .nan, -0.887140154838562,
          .nan, -0.2218141257762909, 0.6761391758918762, .nan, .nan, 0.42688608169555664, 0.6356053352355957,
          0.0, -0.8053315877914429, .nan]}
  - name: pytorch/log2/99
    op: log2
    inputs:
      x: {shape: [4, 1, 3], dtype: f16, values: [-1.9384765625, 1.0, 2.5, 30.0, 2.0, 1.0986328125,
          1.3203125, 0.033050537109375, 0.74267578125, -0.583984375, 30.0, -1.9365234375]}
    outputs:
      y: {shape: [4, 1, 3], dtype: f16, values: [.nan, 0.0, 1.322265625, 4.90625, 1.0, 0.1357421875,
          0.40087890625, -4.91796875, -0.42919921875, .nan, 4.90625, .nan]}
  - name: pytorch/log1p/100
    op: log1p
    inputs:
      x: {shape: [1], dtype: f16, values: [1.6796875]}
    outputs:
      y: {shape: [1], dtype: f16, strides: [1], offset: 2, values: [0.98583984375]}
  - name: pytorch/sigmoid/101
    op: sigmoid
    inputs:
      x: {shape: [1, 3, 3], dtype: f64, values: [1.5757873058319092, -1.0772223472595215, -1.736025333404541,
          .inf, 1.3842027187347412, -0.5583229064941406, 0.6087043285369873, 2.0, -0.5426242351531982]}
    outputs:
      y: {shape: [1, 3, 3], dtype: f64, strides: [9, 3, 1], offset: 0, values: [0.8286070700755707,
          0.25403202146021897, 0.14981849506330944, 1.0, 0.799665127210228, 0.3639355955263622, 0.647645185280388,
          0.8807970779778823, 0.36757732972532]}
  - name: pytorch/tanh/102
    op: tanh
    inputs:
      x: {shape: [4, 3], dtype: f16, values: [1.1201171875, -1.5771484375, -30.0, -0.63525390625,
          0.0, -1.9013671875, 30.0, 1.826171875, 1.0, 0.0, 0.77880859375, -0.7177734375]}
    outputs:
      y: {shape: [4, 3], dtype: f16, values: [0.8076171875, -0.91796875, -1.0, -0.5615234375, 0.0,
          -0.95654296875, 1.0, 0.94921875, 0.76171875, 0.0, 0.65185546875, -0.61572265625]}
  - name: pytorch/silu/103
    op: silu
    inputs:
      x: {shape: [4, 1, 1], dtype: bf16, values: [-0.1884765625, -1.9609375, 1.8125, -0.94921875]}
    outputs:
      y: {shape: [4, 1, 1], dtype: bf16, strides: [1, 4, 1], offset: 3, values: [-0.08544921875, -0.2421875,
          1.5546875, -0.265625]}
  - name: pytorch/gelu/104
    op: gelu
    inputs:
      x: {shape: [1, 1, 1], dtype: f32, strides: [1, 1, 1], offset: 1, values: [.inf]}
    outputs:
      y: {shape: [1, 1, 1], dtype: f32, values: [.inf]}
  - name: pytorch/sigmoid2/105
    op: sigmoid2
    inputs:
      x: {shape: [3], dtype: f16, values: [-1.9501953125, 1.982421875, .inf]}
    outputs:
      y: {shape: [3], dtype: f16, values: [0.20556640625, 0.7978515625, 1.0]}
  - name: pytorch/tanh2/106
    op: tanh2
    inputs:
      x: {shape: [], dtype: f64, strides: [], offset: 0, values: [1.4874403476715088]}
    outputs:
      y: {shape: [], dtype: f64, strides: [], offset: 2, values: [0.7743151353994078]}
  - name: pytorch/safelog/107
    op: safelog
    inputs:
      x: {shape: [2], dtype: f16, values: [-1.5390625, -0.6357421875]}
    outputs:
      y: {shape: [2], dtype: f16, values: [-50.0, -50.0]}
  - name: pytorch/is_finite/108
    op: is_finite
    inputs:
      x: {shape: [], dtype: f32, values: [-1.0718662738800049]}
    outputs:
      y: {shape: [], dtype: bool, values: [true]}
  - name: pytorch/select/109
    op: select
    inputs:
      cond: {shape: [], dtype: bool, values: [true]}
      a: {shape: [3, 4, 4], dtype: f32, values: [-1.2690677642822266, -0.8153080940246582, 0.1797926425933838,
          0.24316668510437012, 1.6447746753692627, 0.5640072822570801, 0.6577510833740234, -1.8777780532836914,
          -1.6309521198272705, -1.3109416961669922, 1.5087077617645264, 1.0975837707519531, -1.9542253017425537,
          1.288299322128296, 1.5095818042755127, -1.5089995861053467, 0.6693506240844727, 0.518970251083374,
          -1.0570690631866455, -0.5188899040222168, 0.6295442581176758, -1.6029198169708252, -0.03418612480163574,
          0.8778648376464844, -0.28899145126342773, 1.3295843601226807, -0.6855971813201904, -1.9568901062011719,
          -0.1762242317199707, -1.8585937023162842, 1.6039581298828125, -1.8442049026489258, 0.6706147193908691,
          0.9135191440582275, 1.6463918685913086, -1.9193620681762695, 0.15768718719482422, -0.06957578659057617,
          -1.1387856006622314, 0.7865598201751709, -0.34434962272644043, -0.8184525966644287, 0.7579569816589355,
          -0.09851312637329102, -0.8620946407318115, 0.44139885902404785, 1.8843276500701904, 0.9447238445281982]}
      b: {shape: [4], dtype: f32, values: [-0.6833059787750244, 0.5030884742736816, 1.1471648216247559,
          -1.6738488674163818]}
    outputs:
      y: {shape: [3, 4, 4], dtype: f32, strides: [1, 12, 3], offset: 0, values: [-1.2690677642822266,
          -0.8153080940246582, 0.1797926425933838, 0.24316668510437012, 1.6447746753692627, 0.5640072822570801,
          0.6577510833740234, -1.8777780532836914, -1.6309521198272705, -1.3109416961669922, 1.5087077617645264,
          1.0975837707519531, -1.9542253017425537, 1.288299322128296, 1.5095818042755127, -1.5089995861053467,
          0.6693506240844727, 0.518970251083374, -1.0570690631866455, -0.5188899040222168, 0.6295442581176758,
          -1.6029198169708252, -0.03418612480163574, 0.8778648376464844, -0.28899145126342773, 1.3295843601226807,
          -0.6855971813201904, -1.9568901062011719, -0.1762242317199707, -1.8585937023162842, 1.6039581298828125,
          -1.8442049026489258, 0.6706147193908691, 0.9135191440582275, 1.6463918685913086, -1.9193620681762695,
          0.15768718719482422, -0.06957578659057617, -1.1387856006622314, 0.7865598201751709, -0.34434962272644043,
          -0.8184525966644287, 0.7579569816589355, -0.09851312637329102, -0.8620946407318115, 0.44139885902404785,
          1.8843276500701904, 0.9447238445281982]}
  - name: pytorch/fill/110
    op: fill
    attrs: {value: 6.078125}
    outputs:
      y: {shape: [1, 1], dtype: u8, scale: [0.01953125], zero_point: [132], quant_axis: 1, values: [
          255]}
  - name: pytorch/copy/111
    op: copy
    inputs:
      x: {shape: [1, 2], dtype: bf16, values: [1.4921875, 1.7734375]}
    outputs:
      y: {shape: [1, 2], dtype: bf16, strides: [1, 2], offset: 1, values: [1.4921875, 1.7734375]}
  - name: pytorch/cast/112
    op: cast
    inputs:
      x: {shape: [], dtype: f16, strides: [], offset: 1, values: [1.2939453125]}
    attrs: {alpha: 1}
    outputs:
      y: {shape: [], dtype: i32, strides: [], offset: 3, values: [1]}
  - name: pytorch/cast/113
    op: cast
    inputs:
      x: {shape: [1, 1], dtype: i8, values: [-122]}
    attrs: {alpha: 0.25}
    outputs:
      y: {shape: [1, 1], dtype: i16, values: [-30]}
  - name: pytorch/cast/114
    op: cast
    inputs:
      x: {shape: [4, 4, 1], dtype: bf16, strides: [1, 4, 4], offset: 2, values: [1.828125, 0.4609375,
          0.71484375, -1.21875, -1.1796875, -1.6171875, 1.2265625, -0.0625, -1.2109375, -0.703125,
          -1.1640625, -1.40625, -0.38671875, 0.5, 1.0703125, 0.84375]}
    attrs: {alpha: 1}
    outputs:
      y: {shape: [4, 4, 1], dtype: bool, values: [true, true, true, true, true, true, true, true,
          true, true, true, true, true, true, true, true]}
  - name: pytorch/cast/115
    op: cast
    inputs:
      x: {shape: [3, 4, 3], dtype: bf16, values: [1.9453125, 1.0859375, 1.9140625, -1.734375, 1.296875,
          1.8984375, 0.9609375, -0.298828125, 1.7109375, 0.84765625, -1.3515625, -0.060302734375,
          0.169921875, -0.3203125, 1.796875, 0.1259765625, -1.78125, 1.9375, 0.0126953125, -1.421875,
          1.671875, 0.609375, 0.265625, -0.65234375, -1.328125, 0.55859375, -1.4140625, 1.1796875,
          1.5546875, 1.203125, 1.609375, 0.96875, 1.3359375, -1.828125, 1.125, 0.359375]}
    attrs: {alpha: 1}
    outputs:
      y: {shape: [3, 4, 3], dtype: u4, values: [1, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0,
          1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 0, 1, 0]}
  - name: pytorch/cast/116
    op: cast
    inputs:
      x: {shape: [2, 3], dtype: bool, strides: [4, 1], offset: 3, values: [true, false, false, true,
          false, true]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [2, 3], dtype: u4, values: [0, 0, 0, 0, 0, 0]}
  - name: pytorch/cast/117
    op: cast
    inputs:
      x: {shape: [4], dtype: bool, values: [true, true, false, true]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [4], dtype: u4, values: [0, 0, 0, 0]}
  - name: pytorch/quantize/118
    op: quantize
    inputs:
      x: {shape: [], dtype: bf16, values: [-0.3828125]}
    outputs:
      y: {shape: [], dtype: i32, scale: 0.015625, zero_point: -8, strides: [], offset: 3, values: [
          -32]}
  - name: pytorch/dequantize/119
    op: dequantize
    inputs:
      x: {shape: [4, 3], dtype: u8, scale: 0.015625, zero_point: 121, values: [171, 11, 84, 209, 227,
          136, 189, 129, 39, 113, 127, 130]}
    outputs:
      y: {shape: [4, 3], dtype: f32, values: [0.78125, -1.71875, -0.578125, 1.375, 1.65625, 0.234375,
          1.0625, 0.125, -1.28125, -0.125, 0.09375, 0.140625]}
  - name: pytorch/rescale/120
    op: rescale
    inputs:
      x: {shape: [], dtype: i32, scale: 0.01953125, zero_point: -15, strides: [], offset: 3, values: [
          1105]}
    outputs:
      y: {shape: [], dtype: i32, scale: 0.01953125, zero_point: -8, values: [1112]}
  - name: pytorch/rope/121
    op: rope
    inputs:
      x: {shape: [1, 3, 1, 6], dtype: f16, values: [-1.1328125, -0.484375, -1.359375, -1.4140625,
          1.453125, -0.5625, -1.734375, -1.5625, -1.0859375, 1.1015625, -1.4765625, -1.5546875, -1.5234375,
          -0.53125, -1.4765625, -0.2578125, -1.0703125, -0.6796875]}
      cos: {shape: [3, 3], dtype: f16, strides: [1, 3], offset: 2, values: [-1.6484375, 0.4921875,
          1.0390625, 0.734375, 1.3984375, -1.0703125, -0.828125, 1.125, 0.0234375]}
      sin: {shape: [3, 3], dtype: f16, values: [-0.4375, 1.515625, 0.40625, -1.1015625, 1.4375, -1.4609375,
          -1.328125, 1.84375, -0.890625]}
    attrs: {interleaved: true}
    outputs:
      y: {shape: [1, 3, 1, 6], dtype: f16, values: [1.6552734375, 1.2939453125, 1.474609375, -2.755859375,
          1.73828125, 0.005859375, 2.17578125, 3.333984375, -2.203125, -1.103515625, -0.90283203125,
          -2.21484375, 2.279296875, 1.5419921875, -0.3359375, -2.365234375, -0.8359375, -1.140625]}
  - name: pytorch/rope/122
    op: rope
    inputs:
      x: {shape: [1, 3, 1, 4], dtype: bf16, strides: [16, 5, 17, 1], offset: 2, values: [-1.4296875,
          0.03125, 1.4765625, -1.59375, 1.984375, -0.078125, 0.25, -0.4296875, -1.1484375, -0.890625,
          -0.1328125, -1.484375]}
      cos: {shape: [2, 2], dtype: bf16, strides: [2, 1], offset: 1, values: [-1.1015625, -1.34375,
          -0.078125, 0.7109375]}
      sin: {shape: [2, 2], dtype: bf16, values: [-1.984375, 1.625, 1.9375, 1.1953125]}
    outputs:
      y: {shape: [1, 3, 1, 4], dtype: bf16, strides: [1, 2, 29, 7], offset: 0, values: [4.5, 2.546875,
          1.2109375, 2.1875, -1.6875, 0.8046875, -4.21875, 0.451171875, 1.0, 3.609375, 2.421875, 0.546875]}
  - name: pytorch/rope/123
    op: rope
    inputs:
      x: {shape: [1, 2, 3, 2], dtype: bf16, strides: [4, 1, 4, 2], offset: 0, values: [-1.078125,
          -1.2890625, 1.328125, 0.7734375, 0.8125, 1.7109375, -1.5234375, 1.578125, 0.0546875, 1.2890625,
          0.578125, -0.1796875]}
      cos: {shape: [5, 1], dtype: bf16, strides: [1, 6], offset: 0, values: [-0.4375, -1.0, -1.0390625,
          -1.4765625, -1.203125]}
      sin: {shape: [5, 1], dtype: bf16, values: [-0.640625, -1.78125, -0.1015625, 0.6171875, 0.3828125]}
      positions: {shape: [1, 3], dtype: i64, values: [0, 1, 1]}
    outputs:
      y: {shape: [1, 2, 3, 2], dtype: bf16, strides: [1, 16, 5, 2], offset: 1, values: [-0.353515625,
          1.2578125, 0.049560546875, -3.140625, 2.234375, -3.15625, 1.6796875, 0.28515625, 2.234375,
          -1.3828125, -0.8984375, -0.8515625]}
  - name: pytorch/add/124
    op: add
    inputs:
      a: {shape: [2, 2], dtype: bf16, strides: [2, 1], offset: 2, values: [0.73046875, -0.63671875,
          1.8515625, 1.1953125]}
      b: {shape: [2, 2], dtype: bf16, values: [-1.546875, -1.28125, -0.0299072265625, 1.03125]}
    outputs:
      y: {shape: [2, 2], dtype: bf16, values: [-0.81640625, -1.921875, 1.8203125, 2.21875]}
  - name: pytorch/add/125
    op: add
    inputs:
      a: {shape: [1, 3, 1], dtype: i8, strides: [3, 1, 3], offset: 3, values: [89, 28, 1]}
      b: {shape: [1, 3, 1], dtype: i8, values: [-70, 0, -46]}
    outputs:
      y: {shape: [1, 3, 1], dtype: i8, values: [19, 28, -45]}
  - name: pytorch/sub/126
    op: sub
    inputs:
      a: {shape: [4], dtype: u8, scale: [0.015625, 0.01953125, 0.01171875, 0.015625], zero_point: [
          118, 113, 129, 120], quant_axis: 0, values: [84, 77, 46, 240]}
      b: {shape: [4], dtype: i32, scale: [0.015625, 0.01953125, 0.015625, 0.015625], zero_point: [
          8, -7, 19, 3], quant_axis: 0, strides: [1], offset: 3, values: [-7800, -4780, -5522, 5249]}
    outputs:
      y: {shape: [4], dtype: i8, scale: 0.0625, zero_point: 1, values: [127, 127, 127, -128]}
  - name: pytorch/sub/127
    op: sub
    inputs:
      a: {shape: [], dtype: bf16, values: [1.0]}
      b: {shape: [], dtype: bf16, values: [2.0]}
    outputs:
      y: {shape: [], dtype: bf16, values: [-1.0]}
  - name: pytorch/mul/128
    op: mul
    inputs:
      a: {shape: [], dtype: i32, scale: 0.01953125, zero_point: 4, strides: [], offset: 2, values: [
          260]}
      b: {shape: [], dtype: i32, scale: 0.015625, zero_point: 12, strides: [], offset: 3, values: [
          9363]}
    outputs:
      y: {shape: [], dtype: i8, scale: 0.078125, zero_point: 10, values: [127]}
  - name: pytorch/mul/129
    op: mul
    inputs:
      a: {shape: [3, 4], dtype: i32, scale: [0.015625, 0.015625, 0.015625], zero_point: [9, -6, 7],
        quant_axis: 0, values: [-8214, 16123, -13705, -5241, -13073, -9154, -4288, -6569, 3368, 2142,
          -6561, -12545]}
      b: {shape: [3, 4], dtype: i32, scale: 0.015625, zero_point: 20, values: [-6267, -304, -8885,
          -7070, 7965, -7109, 7285, 9666, 2420, -7137, -1266, -14837]}
    outputs:
      y: {shape: [3, 4], dtype: u8, scale: 0.0625, zero_point: 116, values: [255, 0, 255, 255, 0,
          255, 0, 0, 255, 0, 255, 255]}
