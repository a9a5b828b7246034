# The reference and the backends share the parser, so every case here states its results.
defaults: {op: expr, dtype: f32}
cases:
  - name: expr/notation/precedence
    inputs: {a: {values: [8, -6]}, b: {values: [4, 3]}, c: {values: [2, -0.5]}}
    attrs:
      formula: |
        product = a + b * c
        brackets = (a + b) * c
        left_minus = a - b - c
        left_divide = a / b / c
        mixed = a / b * c
        signs = -a * -b - -c + +c
        test = a - b > c * c - 1
        continued = a
          + b
    outputs:
      product: {values: [16, -7.5]}
      brackets: {values: [24, 1.5]}
      left_minus: {values: [2, -8.5]}
      left_divide: {values: [1, 4]}
      mixed: {values: [4, 1]}
      signs: {values: [36, -19]}
      test: {values: [1, 0]}
      continued: {values: [12, -3]}

  - name: expr/notation/comparisons
    inputs: {a: {values: [1, 2, 3, .nan, -0.0]}, b: {values: [2, 2, 2, 2, 0]}}
    outputs: {y: {values: [35, 26, 44, 32, 26]}}
    sweep:
      - {formula: "(a<b) + 2*(a<=b) + 4*(a>b) + 8*(a>=b) + 16*(a==b) + 32*(a!=b)"}
      - {formula: "lt(a,b) + 2*le(a,b) + 4*gt(a,b) + 8*ge(a,b) + 16*eq(a,b) + 32*ne(a,b)"}
      - {postfix: "a b < 2 a b <= * + 4 a b > * + 8 a b ge * + 16 a b == * + 32 a b != mul add"}

  - name: expr/notation/numbers
    inputs: {x: {values: [1, -2]}}
    outputs: {y: {values: [$first, $second]}}
    sweep:
      - {formula: "x * 1e2", $first: 100, $second: -200}
      - {formula: "x * 2.5E-1", $first: 0.25, $second: -0.5}
      - {formula: "x*.5", $first: 0.5, $second: -1}
      - {formula: "x * 3.;", $first: 3, $second: -6}
      - {formula: "x * 010", $first: 10, $second: -20}
      - {formula: "x * (1 / 2)", $first: 0.5, $second: -1}
      - {formula: "x * (16777217 - 16777216.0)", $first: 1, $second: -2}
      - {formula: "x * -inf", $first: -.inf, $second: .inf}
      - {formula: "x * nan", $first: .nan, $second: .nan}
      - {postfix: "x -1.5e+1 mul", $first: -15, $second: 30}

  - name: expr/notation/order-of-operands
    inputs: {a: {values: [8, 1]}, b: {values: [2, 4]}, c: {values: [0, -3]}}
    outputs: {y: {values: [4, -3]}, power: {values: [64, 1]}}
    sweep:
      - {formula: "power = pow(a, b); select(c, a - b, a / b)"}
      - {postfix: "a b pow =power c a b sub a b div select"}

  - name: expr/notation/assignments
    inputs: {x: {values: [1, 2, 3]}, unused: [7]}
    attrs: {formula: "x = x + 1; t = x * x; dead = sin(t); t = t - x; k = 10; y = k * t + k"}
    outputs: {y: {values: [30, 70, 130]}, t: {values: [2, 6, 12]}, k: {values: 10}}

  - name: expr/notation/axes
    inputs: {x: {values: [[[1, 2, 9], [4, 5, 6]], [[7, 8, 3], [12, 11, 10]]]}}
    outputs: {y: {shape: $shape, values: $sums}}
    sweep:
      - {formula: "reduce_sum(x, -1)", $shape: [2, 2, 1], $sums: [12, 15, 18, 33]}
      - {formula: "reduce_sum(x, [2, 0])", $shape: [1, 2, 1], $sums: [30, 48]}
      - {formula: "reduce_sum(x)", $shape: [1, 1, 1], $sums: [78]}
      - {postfix: "x reduce_sum:0,2", $shape: [1, 2, 1], $sums: [30, 48]}

  - name: expr/notation/an-axis-is-the-operands-own
    inputs: {x: {values: [[1, 2, 3], [4, 5, 6]]}, w: {values: [1, 3, 4]}}
    attrs: {formula: "reduce_sum(x * w, 1) / reduce_sum(w, 0)"}
    outputs: {y: {values: [[2.375], [5.375]]}}

  - name: expr/notation/six-reductions
    inputs: {x: {values: [[3, 7, 7, -1], [-2, -2, 0, -0.0], [1, .nan, 9, .nan]]}}
    attrs:
      formula: |
        sum = reduce_sum(x, 1); mean = reduce_mean(x, 1)
        most = reduce_max(x, 1); least = reduce_min(x, 1)
        top = argmax(x); bottom = argmin(x, 1)
    outputs:
      sum: {values: [16, -4, .nan]}
      mean: {values: [4, -1, .nan]}
      most: {values: [7, 0, .nan]}
      least: {values: [-1, -2, .nan]}
      top: {values: [1, 2, 1]}
      bottom: {values: [3, 0, 1]}

  - name: expr/notation/reductions-of-one-element
    inputs: {x: {values: [[3], [.nan]]}}
    attrs: {formula: "y = reduce_mean(reduce_max(x, 1), 1); top = argmax(x, 1)"}
    outputs: {y: {values: [3, .nan]}, top: {values: [0, 0]}}

  - name: expr/notation/take
    inputs: {x: {values: [[1, 2, 3], [4, 5, 6]]}, i: {values: [-1, 0, 0, 1]}}
    outputs: {y: {shape: $shape, values: $taken}}
    sweep:
      - {formula: "take(x, i, 1)", $shape: [2, 4], $taken: [3, 1, 1, 2, 6, 4, 4, 5]}
      - {postfix: "x i take:0", $shape: [4, 3], $taken: [4, 5, 6, 1, 2, 3, 1, 2, 3, 4, 5, 6]}

  - name: expr/notation/onehot
    inputs: {i: {values: [2, -3]}}
    outputs: {y: {shape: $shape, values: $hot}}
    sweep:
      - {formula: "onehot(i, 3, -1) / 2", $shape: [2, 3], $hot: [0, 0, 0.5, 0.5, 0, 0]}
      - {postfix: "i onehot:3,0 2 div", $shape: [3, 2], $hot: [0, 0.5, 0, 0, 0.5, 0]}

  - name: expr/notation/index-out-of-range
    inputs: {x: [2, 3], i: {values: [0, $bad]}}
    expect_error: index_out_of_range
    sweep: {$bad: [3, -4], formula: ["take(x, i, 1)", "onehot(i, 3, -1) / 2"]}

  - name: expr/notation/an-output-broadcasts
    inputs: {x: {values: [1, 2]}}
    attrs: {formula: "x + 1"}
    outputs: {y: {shape: [2, 2], values: [2, 3, 2, 3]}}

  - name: expr/notation/approximate-gelu
    inputs: {x: {values: [1]}}
    outputs: {y: {values: [0.8411919906]}}
    sweep: [{formula: "gelu(x, tanh)"}, {postfix: "x gelu:tanh"}, {postfix: "x gelu_tanh =y"}]

  - name: expr/notation/a-tensor-hides-a-later-function
    inputs: {x: {values: [2.5]}, floor: {values: [4]}}
    outputs: {y: {values: [6.5]}}
    sweep:
      - {formula: "round = x; round + floor"}
      - {postfix: "x floor add"}
      - {postfix: "x =round round floor add =y"}
