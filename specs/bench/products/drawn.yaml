# Products and convolutions of random, realistic sizes. The estimates were fitted to the 16-bit ones.
# A product is named M x N x K after its batch, and a convolution by its input and then its filters.
version: 1
cases:
  - {name: more/drawn/conv_backward_filter/bf16-nhwc/32x1024x7-256k1s1, op: conv_backward_filter, dtype: bf16, layout: nhwc,
     inputs: {x: [32, 1024, 7, 7], dy: [32, 256, 7, 7]}, outputs: {dw: [256, 1024, 1, 1]}}
  - {name: more/drawn/matmul/f16/2376x192x8192, op: matmul, dtype: f16,
     inputs: {a: [2376, 8192], b: [8192, 192]}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/8x48x10-512k3s1, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [8, 48, 10, 10], dy: [8, 512, 10, 10]}, outputs: {dw: [512, 48, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f16/8x1280x512x128-nt, op: matmul, dtype: f16,
     inputs: {a: [8, 1280, 128], b: {shape: [8, 128, 512], strides: [65536, 1, 128]}}}
  - {name: more/drawn/matmul/f64/8x4728x128x192-nt, op: matmul, dtype: f64,
     inputs: {a: [8, 4728, 192], b: {shape: [8, 192, 128], strides: [24576, 1, 192]}}}
  - {name: more/drawn/matmul/f16/48x256x2048x96, op: matmul, dtype: f16,
     inputs: {a: [48, 256, 96], b: [48, 96, 2048]}}
  - {name: more/drawn/conv/bf16-nhwc/8x160x64-1024k3s2, op: conv, dtype: bf16, layout: nhwc,
     inputs: {x: [8, 160, 64, 64], w: [1024, 160, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f32/8x64x1280x320, op: matmul, dtype: f32,
     inputs: {a: [8, 64, 320], b: [8, 320, 1280]}}
  - {name: more/drawn/matmul/f64/384x256x512-nt, op: matmul, dtype: f64,
     inputs: {a: [384, 512], b: {shape: [512, 256], strides: [1, 512]}}}
  - {name: more/drawn/matmul/f32/6592x640x256-nt-bias, op: matmul, dtype: f32,
     inputs: {a: [6592, 256], b: {shape: [256, 640], strides: [1, 256]}, bias: [640]}}
  - {name: more/drawn/matmul/tf32/1280x256x128, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [1280, 128], b: [128, 256]}}
  - {name: more/drawn/matmul/f16/13632x320x640, op: matmul, dtype: f16,
     inputs: {a: [13632, 640], b: [640, 320]}}
  - {name: more/drawn/matmul/tf32/1536x1536x96, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [1536, 96], b: [96, 1536]}}
  - {name: more/drawn/matmul/f64/5584x96x192-bias, op: matmul, dtype: f64,
     inputs: {a: [5584, 192], b: [192, 96], bias: [96]}}
  - {name: more/drawn/conv_backward_data/f32-nchw/4x128x40-160k3s1, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [4, 160, 40, 40], w: [160, 128, 3, 3]}, outputs: {dx: [4, 128, 40, 40]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f64/48x3072x256x192-nt, op: matmul, dtype: f64,
     inputs: {a: [48, 3072, 192], b: {shape: [48, 192, 256], strides: [49152, 1, 192]}}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/4x512x112-32k3s1, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [4, 512, 112, 112], dy: [4, 32, 112, 112]}, outputs: {dw: [32, 512, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f16/8x4096x1280x512-nt, op: matmul, dtype: f16,
     inputs: {a: [8, 4096, 512], b: {shape: [8, 512, 1280], strides: [655360, 1, 512]}}}
  - {name: more/drawn/conv/f16-nhwc/32x96x56-96k3s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 96, 56, 56], w: [96, 96, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f64/64x3072x640-nt, op: matmul, dtype: f64,
     inputs: {a: [64, 640], b: {shape: [640, 3072], strides: [1, 640]}}}
  - {name: more/drawn/conv_backward_data/bf16-nhwc/4x160x64-96k3s1, op: conv_backward_data, dtype: bf16, layout: nhwc,
     inputs: {dy: [4, 96, 64, 64], w: [96, 160, 3, 3]}, outputs: {dx: [4, 160, 64, 64]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/bf16/192x384x3072-nt-bias, op: matmul, dtype: bf16,
     inputs: {a: [192, 3072], b: {shape: [3072, 384], strides: [1, 3072]}, bias: [384]}}
  - {name: more/drawn/conv_backward_filter/bf16-nhwc/1x256x56-384k3s1, op: conv_backward_filter, dtype: bf16, layout: nhwc,
     inputs: {x: [1, 256, 56, 56], dy: [1, 384, 56, 56]}, outputs: {dw: [384, 256, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f16/48x248x192x4096, op: matmul, dtype: f16,
     inputs: {a: [48, 248, 4096], b: [48, 4096, 192]}}
  - {name: more/drawn/matmul/tf32/8x384x384x768, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [8, 384, 768], b: [8, 768, 384]}}
  - {name: more/drawn/matmul/bf16/640x96x1280-nt-bias, op: matmul, dtype: bf16,
     inputs: {a: [640, 1280], b: {shape: [1280, 96], strides: [1, 1280]}, bias: [96]}}
  - {name: more/drawn/conv/f16-nhwc/32x32x19-96k3s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 32, 19, 19], w: [96, 32, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f64/2560x192x1536-nt, op: matmul, dtype: f64,
     inputs: {a: [2560, 1536], b: {shape: [1536, 192], strides: [1, 1536]}}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/16x48x28-96k1s1, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [16, 48, 28, 28], dy: [16, 96, 28, 28]}, outputs: {dw: [96, 48, 1, 1]}}
  - {name: more/drawn/matmul/bf16/1536x320x512-nt-bias, op: matmul, dtype: bf16,
     inputs: {a: [1536, 512], b: {shape: [512, 320], strides: [1, 512]}, bias: [320]}}
  - {name: more/drawn/matmul/tf32/5440x768x4096, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [5440, 4096], b: [4096, 768]}}
  - {name: more/drawn/matmul/f32/1024x96x320, op: matmul, dtype: f32,
     inputs: {a: [1024, 320], b: [320, 96]}}
  - {name: more/drawn/conv_backward_data/f32-nchw/64x48x10-128k3s1, op: conv_backward_data, dtype: f32, layout: nchw,
     inputs: {dy: [64, 128, 10, 10], w: [128, 48, 3, 3]}, outputs: {dx: [64, 48, 10, 10]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f32/8648x512x192-nt, op: matmul, dtype: f32,
     inputs: {a: [8648, 192], b: {shape: [192, 512], strides: [1, 192]}}}
  - {name: more/drawn/conv_backward_data/f16-nhwc/4x128x112-128k1s1, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [4, 128, 112, 112], w: [128, 128, 1, 1]}, outputs: {dx: [4, 128, 112, 112]}}
  - {name: more/drawn/matmul/f16/640x640x96-bias, op: matmul, dtype: f16,
     inputs: {a: [640, 96], b: [96, 640], bias: [640]}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/32x384x64-96k1s2, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [32, 384, 64, 64], dy: [32, 96, 32, 32]}, outputs: {dw: [96, 384, 1, 1]}, attrs: {stride: 2}}
  - {name: more/drawn/matmul/f64/15912x768x384-nt, op: matmul, dtype: f64,
     inputs: {a: [15912, 384], b: {shape: [384, 768], strides: [1, 384]}}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/64x128x14-256k1s1, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [64, 128, 14, 14], dy: [64, 256, 14, 14]}, outputs: {dw: [256, 128, 1, 1]}}
  - {name: more/drawn/matmul/tf32/4096x768x96, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [4096, 96], b: [96, 768]}}
  - {name: more/drawn/conv/f16-nhwc/16x32x40-128k3s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [16, 32, 40, 40], w: [128, 32, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f32/768x64x1024, op: matmul, dtype: f32,
     inputs: {a: [768, 1024], b: [1024, 64]}}
  - {name: more/drawn/conv_backward_data/f16-nhwc/32x96x112-96k1s1, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [32, 96, 112, 112], w: [96, 96, 1, 1]}, outputs: {dx: [32, 96, 112, 112]}}
  - {name: more/drawn/matmul/f32/48x1024x256x768, op: matmul, dtype: f32,
     inputs: {a: [48, 1024, 768], b: [48, 768, 256]}}
  - {name: more/drawn/conv_backward_filter/f32-nchw/64x1024x10-96k1s1, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 1024, 10, 10], dy: [64, 96, 10, 10]}, outputs: {dw: [96, 1024, 1, 1]}}
  - {name: more/drawn/matmul/bf16/64x3072x640-nt, op: matmul, dtype: bf16,
     inputs: {a: [64, 640], b: {shape: [640, 3072], strides: [1, 640]}}}
  - {name: more/drawn/conv_backward_data/f32-nhwc/8x96x19-96k3s2, op: conv_backward_data, dtype: f32, layout: nhwc,
     inputs: {dy: [8, 96, 10, 10], w: [96, 96, 3, 3]}, outputs: {dx: [8, 96, 19, 19]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f32/8x3072x384x128, op: matmul, dtype: f32,
     inputs: {a: [8, 3072, 128], b: [8, 128, 384]}}
  - {name: more/drawn/conv/bf16-nhwc/8x128x14-1024k1s2, op: conv, dtype: bf16, layout: nhwc,
     inputs: {x: [8, 128, 14, 14], w: [1024, 128, 1, 1]}, attrs: {stride: 2}}
  - {name: more/drawn/matmul/f64/8x768x2560x192, op: matmul, dtype: f64,
     inputs: {a: [8, 768, 192], b: [8, 192, 2560]}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/1x384x28-32k3s1, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [1, 384, 28, 28], dy: [1, 32, 28, 28]}, outputs: {dw: [32, 384, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f64/640x128x8192-bias, op: matmul, dtype: f64,
     inputs: {a: [640, 8192], b: [8192, 128], bias: [128]}}
  - {name: more/drawn/conv/f16-nhwc/64x160x64-96k3s2, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [64, 160, 64, 64], w: [96, 160, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f16/2048x1024x192, op: matmul, dtype: f16,
     inputs: {a: [2048, 192], b: [192, 1024]}}
  - {name: more/drawn/conv_backward_data/bf16-nhwc/8x160x56-48k3s1, op: conv_backward_data, dtype: bf16, layout: nhwc,
     inputs: {dy: [8, 48, 56, 56], w: [48, 160, 3, 3]}, outputs: {dx: [8, 160, 56, 56]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/tf32/48x640x96x768, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [48, 640, 768], b: [48, 768, 96]}}
  - {name: more/drawn/conv_backward_data/f16-nhwc/8x256x40-512k1s1, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [8, 512, 40, 40], w: [512, 256, 1, 1]}, outputs: {dx: [8, 256, 40, 40]}}
  - {name: more/drawn/matmul/f32/48x1536x128x96-nt, op: matmul, dtype: f32,
     inputs: {a: [48, 1536, 96], b: {shape: [48, 96, 128], strides: [12288, 1, 96]}}}
  - {name: more/drawn/matmul/f64/256x5120x256-nt, op: matmul, dtype: f64,
     inputs: {a: [256, 256], b: {shape: [256, 5120], strides: [1, 256]}}}
  - {name: more/drawn/matmul/bf16/7928x1536x192, op: matmul, dtype: bf16,
     inputs: {a: [7928, 192], b: [192, 1536]}}
  - {name: more/drawn/conv/f16-nhwc/16x256x112-64k1s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [16, 256, 112, 112], w: [64, 256, 1, 1]}}
  - {name: more/drawn/matmul/f16/5120x512x1280, op: matmul, dtype: f16,
     inputs: {a: [5120, 1280], b: [1280, 512]}}
  - {name: more/drawn/matmul/tf32/12232x384x1536-nt, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [12232, 1536], b: {shape: [1536, 384], strides: [1, 1536]}}}
  - {name: more/drawn/matmul/f64/2048x64x256-nt-bias, op: matmul, dtype: f64,
     inputs: {a: [2048, 256], b: {shape: [256, 64], strides: [1, 256]}, bias: [64]}}
  - {name: more/drawn/matmul/f64/2560x512x256-bias, op: matmul, dtype: f64,
     inputs: {a: [2560, 256], b: [256, 512], bias: [512]}}
  - {name: more/drawn/matmul/f64/4096x192x192-nt-bias, op: matmul, dtype: f64,
     inputs: {a: [4096, 192], b: {shape: [192, 192], strides: [1, 192]}, bias: [192]}}
  - {name: more/drawn/conv_backward_filter/f16-nhwc/16x128x19-160k3s1, op: conv_backward_filter, dtype: f16, layout: nhwc,
     inputs: {x: [16, 128, 19, 19], dy: [16, 160, 19, 19]}, outputs: {dw: [160, 128, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f16/11560x768x96, op: matmul, dtype: f16,
     inputs: {a: [11560, 96], b: [96, 768]}}
  - {name: more/drawn/matmul/tf32/3744x2048x1280-nt, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [3744, 1280], b: {shape: [1280, 2048], strides: [1, 1280]}}}
  - {name: more/drawn/matmul/bf16/1280x384x64, op: matmul, dtype: bf16,
     inputs: {a: [1280, 64], b: [64, 384]}}
  - {name: more/drawn/matmul/f64/384x512x2560-nt, op: matmul, dtype: f64,
     inputs: {a: [384, 2560], b: {shape: [2560, 512], strides: [1, 2560]}}}
  - {name: more/drawn/matmul/f32/2560x128x320, op: matmul, dtype: f32,
     inputs: {a: [2560, 320], b: [320, 128]}}
  - {name: more/drawn/matmul/f64/10896x1536x1280-nt, op: matmul, dtype: f64,
     inputs: {a: [10896, 1280], b: {shape: [1280, 1536], strides: [1, 1280]}}}
  - {name: more/drawn/matmul/f32/64x1280x2048, op: matmul, dtype: f32,
     inputs: {a: [64, 2048], b: [2048, 1280]}}
  - {name: more/drawn/conv_backward_data/bf16-nhwc/4x160x64-512k1s1, op: conv_backward_data, dtype: bf16, layout: nhwc,
     inputs: {dy: [4, 512, 64, 64], w: [512, 160, 1, 1]}, outputs: {dx: [4, 160, 64, 64]}}
  - {name: more/drawn/matmul/f64/4072x1536x96, op: matmul, dtype: f64,
     inputs: {a: [4072, 96], b: [96, 1536]}}
  - {name: more/drawn/conv_backward_data/f32-nhwc/8x128x7-160k3s1, op: conv_backward_data, dtype: f32, layout: nhwc,
     inputs: {dy: [8, 160, 7, 7], w: [160, 128, 3, 3]}, outputs: {dx: [8, 128, 7, 7]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f32/48x128x192x3072-nt, op: matmul, dtype: f32,
     inputs: {a: [48, 128, 3072], b: {shape: [48, 3072, 192], strides: [589824, 1, 3072]}}}
  - {name: more/drawn/matmul/tf32/2048x256x3072-bias, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [2048, 3072], b: [3072, 256], bias: [256]}}
  - {name: more/drawn/matmul/f16/8x512x2560x1280, op: matmul, dtype: f16,
     inputs: {a: [8, 512, 1280], b: [8, 1280, 2560]}}
  - {name: more/drawn/conv_backward_data/f16-nhwc/16x64x56-96k1s1, op: conv_backward_data, dtype: f16, layout: nhwc,
     inputs: {dy: [16, 96, 56, 56], w: [96, 64, 1, 1]}, outputs: {dx: [16, 64, 56, 56]}}
  - {name: more/drawn/matmul/bf16/8x320x128x640, op: matmul, dtype: bf16,
     inputs: {a: [8, 320, 640], b: [8, 640, 128]}}
  - {name: more/drawn/conv/f16-nhwc/1x256x64-384k1s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [1, 256, 64, 64], w: [384, 256, 1, 1]}}
  - {name: more/drawn/matmul/tf32/12264x192x768-nt-bias, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [12264, 768], b: {shape: [768, 192], strides: [1, 768]}, bias: [192]}}
  - {name: more/drawn/conv/f16-nhwc/8x128x19-128k3s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [8, 128, 19, 19], w: [128, 128, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f16/4624x384x1024-nt, op: matmul, dtype: f16,
     inputs: {a: [4624, 1024], b: {shape: [1024, 384], strides: [1, 1024]}}}
  - {name: more/drawn/conv/f16-nhwc/32x512x10-96k3s2, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [32, 512, 10, 10], w: [96, 512, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f32/64x2560x1280-nt, op: matmul, dtype: f32,
     inputs: {a: [64, 1280], b: {shape: [1280, 2560], strides: [1, 1280]}}}
  - {name: more/drawn/conv_backward_filter/f32-nchw/32x64x28-384k3s1, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [32, 64, 28, 28], dy: [32, 384, 28, 28]}, outputs: {dw: [384, 64, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/bf16/9832x384x64-nt-bias, op: matmul, dtype: bf16,
     inputs: {a: [9832, 64], b: {shape: [64, 384], strides: [1, 64]}, bias: [384]}}
  - {name: more/drawn/conv_backward_data/bf16-nhwc/4x1024x10-128k1s1, op: conv_backward_data, dtype: bf16, layout: nhwc,
     inputs: {dy: [4, 128, 10, 10], w: [128, 1024, 1, 1]}, outputs: {dx: [4, 1024, 10, 10]}}
  - {name: more/drawn/matmul/f64/5120x1536x640-nt-bias, op: matmul, dtype: f64,
     inputs: {a: [5120, 640], b: {shape: [640, 1536], strides: [1, 640]}, bias: [1536]}}
  - {name: more/drawn/conv/f16-nhwc/16x32x40-128k3s2, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [16, 32, 40, 40], w: [128, 32, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/bf16/1536x384x64, op: matmul, dtype: bf16,
     inputs: {a: [1536, 64], b: [64, 384]}}
  - {name: more/drawn/conv/f32-nchw/1x256x40-1024k3s1, op: conv, dtype: f32, layout: nchw,
     inputs: {x: [1, 256, 40, 40], w: [1024, 256, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f32/8x256x128x8192-nt, op: matmul, dtype: f32,
     inputs: {a: [8, 256, 8192], b: {shape: [8, 8192, 128], strides: [1048576, 1, 8192]}}}
  - {name: more/drawn/conv/f16-nhwc/4x160x14-128k3s1, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [4, 160, 14, 14], w: [128, 160, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f32/1536x768x256-nt, op: matmul, dtype: f32,
     inputs: {a: [1536, 256], b: {shape: [256, 768], strides: [1, 256]}}}
  - {name: more/drawn/conv_backward_filter/f32-nhwc/32x256x14-48k3s1, op: conv_backward_filter, dtype: f32, layout: nhwc,
     inputs: {x: [32, 256, 14, 14], dy: [32, 48, 14, 14]}, outputs: {dw: [48, 256, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/f16/8x3072x96x1536, op: matmul, dtype: f16,
     inputs: {a: [8, 3072, 1536], b: [8, 1536, 96]}}
  - {name: more/drawn/matmul/tf32/8x1280x384x96, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [8, 1280, 96], b: [8, 96, 384]}}
  - {name: more/drawn/matmul/bf16/2560x320x64-nt, op: matmul, dtype: bf16,
     inputs: {a: [2560, 64], b: {shape: [64, 320], strides: [1, 64]}}}
  - {name: more/drawn/conv/f16-nhwc/16x1024x14-384k3s2, op: conv, dtype: f16, layout: nhwc,
     inputs: {x: [16, 1024, 14, 14], w: [384, 1024, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f32/8x1280x128x2560, op: matmul, dtype: f32,
     inputs: {a: [8, 1280, 2560], b: [8, 2560, 128]}}
  - {name: more/drawn/conv_backward_filter/f32-nchw/64x64x40-48k3s1, op: conv_backward_filter, dtype: f32, layout: nchw,
     inputs: {x: [64, 64, 40, 40], dy: [64, 48, 40, 40]}, outputs: {dw: [48, 64, 3, 3]}, attrs: {pad: 1}}
  - {name: more/drawn/matmul/tf32/3072x512x128-nt, op: matmul, dtype: f32, math: tf32,
     inputs: {a: [3072, 128], b: {shape: [128, 512], strides: [1, 128]}}}
  - {name: more/drawn/conv/bf16-nhwc/32x128x14-384k3s2, op: conv, dtype: bf16, layout: nhwc,
     inputs: {x: [32, 128, 14, 14], w: [384, 128, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f16/320x1024x1536-nt, op: matmul, dtype: f16,
     inputs: {a: [320, 1536], b: {shape: [1536, 1024], strides: [1, 1536]}}}
  - {name: more/drawn/conv_backward_filter/f32-nhwc/8x512x40-256k3s2, op: conv_backward_filter, dtype: f32, layout: nhwc,
     inputs: {x: [8, 512, 40, 40], dy: [8, 256, 20, 20]}, outputs: {dw: [256, 512, 3, 3]}, attrs: {stride: 2, pad: 1}}
  - {name: more/drawn/matmul/f16/1280x2560x512, op: matmul, dtype: f16,
     inputs: {a: [1280, 512], b: [512, 2560]}}
