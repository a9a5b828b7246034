# The cases of rms_norm.cu, with the formula that defines them.
cases:
  - name: rms-norm
    op: rms_norm
    inputs: {x: [64, $width], gain: [$width]}
    attrs: {epsilon: 1.0e-6}
    reference: {formula: "gain * x * rsqrt(reduce_mean(square(x), 1) + epsilon)"}
    sweep: {dtype: [f32, bf16], $width: [257, 4096]}
