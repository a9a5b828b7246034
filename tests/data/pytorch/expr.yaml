# Results of PyTorch 2.11.0, written by
# scripts/torch_cross_check.py --count 50 --seed 0 --family expr
version: 1
cases:
  - name: pytorch/expr/0
    op: expr
    inputs:
      x0: {shape: [2, 1], dtype: f32, strides: [1, 3], offset: 0, values: [-0.3125, -0.796875]}
      x1: {shape: [], dtype: bf16, strides: [], offset: 2, values: [-1.5703125]}
      x2: {shape: [2, 4], dtype: f16, values: [0.953125, -1.2734375, 1.2890625, 0.75, 0.4296875, -0.4921875,
          0.3125, -1.7890625]}
      x3: {shape: [3], dtype: i64, values: [-4, 1, 2]}
    attrs: {formula: 'is_finite(select(take(x2, x3, 1) < 0.5, x0, x1))'}
    outputs:
      y: {shape: [2, 3], dtype: f32, values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
  - name: pytorch/expr/1
    op: expr
    inputs:
      x0: {shape: [2, 1, 3], dtype: f16, strides: [4, 9, 1], offset: 0, values: [-1.6640625, -1.78125,
          0.875, -1.2734375, 1.71875, -1.046875]}
      x1: {shape: [2, 3, 3], dtype: f16, values: [1.7265625, 0.2109375, 0.3203125, 1.0859375, 0.2265625,
          -1.2109375, 0.90625, -0.5390625, 0.3984375, -0.2734375, 1.4765625, 1.953125, 0.203125, -1.8515625,
          0.1328125, 1.09375, 1.5, -0.5078125]}
      x2: {shape: [2, 3, 3], dtype: bf16, values: [-1.875, -0.828125, -0.296875, -1.515625, 1.1640625,
          0.1171875, 1.375, 1.6484375, 1.6640625, 1.234375, -1.84375, 1.0234375, -0.125, 0.125, -0.3046875,
          0.6953125, 0.15625, -1.0]}
    attrs: {postfix: 'x1 x0 + reduce_min:1 0.5 mul x2 pow'}
    outputs:
      y: {shape: [2, 3, 3], dtype: f32, strides: [1, 10, 3], offset: 0, values: [.nan, .nan, .nan,
          .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, -1.286432147026062]}
  - name: pytorch/expr/2
    op: expr
    inputs:
      x0: {shape: [3, 1], dtype: f32, strides: [2, 1], offset: 0, values: [1.75, -1.46875, 0.8828125]}
      x1: {shape: [1], dtype: f16, values: [0.5859375]}
      x2: {shape: [3, 1], dtype: f32, values: [0.75, 1.5390625, -0.859375]}
    attrs: {formula: sigmoid2((x0 > x1) != x2)}
    outputs:
      y: {shape: [3, 1], dtype: f32, strides: [1, 3], offset: 2, values: [0.6666666865348816, 0.6666666865348816,
          0.6666666865348816]}
  - name: pytorch/expr/3
    op: expr
    inputs:
      x0: {shape: [1, 1], dtype: f32, values: [-0.6171875]}
      x1: {shape: [1], dtype: f16, values: [-0.9296875]}
      x2: {shape: [1, 1, 1], dtype: f16, values: [-0.875]}
    attrs: {formula: 'reduce_sum(x2 + (x0 + x1), 1) * 3.0'}
    outputs:
      y: {shape: [1, 1, 1], dtype: f32, values: [-7.265625]}
  - name: pytorch/expr/4
    op: expr
    inputs:
      x0: {shape: [4, 2, 3], dtype: bf16, strides: [3, 1, 13], offset: 2, values: [-0.6875, -0.828125,
          -0.71875, 0.2578125, -0.25, 1.296875, 0.1015625, -0.5859375, -1.40625, 0.5625, -0.484375,
          -1.796875, -0.7109375, 0.296875, 0.90625, 0.9609375, 0.0, 0.875, -1.046875, -0.765625, -0.4453125,
          -1.0234375, -1.453125, -0.109375]}
      x1: {shape: [3], dtype: i64, values: [3, -3, -3]}
      x2: {shape: [3, 2], dtype: i32, values: [-1, -2, 1, 1, -1, -3]}
      x3: {shape: [3, 3], dtype: i32, values: [-2, 1, -2, -2, -1, 1, 1, -1, 1]}
      x4: {shape: [4, 2, 3], dtype: bf16, values: [0.7578125, -1.8203125, 0.2265625, 1.921875, -1.3359375,
          1.625, -0.1484375, 0.9609375, -0.453125, 0.6484375, -0.9765625, 0.4765625, -1.75, 1.421875,
          1.15625, -1.90625, -0.1484375, -1.2421875, -1.71875, -0.4765625, -1.328125, 0.8203125, -0.1171875,
          1.625]}
      x5: {shape: [3], dtype: i64, values: [-1, 2, -3]}
    attrs: {postfix: 'x0 x1 take:0 x2 onehot:3,2 0.5 mul + x3 onehot:2,1 -1.25 * + x4 x5 take:0 add'}
    outputs:
      y: {shape: [3, 2, 3], dtype: f32, values: [-4.015625, -1.2421875, -2.5234375, -0.203125, -2.3203125,
          1.515625, -2.8984375, 1.3359375, -0.25, -1.34375, -1.3828125, -4.2890625, -0.046875, 0.375,
          -1.359375, 0.4609375, -2.7109375, -2.5703125]}
  - name: pytorch/expr/5
    op: expr
    inputs:
      x0: {shape: [1, 2], dtype: f16, values: [-1.2265625, 0.1953125]}
      x1: {shape: [1, 2], dtype: bf16, values: [-1.046875, 1.3359375]}
    attrs: {formula: x0 * x1}
    outputs:
      y: {shape: [1, 2], dtype: f32, values: [1.2840576171875, 0.26092529296875]}
  - name: pytorch/expr/6
    op: expr
    inputs:
      x0: {shape: [2, 2], dtype: f32, values: [0.2109375, -0.7734375, 0.6796875, -1.875]}
      x1: {shape: [2, 2], dtype: bf16, values: [0.5625, -1.375, -1.421875, -0.46875]}
      x2: {shape: [2, 2], dtype: f32, strides: [2, 1], offset: 3, values: [-0.796875, -1.6953125,
          -0.3671875, 1.5]}
      x3: {shape: [2, 4], dtype: f32, values: [-1.0, 0.5078125, 0.953125, 0.96875, -1.2109375, 0.7890625,
          -1.234375, 0.2890625]}
      x4: {shape: [2], dtype: i32, strides: [1], offset: 1, values: [-3, -2]}
    attrs: {formula: 'round(x0) - x1 < tanh(x2 - take(x3, x4, 1))'}
    outputs:
      y: {shape: [2, 2], dtype: f32, values: [0.0, 0.0, 0.0, 1.0]}
  - name: pytorch/expr/7
    op: expr
    inputs:
      x0: {shape: [], dtype: bf16, values: [1.8203125]}
      x1: {shape: [2, 3], dtype: i64, strides: [3, 1], offset: 1, values: [0, 0, 0, 0, 0, 0]}
      x2: {shape: [1, 4, 3], dtype: bf16, values: [1.6640625, -1.3828125, 0.0703125, -1.8046875, -1.9609375,
          -0.4921875, -1.5, 1.28125, -1.921875, -1.8359375, 1.625, 0.53125]}
      x3: {shape: [2], dtype: i32, values: [2, 1]}
      x4: {shape: [1, 2, 3], dtype: f16, strides: [6, 1, 2], offset: 0, values: [1.9296875, -0.2578125,
          -1.890625, -0.84375, -1.359375, -1.6796875]}
    attrs: {formula: 'max(x0 / (onehot(x1, 1, 0) * 0.5), reduce_min(x4 + take(x2, x3, 1), 2) * -1.25)'}
    outputs:
      y: {shape: [1, 2, 3], dtype: f32, strides: [3, 1, 4], offset: 0, values: [4.765625, 4.765625,
          4.765625, 4.150390625, 4.150390625, 4.150390625]}
  - name: pytorch/expr/8
    op: expr
    inputs:
      x0: {shape: [2], dtype: bf16, values: [-1.7265625, 1.5625]}
      x1: {shape: [2], dtype: f16, values: [1.203125, -0.0546875]}
      x2: {shape: [2], dtype: f16, strides: [1], offset: 3, values: [1.8671875, 0.53125]}
      x3: {shape: [2], dtype: bf16, values: [-0.21875, 0.65625]}
    attrs: {formula: 'select(x3 < 0.5, reduce_min(x1 + x0, 0) * -1.25, relu(x2))'}
    outputs:
      y: {shape: [2], dtype: f32, values: [0.654296875, 0.53125]}
  - name: pytorch/expr/9
    op: expr
    inputs:
      x0: {shape: [1], dtype: f32, values: [-0.5390625]}
      x1: {shape: [1], dtype: bf16, strides: [1], offset: 2, values: [-0.4609375]}
      x2: {shape: [1], dtype: bf16, values: [1.734375]}
      x3: {shape: [1], dtype: f32, values: [1.953125]}
      x4: {shape: [1], dtype: bf16, strides: [1], offset: 1, values: [-0.171875]}
      x5: {shape: [1], dtype: bf16, values: [1.203125]}
    attrs: {formula: 'reduce_max(x5 + pow(select(x2 < -1.25, x0, x1), reduce_mean(x4 + x3, 0) * 0.5),
        0) * 3.0'}
    outputs:
      y: {shape: [1], dtype: f32, values: [.nan]}
  - name: pytorch/expr/10
    op: expr
    inputs:
      x0: {shape: [], dtype: bf16, values: [0.8515625]}
      x1: {shape: [1, 1], dtype: f32, values: [-1.3203125]}
      x2: {shape: [3, 1], dtype: bf16, values: [1.5390625, -0.2890625, -1.359375]}
    attrs: {postfix: 'x2 x0 x1 mul sin add reduce_max:0 0.5 mul'}
    outputs:
      y: {shape: [1, 1], dtype: f32, values: [0.3185423016548157]}
  - name: pytorch/expr/11
    op: expr
    inputs:
      x0: {shape: [2], dtype: i64, strides: [1], offset: 2, values: [-2, -2]}
      x1: {shape: [3, 2], dtype: f32, strides: [1, 4], offset: 1, values: [0.265625, 0.609375, 1.3046875,
          -1.421875, 0.140625, 1.0546875]}
    attrs: {postfix: 'x1 x0 onehot:3,0 3.0 * cos add reduce_sum:1 -1.25 mul'}
    outputs:
      y: {shape: [3, 1], dtype: f32, values: [-3.59375, 2.6214656829833984, -3.994140625]}
  - name: pytorch/expr/12
    op: expr
    inputs:
      x0: {shape: [], dtype: f32, strides: [], offset: 3, values: [-1.96875]}
      x1: {shape: [3, 1, 2], dtype: f16, values: [1.3046875, 0.8984375, -0.6015625, -1.5546875, 1.328125,
          1.203125]}
      x2: {shape: [3, 1, 2], dtype: f16, values: [-0.21875, -0.6953125, 0.2265625, -1.71875, 0.8046875,
          1.5859375]}
    attrs: {postfix: x2 -1.25 < x0 x1 select}
    outputs:
      y: {shape: [3, 1, 2], dtype: f32, values: [1.3046875, 0.8984375, -0.6015625, -1.96875, 1.328125,
          1.203125]}
  - name: pytorch/expr/13
    op: expr
    inputs:
      x0: {shape: [4, 2, 2], dtype: f32, values: [-0.796875, 0.078125, 1.890625, 0.2890625, 0.6171875,
          -0.7109375, 0.2109375, 0.328125, -1.109375, -1.5390625, 0.9140625, 1.234375, -1.6015625,
          0.171875, 0.609375, 1.4609375]}
      x1: {shape: [1], dtype: i32, values: [1]}
      x2: {shape: [1, 2, 2], dtype: bf16, values: [-0.8515625, 0.078125, 1.765625, -0.875]}
    attrs: {postfix: 'x2 x0 x1 take:0 add reduce_max:1 -1.25 * reciprocal'}
    outputs:
      y: {shape: [1, 1, 2], dtype: f32, values: [-0.4047430753707886, 1.4628571271896362]}
  - name: pytorch/expr/14
    op: expr
    inputs:
      x0: {shape: [1], dtype: f32, strides: [1], offset: 3, values: [0.046875]}
      x1: {shape: [1], dtype: bf16, values: [1.0703125]}
    attrs: {formula: 'reduce_min(x1 + x0, 0) * -1.25'}
    outputs:
      y: {shape: [1], dtype: f32, values: [-1.396484375]}
  - name: pytorch/expr/15
    op: expr
    inputs:
      x0: {shape: [1, 3], dtype: i32, values: [-1, -1, -1]}
    attrs: {postfix: 'x0 onehot:1,0 -1.25 mul sign'}
    outputs:
      y: {shape: [1, 1, 3], dtype: f32, values: [-1.0, -1.0, -1.0]}
  - name: pytorch/expr/16
    op: expr
    inputs:
      x0: {shape: [1, 1, 3], dtype: f16, values: [0.1015625, -1.4765625, 0.4140625]}
      x1: {shape: [1, 1, 3], dtype: bf16, values: [0.328125, 1.515625, -1.4921875]}
      x2: {shape: [4, 1, 3], dtype: f32, values: [1.890625, 0.125, 0.671875, -1.25, 1.5546875, -1.578125,
          0.3203125, 0.453125, 1.75, -0.90625, 0.2421875, -1.2734375]}
      x3: {shape: [1], dtype: i64, values: [-1]}
    attrs: {postfix: 'x2 x3 take:0 -1.25 lt x0 x1 select'}
    outputs:
      y: {shape: [1, 1, 3], dtype: f32, strides: [1, 1, 1], offset: 1, values: [0.328125, 1.515625,
          0.4140625]}
  - name: pytorch/expr/17
    op: expr
    inputs:
      x0: {shape: [1, 1, 2], dtype: bf16, values: [1.3125, 0.1328125]}
      x1: {shape: [2, 1, 2], dtype: bf16, values: [-1.71875, -1.0546875, -0.0390625, 1.4375]}
      x2: {shape: [2, 1, 2], dtype: f16, values: [1.7734375, -1.3828125, 1.421875, -1.6953125]}
      x3: {shape: [2, 1, 2], dtype: bf16, values: [-1.8046875, -1.3125, 1.6640625, 0.3359375]}
    attrs: {postfix: 'x3 x2 x1 x0 add argmax:1 -1.25 mul + reduce_mean:1 -1.25 mul + reduce_min:1
        3.0 mul'}
    outputs:
      y: {shape: [2, 1, 2], dtype: f32, values: [-12.064453125, 1.248046875, -0.33984375, 7.365234375]}
  - name: pytorch/expr/18
    op: expr
    inputs:
      x0: {shape: [3], dtype: bf16, values: [0.515625, -0.8515625, -0.9453125]}
      x1: {shape: [3], dtype: bf16, values: [-1.46875, -1.8359375, -0.3046875]}
      x2: {shape: [3], dtype: f32, values: [0.625, -1.9296875, 0.9453125]}
      x3: {shape: [], dtype: f32, values: [-1.8828125]}
    attrs: {formula: 'reduce_min(x1 + x0, 0) * -1.25 / (x2 / x3)'}
    outputs:
      y: {shape: [3], dtype: f32, values: [-10.1201171875, 3.277770757675171, -6.690986633300781]}
  - name: pytorch/expr/19
    op: expr
    inputs:
      x0: {shape: [], dtype: f32, values: [1.90625]}
      x1: {shape: [3, 1], dtype: i64, values: [2, 0, -2]}
      x2: {shape: [4, 3, 1], dtype: f16, strides: [2, 9, 1], offset: 1, values: [-0.046875, 1.4609375,
          0.6484375, 1.8125, -0.9296875, -1.2109375, 1.1953125, -1.5234375, 0.8671875, -1.421875,
          -0.59375, -1.921875]}
      x3: {shape: [3], dtype: i32, values: [3, -1, 3]}
    attrs: {postfix: 'x0 x1 onehot:3,1 3.0 * pow x2 x3 take:0 + tanh2'}
    outputs:
      y: {shape: [3, 3, 1], dtype: f32, strides: [1, 5, 4], offset: 3, values: [-0.2843620181083679,
          0.2743769884109497, 0.9980623126029968, 0.9990307092666626, 0.2743769884109497, -0.5642148852348328,
          -0.2843620181083679, 0.9996923804283142, -0.5642148852348328]}
  - name: pytorch/expr/20
    op: expr
    inputs:
      x0: {shape: [3, 2, 1], dtype: f32, strides: [1, 3, 6], offset: 1, values: [-0.0625, -0.734375,
          1.828125, -1.0, -1.0703125, 1.5625]}
      x1: {shape: [3, 2, 3], dtype: bf16, strides: [1, 13, 4], offset: 3, values: [0.4140625, 0.6640625,
          -0.34375, 0.9140625, 1.0703125, -0.1953125, 0.9375, -0.6640625, 0.8984375, -1.375, 1.453125,
          -1.9765625, -0.6015625, -0.0625, 0.5078125, 1.0859375, -0.7890625, 0.4609375]}
      x2: {shape: [3, 2, 4], dtype: f32, values: [0.84375, 0.21875, 1.5078125, -0.1953125, -0.4453125,
          1.5546875, 0.796875, -0.984375, 1.4296875, 1.375, 0.59375, -0.5, -1.4140625, 0.3984375,
          -0.9296875, 0.1015625, -0.6875, 1.3515625, 0.765625, 0.796875, -0.875, -1.15625, 0.90625,
          -1.890625]}
      x3: {shape: [3], dtype: i32, values: [-1, -2, -2]}
    attrs: {formula: 'is_finite(x0) + x1 / take(x2, x3, 2)'}
    outputs:
      y: {shape: [3, 2, 3], dtype: f32, strides: [9, 4, 1], offset: 0, values: [-1.1200000047683716,
          1.440414547920227, 0.772020697593689, 0.0714285746216774, 2.343137264251709, 0.7549019455909729,
          -0.875, -0.1184210553765297, 2.513157844543457, -12.538461685180664, -0.5630252361297607,
          3.1260504722595215, 0.2450980395078659, 0.918367326259613, 1.663265347480774, 0.42561984062194824,
          0.12931033968925476, 1.5086207389831543]}
  - name: pytorch/expr/21
    op: expr
    inputs:
      x0: {shape: [], dtype: i32, strides: [], offset: 0, values: [0]}
    attrs: {formula: 'abs(gelu(log(onehot(x0, 1, 0) * -1.25)))'}
    outputs:
      y: {shape: [1], dtype: f32, values: [.nan]}
  - name: pytorch/expr/22
    op: expr
    inputs:
      x0: {shape: [3], dtype: f32, values: [-1.90625, 1.2890625, 1.4375]}
      x1: {shape: [], dtype: bf16, values: [-1.2265625]}
      x2: {shape: [3], dtype: f16, strides: [1], offset: 1, values: [1.953125, 1.1015625, -1.625]}
      x3: {shape: [3], dtype: f16, strides: [1], offset: 1, values: [-0.9765625, -1.984375, -0.5859375]}
    attrs: {postfix: 'x3 x0 x1 min x2 * add reduce_mean:0 0.5 mul'}
    outputs:
      y: {shape: [1], dtype: f32, values: [-1.1046651601791382]}
  - name: pytorch/expr/23
    op: expr
    inputs:
      x0: {shape: [4, 3, 1], dtype: f32, strides: [1, 4, 4], offset: 1, values: [0.7265625, 1.2109375,
          0.1015625, 1.1796875, -1.5859375, -0.796875, 0.96875, -1.125, -1.9453125, 0.5703125, 0.8515625,
          -1.015625]}
      x1: {shape: [2], dtype: i64, values: [-2, -1]}
      x2: {shape: [3, 1], dtype: f32, strides: [2, 1], offset: 3, values: [-1.6796875, -1.9296875,
          -0.78125]}
      x3: {shape: [2, 1, 1], dtype: f32, values: [-0.4375, -0.3984375]}
      x4: {shape: [1, 3, 1], dtype: bf16, strides: [3, 1, 1], offset: 1, values: [-0.0625, 1.2890625,
          -0.2421875]}
      x5: {shape: [3, 1], dtype: bf16, values: [-1.9453125, 0.5703125, 0.0625]}
    attrs: {formula: 'max(tanh(take(x0, x1, 0)), x2 + x3) * is_finite(min(x4, x5))'}
    outputs:
      y: {shape: [2, 3, 1], dtype: f32, values: [0.7481544613838196, -0.8093010783195496, -0.9599531292915344,
          0.5155887603759766, 0.6918848752975464, -0.7680785655975342]}
  - name: pytorch/expr/24
    op: expr
    inputs:
      x0: {shape: [], dtype: f32, strides: [], offset: 0, values: [-0.2890625]}
      x1: {shape: [1], dtype: i64, values: [-1]}
    attrs: {postfix: 'x0 x1 onehot:1,1 0.5 mul mul'}
    outputs:
      y: {shape: [1, 1], dtype: f32, values: [-0.14453125]}
  - name: pytorch/expr/25
    op: expr
    inputs:
      x0: {shape: [1, 2], dtype: i32, values: [-1, 0]}
      x1: {shape: [4, 1, 2], dtype: f32, strides: [2, 1, 1], offset: 0, values: [-0.390625, -1.6328125,
          -0.609375, 0.03125, 0.4921875, -0.3984375, 1.6953125, 1.5703125]}
      x2: {shape: [1], dtype: i64, values: [-2]}
    attrs: {formula: 'max(onehot(x0, 1, 0) * -1.25, take(x1, x2, 0))'}
    outputs:
      y: {shape: [1, 1, 2], dtype: f32, strides: [2, 2, 1], offset: 1, values: [0.4921875, -0.3984375]}
  - name: pytorch/expr/26
    op: expr
    inputs:
      x0: {shape: [1], dtype: f32, values: [-1.3671875]}
      x1: {shape: [3], dtype: f16, values: [-1.2421875, 1.4765625, -0.375]}
    attrs: {postfix: x0 x1 >}
    outputs:
      y: {shape: [3], dtype: f32, strides: [1], offset: 1, values: [0.0, 0.0, 0.0]}
  - name: pytorch/expr/27
    op: expr
    inputs:
      x0: {shape: [3, 3, 1], dtype: f16, strides: [3, 1, 3], offset: 0, values: [-0.8125, 1.1875,
          -0.015625, 1.34375, -1.6796875, 1.4375, -0.1875, -1.1875, -1.359375]}
      x1: {shape: [3, 3, 4], dtype: f16, values: [-1.203125, -1.3203125, -0.28125, -1.6171875, 1.640625,
          -0.34375, -0.28125, -1.7265625, 1.84375, 1.078125, -0.375, -1.4453125, -1.9453125, -1.1640625,
          -1.140625, -1.90625, -1.8984375, -0.3359375, -1.9375, 0.6875, -0.1171875, 0.0390625, 0.8515625,
          0.21875, 1.1796875, -0.5, 0.1328125, 0.046875, -1.078125, -0.578125, 0.4921875, -1.625,
          1.1171875, -1.0, 1.2421875, 1.5546875]}
      x2: {shape: [3], dtype: i64, values: [-3, 3, -4]}
      x3: {shape: [3, 3, 3], dtype: bf16, strides: [1, 9, 3], offset: 1, values: [-1.546875, -0.4375,
          -0.59375, 1.3046875, -1.0859375, 0.8984375, 0.1875, -1.3515625, -1.5, -0.390625, 2.0, 2.0,
          1.5625, -1.5390625, 2.0, -0.328125, 1.578125, -0.1640625, -1.265625, -0.6015625, -0.859375,
          -1.5, 0.0234375, -0.90625, -1.1875, -1.4609375, -1.109375]}
      x4: {shape: [3, 3, 3], dtype: f16, values: [-0.9375, 1.6953125, -1.046875, 0.3203125, 1.328125,
          1.4296875, -1.953125, 1.125, -1.1171875, -1.8828125, -1.2109375, -1.90625, -1.8203125, 1.734375,
          0.8828125, 0.7578125, 1.234375, -1.375, -0.8828125, -0.125, 1.765625, -1.703125, -1.6484375,
          0.125, -1.9375, -1.78125, 0.9375]}
      x5: {shape: [], dtype: bf16, values: [0.3125]}
    attrs: {postfix: 'x4 -1.25 lt x0 x1 x2 take:2 + x3 floor select x5 sub'}
    outputs:
      y: {shape: [3, 3, 3], dtype: f32, values: [-2.3125, -1.3125, -1.3125, 0.6875, -2.3125, -0.3125,
          0.75, -2.3125, -2.3125, -0.1328125, 1.6875, -0.9140625, -2.328125, -2.3125, 1.6875, -1.3125,
          0.6875, 1.0078125, -2.3125, -1.3125, -1.3125, -2.078125, -3.125, -1.3125, -2.671875, -0.1171875,
          -2.3125]}
  - name: pytorch/expr/28
    op: expr
    inputs:
      x0: {shape: [1], dtype: bf16, strides: [1], offset: 1, values: [-1.9140625]}
      x1: {shape: [1], dtype: f32, strides: [1], offset: 0, values: [0.640625]}
      x2: {shape: [4], dtype: f32, values: [0.2109375, 0.8359375, 1.609375, 1.1640625]}
      x3: {shape: [1], dtype: i64, values: [3]}
      x4: {shape: [4], dtype: f32, strides: [1], offset: 1, values: [-0.1953125, -0.5390625, 1.625,
          0.6796875]}
      x5: {shape: [1], dtype: i64, strides: [1], offset: 3, values: [2]}
      x6: {shape: [1], dtype: f32, values: [-0.453125]}
      x7: {shape: [4], dtype: bf16, values: [-0.90625, 0.7265625, 0.859375, 1.1796875]}
      x8: {shape: [1], dtype: i32, strides: [1], offset: 3, values: [-2]}
    attrs: {postfix: 'x7 x8 take:0 0.5 lt x0 exp x1 pow x6 x2 x3 take:0 x4 x5 take:0 max + reduce_sum:0
        -1.25 * select'}
    outputs:
      y: {shape: [1], dtype: f32, values: [-1.46484375]}
  - name: pytorch/expr/29
    op: expr
    inputs:
      x0: {shape: [], dtype: i64, strides: [], offset: 2, values: [-1]}
      x1: {shape: [2], dtype: f32, strides: [1], offset: 1, values: [-0.4296875, -0.734375]}
      x2: {shape: [1], dtype: f32, values: [0.234375]}
      x3: {shape: [2], dtype: bf16, strides: [1], offset: 3, values: [0.546875, -0.15625]}
    attrs: {formula: '(argmin(x1 + onehot(x0, 2, 0) * 0.5, 0) * 3.0 + x2) * x3'}
    outputs:
      y: {shape: [2], dtype: f32, values: [0.128173828125, -0.03662109375]}
  - name: pytorch/expr/30
    op: expr
    inputs:
      x0: {shape: [2], dtype: f32, values: [-0.421875, 1.5390625]}
    attrs: {postfix: x0 cos floor}
    outputs:
      y: {shape: [2], dtype: f32, strides: [1], offset: 3, values: [0.0, 0.0]}
  - name: pytorch/expr/31
    op: expr
    inputs:
      x0: {shape: [3, 3], dtype: f16, values: [1.4453125, -1.65625, 0.515625, 1.3984375, -0.2890625,
          -1.1015625, 1.8515625, 1.34375, -0.6015625]}
      x1: {shape: [1, 3], dtype: f16, values: [0.1953125, -0.859375, 1.953125]}
      x2: {shape: [3, 3], dtype: f32, values: [-1.9296875, 1.828125, -0.3828125, -0.921875, -1.8203125,
          -0.8984375, -1.03125, -1.9921875, 1.53125]}
      x3: {shape: [], dtype: bf16, values: [1.4765625]}
    attrs: {formula: 'reduce_sum(x2 + min(x0, x1), 0) * 3.0 != x3'}
    outputs:
      y: {shape: [1, 3], dtype: f32, values: [1.0, 1.0, 1.0]}
  - name: pytorch/expr/32
    op: expr
    inputs:
      x0: {shape: [4], dtype: f16, values: [-1.5, -0.8515625, -1.4296875, -1.765625]}
      x1: {shape: [2], dtype: i64, values: [-1, -1]}
      x2: {shape: [], dtype: i32, values: [1]}
      x3: {shape: [], dtype: f16, values: [1.6875]}
    attrs: {formula: 'erf(take(x0, x1, 0)) * (onehot(x2, 2, 0) * 0.5 / x3)'}
    outputs:
      y: {shape: [2], dtype: f32, values: [-0.0, -0.2925848960876465]}
  - name: pytorch/expr/33
    op: expr
    inputs:
      x0: {shape: [3, 1], dtype: f16, values: [1.3828125, 0.671875, 0.546875]}
      x1: {shape: [3, 3], dtype: bf16, strides: [1, 4], offset: 0, values: [1.2734375, 1.515625, 1.90625,
          -1.2265625, 1.2109375, -0.84375, -0.8046875, -1.1484375, -1.65625]}
      x2: {shape: [4, 3], dtype: f32, values: [-1.9296875, 0.78125, -1.9453125, -1.53125, 0.8203125,
          0.4296875, -1.1015625, 1.5078125, 1.8984375, -1.7421875, 1.3203125, -1.4921875]}
      x3: {shape: [3], dtype: i32, values: [0, 2, -3]}
    attrs: {postfix: 'x0 x1 * x2 x3 take:0 add'}
    outputs:
      y: {shape: [3, 3], dtype: f32, values: [-0.16876220703125, 2.8770751953125, 0.690673828125,
          -1.9256591796875, 2.3214111328125, 1.33154296875, -1.9713134765625, 0.1922607421875, -0.47607421875]}
  - name: pytorch/expr/34
    op: expr
    inputs:
      x0: {shape: [1, 2, 2], dtype: f16, values: [-1.8125, 1.203125, 0.09375, -1.4296875]}
      x1: {shape: [1, 2, 2], dtype: bf16, strides: [3, 4, 1], offset: 1, values: [-1.265625, -1.0859375,
          -1.703125, -1.3671875]}
      x2: {shape: [2, 2, 1], dtype: f16, values: [-0.0859375, 1.078125, 0.6328125, -1.296875]}
      x3: {shape: [2, 2, 2], dtype: f32, values: [-0.546875, 0.6484375, -0.0390625, 1.046875, -0.6875,
          -0.7109375, -0.9765625, 1.2109375]}
    attrs: {formula: 'silu(min(x0 != x1, x2 * x3))'}
    outputs:
      y: {shape: [2, 2, 2], dtype: f32, strides: [2, 1, 4], offset: 3, values: [0.02405061386525631,
          -0.027086427435278893, -0.020613791421055794, 0.7310585975646973, -0.17094279825687408,
          -0.1751813143491745, 0.7310585975646973, -0.27035731077194214]}
  - name: pytorch/expr/35
    op: expr
    inputs:
      x0: {shape: [3, 2, 2], dtype: f16, strides: [1, 4, 9], offset: 0, values: [1.1171875, -0.625,
          -1.46875, 1.5546875, 0.2734375, 1.34375, 0.2421875, 0.5078125, -1.7578125, 1.984375, 0.7890625,
          -0.7578125]}
      x1: {shape: [3, 2, 2], dtype: f32, values: [1.734375, 1.5390625, 1.796875, 0.7109375, 1.4609375,
          0.7578125, -1.7265625, 1.1015625, 0.8125, -1.90625, 1.015625, -1.734375]}
      x2: {shape: [4, 2, 2], dtype: bf16, values: [-0.9140625, -1.59375, 0.75, -0.265625, -1.5859375,
          -0.015625, -1.734375, 0.2109375, 1.953125, 0.28125, 0.6484375, 1.5390625, -1.265625, -0.8203125,
          1.9921875, 0.78125]}
      x3: {shape: [3], dtype: i32, strides: [1], offset: 1, values: [-1, 2, -3]}
      x4: {shape: [3, 2, 2], dtype: f32, strides: [4, 2, 1], offset: 3, values: [1.828125, -0.875,
          -0.8125, 1.7421875, -1.4765625, 1.9296875, 1.8984375, 0.015625, -1.5625, -1.3125, 0.1171875,
          -0.09375]}
    attrs: {formula: 'reduce_min(x4 + select(take(x2, x3, 0) < 3.0, x0, x1), 2) * -1.25'}
    outputs:
      y: {shape: [3, 2, 1], dtype: f32, values: [1.875, 2.8515625, 1.50390625, -0.654296875, 4.150390625,
          1.064453125]}
  - name: pytorch/expr/36
    op: expr
    inputs:
      x0: {shape: [2], dtype: f16, values: [-1.3671875, 0.25]}
      x1: {shape: [2], dtype: f16, values: [-1.71875, -1.203125]}
    attrs: {formula: x0 / x1}
    outputs:
      y: {shape: [2], dtype: f32, values: [0.7954545617103577, -0.20779220759868622]}
  - name: pytorch/expr/37
    op: expr
    inputs:
      x0: {shape: [1, 1, 2], dtype: f16, strides: [2, 2, 1], offset: 1, values: [0.671875, 0.171875]}
      x1: {shape: [1, 1, 1], dtype: f32, values: [1.21875]}
    attrs: {formula: x0 / x1}
    outputs:
      y: {shape: [1, 1, 2], dtype: f32, values: [0.5512820482254028, 0.14102564752101898]}
  - name: pytorch/expr/38
    op: expr
    inputs:
      x0: {shape: [2, 1, 4], dtype: bf16, values: [-0.859375, 1.2265625, 1.3515625, -0.4296875, 1.9375,
          0.609375, 0.1640625, 1.9453125]}
      x1: {shape: [1], dtype: i32, values: [3]}
      x2: {shape: [1], dtype: f32, values: [-1.6796875]}
    attrs: {formula: 'min(take(x0, x1, 2), x2)'}
    outputs:
      y: {shape: [2, 1, 1], dtype: f32, strides: [2, 5, 1], offset: 3, values: [-1.6796875, -1.6796875]}
  - name: pytorch/expr/39
    op: expr
    inputs:
      x0: {shape: [1], dtype: f16, values: [-0.2578125]}
      x1: {shape: [1], dtype: f16, values: [1.421875]}
      x2: {shape: [1], dtype: f16, strides: [1], offset: 3, values: [-1.6640625]}
      x3: {shape: [], dtype: i64, values: [-1]}
    attrs: {postfix: 'x0 x1 - x2 x3 onehot:1,0 0.5 mul div -'}
    outputs:
      y: {shape: [1], dtype: f32, values: [1.6484375]}
  - name: pytorch/expr/40
    op: expr
    inputs:
      x0: {shape: [4, 1, 1], dtype: bf16, strides: [1, 1, 4], offset: 3, values: [-0.4765625, -0.5,
          0.6640625, -1.78125]}
      x1: {shape: [3], dtype: i64, strides: [1], offset: 0, values: [-4, -4, -4]}
      x2: {shape: [3, 1, 1], dtype: f16, values: [-0.96875, -1.2265625, -0.484375]}
      x3: {shape: [3, 1, 1], dtype: f32, values: [-1.0078125, 1.453125, 1.171875]}
      x4: {shape: [3, 1, 1], dtype: bf16, values: [-0.328125, -0.65625, 0.296875]}
      x5: {shape: [3, 1, 1], dtype: f32, strides: [1, 3, 3], offset: 3, values: [0.6484375, -0.171875,
          -0.171875]}
    attrs: {postfix: 'x5 x4 0.5 < x2 x0 x1 take:0 add argmin:2 0.5 * x3 select add reduce_min:2 0.5
        mul'}
    outputs:
      y: {shape: [3, 1, 1], dtype: f32, values: [0.32421875, -0.0859375, -0.0859375]}
  - name: pytorch/expr/41
    op: expr
    inputs:
      x0: {shape: [4], dtype: bf16, values: [1.8359375, -1.0859375, 1.796875, 1.421875]}
      x1: {shape: [3], dtype: i32, values: [1, -3, -2]}
      x2: {shape: [3], dtype: f32, strides: [1], offset: 0, values: [1.96875, -1.8671875, 1.5078125]}
    attrs: {postfix: 'x2 x0 x1 take:0 + reduce_max:0 -1.25 * sqrt'}
    outputs:
      y: {shape: [1], dtype: f32, values: [.nan]}
  - name: pytorch/expr/42
    op: expr
    inputs:
      x0: {shape: [2], dtype: f16, strides: [1], offset: 1, values: [1.625, 0.609375]}
      x1: {shape: [3], dtype: i64, values: [0, -1, 1]}
    attrs: {formula: 'x0 - onehot(x1, 2, 1) * 3.0'}
    outputs:
      y: {shape: [3, 2], dtype: f32, strides: [1, 3], offset: 3, values: [-1.375, 0.609375, 1.625,
          -2.390625, 1.625, -2.390625]}
  - name: pytorch/expr/43
    op: expr
    inputs:
      x0: {shape: [3, 2, 3], dtype: bf16, strides: [1, 3, 6], offset: 2, values: [0.0078125, -0.21875,
          0.6640625, 0.140625, -1.9765625, 1.4140625, 0.8515625, 0.0546875, 0.125, 0.8828125, 0.046875,
          -1.84375, 0.5390625, 0.8046875, -1.765625, 0.1875, -1.796875, 0.4296875]}
      x1: {shape: [3, 1, 1], dtype: f32, strides: [1, 1, 1], offset: 2, values: [1.96875, -0.34375,
          0.0]}
    attrs: {formula: square(x0 * x1)}
    outputs:
      y: {shape: [3, 2, 3], dtype: f32, values: [0.0002365708351135254, 0.1854715347290039, 1.7092242240905762,
          0.07664895057678223, 15.14266300201416, 7.7502970695495605, 0.08568769693374634, 0.000353395938873291,
          0.0018463134765625, 0.09209209680557251, 0.00025963783264160156, 0.4016885757446289, 0.0,
          0.0, 0.0, 0.0, 0.0, 0.0]}
  - name: pytorch/expr/44
    op: expr
    inputs:
      x0: {shape: [2], dtype: f32, strides: [1], offset: 0, values: [-0.0390625, 1.21875]}
      x1: {shape: [4], dtype: bf16, strides: [1], offset: 0, values: [-0.7109375, 1.7734375, 1.671875,
          -1.203125]}
      x2: {shape: [2], dtype: i32, values: [2, 3]}
      x3: {shape: [1], dtype: f16, values: [0.3125]}
      x4: {shape: [4], dtype: f16, values: [1.6875, 0.3515625, 0.4609375, -0.578125]}
      x5: {shape: [2], dtype: i32, values: [-4, 1]}
      x6: {shape: [2], dtype: f16, strides: [1], offset: 3, values: [-0.890625, 0.75]}
    attrs: {postfix: 'x0 x1 x2 take:0 sub x3 x4 x5 take:0 div sub x6 erf *'}
    outputs:
      y: {shape: [2], dtype: f32, values: [1.5020371675491333, 1.0901917219161987]}
  - name: pytorch/expr/45
    op: expr
    inputs:
      x0: {shape: [1, 3], dtype: bf16, values: [0.203125, -0.953125, -1.625]}
      x1: {shape: [1, 3], dtype: bf16, values: [-1.5390625, 1.9765625, 0.5546875]}
    attrs: {formula: 'reduce_max(x1 + x0, 0) * -1.25'}
    outputs:
      y: {shape: [1, 3], dtype: f32, values: [1.669921875, -1.279296875, 1.337890625]}
  - name: pytorch/expr/46
    op: expr
    inputs:
      x0: {shape: [1, 3, 2], dtype: f16, values: [0.5859375, -0.875, -1.2421875, 1.2734375, -0.3984375,
          -0.84375]}
      x1: {shape: [2, 3, 1], dtype: f32, values: [-1.8359375, -0.0703125, 1.34375, 0.3203125, 0.4375,
          1.4921875]}
      x2: {shape: [4, 3, 2], dtype: bf16, values: [0.8359375, 1.4609375, 1.890625, -0.625, 0.2109375,
          -0.359375, -1.234375, -1.078125, -1.625, 0.3671875, 0.328125, 0.03125, 0.28125, -0.796875,
          0.125, -1.828125, 1.28125, 1.015625, 0.5390625, -0.3828125, 1.3359375, 0.3125, -1.578125,
          0.078125]}
      x3: {shape: [2], dtype: i64, values: [-3, 2]}
      x4: {shape: [2, 1, 2], dtype: bf16, values: [0.03125, -0.03125, 0.015625, 1.140625]}
    attrs: {formula: 'sigmoid(x0 / x1 < take(x2, x3, 0) - x4)'}
    outputs:
      y: {shape: [2, 3, 2], dtype: f32, values: [0.5, 0.5, 0.5, 0.7310585975646973, 0.7310585975646973,
          0.7310585975646973, 0.5, 0.7310585975646973, 0.7310585975646973, 0.5, 0.7310585975646973,
          0.7310585975646973]}
  - name: pytorch/expr/47
    op: expr
    inputs:
      x0: {shape: [1], dtype: bf16, values: [0.859375]}
      x1: {shape: [], dtype: i64, values: [-1]}
    attrs: {postfix: 'x0 x1 onehot:1,0 3.0 * add square'}
    outputs:
      y: {shape: [1], dtype: f32, values: [14.894775390625]}
  - name: pytorch/expr/48
    op: expr
    inputs:
      x0: {shape: [1], dtype: f16, values: [-1.171875]}
      x1: {shape: [3, 1], dtype: f32, strides: [1, 1], offset: 2, values: [1.1015625, 0.125, -0.921875]}
    attrs: {formula: 'sin(argmin(x1 + x0, 1) * -1.25)'}
    outputs:
      y: {shape: [3, 1], dtype: f32, values: [-0.0, -0.0, -0.0]}
  - name: pytorch/expr/49
    op: expr
    inputs:
      x0: {shape: [3, 2], dtype: f16, values: [-0.125, 1.9296875, -1.0390625, -0.5078125, -0.8203125,
          0.1015625]}
      x1: {shape: [], dtype: bf16, strides: [], offset: 2, values: [1.4453125]}
      x2: {shape: [3, 2], dtype: f32, values: [-0.5703125, 0.046875, 1.9140625, 1.015625, -0.5, -1.2890625]}
      x3: {shape: [3, 2], dtype: f32, strides: [1, 3], offset: 2, values: [0.7421875, 1.8359375, -1.6484375,
          0.21875, -0.1953125, -1.796875]}
      x4: {shape: [3, 4], dtype: bf16, values: [0.015625, -1.5390625, -1.0078125, 1.3828125, -1.609375,
          -0.4453125, -0.1328125, 1.78125, -1.265625, -0.5625, -0.5, 0.3515625]}
      x5: {shape: [2], dtype: i64, values: [0, -1]}
    attrs: {formula: 'select(take(x4, x5, 1) < 3.0, x0 != x1, x2 / x3)'}
    outputs:
      y: {shape: [3, 2], dtype: f32, values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
