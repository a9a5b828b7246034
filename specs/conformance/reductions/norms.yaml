# rms_norm, layer_norm and their gradients. The trials bring large means, tiny rows and spikes.
version: 1
defaults: {dtype: f32}
cases:
  - name: rms_norm/by_hand
    op: rms_norm
    inputs:
      x: {values: [[1, 6], [0, 0]]}
      gain: {values: [10, -5]}
      residual: {values: [[0, 1], [0, 0]]}
    attrs: {epsilon: 75}
    outputs: {y: {values: [[1, -3.5], [0, 0]]}, sum: {values: [[1, 7], [0, 0]]}}
  - name: layer_norm/by_hand
    op: layer_norm
    inputs: {x: {values: [[997, 1003]]}, gain: {values: [5, 10]}, bias: {values: [1, 2]}}
    attrs: {epsilon: 16}
    outputs: {y: {values: [[-2, 8]]}}
  - name: layer_norm_backward/by_hand
    op: layer_norm_backward
    inputs: {x: {values: [[997, 1003]]}, gain: {values: [1, 2]}, dy: {values: [[25, 75]]}}
    attrs: {epsilon: 16}
    outputs: {dx: {values: [[-8, 8]]}, dgain: {values: [-15, 45]}, dbias: {values: [25, 75]}}

  - name: norm/types
    inputs: {x: [9, 200], gain: [200], bias: [200], residual: [9, 200]}
    outputs: {sum: {}}
    sweep:
      kinds:
        - {op: rms_norm, dtype: bf16}
        - {op: rms_norm, dtype: f64}
        - {op: layer_norm, dtype: f16}
        - {op: layer_norm, dtype: f32}
  # What a kernel for one 16-bit type, with no residual, can take.
  - name: norm/plain
    inputs: {x: [9, 200], gain: [200]}
    sweep: {op: [rms_norm, layer_norm], dtype: [f16, bf16]}
  - name: rms_norm/f32_stream
    op: rms_norm
    dtype: bf16
    inputs: {x: [9, 200], gain: {shape: [200], dtype: f32}, residual: {shape: [9, 200], dtype: f32}}
    outputs: {sum: {}}
    attrs: {epsilon: 1.0e-12}
  - name: norm/shape
    inputs: {x: [$n, $d], gain: [$d]}
    sweep:
      op: [rms_norm, layer_norm]
      shapes:
        - {$n: 0, $d: 8}
        - {$n: 3, $d: 0}
        - {$n: 1, $d: 4096}
        - {$n: 67, $d: 3}
        - {$n: 9, $d: 257}
        - {$n: 5, $d: 1028}
        - {$n: 2, $d: 65540}
  - {name: rms_norm/one_column, op: rms_norm, inputs: {x: [65537, 1]}}
  - name: layer_norm/axis
    op: layer_norm
    inputs: {x: [2, 3, 5, 8], bias: $row}
    attrs: {axis: $axis}
    sweep: {axes: [{$axis: 0, $row: [2, 3, 5, 8]}, {$axis: -2, $row: [5, 8]}]}
  - name: layer_norm/memory
    op: layer_norm
    inputs:
      x: {shape: [12, 44], strides: $x, offset: $offset}
      gain: {shape: [44], strides: [$gain]}
    outputs: {y: {strides: $y}}
    sweep: &views
      views:
        - {$x: [48, 1], $y: [52, 1], $gain: 1, $offset: 4}
        - {$x: [47, 1], $y: [90, 2], $gain: 3, $offset: 1}
        - {$x: [1, 12], $y: [1, 16], $gain: 1, $offset: 0}
  - name: rms_norm/in_place
    op: rms_norm
    dtype: bf16
    inputs: {x: [5, $d], gain: [$d], residual: [5, $d]}
    outputs: {y: {alias: x}, sum: {alias: residual}}
    sweep: {$d: [200, 40000]}

  - name: norm_backward/types
    inputs: {x: [37, 200], gain: {shape: [200], dtype: $gain}, dy: [37, 200]}
    outputs: {dgain: {}, dbias: {}}
    sweep:
      kinds:
        - {op: rms_norm_backward, dtype: bf16, $gain: bf16}
        - {op: rms_norm_backward, dtype: f16, $gain: f16}
        - {op: rms_norm_backward, dtype: f64, $gain: f64}
        - {op: layer_norm_backward, dtype: bf16, $gain: bf16}
        - {op: layer_norm_backward, dtype: f16, $gain: f32}
  - name: layer_norm_backward/shape
    op: layer_norm_backward
    inputs: {x: [$n, $d], gain: [$d], dy: [$n, $d]}
    outputs: {dgain: {}, dbias: {}}
    sweep:
      shapes:
        - {$n: 0, $d: 8}
        - {$n: 3, $d: 0}
        - {$n: 37, $d: 257}
        - {$n: 5, $d: 4100}
        # More rows than one turn of a device's work-groups takes, and a row past the registers.
        - {$n: 20001, $d: 36}
        - {$n: 2, $d: 16388}
  - name: rms_norm_backward/turns
    op: rms_norm_backward
    inputs: {x: [301, 2052], gain: [2052], dy: [301, 2052]}
    outputs: {dgain: {}}
  - name: norm_backward/only_dx
    inputs: {x: [9, 200], dy: [9, 200]}
    sweep: {op: [rms_norm_backward, layer_norm_backward]}
  - name: rms_norm_backward/axis
    op: rms_norm_backward
    inputs: {x: [2, 3, 5, 8], gain: $row, dy: [2, 3, 5, 8]}
    outputs: {dgain: {}}
    attrs: {axis: $axis}
    sweep: {axes: [{$axis: 0, $row: [2, 3, 5, 8]}, {$axis: 2, $row: [5, 8]}]}
  - name: rms_norm_backward/memory
    op: rms_norm_backward
    inputs:
      x: {shape: [12, 44], strides: $x, offset: $offset}
      gain: {shape: [44], strides: [$gain]}
      dy: [12, 44]
    outputs: {dx: {strides: $y}, dgain: {strides: [2]}}
    sweep: *views
  - name: layer_norm_backward/in_place
    op: layer_norm_backward
    inputs: {x: [37, 257], gain: [257], dy: [37, 257]}
    outputs: {dx: {alias: $input}, dgain: {}, dbias: {}}
    sweep: {$input: [x, dy]}

  # A GPU holds a row in as few vectors for each work-item as it can. These take 1, 2, 3, 5 and 7,
  # and only some items have the last.
  - name: layer_norm/vectors_for_each_item
    op: layer_norm
    inputs: {x: [3, $n], gain: [$n], bias: [$n]}
    sweep: {$n: [2044, 2052, 4100, 8196, 12292]}
  - name: rms_norm/odd_vectors
    op: rms_norm
    inputs: {x: [70, $n], gain: [$n]}
    sweep: {$n: [12, 20]}
