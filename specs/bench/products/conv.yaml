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

  # Layers of other networks, at other batch sizes.
  - {name: more/conv/f16-nhwc/3x3-38, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [24, 128, 38, 38], w: [192, 128, 3, 3]}, attrs: {pad: 1}}
  - {name: more/conv_backward_data/f16-nhwc/3x3-38, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [24, 192, 38, 38], w: [192, 128, 3, 3]}, outputs: {dx: [24, 128, 38, 38]}, attrs: {pad: 1}}
  - {name: more/conv_backward_filter/f16-nhwc/3x3-38, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [24, 128, 38, 38], dy: [24, 192, 38, 38]}, outputs: {dw: [192, 128, 3, 3]}, attrs: {pad: 1}}
  - {name: more/conv/f32-nchw/3x3-38, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [24, 128, 38, 38], w: [192, 128, 3, 3]}, attrs: {pad: 1}}
  - {name: more/conv_backward_data/f32-nchw/3x3-38, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [24, 192, 38, 38], w: [192, 128, 3, 3]}, outputs: {dx: [24, 128, 38, 38]}, attrs: {pad: 1}}
  - {name: more/conv_backward_filter/f32-nchw/3x3-38, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [24, 128, 38, 38], dy: [24, 192, 38, 38]}, outputs: {dw: [192, 128, 3, 3]}, attrs: {pad: 1}}

  - {name: more/conv/f16-nhwc/1x1-17, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [48, 768, 17, 17], w: [160, 768, 1, 1]}}
  - {name: more/conv_backward_data/f16-nhwc/1x1-17, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [48, 160, 17, 17], w: [160, 768, 1, 1]}, outputs: {dx: [48, 768, 17, 17]}}
  - {name: more/conv_backward_filter/f16-nhwc/1x1-17, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [48, 768, 17, 17], dy: [48, 160, 17, 17]}, outputs: {dw: [160, 768, 1, 1]}}
  - {name: more/conv/f32-nchw/1x1-17, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [48, 768, 17, 17], w: [160, 768, 1, 1]}}
  - {name: more/conv_backward_data/f32-nchw/1x1-17, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [48, 160, 17, 17], w: [160, 768, 1, 1]}, outputs: {dx: [48, 768, 17, 17]}}
  - {name: more/conv_backward_filter/f32-nchw/1x1-17, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [48, 768, 17, 17], dy: [48, 160, 17, 17]}, outputs: {dw: [160, 768, 1, 1]}}

  - {name: more/conv/f16-nhwc/3x3s2-75, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [16, 96, 75, 75], w: [128, 96, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_data/f16-nhwc/3x3s2-75, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [16, 128, 38, 38], w: [128, 96, 3, 3]}, outputs: {dx: [16, 96, 75, 75]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_filter/f16-nhwc/3x3s2-75, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [16, 96, 75, 75], dy: [16, 128, 38, 38]}, outputs: {dw: [128, 96, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv/f32-nchw/3x3s2-75, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [16, 96, 75, 75], w: [128, 96, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_data/f32-nchw/3x3s2-75, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [16, 128, 38, 38], w: [128, 96, 3, 3]}, outputs: {dx: [16, 96, 75, 75]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_filter/f32-nchw/3x3s2-75, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [16, 96, 75, 75], dy: [16, 128, 38, 38]}, outputs: {dw: [128, 96, 3, 3]}, attrs: {stride: 2, pad: 1}}

  - {name: more/conv/f16-nhwc/5x5-27, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 96, 27, 27], w: [256, 96, 5, 5]}, attrs: {pad: 2}}
  - {name: more/conv_backward_data/f16-nhwc/5x5-27, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [32, 256, 27, 27], w: [256, 96, 5, 5]}, outputs: {dx: [32, 96, 27, 27]}, attrs: {pad: 2}}
  - {name: more/conv_backward_filter/f16-nhwc/5x5-27, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [32, 96, 27, 27], dy: [32, 256, 27, 27]}, outputs: {dw: [256, 96, 5, 5]}, attrs: {pad: 2}}
  - {name: more/conv/f32-nchw/5x5-27, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [32, 96, 27, 27], w: [256, 96, 5, 5]}, attrs: {pad: 2}}
  - {name: more/conv_backward_data/f32-nchw/5x5-27, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [32, 256, 27, 27], w: [256, 96, 5, 5]}, outputs: {dx: [32, 96, 27, 27]}, attrs: {pad: 2}}
  - {name: more/conv_backward_filter/f32-nchw/5x5-27, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [32, 96, 27, 27], dy: [32, 256, 27, 27]}, outputs: {dw: [256, 96, 5, 5]}, attrs: {pad: 2}}

  - {name: more/conv/f16-nhwc/stem3x3-299, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 3, 299, 299], w: [32, 3, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_data/f16-nhwc/stem3x3-299, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [32, 32, 150, 150], w: [32, 3, 3, 3]}, outputs: {dx: [32, 3, 299, 299]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_filter/f16-nhwc/stem3x3-299, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [32, 3, 299, 299], dy: [32, 32, 150, 150]}, outputs: {dw: [32, 3, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv/f32-nchw/stem3x3-299, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [32, 3, 299, 299], w: [32, 3, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_data/f32-nchw/stem3x3-299, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [32, 32, 150, 150], w: [32, 3, 3, 3]}, outputs: {dx: [32, 3, 299, 299]}, attrs: {stride: 2, pad: 1}}
  - {name: more/conv_backward_filter/f32-nchw/stem3x3-299, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [32, 3, 299, 299], dy: [32, 32, 150, 150]}, outputs: {dw: [32, 3, 3, 3]}, attrs: {stride: 2, pad: 1}}

  - {name: more/conv/f16-nhwc/depthwise5x5-28, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 240, 28, 28], w: [240, 1, 5, 5]}, attrs: {pad: 2, groups: 240}}
  - {name: more/conv_backward_data/f16-nhwc/depthwise5x5-28, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [32, 240, 28, 28], w: [240, 1, 5, 5]}, outputs: {dx: [32, 240, 28, 28]}, attrs: {pad: 2, groups: 240}}
  - {name: more/conv_backward_filter/f16-nhwc/depthwise5x5-28, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [32, 240, 28, 28], dy: [32, 240, 28, 28]}, outputs: {dw: [240, 1, 5, 5]}, attrs: {pad: 2, groups: 240}}
  - {name: more/conv/f32-nchw/depthwise5x5-28, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [32, 240, 28, 28], w: [240, 1, 5, 5]}, attrs: {pad: 2, groups: 240}}
  - {name: more/conv_backward_data/f32-nchw/depthwise5x5-28, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [32, 240, 28, 28], w: [240, 1, 5, 5]}, outputs: {dx: [32, 240, 28, 28]}, attrs: {pad: 2, groups: 240}}
  - {name: more/conv_backward_filter/f32-nchw/depthwise5x5-28, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [32, 240, 28, 28], dy: [32, 240, 28, 28]}, outputs: {dw: [240, 1, 5, 5]}, attrs: {pad: 2, groups: 240}}

  - {name: more/conv/f16-nhwc/grouped32-14, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 512, 14, 14], w: [512, 16, 3, 3]}, attrs: {pad: 1, groups: 32}}
  - {name: more/conv_backward_data/f16-nhwc/grouped32-14, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [32, 512, 14, 14], w: [512, 16, 3, 3]}, outputs: {dx: [32, 512, 14, 14]}, attrs: {pad: 1, groups: 32}}
  - {name: more/conv_backward_filter/f16-nhwc/grouped32-14, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [32, 512, 14, 14], dy: [32, 512, 14, 14]}, outputs: {dw: [512, 16, 3, 3]}, attrs: {pad: 1, groups: 32}}
  - {name: more/conv/f32-nchw/grouped32-14, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [32, 512, 14, 14], w: [512, 16, 3, 3]}, attrs: {pad: 1, groups: 32}}
  - {name: more/conv_backward_data/f32-nchw/grouped32-14, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [32, 512, 14, 14], w: [512, 16, 3, 3]}, outputs: {dx: [32, 512, 14, 14]}, attrs: {pad: 1, groups: 32}}
  - {name: more/conv_backward_filter/f32-nchw/grouped32-14, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [32, 512, 14, 14], dy: [32, 512, 14, 14]}, outputs: {dw: [512, 16, 3, 3]}, attrs: {pad: 1, groups: 32}}

  - {name: more/conv/f16-nhwc/3x3x3-32, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [2, 64, 16, 32, 32], w: [128, 64, 3, 3, 3]}, attrs: {pad: 1}}
  - {name: more/conv_backward_data/f16-nhwc/3x3x3-32, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [2, 128, 16, 32, 32], w: [128, 64, 3, 3, 3]}, outputs: {dx: [2, 64, 16, 32, 32]}, attrs: {pad: 1}}
  - {name: more/conv_backward_filter/f16-nhwc/3x3x3-32, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [2, 64, 16, 32, 32], dy: [2, 128, 16, 32, 32]}, outputs: {dw: [128, 64, 3, 3, 3]}, attrs: {pad: 1}}
