# The yardstick's convolutions and their gradients, at batch 64. f32 is strict.
version: 1
cases:
  - {name: conv/f16-nhwc/stem7x7, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 3, 224, 224], w: [64, 3, 7, 7]}, attrs: {stride: 2, pad: 3}}
  - {name: conv_backward_data/f16-nhwc/stem7x7, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 64, 112, 112], w: [64, 3, 7, 7]}, outputs: {dx: [64, 3, 224, 224]}, attrs: {stride: 2, pad: 3}}
  - {name: conv_backward_filter/f16-nhwc/stem7x7, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 3, 224, 224], dy: [64, 64, 112, 112]}, outputs: {dw: [64, 3, 7, 7]}, attrs: {stride: 2, pad: 3}}
  - {name: conv/f32-nchw/stem7x7, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 3, 224, 224], w: [64, 3, 7, 7]}, attrs: {stride: 2, pad: 3}}
  - {name: conv_backward_data/f32-nchw/stem7x7, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 64, 112, 112], w: [64, 3, 7, 7]}, outputs: {dx: [64, 3, 224, 224]}, attrs: {stride: 2, pad: 3}}
  - {name: conv_backward_filter/f32-nchw/stem7x7, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 3, 224, 224], dy: [64, 64, 112, 112]}, outputs: {dw: [64, 3, 7, 7]}, attrs: {stride: 2, pad: 3}}

  - {name: conv/f16-nhwc/3x3-56, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 64, 56, 56], w: [64, 64, 3, 3]}, attrs: {pad: 1}}
  - {name: conv_backward_data/f16-nhwc/3x3-56, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 64, 56, 56], w: [64, 64, 3, 3]}, outputs: {dx: [64, 64, 56, 56]}, attrs: {pad: 1}}
  - {name: conv_backward_filter/f16-nhwc/3x3-56, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 64, 56, 56], dy: [64, 64, 56, 56]}, outputs: {dw: [64, 64, 3, 3]}, attrs: {pad: 1}}
  - {name: conv/f32-nchw/3x3-56, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 64, 56, 56], w: [64, 64, 3, 3]}, attrs: {pad: 1}}
  - {name: conv_backward_data/f32-nchw/3x3-56, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 64, 56, 56], w: [64, 64, 3, 3]}, outputs: {dx: [64, 64, 56, 56]}, attrs: {pad: 1}}
  - {name: conv_backward_filter/f32-nchw/3x3-56, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 64, 56, 56], dy: [64, 64, 56, 56]}, outputs: {dw: [64, 64, 3, 3]}, attrs: {pad: 1}}

  - {name: conv/f16-nhwc/1x1-56, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 64, 56, 56], w: [256, 64, 1, 1]}}
  - {name: conv_backward_data/f16-nhwc/1x1-56, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 256, 56, 56], w: [256, 64, 1, 1]}, outputs: {dx: [64, 64, 56, 56]}}
  - {name: conv_backward_filter/f16-nhwc/1x1-56, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 64, 56, 56], dy: [64, 256, 56, 56]}, outputs: {dw: [256, 64, 1, 1]}}
  - {name: conv/f32-nchw/1x1-56, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 64, 56, 56], w: [256, 64, 1, 1]}}
  - {name: conv_backward_data/f32-nchw/1x1-56, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 256, 56, 56], w: [256, 64, 1, 1]}, outputs: {dx: [64, 64, 56, 56]}}
  - {name: conv_backward_filter/f32-nchw/1x1-56, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 64, 56, 56], dy: [64, 256, 56, 56]}, outputs: {dw: [256, 64, 1, 1]}}

  - {name: conv/f16-nhwc/1x1s2-56, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 256, 56, 56], w: [512, 256, 1, 1]}, attrs: {stride: 2}}
  - {name: conv_backward_data/f16-nhwc/1x1s2-56, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 512, 28, 28], w: [512, 256, 1, 1]}, outputs: {dx: [64, 256, 56, 56]}, attrs: {stride: 2}}
  - {name: conv_backward_filter/f16-nhwc/1x1s2-56, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 256, 56, 56], dy: [64, 512, 28, 28]}, outputs: {dw: [512, 256, 1, 1]}, attrs: {stride: 2}}
  - {name: conv/f32-nchw/1x1s2-56, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 256, 56, 56], w: [512, 256, 1, 1]}, attrs: {stride: 2}}
  - {name: conv_backward_data/f32-nchw/1x1s2-56, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 512, 28, 28], w: [512, 256, 1, 1]}, outputs: {dx: [64, 256, 56, 56]}, attrs: {stride: 2}}
  - {name: conv_backward_filter/f32-nchw/1x1s2-56, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 256, 56, 56], dy: [64, 512, 28, 28]}, outputs: {dw: [512, 256, 1, 1]}, attrs: {stride: 2}}

  - {name: conv/f16-nhwc/3x3-14, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 256, 14, 14], w: [256, 256, 3, 3]}, attrs: {pad: 1}}
  - {name: conv_backward_data/f16-nhwc/3x3-14, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 256, 14, 14], w: [256, 256, 3, 3]}, outputs: {dx: [64, 256, 14, 14]}, attrs: {pad: 1}}
  - {name: conv_backward_filter/f16-nhwc/3x3-14, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 256, 14, 14], dy: [64, 256, 14, 14]}, outputs: {dw: [256, 256, 3, 3]}, attrs: {pad: 1}}
  - {name: conv/f32-nchw/3x3-14, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 256, 14, 14], w: [256, 256, 3, 3]}, attrs: {pad: 1}}
  - {name: conv_backward_data/f32-nchw/3x3-14, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 256, 14, 14], w: [256, 256, 3, 3]}, outputs: {dx: [64, 256, 14, 14]}, attrs: {pad: 1}}
  - {name: conv_backward_filter/f32-nchw/3x3-14, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 256, 14, 14], dy: [64, 256, 14, 14]}, outputs: {dw: [256, 256, 3, 3]}, attrs: {pad: 1}}

  - {name: conv/f16-nhwc/3x3-7, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 512, 7, 7], w: [512, 512, 3, 3]}, attrs: {pad: 1}}
  - {name: conv_backward_data/f16-nhwc/3x3-7, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 512, 7, 7], w: [512, 512, 3, 3]}, outputs: {dx: [64, 512, 7, 7]}, attrs: {pad: 1}}
  - {name: conv_backward_filter/f16-nhwc/3x3-7, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 512, 7, 7], dy: [64, 512, 7, 7]}, outputs: {dw: [512, 512, 3, 3]}, attrs: {pad: 1}}
  - {name: conv/f32-nchw/3x3-7, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 512, 7, 7], w: [512, 512, 3, 3]}, attrs: {pad: 1}}
  - {name: conv_backward_data/f32-nchw/3x3-7, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 512, 7, 7], w: [512, 512, 3, 3]}, outputs: {dx: [64, 512, 7, 7]}, attrs: {pad: 1}}
  - {name: conv_backward_filter/f32-nchw/3x3-7, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 512, 7, 7], dy: [64, 512, 7, 7]}, outputs: {dw: [512, 512, 3, 3]}, attrs: {pad: 1}}

  - {name: conv/f16-nhwc/grouped32-28, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 256, 28, 28], w: [256, 8, 3, 3]}, attrs: {pad: 1, groups: 32}}
  - {name: conv_backward_data/f16-nhwc/grouped32-28, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 256, 28, 28], w: [256, 8, 3, 3]}, outputs: {dx: [64, 256, 28, 28]}, attrs: {pad: 1, groups: 32}}
  - {name: conv_backward_filter/f16-nhwc/grouped32-28, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 256, 28, 28], dy: [64, 256, 28, 28]}, outputs: {dw: [256, 8, 3, 3]}, attrs: {pad: 1, groups: 32}}
  - {name: conv/f32-nchw/grouped32-28, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 256, 28, 28], w: [256, 8, 3, 3]}, attrs: {pad: 1, groups: 32}}
  - {name: conv_backward_data/f32-nchw/grouped32-28, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 256, 28, 28], w: [256, 8, 3, 3]}, outputs: {dx: [64, 256, 28, 28]}, attrs: {pad: 1, groups: 32}}
  - {name: conv_backward_filter/f32-nchw/grouped32-28, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 256, 28, 28], dy: [64, 256, 28, 28]}, outputs: {dw: [256, 8, 3, 3]}, attrs: {pad: 1, groups: 32}}

  - {name: conv/f16-nhwc/depthwise-56, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 144, 56, 56], w: [144, 1, 3, 3]}, attrs: {pad: 1, groups: 144}}
  - {name: conv_backward_data/f16-nhwc/depthwise-56, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [64, 144, 56, 56], w: [144, 1, 3, 3]}, outputs: {dx: [64, 144, 56, 56]}, attrs: {pad: 1, groups: 144}}
  - {name: conv_backward_filter/f16-nhwc/depthwise-56, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 144, 56, 56], dy: [64, 144, 56, 56]}, outputs: {dw: [144, 1, 3, 3]}, attrs: {pad: 1, groups: 144}}
  - {name: conv/f32-nchw/depthwise-56, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [64, 144, 56, 56], w: [144, 1, 3, 3]}, attrs: {pad: 1, groups: 144}}
  - {name: conv_backward_data/f32-nchw/depthwise-56, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 144, 56, 56], w: [144, 1, 3, 3]}, outputs: {dx: [64, 144, 56, 56]}, attrs: {pad: 1, groups: 144}}
  - {name: conv_backward_filter/f32-nchw/depthwise-56, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 144, 56, 56], dy: [64, 144, 56, 56]}, outputs: {dw: [144, 1, 3, 3]}, attrs: {pad: 1, groups: 144}}
