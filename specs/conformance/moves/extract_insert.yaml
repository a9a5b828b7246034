# `extract` reads a window of x, and `insert` writes one. Offsets cost a window its alignment.
version: 1
defaults: {op: extract, dtype: f32}
cases:
  - name: extract/types
    inputs: {x: [5, 7, 64]}
    attrs: {offsets: [1, 2, $offset]}
    outputs: {y: [3, 4, 32]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool], $offset: [1, 16]}
  - name: extract/tail
    inputs: {x: [300]}
    attrs: {offsets: [4]}
    outputs: {y: [$n]}
    sweep: {$n: [255, 257, 296]}
  - name: extract/offsets_that_cancel
    inputs: {x: {shape: [3, 20], offset: 1}}
    attrs: {offsets: [1, 3]}
    outputs: {y: [2, 16]}
  - name: extract/strided
    inputs: {x: {shape: [70, 80], strides: $strides}}
    attrs: {offsets: [1, 5]}
    outputs: {y: {shape: [65, 67], strides: [69, 1]}}
    sweep: {$strides: [[1, 70], [170, 2], [0, 1]]}
  - name: extract/channel_blocks
    dtype: i8
    layout: nchw4
    inputs: {x: {shape: [2, 12, 5, 3], scale: 0.5}}
    attrs: {offsets: [1, 4, 2, 0]}
    outputs: {y: [1, 8, 3, 3]}
  - name: extract/degenerate
    inputs: {x: $x}
    outputs: {y: $y}
    sweep:
      - {$x: [], $y: [], offsets: []}
      - {$x: [4, 5], $y: [0, 2], offsets: [4, 1]}
      - {$x: [4, 5], $y: [1, 1], offsets: [3, 4]}
  - name: extract/rank_8
    inputs: {x: [3, 3, 3, 3, 3, 3, 3, 3]}
    attrs: {offsets: 1}
    outputs: {y: [2, 2, 2, 2, 2, 2, 2, 2]}
  - name: extract/grid_limit
    inputs: {x: [65538, 3]}
    attrs: {offsets: [1, 1]}
    outputs: {y: [$n, 2]}
    sweep: {$n: [65535, 65537]}
  - name: extract/values
    inputs: {x: {values: [[1, 2, 3], [4, 5, 6]]}}
    attrs: {offsets: [1, 1]}
    outputs: {y: {values: [[5, 6]]}}
---
version: 1
defaults: {op: insert, dtype: f32}
cases:
  - name: insert/types
    inputs: {x: [5, 7, 64], src: [3, 4, 32]}
    attrs: {offsets: [1, 2, $offset]}
    sweep: {dtype: [f64, f32, f16, bf16, i64, i32, i16, i8, u8, bool], $offset: [1, 16]}
  - name: insert/copies
    inputs: {x: [7, 11, 17], src: [2, 3, 5]}
    attrs: {offsets: [1, 2, 1]}
    sweep: {count: [0, 1, 3], axis: [0, 1, -1]}
  - name: insert/covers_all
    inputs: {x: [6, 8], src: [6, 4]}
    attrs: {offsets: 0, count: 2, axis: 1}
  - name: insert/in_place
    inputs: {x: {shape: [5, 300], offset: 4}, src: [2, $n]}
    attrs: {offsets: [1, 8], count: 2}
    outputs: {y: {alias: x}}
    sweep: {$n: [255, 257]}
  - name: insert/from_x_itself
    inputs: {x: [6, 8], src: {alias: x, shape: [3, 8]}}
    attrs: {offsets: [2, 0]}
  - name: insert/strided
    inputs: {x: {shape: [70, 80], strides: $x}, src: {shape: [65, 67], strides: $src}}
    attrs: {offsets: [1, 5]}
    outputs: {y: {strides: [81, 1]}}
    sweep: [{$x: [1, 70], $src: [140, 2]}, {$x: [0, 1], $src: [1, 65]}, {$x: [80, 1], $src: [1, 0]}]
  - name: insert/channel_blocks
    dtype: i8
    layout: nchw4
    inputs: {x: {shape: [2, 20, 5, 3], scale: 0.5}, src: [1, 8, 3, 3]}
    attrs: {offsets: [1, 4, 2, 0], count: 2, axis: 1}
  - name: insert/degenerate
    inputs: {x: $x, src: $src}
    sweep:
      - {$x: [], $src: [], offsets: []}
      - {$x: [4, 5], $src: [0, 2], offsets: [4, 1]}
      - {$x: [0, 5], $src: [0, 2], offsets: [0, 1]}
  - name: insert/rank_8
    inputs: {x: [3, 3, 3, 6, 3, 3, 3, 3], src: [2, 2, 2, 2, 2, 2, 2, 2]}
    attrs: {offsets: 1, count: 2, axis: 3}
  - name: insert/grid_limit
    inputs: {x: [65538, 3], src: [1, 2]}
    attrs: {offsets: [1, 1]}
    sweep: {count: [65535, 65537]}
  - name: insert/values
    inputs: {x: {values: [1, 2, 3, 4, 5, 6]}, src: {values: [8, 9]}}
    attrs: {offsets: [1], count: 2}
    outputs: {y: {values: [1, 8, 9, 8, 9, 6]}}
  # One stretch of one axis, whose ends leave words of 16, 8, 4 and 2 bytes.
  - name: insert/stretch_of_one_axis
    dtype: f16
    inputs: {x: [5, 40, 24], src: $src}
    attrs: {offsets: $offsets}
    sweep:
      windows:
        - {$src: [5, 13, 24], $offsets: [0, 27, 0], layout: nchw}
        - {$src: [5, 12, 24], $offsets: [0, 4, 0], layout: nhwc}
        - {$src: [5, 40, 6], $offsets: [0, 0, 8], layout: nchw}
        - {$src: [5, 40, 1], $offsets: [0, 0, 23], layout: nchw}
        - {$src: [2, 40, 24], $offsets: [0, 0, 0], layout: nhwc}
