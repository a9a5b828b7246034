# The stated numbers follow from the mapping in docs/ops/expr.md.
defaults: {op: expr, dtype: f32}
cases:
  - name: expr/random/draws
    attrs: {formula: "y = rand() * 16777216; z = rand() * 16777216"}
    outputs:
      y: {shape: [2, 3], values: [6694888, 14772677, 12343212, 10158299, 16311500, 6074880]}
      z: {shape: [2, 3], values: [8668437, 15764846, 989632, 8648821, 13270262, 14272381]}

  - name: expr/random/seed-as-attribute
    attrs: {postfix: "rand 16777216 mul", seed: -81985529216486896}
    outputs:
      y: &drawn
        shape: [3, 2]
        strides: [1, 3]
        values: [12209027, 350655, 15949118, 3447850, 2751682, 397601]

  - name: expr/random/seed-as-input
    inputs: {seed: {values: -81985529216486896}}
    attrs: {postfix: "rand 16777216 mul"}
    outputs: {y: *drawn}

  - name: expr/random/rounding-draws
    inputs: {x: {values: [1.25, -1.25, 1.5, -1.5, 1.75, -1.75, 2.5, 3.5, 1, 0.625, 300.5, -0.5]}}
    attrs: {formula: "y = x; whole = x", round_bits: 0, seed: 7}
    outputs:
      y: {values: [1, -1, 1, -1, 2, -2, 2, 4, 1, 0.5, 512, -0.5]}
      whole: {dtype: i16, values: [1, -1, 2, -2, 2, -2, 3, 3, 1, 1, 301, -1]}

  - name: expr/random/rounding
    inputs: {x: {shape: [61, 67], dtype: $from}, seed: []}
    attrs: {formula: "y = x * 3.7; half = y; brain = y; byte = y * 30"}
    outputs: {y: {dtype: $from}, half: {dtype: f16}, brain: {dtype: bf16}, byte: {dtype: i8}}
    sweep:
      - {$from: f32, round_bits: 3}
      - {$from: f64, round_bits: 30}

  - name: expr/random/a-draw-serves-a-reduction-and-an-output
    inputs: {x: [13, 37]}
    attrs: {formula: "noisy = x + rand(); noisy - reduce_mean(noisy, 0)", seed: 5}
