# Every function, on generated data. Each has an output of its own, so a failure names it.
defaults: {op: expr}
cases:
  - name: expr/functions/arithmetic
    inputs: {a: [7, 67], b: [7, 67]}
    attrs:
      formula: |
        add = add(a, b); sub = sub(a, b); mul = mul(a, b); div = div(a, b); min = min(a, b)
        max = max(a, b); relu = relu(a); neg = neg(a); abs = abs(a); sign = sign(a)
        square = square(a); eq = eq(a, b); ne = ne(a, b); lt = lt(a, b); le = le(a, b)
        gt = gt(a, b); ge = ge(a, b); is_finite = is_finite(a); y = select(a, copy(b), 3)
    outputs: {add: {}, sub: {}, mul: {}, div: {}, min: {}, max: {}, relu: {}, neg: {}, abs: {},
              sign: {}, square: {}, eq: {}, ne: {}, lt: {}, le: {}, gt: {}, ge: {}, is_finite: {}}
    sweep: {dtype: [f32, i32, i64]}

  - name: expr/functions/real
    inputs: {x: [7, 67], p: [7, 67]}
    attrs:
      formula: |
        sqrt = sqrt(p); rsqrt = rsqrt(p); log = log(p); log2 = log2(p); reciprocal = reciprocal(x)
        exp = exp(x); exp2 = exp2(x); sin = sin(x); cos = cos(x); erf = erf(x); tanh = tanh(x)
        sigmoid = sigmoid(x); sigmoid2 = sigmoid2(x); tanh2 = tanh2(x); safelog = safelog(x)
        y = pow(p, x)
    outputs: {sqrt: {}, rsqrt: {}, log: {}, log2: {}, reciprocal: {}, exp: {}, exp2: {}, sin: {},
              cos: {}, erf: {}, tanh: {}, sigmoid: {}, sigmoid2: {}, tanh2: {}, safelog: {}}
    sweep: {dtype: [f32, f64]}

  - name: expr/functions/activations
    inputs: {x: [7, 67], p: [7, 67]}
    attrs:
      formula: |
        silu = silu(x * 3); gelu = gelu(x * 3); log1p = log1p(p); expm1 = expm1(x)
        floor = floor(x * 10); round = round(x * 10); y = gelu(x * 3, tanh)
    outputs: {silu: {}, gelu: {}, log1p: {}, expm1: {}, floor: {}, round: {}}
    sweep: {dtype: [f32, f64]}

  - name: expr/functions/reductions
    inputs: {x: [19, 67], w: [67]}
    attrs:
      formula: |
        t = x * w; sum = reduce_sum(t, 1); mean = reduce_mean(t, 1); most = reduce_max(t, 1)
        least = reduce_min(t, 1); top = argmax(t, 1); bottom = argmin(t, 1)
    outputs: {sum: {}, mean: {}, most: {}, least: {}, top: {}, bottom: {}}
    sweep: {dtype: [f32, i32]}

  # Rounding decides each of these, and both outcomes are right. Half of `side` is beyond doubt.
  - name: expr/functions/near-ties
    inputs: {x: [9, 65], y0: [9, 65]}
    attrs:
      formula: |
        again = x * 0.1 * 10
        y = select(again > x, y0, 1000 + y0); whole = cast(again, i32) * 7
        side = sign(again - select(y0 > 0, x, y0))
        top = argmax(again / x, 1)
    outputs: {side: {}, whole: {dtype: i32}, top: {}}

  - name: expr/functions/nothing-to-add
    inputs: {x: [3, 0]}
    attrs: {formula: "sum = reduce_sum(x, 1); mean = reduce_mean(x, 1)"}
    outputs: {sum: {values: [0, 0, 0]}, mean: {values: [.nan, .nan, .nan]}}

  - name: expr/iota/causal_softmax
    inputs: {x: [2, 37, $keys]}
    attrs:
      formula: |
        s = select(iota(x, 2) <= iota(x, 1), x, -inf)
        e = exp(s - reduce_max(s, 2))
        y = e / reduce_sum(e, 2)
    sweep: {$keys: [1, 70]}

  - name: expr/iota/counts
    dtype: i32
    inputs: {x: [5, 1]}
    outputs: {total: {}}
    attrs: {formula: "y = x + 100 * iota([3, 5, 9], 0) + iota([9], 0); total = reduce_sum(iota([5, 9], 0), 1)"}
