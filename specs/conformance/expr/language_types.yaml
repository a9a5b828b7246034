# Which parts of an expression are integers, how wide they are, and how results are stored.
defaults: {op: expr}
cases:
  - name: expr/types/integers
    inputs:
      a: {dtype: i32, values: [7, -7, 2147483647, -2147483648]}
      b: {dtype: i8, values: [2, 2, 0, -1]}
    attrs:
      formula: |
        quotient = a / b; halved = a / 2.0; wrapped = a + 1; wide = a + 4294967296
        narrow = b * 100; saturated = cast(b * 100, i8); root = sqrt(b * b); mean = reduce_mean(a)
    outputs:
      quotient: {values: [3, -3, 0, -2147483648]}
      halved: {dtype: f32, values: [3.5, -3.5, 1073741824, -1073741824]}
      wrapped: {dtype: i64, values: [8, -6, -2147483648, -2147483647]}
      wide: {dtype: i64, values: [4294967303, 4294967289, 6442450943, 2147483648]}
      narrow: {dtype: i8, values: [-56, -56, 0, -100]}
      saturated: {dtype: i8, values: [127, 127, 0, -100]}
      root: {dtype: f32, values: [2, 2, 0, 1]}
      mean: {values: [-1]}

  - name: expr/types/i64-stays-exact
    inputs: {a: {dtype: i64, values: [9007199254740993, -3]}, x: {dtype: f32, values: [1, -1]}}
    attrs: {formula: "a * (x > 0) + 9007199254740993"}
    outputs: {y: {values: [18014398509481986, 9007199254740993]}}

  - name: expr/types/truths-of-floats-are-floats
    inputs: {x: {values: [1, -1, 2, 3]}}
    attrs: {formula: "share = reduce_mean(x > 0); y = select(x > 0, 1, 3) / 2"}
    outputs: {y: {values: [0.5, 1.5, 0.5, 0.5]}, share: {values: [0.75]}}

  - name: expr/types/stores
    inputs: {x: {values: [2.9, -2.9, 300, .nan, 0, 2049]}}
    attrs: {formula: "byte = x; flag = x; whole = cast(x, i16) / 2; y = cast(x, f16) - 2048"}
    outputs:
      y: {values: [-2045.099609375, -2050.900390625, -1748, .nan, -2048, 0]}
      byte: {dtype: u8, values: [2, 0, 255, 0, 0, 255]}
      flag: {dtype: bool, values: [1, 1, 1, 1, 0, 1]}
      whole: {dtype: i32, values: [1, -1, 150, 0, 0, 1024]}

  - name: expr/types/one-f64-input-widens-all
    inputs: {x: {dtype: f16, values: [1]}, tiny: {dtype: f64, values: [9.094947017729282e-13]}}
    attrs: {formula: "((x + tiny) - x) * 1099511627776"}
    outputs: {y: {values: [1]}}

  - name: expr/types/mixed
    inputs:
      h: {shape: [5, 33], dtype: f16}
      b: {shape: [33], dtype: bf16}
      q: {shape: [5, 1], dtype: u8}
      s: {shape: [], dtype: i16}
      m: {shape: [5, 33], dtype: bool}
      w: {shape: [33], dtype: i64}
    attrs: {formula: "y = select(m, h * q, b + s); count = m + q * s - w; test = h < w"}
    outputs: {y: {dtype: bf16}, count: {dtype: i64}, test: {dtype: bool}}

  # A row's scale, and the row in 8 bits.
  - name: expr/types/quantize-to-fp8
    inputs: {x: {shape: [9, 256], dtype: bf16}}
    attrs: {formula: "scale = max(reduce_max(abs(x), 1), 1e-12) / 448; y = x / scale"}
    outputs: {y: {dtype: f8e4m3}, scale: {dtype: f32}}

  - name: expr/types/fp8
    inputs: {a: {shape: [7, 67], dtype: f8e4m3}, b: {shape: [67], dtype: f8e5m2}}
    attrs: {formula: "y = a * b; held = cast(a * 3.3, f8e5m2) + cast(b, i4)", seed: 5}
    outputs: {y: {dtype: f8e5m2}, held: {dtype: f32}}
    sweep: {round_bits: [-1, 2]}

  - name: expr/types/fp8-saturates
    inputs: {x: {values: [1000, -.inf, .nan, 0.3]}}
    attrs: {formula: "y = x * 1000; held = cast(x, f8e4m3)"}
    outputs:
      y: {dtype: f8e5m2, values: [57344, -57344, .nan, 320]}
      held: {values: [448, -448, .nan, 0.3125]}
