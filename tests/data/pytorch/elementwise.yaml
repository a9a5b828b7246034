# Results of PyTorch 2.11.0, written by
# scripts/torch_cross_check.py --count 110 --seed 0 --family elementwise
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
  - name: pytorch/div/6
    op: div
    inputs:
      a: {shape: [4, 1], dtype: i64, values: [-8198, 0, -6291, 5569]}
      b: {shape: [], dtype: i64, values: [15818]}
    outputs:
      y: {shape: [4, 1], dtype: i64, strides: [1, 4], offset: 2, values: [0, 0, 0, 0]}
  - name: pytorch/div/7
    op: div
    inputs:
      a: {shape: [3], dtype: i32, scale: 0.01953125, zero_point: 14, values: [8076, -539, 3128]}
      b: {shape: [3], dtype: i32, scale: [0.01953125, 0.01171875, 0.01953125], zero_point: [17, 1,
          12], quant_axis: 0, strides: [1], offset: 0, values: [6921, 9262, 6830]}
    outputs:
      y: {shape: [3], dtype: i8, scale: 0.0625, zero_point: 7, values: [26, 5, 14]}
  - name: pytorch/min/8
    op: min
    inputs:
      a: {shape: [3], dtype: f64, values: [1.5633854866027832, -0.4364042282104492, 1.6420724391937256]}
      b: {shape: [3], dtype: f64, values: [1.203380823135376, -0.04864358901977539, .nan]}
    outputs:
      y: {shape: [3], dtype: f64, values: [1.203380823135376, -0.4364042282104492, .nan]}
  - name: pytorch/min/9
    op: min
    inputs:
      a: {shape: [], dtype: i8, scale: 0.01953125, zero_point: 10, values: [39]}
      b: {shape: [], dtype: i32, scale: 0.015625, zero_point: -9, strides: [], offset: 1, values: [
          6367]}
    outputs:
      y: {shape: [], dtype: u8, scale: 0.0625, zero_point: 120, strides: [], offset: 2, values: [
          129]}
  - name: pytorch/max/10
    op: max
    inputs:
      a: {shape: [1, 2, 1], dtype: f16, values: [1.88671875, 1.689453125]}
      b: {shape: [1], dtype: f16, values: [-0.0]}
    outputs:
      y: {shape: [1, 2, 1], dtype: f16, values: [1.88671875, 1.689453125]}
  - name: pytorch/max/11
    op: max
    inputs:
      a: {shape: [3, 1, 1], dtype: f32, strides: [1, 4, 5], offset: 3, values: [-1.7124264240264893,
          0.0, -0.941875696182251]}
      b: {shape: [], dtype: f32, values: [0.6127541065216064]}
    outputs:
      y: {shape: [3, 1, 1], dtype: f32, values: [0.6127541065216064, 0.6127541065216064, 0.6127541065216064]}
  - name: pytorch/pow/12
    op: pow
    inputs:
      a: {shape: [], dtype: f64, values: [-1.0784058570861816]}
      b: {shape: [], dtype: f64, values: [-0.5430455207824707]}
    outputs:
      y: {shape: [], dtype: f64, strides: [], offset: 2, values: [.nan]}
  - name: pytorch/eq/13
    op: eq
    inputs:
      a: {shape: [], dtype: f16, values: [-1.4130859375]}
      b: {shape: [], dtype: f16, values: [-0.79638671875]}
    outputs:
      y: {shape: [], dtype: bool, values: [false]}
  - name: pytorch/ne/14
    op: ne
    inputs:
      a: {shape: [], dtype: i16, strides: [], offset: 0, values: [-8220]}
      b: {shape: [], dtype: i16, strides: [], offset: 1, values: [-7718]}
    outputs:
      y: {shape: [], dtype: bool, values: [true]}
  - name: pytorch/lt/15
    op: lt
    inputs:
      a: {shape: [1], dtype: f32, values: [-1.0090579986572266]}
      b: {shape: [1], dtype: f32, values: [-1.5924134254455566]}
    outputs:
      y: {shape: [1], dtype: bool, values: [false]}
  - name: pytorch/le/16
    op: le
    inputs:
      a: {shape: [], dtype: bf16, values: [-0.91796875]}
      b: {shape: [], dtype: bf16, values: [-0.166015625]}
    outputs:
      y: {shape: [], dtype: bool, strides: [], offset: 2, values: [true]}
  - name: pytorch/gt/17
    op: gt
    inputs:
      a: {shape: [1, 3, 4], dtype: bf16, values: [-1.71875, 0.0, -0.03466796875, -.inf, -.inf, 1.3359375,
          0.2412109375, -0.1923828125, -30.0, 1.6953125, 1.7734375, -1.3828125]}
      b: {shape: [1, 3, 4], dtype: bf16, values: [1.359375, -1.578125, -0.9921875, -0.734375, -0.80859375,
          1.0, 1.0, .inf, -0.07763671875, -1.1640625, -0.1572265625, 0.154296875]}
    outputs:
      y: {shape: [1, 3, 4], dtype: bool, values: [false, true, true, false, false, true, false, false,
          false, true, true, false]}
  - name: pytorch/ge/18
    op: ge
    inputs:
      a: {shape: [], dtype: i16, strides: [], offset: 1, values: [0]}
      b: {shape: [], dtype: i16, values: [-11117]}
    outputs:
      y: {shape: [], dtype: bool, values: [true]}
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
  - name: pytorch/sqrt/25
    op: sqrt
    inputs:
      x: {shape: [1], dtype: f16, values: [-0.460205078125]}
    outputs:
      y: {shape: [1], dtype: f16, strides: [1], offset: 1, values: [.nan]}
  - name: pytorch/rsqrt/26
    op: rsqrt
    inputs:
      x: {shape: [], dtype: f32, values: [-0.12828660011291504]}
    outputs:
      y: {shape: [], dtype: f32, values: [.nan]}
  - name: pytorch/reciprocal/27
    op: reciprocal
    inputs:
      x: {shape: [2, 3, 3], dtype: bf16, values: [.nan, 0.18359375, -1.078125, -1.3125, -1.0, .inf,
          1.1953125, -0.00933837890625, .nan, -0.0, -1.0, -1.0, -1.1875, -1.359375, -1.984375, -1.0,
          1.84375, 1.0]}
    outputs:
      y: {shape: [2, 3, 3], dtype: bf16, strides: [4, 9, 1], offset: 0, values: [.nan, 5.4375, -0.92578125,
          -0.76171875, -1.0, 0.0, 0.8359375, -107.0, .nan, -.inf, -1.0, -1.0, -0.84375, -0.734375,
          -0.50390625, -1.0, 0.54296875, 1.0]}
  - name: pytorch/erf/28
    op: erf
    inputs:
      x: {shape: [2], dtype: f32, values: [-0.9371302127838135, 30.0]}
    outputs:
      y: {shape: [2], dtype: f32, values: [-0.8149290680885315, 1.0]}
  - name: pytorch/exp/29
    op: exp
    inputs:
      x: {shape: [], dtype: bf16, values: [1.078125]}
    outputs:
      y: {shape: [], dtype: bf16, strides: [], offset: 3, values: [2.9375]}
  - name: pytorch/exp2/30
    op: exp2
    inputs:
      x: {shape: [4, 3], dtype: bf16, values: [.inf, 1.6953125, .nan, 1.0, 0.369140625, 2.0, -0.369140625,
          -0.41796875, 1.5390625, -1.03125, .nan, 1.0]}
    outputs:
      y: {shape: [4, 3], dtype: bf16, strides: [4, 1], offset: 1, values: [.inf, 3.234375, .nan, 2.0,
          1.2890625, 4.0, 0.7734375, 0.75, 2.90625, 0.490234375, .nan, 2.0]}
  - name: pytorch/log/31
    op: log
    inputs:
      x: {shape: [1, 2, 4], dtype: f16, strides: [3, 1, 4], offset: 1, values: [.nan, -0.37939453125,
          0.494873046875, 1.0, -1.6494140625, 0.5224609375, 1.3994140625, -0.286376953125]}
    outputs:
      y: {shape: [1, 2, 4], dtype: f16, values: [.nan, .nan, -0.70361328125, 0.0, .nan, -0.6494140625,
          0.3359375, .nan]}
  - name: pytorch/log2/32
    op: log2
    inputs:
      x: {shape: [], dtype: bf16, strides: [], offset: 0, values: [-1.4453125]}
    outputs:
      y: {shape: [], dtype: bf16, strides: [], offset: 0, values: [.nan]}
  - name: pytorch/sin/33
    op: sin
    inputs:
      x: {shape: [2, 4, 3], dtype: f32, values: [30.0, 0.043094635009765625, -0.0, 1.0, 0.5475926399230957,
          0.0, 2.0, -0.06825780868530273, 1.0784039497375488, 1.952181100845337, -0.0, 0.22088909149169922,
          -0.04878735542297363, -.inf, .nan, 1.5171003341674805, 1.9085133075714111, -1.2197706699371338,
          1.2144315242767334, 2.0, .nan, -1.1426916122436523, -1.6557018756866455, 0.24602937698364258]}
    outputs:
      y: {shape: [2, 4, 3], dtype: f32, values: [-0.9880316257476807, 0.04308129847049713, -0.0, 0.8414709568023682,
          0.5206333994865417, 0.0, 0.9092974066734314, -0.06820482015609741, 0.8812044262886047, 0.9281501173973083,
          -0.0, 0.21909719705581665, -0.04876800253987312, .nan, .nan, 0.9985587000846863, 0.9435135722160339,
          -0.9390205144882202, 0.937171220779419, 0.9092974066734314, .nan, -0.90975421667099, -0.9963976740837097,
          0.24355483055114746]}
  - name: pytorch/cos/34
    op: cos
    inputs:
      x: {shape: [3, 3, 3], dtype: f64, values: [2.0, -1.4688127040863037, -0.297349214553833, 1.5751194953918457,
          1.813774585723877, 2.0, 1.2243702411651611, .inf, 30.0, 0.09851217269897461, 30.0, 1.4596266746520996,
          2.0, 1.944528341293335, 0.8679616451263428, 0.9840555191040039, -1.0, 1.821781873703003,
          -1.8435707092285156, 1.669358730316162, -.inf, -0.22125601768493652, -1.2579154968261719,
          -0.0, .inf, -1.366206407546997, -0.5441608428955078]}
    outputs:
      y: {shape: [3, 3, 3], dtype: f64, strides: [3, 9, 1], offset: 1, values: [-0.4161468365471424,
          0.10180693179971559, 0.9561164924590255, -0.004323155130445165, -0.2405944639336314, -0.4161468365471424,
          0.33953838707370376, .nan, 0.15425144988758405, 0.9951515988206967, 0.15425144988758405,
          0.11094080835883335, -0.4161468365471424, -0.365092364784425, 0.6463831801835831, 0.5536498773128627,
          0.5403023058681398, -0.24835874758932336, -0.2694042757618596, -0.09840289949317414, .nan,
          0.9756225793584529, 0.30780087786938715, 1.0, .nan, 0.20316564873458698, 0.8555620238694809]}
  - name: pytorch/sigmoid/35
    op: sigmoid
    inputs:
      x: {shape: [4, 4, 1], dtype: f32, values: [30.0, 1.88405179977417, 0.020330190658569336, 1.1186778545379639,
          -0.6178121566772461, -1.4648168087005615, 1.55806303024292, .nan, 1.3471627235412598, 0.2431190013885498,
          0.5118491649627686, -1.7530221939086914, 1.9853498935699463, 30.0, -0.7505862712860107,
          0.530951976776123]}
    outputs:
      y: {shape: [4, 4, 1], dtype: f32, values: [1.0, 0.8680758476257324, 0.505082368850708, 0.7537434101104736,
          0.35027921199798584, 0.18773171305656433, 0.8260752558708191, .nan, 0.7936654090881348,
          0.5604821443557739, 0.6252398490905762, 0.14766640961170197, 0.8792502880096436, 1.0, 0.32069358229637146,
          0.6297051310539246]}
  - name: pytorch/tanh/36
    op: tanh
    inputs:
      x: {shape: [3], dtype: f64, strides: [1], offset: 0, values: [-1.2066712379455566, -0.059467315673828125,
          1.5519294738769531]}
    outputs:
      y: {shape: [3], dtype: f64, strides: [1], offset: 0, values: [-0.8356781838259145, -0.05939731537950526,
          0.9141032850336209]}
  - name: pytorch/sigmoid2/37
    op: sigmoid2
    inputs:
      x: {shape: [], dtype: f64, values: [0.04518699645996094]}
    outputs:
      y: {shape: [], dtype: f64, strides: [], offset: 1, values: [0.5078296697204487]}
  - name: pytorch/tanh2/38
    op: tanh2
    inputs:
      x: {shape: [2, 1], dtype: f64, values: [-0.39362335205078125, 30.0]}
    outputs:
      y: {shape: [2, 1], dtype: f64, values: [-0.26626447034694284, 1.0]}
  - name: pytorch/safelog/39
    op: safelog
    inputs:
      x: {shape: [], dtype: f64, values: [0.9212930202484131]}
    outputs:
      y: {shape: [], dtype: f64, values: [-0.0819771388772651]}
  - name: pytorch/is_finite/40
    op: is_finite
    inputs:
      x: {shape: [2], dtype: f64, values: [0.0, -0.47399044036865234]}
    outputs:
      y: {shape: [2], dtype: bool, strides: [1], offset: 1, values: [true, true]}
  - name: pytorch/select/41
    op: select
    inputs:
      cond: {shape: [], dtype: bool, values: [false]}
      a: {shape: [], dtype: bool, values: [false]}
      b: {shape: [], dtype: bool, values: [false]}
    outputs:
      y: {shape: [], dtype: bool, values: [false]}
  - name: pytorch/fill/42
    op: fill
    attrs: {value: 3.859375}
    outputs:
      y: {shape: [4, 2, 1], dtype: u8, values: [3, 3, 3, 3, 3, 3, 3, 3]}
  - name: pytorch/copy/43
    op: copy
    inputs:
      x: {shape: [4, 4], dtype: bool, strides: [1, 4], offset: 2, values: [true, true, true, true,
          true, true, true, false, true, true, false, true, true, true, true, true]}
    outputs:
      y: {shape: [4, 4], dtype: bool, strides: [1, 5], offset: 3, values: [true, true, true, true,
          true, true, true, false, true, true, false, true, true, true, true, true]}
  - name: pytorch/cast/44
    op: cast
    inputs:
      x: {shape: [4, 4, 1], dtype: f64, values: [1.6624927520751953, -0.8338322639465332, -0.03728318214416504,
          1.2261583805084229, -0.6885912418365479, 1.1394338607788086, -1.6151931285858154, -0.21514153480529785,
          -0.7100558280944824, 1.7801768779754639, 1.6774742603302002, -1.2005596160888672, 1.1597623825073242,
          1.920325756072998, -1.8805372714996338, 0.8516252040863037]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [4, 4, 1], dtype: i16, values: [-3, 1, 0, -2, 1, -2, 3, 0, 1, -3, -3, 2, -2, -3,
          3, -1]}
  - name: pytorch/cast/45
    op: cast
    inputs:
      x: {shape: [2], dtype: i8, strides: [1], offset: 1, values: [28, 77]}
    attrs: {alpha: 0.25}
    outputs:
      y: {shape: [2], dtype: f16, values: [7.0, 19.25]}
  - name: pytorch/quantize/46
    op: quantize
    inputs:
      x: {shape: [4, 4], dtype: f32, values: [1.6484375, 1.7734375, -1.1875, -1.21875, 0.5, 1.15625,
          0.5859375, -0.875, -1.2421875, 1.2734375, -0.3984375, -0.84375, -0.09375, 0.1953125, 0.1484375,
          0.1015625]}
    outputs:
      y: {shape: [4, 4], dtype: i32, scale: [0.015625, 0.015625, 0.015625, 0.015625], zero_point: [
          6, -2, -1, 7], quant_axis: 1, values: [112, 112, -77, -71, 38, 72, 37, -49, -74, 80, -27,
          -47, 0, 10, 9, 13]}
  - name: pytorch/dequantize/47
    op: dequantize
    inputs:
      x: {shape: [], dtype: i8, scale: 0.01171875, zero_point: 11, strides: [], offset: 2, values: [
          -119]}
    outputs:
      y: {shape: [], dtype: bf16, values: [-1.5234375]}
  - name: pytorch/rescale/48
    op: rescale
    inputs:
      x: {shape: [2, 3], dtype: i32, scale: 0.01171875, zero_point: 14, strides: [1, 2], offset: 0,
        values: [6216, -15970, -11376, 2385, 12187, -9599]}
    outputs:
      y: {shape: [2, 3], dtype: i8, scale: 0.01953125, zero_point: -3, values: [127, -128, -128, 127,
          127, -128]}
  - name: pytorch/add/49
    op: add
    inputs:
      a: {shape: [3, 1], dtype: i16, values: [-13786, 9630, 0]}
      b: {shape: [3], dtype: i16, values: [-6675, 884, 0]}
    outputs:
      y: {shape: [3, 3], dtype: i16, strides: [1, 4], offset: 3, values: [-20461, -12902, -13786,
          2955, 10514, 9630, -6675, 884, 0]}
  - name: pytorch/add/50
    op: add
    inputs:
      a: {shape: [3], dtype: u8, scale: 0.015625, zero_point: 134, strides: [1], offset: 1, values: [
          232, 81, 132]}
      b: {shape: [], dtype: i8, scale: 0.01953125, zero_point: -19, strides: [], offset: 2, values: [
          -16]}
    outputs:
      y: {shape: [3], dtype: i8, scale: 0.046875, zero_point: -16, strides: [1], offset: 3, values: [
          18, -32, -15]}
  - name: pytorch/sub/51
    op: sub
    inputs:
      a: {shape: [4], dtype: u8, scale: [0.015625, 0.01171875, 0.015625, 0.01171875], zero_point: [
          110, 139, 146, 145], quant_axis: 0, values: [213, 145, 150, 66]}
      b: {shape: [], dtype: i8, scale: 0.015625, zero_point: 19, values: [65]}
    outputs:
      y: {shape: [4], dtype: u8, scale: 0.078125, zero_point: 137, values: [148, 129, 129, 116]}
  - name: pytorch/sub/52
    op: sub
    inputs:
      a: {shape: [3, 3, 1], dtype: i32, scale: 0.015625, zero_point: -15, values: [-13746, 15256,
          14978, 7839, 3696, -7788, -14541, -7030, -6020]}
      b: {shape: [3, 3, 1], dtype: u8, scale: 0.015625, zero_point: 121, values: [252, 24, 103, 4,
          98, 223, 201, 102, 133]}
    outputs:
      y: {shape: [3, 3, 1], dtype: u8, scale: 0.046875, zero_point: 131, strides: [1, 3, 9], offset: 0,
        values: [0, 255, 255, 255, 255, 0, 0, 0, 0]}
  - name: pytorch/mul/53
    op: mul
    inputs:
      a: {shape: [4], dtype: f16, values: [1.2470703125, 1.533203125, 0.349853515625, -0.0452880859375]}
      b: {shape: [], dtype: f16, values: [-30.0]}
    outputs:
      y: {shape: [4], dtype: f16, values: [-37.40625, -46.0, -10.4921875, 1.3583984375]}
  - name: pytorch/mul/54
    op: mul
    inputs:
      a: {shape: [], dtype: u8, scale: 0.015625, zero_point: 124, strides: [], offset: 2, values: [
          135]}
      b: {shape: [], dtype: u8, scale: 0.015625, zero_point: 139, values: [208]}
    outputs:
      y: {shape: [], dtype: i8, scale: 0.046875, zero_point: -20, values: [-16]}
  - name: pytorch/div/55
    op: div
    inputs:
      a: {shape: [], dtype: i32, scale: 0.015625, zero_point: 12, values: [-12788]}
      b: {shape: [], dtype: i8, scale: 0.01953125, zero_point: 5, values: [-128]}
    outputs:
      y: {shape: [], dtype: u8, scale: 0.0625, zero_point: 142, values: [255]}
  - name: pytorch/div/56
    op: div
    inputs:
      a: {shape: [], dtype: f32, values: [-0.5586483478546143]}
      b: {shape: [], dtype: f32, values: [-0.3604400157928467]}
    outputs:
      y: {shape: [], dtype: f32, values: [1.549906611442566]}
  - name: pytorch/min/57
    op: min
    inputs:
      a: {shape: [], dtype: i8, scale: 0.015625, zero_point: -14, values: [-1]}
      b: {shape: [], dtype: i32, scale: 0.015625, zero_point: 6, values: [-6151]}
    outputs:
      y: {shape: [], dtype: i8, scale: 0.0625, zero_point: -3, values: [-128]}
  - name: pytorch/min/58
    op: min
    inputs:
      a: {shape: [], dtype: i8, scale: 0.01953125, zero_point: 20, values: [12]}
      b: {shape: [3], dtype: i8, scale: 0.015625, zero_point: 8, values: [74, 105, -56]}
    outputs:
      y: {shape: [3], dtype: u8, scale: 0.0625, zero_point: 122, strides: [1], offset: 1, values: [
          120, 120, 106]}
  - name: pytorch/max/59
    op: max
    inputs:
      a: {shape: [], dtype: i16, strides: [], offset: 1, values: [10183]}
      b: {shape: [], dtype: i16, values: [-14373]}
    outputs:
      y: {shape: [], dtype: i16, strides: [], offset: 3, values: [10183]}
  - name: pytorch/max/60
    op: max
    inputs:
      a: {shape: [3], dtype: u8, scale: 0.015625, zero_point: 140, strides: [1], offset: 3, values: [
          172, 148, 24]}
      b: {shape: [3], dtype: i32, scale: 0.015625, zero_point: -8, values: [-6487, 7578, 15063]}
    outputs:
      y: {shape: [3], dtype: i8, scale: 0.0625, zero_point: -16, strides: [1], offset: 0, values: [
          -8, 127, 127]}
  - name: pytorch/pow/61
    op: pow
    inputs:
      a: {shape: [], dtype: bf16, values: [1.65625]}
      b: {shape: [], dtype: bf16, values: [0.515625]}
    outputs:
      y: {shape: [], dtype: bf16, values: [1.296875]}
  - name: pytorch/eq/62
    op: eq
    inputs:
      a: {shape: [4, 1, 4], dtype: f64, strides: [4, 16, 1], offset: 2, values: [-0.6651246547698975,
          0.06293034553527832, -0.9442274570465088, -0.0, -0.0249783992767334, 1.388101577758789,
          1.8523766994476318, -0.40963149070739746, 0.07953763008117676, -0.6068418025970459, .nan,
          0.18851971626281738, -0.6769535541534424, -0.8302862644195557, 30.0, -0.5072355270385742]}
      b: {shape: [1, 4], dtype: f64, values: [-0.9474093914031982, -0.9719529151916504, -0.0, .nan]}
    outputs:
      y: {shape: [4, 1, 4], dtype: bool, values: [false, false, false, false, false, false, false,
          false, false, false, false, false, false, false, false, false]}
  - name: pytorch/ne/63
    op: ne
    inputs:
      a: {shape: [], dtype: i64, values: [9908]}
      b: {shape: [1, 4], dtype: i64, values: [-10385, -9998, -9247, 10063]}
    outputs:
      y: {shape: [1, 4], dtype: bool, strides: [1, 1], offset: 3, values: [true, true, true, true]}
  - name: pytorch/lt/64
    op: lt
    inputs:
      a: {shape: [2, 1, 3], dtype: u8, strides: [5, 4, 1], offset: 1, values: [74, 177, 154, 1, 241,
          1]}
      b: {shape: [1, 1, 1], dtype: u8, values: [11]}
    outputs:
      y: {shape: [2, 1, 3], dtype: bool, values: [false, false, false, true, false, true]}
  - name: pytorch/le/65
    op: le
    inputs:
      a: {shape: [1, 1, 1], dtype: i8, values: [-59]}
      b: {shape: [1], dtype: i8, values: [1]}
    outputs:
      y: {shape: [1, 1, 1], dtype: bool, values: [true]}
  - name: pytorch/gt/66
    op: gt
    inputs:
      a: {shape: [1, 1, 1], dtype: i16, strides: [1, 3, 2], offset: 3, values: [0]}
      b: {shape: [1, 2], dtype: i16, strides: [1, 1], offset: 1, values: [-6661, 1]}
    outputs:
      y: {shape: [1, 1, 2], dtype: bool, values: [true, false]}
  - name: pytorch/ge/67
    op: ge
    inputs:
      a: {shape: [1], dtype: i16, values: [1]}
      b: {shape: [3], dtype: i16, values: [1, 0, 807]}
    outputs:
      y: {shape: [3], dtype: bool, values: [true, true, false]}
  - name: pytorch/relu/68
    op: relu
    inputs:
      x: {shape: [4], dtype: i64, values: [11266, 10443, -463, 2376]}
    outputs:
      y: {shape: [4], dtype: i64, strides: [1], offset: 2, values: [11266, 10443, 0, 2376]}
  - name: pytorch/relu/69
    op: relu
    inputs:
      x: {shape: [2, 1, 3], dtype: u8, scale: [0.01171875, 0.015625, 0.01953125], zero_point: [113,
          135, 115], quant_axis: 2, values: [208, 225, 65, 205, 99, 88]}
    outputs:
      y: {shape: [2, 1, 3], dtype: u8, scale: 0.046875, zero_point: 139, values: [163, 169, 139, 162,
          139, 139]}
  - name: pytorch/neg/70
    op: neg
    inputs:
      x: {shape: [4, 3, 2], dtype: f64, values: [0.9256935119628906, 0.44895148277282715, -.inf, -30.0,
          0.2447819709777832, -1.0, 2.0, 0.8399248123168945, 0.4201622009277344, 1.247861623764038,
          -1.183307409286499, -0.483670711517334, -1.1790838241577148, 0.0, 0.9232375621795654, -1.8279540538787842,
          -0.5677065849304199, 1.555232286453247, -1.7925350666046143, -0.09131789207458496, -0.8214004039764404,
          1.2902295589447021, 1.0, -1.8464086055755615]}
    outputs:
      y: {shape: [4, 3, 2], dtype: f64, strides: [6, 1, 3], offset: 1, values: [-0.9256935119628906,
          -0.44895148277282715, .inf, 30.0, -0.2447819709777832, 1.0, -2.0, -0.8399248123168945, -0.4201622009277344,
          -1.247861623764038, 1.183307409286499, 0.483670711517334, 1.1790838241577148, -0.0, -0.9232375621795654,
          1.8279540538787842, 0.5677065849304199, -1.555232286453247, 1.7925350666046143, 0.09131789207458496,
          0.8214004039764404, -1.2902295589447021, -1.0, 1.8464086055755615]}
  - name: pytorch/abs/71
    op: abs
    inputs:
      x: {shape: [2], dtype: u8, values: [112, 144]}
    outputs:
      y: {shape: [2], dtype: u8, values: [112, 144]}
  - name: pytorch/sign/72
    op: sign
    inputs:
      x: {shape: [2, 2, 4], dtype: f16, strides: [1, 2, 4], offset: 0, values: [-1.0, 1.171875, 0.97607421875,
          -.inf, .nan, 0.99609375, 1.8935546875, -1.341796875, -1.5, -0.62744140625, -0.46826171875,
          0.1634521484375, 0.35009765625, -1.166015625, -1.4033203125, 30.0]}
    outputs:
      y: {shape: [2, 2, 4], dtype: f16, values: [-1.0, 1.0, 1.0, -1.0, 0.0, 1.0, 1.0, -1.0, -1.0,
          -1.0, -1.0, 1.0, 1.0, -1.0, -1.0, 1.0]}
  - name: pytorch/square/73
    op: square
    inputs:
      x: {shape: [], dtype: f32, strides: [], offset: 3, values: [1.0069334506988525]}
    outputs:
      y: {shape: [], dtype: f32, strides: [], offset: 2, values: [1.013914942741394]}
  - name: pytorch/sqrt/74
    op: sqrt
    inputs:
      x: {shape: [], dtype: f32, strides: [], offset: 3, values: [1.9961624145507812]}
    outputs:
      y: {shape: [], dtype: f32, strides: [], offset: 0, values: [1.412856101989746]}
  - name: pytorch/rsqrt/75
    op: rsqrt
    inputs:
      x: {shape: [1, 1], dtype: f16, values: [-0.0]}
    outputs:
      y: {shape: [1, 1], dtype: f16, values: [-.inf]}
  - name: pytorch/reciprocal/76
    op: reciprocal
    inputs:
      x: {shape: [1, 2, 4], dtype: f64, strides: [8, 1, 2], offset: 2, values: [-1.4644145965576172,
          -1.781688928604126, 0.0, 1.0149052143096924, -0.9421281814575195, 0.0, -30.0, -0.15288352966308594]}
    outputs:
      y: {shape: [1, 2, 4], dtype: f64, values: [-0.6828667252775878, -0.5612652040126082, .inf, 0.9853136883134151,
          -1.0614266929718097, .inf, -0.03333333333333333, -6.540926954026573]}
  - name: pytorch/erf/77
    op: erf
    inputs:
      x: {shape: [4, 3, 2], dtype: bf16, values: [-1.6015625, 0.515625, 1.0, .nan, 0.92578125, 0.283203125,
          -1.25, -0.35546875, -1.4375, 0.3515625, -0.0, -1.8046875, 1.2421875, -1.921875, 30.0, -1.0,
          1.421875, -1.7109375, -0.0, -1.15625, 0.94921875, -1.671875, -1.1796875, -0.74609375]}
    outputs:
      y: {shape: [4, 3, 2], dtype: bf16, values: [-0.9765625, 0.53515625, 0.84375, .nan, 0.80859375,
          0.310546875, -0.921875, -0.384765625, -0.95703125, 0.380859375, -0.0, -0.98828125, 0.921875,
          -0.9921875, 1.0, -0.84375, 0.95703125, -0.984375, -0.0, -0.8984375, 0.8203125, -0.98046875,
          -0.90625, -0.70703125]}
  - name: pytorch/exp/78
    op: exp
    inputs:
      x: {shape: [3, 2], dtype: bf16, values: [-0.953125, 0.01806640625, 0.216796875, -0.0, -0.01202392578125,
          .inf]}
    outputs:
      y: {shape: [3, 2], dtype: bf16, values: [0.384765625, 1.015625, 1.2421875, 1.0, 0.98828125,
          .inf]}
  - name: pytorch/exp2/79
    op: exp2
    inputs:
      x: {shape: [4], dtype: f16, values: [1.0, 1.24609375, -0.0, -0.365478515625]}
    outputs:
      y: {shape: [4], dtype: f16, strides: [1], offset: 1, values: [2.0, 2.37109375, 1.0, 0.7763671875]}
  - name: pytorch/log/80
    op: log
    inputs:
      x: {shape: [2, 1], dtype: bf16, strides: [2, 1], offset: 2, values: [-0.62890625, -1.2734375]}
    outputs:
      y: {shape: [2, 1], dtype: bf16, values: [.nan, .nan]}
  - name: pytorch/log2/81
    op: log2
    inputs:
      x: {shape: [4, 2], dtype: f32, values: [1.1296844482421875, -0.6199464797973633, -0.5099740028381348,
          0.4259662628173828, -1.072561264038086, -1.495455265045166, -0.6544995307922363, 1.6098997592926025]}
    outputs:
      y: {shape: [4, 2], dtype: f32, values: [0.17591984570026398, .nan, .nan, -1.2311888933181763,
          .nan, .nan, .nan, 0.6869708895683289]}
  - name: pytorch/sin/82
    op: sin
    inputs:
      x: {shape: [1, 3, 4], dtype: f32, strides: [1, 2, 7], offset: 1, values: [0.8286583423614502,
          1.261376142501831, 30.0, -1.0, -0.0, -.inf, 1.367067575454712, -0.7029352188110352, 1.343062400817871,
          -1.7258636951446533, 1.4359934329986572, -1.9770314693450928]}
    outputs:
      y: {shape: [1, 3, 4], dtype: f32, values: [0.737025260925293, 0.9525102972984314, -0.9880316257476807,
          -0.8414709568023682, -0.0, .nan, 0.9793189764022827, -0.6464598774909973, 0.9741805195808411,
          -0.9880011081695557, 0.9909278154373169, -0.9186150431632996]}
  - name: pytorch/cos/83
    op: cos
    inputs:
      x: {shape: [1, 2], dtype: bf16, strides: [1, 1], offset: 0, values: [-1.109375, 0.90625]}
    outputs:
      y: {shape: [1, 2], dtype: bf16, strides: [3, 1], offset: 0, values: [0.4453125, 0.6171875]}
  - name: pytorch/sigmoid/84
    op: sigmoid
    inputs:
      x: {shape: [4], dtype: f64, values: [-1.9892730712890625, 0.9369196891784668, -1.987328052520752,
          -1.5400302410125732]}
    outputs:
      y: {shape: [4], dtype: f64, values: [0.12033378923135067, 0.7184770292679677, 0.12053982849494994,
          0.1765308786688377]}
  - name: pytorch/tanh/85
    op: tanh
    inputs:
      x: {shape: [4, 2, 1], dtype: f64, strides: [1, 6, 5], offset: 2, values: [0.33543872833251953,
          -.inf, 1.1998772621154785, 1.440232276916504, -0.9059967994689941, 30.0, 1.7508249282836914,
          1.506836175918579]}
    outputs:
      y: {shape: [4, 2, 1], dtype: f64, values: [0.3233992171557647, -1.0, 0.8336171656722365, 0.8937444758575938,
          -0.7192052923038265, 1.0, 0.941469352439786, 0.9063759800258061]}
  - name: pytorch/sigmoid2/86
    op: sigmoid2
    inputs:
      x: {shape: [], dtype: bf16, values: [-1.765625]}
    outputs:
      y: {shape: [], dtype: bf16, strides: [], offset: 1, values: [0.2275390625]}
  - name: pytorch/tanh2/87
    op: tanh2
    inputs:
      x: {shape: [1], dtype: f32, values: [-30.0]}
    outputs:
      y: {shape: [1], dtype: f32, values: [-1.0]}
  - name: pytorch/safelog/88
    op: safelog
    inputs:
      x: {shape: [], dtype: f32, strides: [], offset: 1, values: [0.9932825565338135]}
    outputs:
      y: {shape: [], dtype: f32, values: [-0.006740107201039791]}
  - name: pytorch/is_finite/89
    op: is_finite
    inputs:
      x: {shape: [1], dtype: i16, values: [15729]}
    outputs:
      y: {shape: [1], dtype: bool, values: [true]}
  - name: pytorch/select/90
    op: select
    inputs:
      cond: {shape: [1, 1, 3], dtype: bool, values: [true, false, true]}
      a: {shape: [1, 1, 3], dtype: i32, values: [-4114, -5676, -917]}
      b: {shape: [4, 1, 1], dtype: i32, strides: [2, 1, 9], offset: 1, values: [15291, 12168, 3379,
          7770]}
    outputs:
      y: {shape: [4, 1, 3], dtype: i32, strides: [1, 4, 4], offset: 1, values: [-4114, 15291, -917,
          -4114, 12168, -917, -4114, 3379, -917, -4114, 7770, -917]}
  - name: pytorch/fill/91
    op: fill
    attrs: {value: 1.2734375}
    outputs:
      y: {shape: [2], dtype: i8, values: [1, 1]}
  - name: pytorch/copy/92
    op: copy
    inputs:
      x: {shape: [1], dtype: f32, values: [0.47459840774536133]}
    outputs:
      y: {shape: [1], dtype: f32, strides: [1], offset: 0, values: [0.47459840774536133]}
  - name: pytorch/cast/93
    op: cast
    inputs:
      x: {shape: [2], dtype: u8, values: [113, 73]}
    attrs: {alpha: 1}
    outputs:
      y: {shape: [2], dtype: bool, values: [true, true]}
  - name: pytorch/cast/94
    op: cast
    inputs:
      x: {shape: [3], dtype: f16, strides: [1], offset: 3, values: [-0.1453857421875, 1.0390625, 1.5888671875]}
    attrs: {alpha: -2}
    outputs:
      y: {shape: [3], dtype: f16, strides: [1], offset: 0, values: [0.290771484375, -2.078125, -3.177734375]}
  - name: pytorch/quantize/95
    op: quantize
    inputs:
      x: {shape: [2, 1], dtype: f16, values: [0.734375, -1.1171875]}
    outputs:
      y: {shape: [2, 1], dtype: i8, scale: 0.01953125, zero_point: -4, strides: [1, 2], offset: 3,
        values: [34, -61]}
  - name: pytorch/dequantize/96
    op: dequantize
    inputs:
      x: {shape: [], dtype: u8, scale: 0.015625, zero_point: 108, values: [139]}
    outputs:
      y: {shape: [], dtype: f64, values: [0.484375]}
  - name: pytorch/rescale/97
    op: rescale
    inputs:
      x: {shape: [4, 2], dtype: i32, scale: 0.01953125, zero_point: -13, values: [15152, -13465, 8833,
          12487, -3401, -9171, -964, -9937]}
    outputs:
      y: {shape: [4, 2], dtype: u8, scale: [0.015625, 0.015625], zero_point: [110, 144], quant_axis: 1,
        values: [255, 0, 255, 255, 0, 0, 0, 0]}
  - name: pytorch/add/98
    op: add
    inputs:
      a: {shape: [1, 4], dtype: f64, strides: [4, 1], offset: 0, values: [0.44693970680236816, .nan,
          -1.7607786655426025, -1.7658846378326416]}
      b: {shape: [1, 1], dtype: f64, strides: [1, 2], offset: 0, values: [-0.9496402740478516]}
    outputs:
      y: {shape: [1, 4], dtype: f64, strides: [1, 2], offset: 2, values: [-0.5027005672454834, .nan,
          -2.710418939590454, -2.715524911880493]}
  - name: pytorch/add/99
    op: add
    inputs:
      a: {shape: [], dtype: u8, strides: [], offset: 0, values: [212]}
      b: {shape: [3], dtype: u8, strides: [1], offset: 1, values: [0, 0, 1]}
    outputs:
      y: {shape: [3], dtype: u8, values: [212, 212, 213]}
  - name: pytorch/sub/100
    op: sub
    inputs:
      a: {shape: [1], dtype: i32, scale: [0.01953125], zero_point: [0], quant_axis: 0, values: [15905]}
      b: {shape: [], dtype: i32, scale: 0.01171875, zero_point: -14, values: [554]}
    outputs:
      y: {shape: [1], dtype: u8, scale: 0.046875, zero_point: 146, values: [255]}
  - name: pytorch/sub/101
    op: sub
    inputs:
      a: {shape: [], dtype: i32, values: [1]}
      b: {shape: [1, 1, 3], dtype: i32, strides: [3, 1, 1], offset: 2, values: [1, 0, -6407]}
    outputs:
      y: {shape: [1, 1, 3], dtype: i32, values: [0, 1, 6408]}
  - name: pytorch/mul/102
    op: mul
    inputs:
      a: {shape: [4, 1], dtype: i8, scale: [0.01171875], zero_point: [12], quant_axis: 1, values: [
          -46, 60, -127, 104]}
      b: {shape: [4, 3], dtype: u8, scale: 0.015625, zero_point: 142, values: [28, 17, 250, 131, 127,
          65, 105, 29, 254, 246, 8, 145]}
    outputs:
      y: {shape: [4, 3], dtype: u8, scale: 0.0625, zero_point: 124, strides: [4, 1], offset: 0, values: [
          143, 145, 106, 122, 122, 113, 139, 170, 78, 152, 88, 125]}
  - name: pytorch/mul/103
    op: mul
    inputs:
      a: {shape: [1, 1], dtype: f64, values: [2.0]}
      b: {shape: [1, 1, 1], dtype: f64, values: [30.0]}
    outputs:
      y: {shape: [1, 1, 1], dtype: f64, values: [60.0]}
  - name: pytorch/div/104
    op: div
    inputs:
      a: {shape: [1, 1, 1], dtype: i8, values: [1]}
      b: {shape: [1, 1, 1], dtype: i8, strides: [1, 1, 1], offset: 2, values: [1]}
    outputs:
      y: {shape: [1, 1, 1], dtype: i8, strides: [2, 1, 3], offset: 2, values: [1]}
  - name: pytorch/div/105
    op: div
    inputs:
      a: {shape: [3], dtype: i32, scale: [0.01953125, 0.01171875, 0.015625], zero_point: [2, 11, 3],
        quant_axis: 0, values: [9637, 7803, -2312]}
      b: {shape: [1], dtype: u8, scale: [0.015625], zero_point: [111], quant_axis: 0, strides: [1],
        offset: 2, values: [14]}
    outputs:
      y: {shape: [3], dtype: i8, scale: 0.046875, zero_point: 0, strides: [1], offset: 3, values: [
          -128, -128, 127]}
  - name: pytorch/min/106
    op: min
    inputs:
      a: {shape: [], dtype: f32, values: [-0.966214656829834]}
      b: {shape: [], dtype: f32, strides: [], offset: 3, values: [-30.0]}
    outputs:
      y: {shape: [], dtype: f32, values: [-30.0]}
  - name: pytorch/min/107
    op: min
    inputs:
      a: {shape: [2], dtype: f32, values: [30.0, -0.0]}
      b: {shape: [2], dtype: f32, values: [-1.8381550312042236, 1.9581592082977295]}
    outputs:
      y: {shape: [2], dtype: f32, values: [-1.8381550312042236, -0.0]}
  - name: pytorch/max/108
    op: max
    inputs:
      a: {shape: [], dtype: f16, values: [-0.6181640625]}
      b: {shape: [], dtype: f16, strides: [], offset: 3, values: [1.8330078125]}
    outputs:
      y: {shape: [], dtype: f16, values: [1.8330078125]}
  - name: pytorch/max/109
    op: max
    inputs:
      a: {shape: [], dtype: i8, scale: 0.015625, zero_point: -3, values: [15]}
      b: {shape: [3, 4, 4], dtype: u8, scale: [0.01171875, 0.01171875, 0.015625, 0.015625], zero_point: [
          113, 136, 141, 132], quant_axis: 2, strides: [5, 16, 1], offset: 3, values: [2, 210, 224,
          31, 170, 161, 60, 94, 168, 25, 125, 184, 109, 213, 84, 2, 116, 9, 230, 9, 170, 186, 233,
          5, 138, 123, 55, 178, 105, 75, 176, 121, 72, 156, 248, 188, 183, 154, 198, 104, 84, 160,
          201, 20, 113, 121, 179, 13]}
    outputs:
      y: {shape: [3, 4, 4], dtype: i8, scale: 0.078125, zero_point: 1, strides: [21, 1, 5], offset: 0,
        values: [5, 12, 18, 5, 10, 5, 5, 5, 9, 5, 5, 11, 5, 13, 5, 5, 5, 5, 19, 5, 10, 9, 19, 5, 5,
          5, 5, 10, 5, 5, 8, 5, 5, 5, 22, 12, 11, 5, 12, 5, 5, 5, 13, 5, 5, 5, 9, 5]}
