# Running sums.
version: 1
defaults: {op: cumsum, dtype: f32}
cases:
  - name: cumsum/by_hand
    inputs: {x: {values: [1, 2, 3, 4]}}
    attrs: {exclusive: $exclusive, reverse: $reverse}
    outputs: {y: {values: $y}}
    sweep:
      ways:
        - {$exclusive: false, $reverse: false, $y: [1, 3, 6, 10]}
        - {$exclusive: true, $reverse: true, $y: [9, 7, 4, 0]}
  - name: cumsum/infinities
    inputs: {x: {values: [1, 2, .inf, 4, .nan, 6]}}
    outputs: {y: {values: [1, 3, .inf, .inf, .nan, .nan]}}
  - name: cumsum/wraps
    dtype: i64
    inputs: {x: {values: [9223372036854775807, 2, -3]}}
    outputs: {y: {values: [9223372036854775807, -9223372036854775807, 9223372036854775806]}}

  - name: cumsum/types
    inputs: {x: [3, 601]}
    sweep: {dtype: [f64, f16, bf16, i8, i32, i64, bool]}
  - name: cumsum/columns
    inputs: {x: [3, 301, 40]}
    attrs: {axis: 1}
    sweep: {dtype: [bf16, u8]}
  - name: cumsum/shape
    inputs: {x: $x}
    attrs: {axis: $axis}
    sweep:
      shapes:
        - {$x: [], $axis: -1}
        - {$x: [7, 1], $axis: 1}
        - {$x: [0, 5], $axis: 1}
        - {$x: [5, 0], $axis: 1}
        - {$x: [65537, 3], $axis: 1}
        - {$x: [9, 257], $axis: 1}
        - {$x: [4, 1024], $axis: 1}
        - {$x: [255, 9], $axis: 0}
        - {$x: [257, 132], $axis: 0}
        - {$x: [2, 3, 2, 4, 3, 2, 5, 4], $axis: 3}
  # Lines that are long enough for many batches, and for parts.
  - name: cumsum/long
    inputs: {x: $x}
    attrs: {axis: $axis, exclusive: $back, reverse: $back}
    sweep:
      $back: [false, true]
      shapes:
        - {$x: [2, 100003], $axis: 1}
        - {$x: [20001, 8], $axis: 0}
  - {name: cumsum/long_types, inputs: {x: [262144]}, sweep: {dtype: [bf16, i64]}}
  # More parts than a team has members.
  - {name: cumsum/blocks_of_parts, inputs: {x: [8200, 32]}, attrs: {axis: 0}}
  - {name: cumsum/exclusive, inputs: {x: [9, 257]}, attrs: {exclusive: true}}
  - {name: cumsum/reverse, inputs: {x: [9, 257]}, attrs: {reverse: true}}

  - name: cumsum/memory
    inputs: {x: {shape: [3, 12, 44], strides: $in, offset: $offset}}
    outputs: {y: {strides: $out}}
    attrs: {axis: $axis}
    sweep:
      $axis: [1, 2]
      views:
        - {$in: [601, 47, 1], $out: [617, 51, 1], $offset: 0}
        - {$in: [600, 48, 1], $out: [44, 136, 1], $offset: 4}
        - {$in: [44, 0, 1], $out: [1100, 90, 2], $offset: 1}
  - name: cumsum/in_place
    inputs: {x: $x}
    outputs: {y: {alias: x}}
    attrs: {axis: $axis}
    sweep: {shapes: [{$x: [2, 100003], $axis: 1}, {$x: [257, 132], $axis: 0}]}
