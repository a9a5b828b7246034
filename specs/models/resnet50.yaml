# The 23 distinct convolutions of ResNet-50 v1.5, which strides in its 3x3 filters, on 224x224 images.
# A name gives the stage, the filter, the channels in and out, and `s2` for a stride of 2.
version: 1
defaults:
  op: conv
  count: 1
  sweep:
    batch:
      - {$n: 1, tags: [model]}
      - {$n: 64, tags: [large]}
    format:
      - {dtype: f16, layout: nhwc}
      - {dtype: bf16, layout: nhwc}
      - {dtype: f32, layout: nchw}
cases:
  - name: resnet50/conv1_7x7_3_64_s2
    inputs: {x: [$n, 3, 224, 224], w: [64, 3, 7, 7]}
    attrs: {stride: 2, pad: 3}

  - name: resnet50/conv2_1x1_64_64
    inputs: {x: [$n, 64, 56, 56], w: [64, 64, 1, 1]}
  - name: resnet50/conv2_3x3_64_64
    count: 3
    inputs: {x: [$n, 64, 56, 56], w: [64, 64, 3, 3]}
    attrs: {pad: 1}
  - name: resnet50/conv2_1x1_64_256
    count: 4
    inputs: {x: [$n, 64, 56, 56], w: [256, 64, 1, 1]}
  - name: resnet50/conv2_1x1_256_64
    count: 2
    inputs: {x: [$n, 256, 56, 56], w: [64, 256, 1, 1]}

  - name: resnet50/conv3_1x1_256_128
    inputs: {x: [$n, 256, 56, 56], w: [128, 256, 1, 1]}
  - name: resnet50/conv3_3x3_128_128_s2
    inputs: {x: [$n, 128, 56, 56], w: [128, 128, 3, 3]}
    attrs: {stride: 2, pad: 1}
  - name: resnet50/conv3_1x1_128_512
    count: 4
    inputs: {x: [$n, 128, 28, 28], w: [512, 128, 1, 1]}
  - name: resnet50/conv3_1x1_256_512_s2
    inputs: {x: [$n, 256, 56, 56], w: [512, 256, 1, 1]}
    attrs: {stride: 2}
  - name: resnet50/conv3_1x1_512_128
    count: 3
    inputs: {x: [$n, 512, 28, 28], w: [128, 512, 1, 1]}
  - name: resnet50/conv3_3x3_128_128
    count: 3
    inputs: {x: [$n, 128, 28, 28], w: [128, 128, 3, 3]}
    attrs: {pad: 1}

  - name: resnet50/conv4_1x1_512_256
    inputs: {x: [$n, 512, 28, 28], w: [256, 512, 1, 1]}
  - name: resnet50/conv4_3x3_256_256_s2
    inputs: {x: [$n, 256, 28, 28], w: [256, 256, 3, 3]}
    attrs: {stride: 2, pad: 1}
  - name: resnet50/conv4_1x1_256_1024
    count: 6
    inputs: {x: [$n, 256, 14, 14], w: [1024, 256, 1, 1]}
  - name: resnet50/conv4_1x1_512_1024_s2
    inputs: {x: [$n, 512, 28, 28], w: [1024, 512, 1, 1]}
    attrs: {stride: 2}
  - name: resnet50/conv4_1x1_1024_256
    count: 5
    inputs: {x: [$n, 1024, 14, 14], w: [256, 1024, 1, 1]}
  - name: resnet50/conv4_3x3_256_256
    count: 5
    inputs: {x: [$n, 256, 14, 14], w: [256, 256, 3, 3]}
    attrs: {pad: 1}

  - name: resnet50/conv5_1x1_1024_512
    inputs: {x: [$n, 1024, 14, 14], w: [512, 1024, 1, 1]}
  - name: resnet50/conv5_3x3_512_512_s2
    inputs: {x: [$n, 512, 14, 14], w: [512, 512, 3, 3]}
    attrs: {stride: 2, pad: 1}
  - name: resnet50/conv5_1x1_512_2048
    count: 3
    inputs: {x: [$n, 512, 7, 7], w: [2048, 512, 1, 1]}
  - name: resnet50/conv5_1x1_1024_2048_s2
    inputs: {x: [$n, 1024, 14, 14], w: [2048, 1024, 1, 1]}
    attrs: {stride: 2}
  - name: resnet50/conv5_1x1_2048_512
    count: 2
    inputs: {x: [$n, 2048, 7, 7], w: [512, 2048, 1, 1]}
  - name: resnet50/conv5_3x3_512_512
    count: 2
    inputs: {x: [$n, 512, 7, 7], w: [512, 512, 3, 3]}
    attrs: {pad: 1}
