# An op defined by a formula. Numeric attributes are constants in it.
defaults:
  op: rms_norm
  attrs: {epsilon: 1.0e-6}
  reference: {formula: "gain * x * rsqrt(reduce_mean(square(x), 1) + epsilon)"}
cases:
  - name: rms-norm
    inputs: {x: [64, $width], gain: [$width]}
    sweep: {$width: [257, 4096]}
  - name: rms-norm/transposed
    inputs: {x: {shape: [5, 300], strides: [1, 5]}, gain: [300]}
