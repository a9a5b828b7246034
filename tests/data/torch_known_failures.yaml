# What PyTorch 2.11 gets wrong in the conformance suite, with seed 0: see docs/vendors.md.
# The CPU is one with AVX-512, and the GPU an H100 or H200. Races and cuDNN's choice of engine vary.
version: 1
known_failures:
  - reason: Compiled, expm1 is exp less 1, and so cancels
    backend: torch
    algorithm: compiled
    device: host CPU*
    case:
      - expr/functions/activations[dtype=f64]
  - reason: Compiled, the position of a least i8 is cut to 8 bits
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - reduce/position/types[dtype=i8,op=argmin]
  - reason: Compiled, max_pool names an element of the padding where a whole window is -inf
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - max_pool/tails[$h=17,$w=31]
  - reason: Any duplicate may win
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - scatter_elements/bool[reduce=assign]
      - scatter_elements/long_rows/odd[$lines=437,$n=301,reduce=assign]
      - scatter_elements/sparse[dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/src_is_x[reduce=assign]
      - scatter_elements/types[dtype=f16,include_self=true,reduce=assign]
      - scatter_slices/strided[$index=3,$src=[16,1],$x=[1,9],$y=[16,1],accumulate=false]
      - scatter_slices/types[$width=7,dtype=bf16]
  - reason: Any duplicate may win
    backend: torch
    algorithm: eager
    device: NVIDIA*
    case:
      - grouping/hashed_claims[$slices=19200]
      - grouping/hashed_claims[$slices=19201]
      - grouping/search[$n=133,$slices=300,$width=536,accumulate=false]
      - grouping/search[$n=65536,$slices=40000,$width=8,accumulate=false]
      - long_lines/scatter_slices
      - scatter_elements/aligned[$index=i32,dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/aligned[$index=i32,dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/aligned[$index=i64,dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/aligned[$index=i64,dtype=f32,include_self=true,reduce=assign]
      - scatter_elements/bool[reduce=assign]
      - scatter_elements/channels_last[reduce=assign]
      - scatter_elements/few_slots[reduce=assign]
      - scatter_elements/grid[$index=[1,65535],$x=[1,65536],reduce=assign]
      - scatter_elements/in_place/whole_rows[reduce=assign]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/in_place[$lines=4,dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/in_place[$lines=4,dtype=f32,include_self=true,reduce=assign]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/in_place[$lines=6,dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/in_place[$lines=6,dtype=f32,include_self=true,reduce=assign]
      - scatter_elements/last_duplicate_wins
      - scatter_elements/long_rows/odd[$lines=27,$n=5003,reduce=assign]
      - scatter_elements/long_rows/odd[$lines=437,$n=301,reduce=assign]
      - scatter_elements/long_rows[reduce=assign]
      - scatter_elements/neighbours[dtype=f16,reduce=assign]
      - scatter_elements/neighbours[dtype=i8,reduce=assign]
      - scatter_elements/odd_pitch[reduce=assign]
      - scatter_elements/offset[$index=0,$src=0,$x=0,$y=3,reduce=assign]
      - scatter_elements/offset[$index=0,$src=0,$x=1,$y=0,reduce=assign]
      - scatter_elements/offset[$index=0,$src=2,$x=0,$y=0,reduce=assign]
      - scatter_elements/offset[$index=1,$src=0,$x=0,$y=0,reduce=assign]
      - scatter_elements/quantized
      - scatter_elements/rank_8[reduce=assign]
      - scatter_elements/smaller_index[axis=-1,reduce=assign]
      - scatter_elements/smaller_index[axis=0,reduce=assign]
      - scatter_elements/smaller_index[axis=1,reduce=assign]
      - scatter_elements/sparse/entries[$n=256,reduce=assign]
      - scatter_elements/sparse/entries[$n=257,reduce=assign]
      - scatter_elements/sparse/in_place[reduce=assign]
      - scatter_elements/sparse/views[$index=[0,1],reduce=assign]
      - scatter_elements/sparse/views[$index=[1,0],reduce=assign]
      - scatter_elements/sparse/views[$index=[1,7],reduce=assign]
      - scatter_elements/sparse[dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/sparse[dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/sparse[dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/sparse[dtype=f32,include_self=true,reduce=assign]
      - scatter_elements/sparse[dtype=i32,include_self=false,reduce=assign]
      - scatter_elements/sparse[dtype=i32,include_self=true,reduce=assign]
      - scatter_elements/src_is_x[reduce=assign]
      - scatter_elements/strides[$index=[0,0],$src=[1,1],$x=[0,0],reduce=assign]
      - scatter_elements/strides[$index=[0,1],$src=[35,2],$x=[0,1],reduce=assign]
      - scatter_elements/strides[$index=[1,0],$src=[17,1],$x=[1,0],reduce=assign]
      - scatter_elements/strides[$index=[1,11],$src=[1,9],$x=[1,9],reduce=assign]
      - scatter_elements/tail[$n=2049,reduce=assign]
      - scatter_elements/tail[$n=255,reduce=assign]
      - scatter_elements/tail[$n=257,reduce=assign]
      - scatter_elements/types[dtype=bf16,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=bf16,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=f32,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=f64,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=f64,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=i16,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=i16,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=i32,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=i32,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=i64,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=i64,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=i8,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=i8,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=u8,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=u8,include_self=true,reduce=assign]
      - scatter_elements/whole_rows/odd[reduce=assign]
      - scatter_elements/whole_rows[dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/whole_rows[dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/whole_rows[dtype=f32,include_self=false,reduce=assign]
      - scatter_elements/whole_rows[dtype=f32,include_self=true,reduce=assign]
      - scatter_slices/degenerate[$index=[3,0],$src=[3],$x=[],accumulate=false]
      - scatter_slices/duplicates_across_groups[$n=1025,$slices=2000,accumulate=false]
      - scatter_slices/duplicates_across_groups[$n=9001,$slices=3,accumulate=false]
      - scatter_slices/grid_limit[$n=3,$slices=2,$width=65536,accumulate=false]
      - scatter_slices/grid_limit[$n=65535,$slices=65537,$width=1,accumulate=false]
      - scatter_slices/in_place[accumulate=false]
      - scatter_slices/last_duplicate_wins[$y=[[1,20],[30,4]],accumulate=false]
      - scatter_slices/leading_axes[$r=0,$src=[33,3,5,7],accumulate=false]
      - scatter_slices/leading_axes[$r=2,$src=[33,7],accumulate=false]
      - scatter_slices/leading_axes[$r=3,$src=[33],accumulate=false]
      - scatter_slices/offset[$src=0,$x=0,$y=3,accumulate=false]
      - scatter_slices/offset[$src=0,$x=1,$y=0,accumulate=false]
      - scatter_slices/offset[$src=1,$x=0,$y=0,accumulate=false]
      - scatter_slices/quantized
      - scatter_slices/rank_8[accumulate=false]
      - scatter_slices/strided[$index=1,$src=[17,1],$x=[0,1],$y=[20,1],accumulate=false]
      - scatter_slices/strided[$index=3,$src=[16,1],$x=[1,9],$y=[16,1],accumulate=false]
      - scatter_slices/types[$width=48,dtype=bf16]
      - scatter_slices/types[$width=48,dtype=bool]
      - scatter_slices/types[$width=48,dtype=f16]
      - scatter_slices/types[$width=48,dtype=f32]
      - scatter_slices/types[$width=48,dtype=f64]
      - scatter_slices/types[$width=48,dtype=i16]
      - scatter_slices/types[$width=48,dtype=i32]
      - scatter_slices/types[$width=48,dtype=i64]
      - scatter_slices/types[$width=48,dtype=i8]
      - scatter_slices/types[$width=48,dtype=u8]
      - scatter_slices/types[$width=7,dtype=bf16]
      - scatter_slices/types[$width=7,dtype=bool]
      - scatter_slices/types[$width=7,dtype=f16]
      - scatter_slices/types[$width=7,dtype=f32]
      - scatter_slices/types[$width=7,dtype=f64]
      - scatter_slices/types[$width=7,dtype=i16]
      - scatter_slices/types[$width=7,dtype=i32]
      - scatter_slices/types[$width=7,dtype=i64]
      - scatter_slices/types[$width=7,dtype=i8]
      - scatter_slices/types[$width=7,dtype=u8]
      - transposed/scatter_elements[reduce=assign]
      - transposed/scatter_slices[accumulate=false]
      - whole_tiles/scatter_elements[axis=1,reduce=assign]
      - whole_tiles/scatter_slices[accumulate=false]
  - reason: PyTorch draws other random numbers
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - expr/map/random[$n=40]
  - reason: PyTorch draws other random numbers
    backend: torch
    algorithm: eager
    case:
      - expr/f64_columns
      - expr/map/random[$n=37]
      - expr/map/random[$n=40]
      - expr/random/a-draw-serves-a-reduction-and-an-output
      - expr/random/draws
      - expr/random/seed-as-attribute
      - expr/random/seed-as-input
  - reason: topk leaves the order of ties open, among them zeros of either sign and NaNs
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - long_lines/top_k
      - top_k/shape[$x=[2,65535],k=500,largest=true]
      - top_k/shape[$x=[4099,2],axis=0,k=4099,largest=false]
      - top_k/types[dtype=bf16,largest=false]
  - reason: topk leaves the order of ties open, among them zeros of either sign and NaNs
    backend: torch
    algorithm: eager
    case:
      - long_lines/top_k
      - top_k/many_sieved_lines[$lines=4225]
      - top_k/many_sieved_lines[$lines=801]
      - top_k/memory[$offset=0,$strides=[1301,303,1]]
      - top_k/memory[$offset=0,$strides=[300,0,1]]
      - top_k/memory[$offset=0,$strides=[4,1,12]]
      - top_k/memory[$offset=1,$strides=[1200,300,1]]
      - top_k/quantized
      - top_k/shape[$x=[140000],k=1024,largest=true]
      - top_k/shape[$x=[2,3,2,5,1,2,1,4],axis=3,k=3,largest=false]
      - top_k/shape[$x=[2,3,2,5,1,2,1,4],axis=3,k=3,largest=true]
      - top_k/shape[$x=[2,65535],k=500,largest=false]
      - top_k/shape[$x=[2,65535],k=500,largest=true]
      - top_k/shape[$x=[257,9],axis=0,k=3,largest=false]
      - top_k/shape[$x=[257,9],axis=0,k=3,largest=true]
      - top_k/shape[$x=[3,1024],k=1023,largest=false]
      - top_k/shape[$x=[3,1024],k=1023,largest=true]
      - top_k/shape[$x=[3,1500],k=1025,largest=false]
      - top_k/shape[$x=[3,1500],k=1025,largest=true]
      - top_k/shape[$x=[3,20011],k=128,largest=false]
      - top_k/shape[$x=[3,20011],k=128,largest=true]
      - top_k/shape[$x=[3,20011],k=129,largest=false]
      - top_k/shape[$x=[3,20011],k=129,largest=true]
      - top_k/shape[$x=[3,50257],k=50,largest=false]
      - top_k/shape[$x=[3,50257],k=50,largest=true]
      - top_k/shape[$x=[4099,2],axis=0,k=4099,largest=false]
      - top_k/shape[$x=[4099,2],axis=0,k=4099,largest=true]
      - top_k/shape[$x=[5,257],k=257,largest=false]
      - top_k/shape[$x=[5,257],k=257,largest=true]
      - top_k/shape[$x=[67,16],k=16,largest=false]
      - top_k/shape[$x=[67,16],k=16,largest=true]
      - top_k/shape[$x=[9,255],k=8,largest=false]
      - top_k/shape[$x=[9,255],k=8,largest=true]
      - top_k/stated/nan_is_greatest_and_ties_keep_order[$indices=[1,3,0,2,4],largest=true]
      - top_k/stated/nan_is_greatest_and_ties_keep_order[$indices=[5,0,2,4,3],largest=false]
      - top_k/types[dtype=bf16,largest=false]
      - top_k/types[dtype=bf16,largest=true]
      - top_k/types[dtype=bool,largest=false]
      - top_k/types[dtype=bool,largest=true]
      - top_k/types[dtype=f16,largest=false]
      - top_k/types[dtype=f16,largest=true]
      - top_k/types[dtype=f32,largest=false]
      - top_k/types[dtype=f32,largest=true]
      - top_k/types[dtype=f64,largest=false]
      - top_k/types[dtype=f64,largest=true]
      - top_k/types[dtype=i16,largest=false]
      - top_k/types[dtype=i16,largest=true]
      - top_k/types[dtype=i32,largest=false]
      - top_k/types[dtype=i32,largest=true]
      - top_k/types[dtype=i64,largest=false]
      - top_k/types[dtype=i64,largest=true]
      - top_k/types[dtype=i8,largest=false]
      - top_k/types[dtype=i8,largest=true]
      - top_k/types[dtype=u8,largest=false]
      - top_k/types[dtype=u8,largest=true]
      - top_k/whole_sort[dtype=f64]
      - transposed/top_k[$axis=0,$x=[130,136]]
      - transposed/top_k[$axis=1,$x={shape:[130,136],strides:[1,130]}]
      - whole_tiles/top_k
  - reason: topk leaves the order of ties open, among them zeros of either sign and NaNs
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - top_k/quantized/rescaled[$scale=0.31]
      - top_k/quantized/rescaled[$scale=0.5]
      - top_k/shape[$x=[140000],k=1024,largest=false]
      - top_k/whole_sort[dtype=u8]
  - reason: topk leaves the order of ties open, among them zeros of either sign and NaNs
    backend: torch
    algorithm: eager
    device: NVIDIA*
    case:
      - top_k/many_lines
      - top_k/memory[$offset=0,$strides=[4,1,0]]
      - top_k/shape[$x=[65537],k=1,largest=true]
  - reason: Of several NaNs in a window, max_pool records the last
    backend: torch
    algorithm: eager
    case:
      - max_pool/geometry[$x=[2,3,6,7],ceil_mode=true,pad=0,stride=[],window=[2,3]]
      - max_pool/grid-limits[$x=[1,3,65536]]
      - max_pool/grid-limits[$x=[1,3,65537,1]]
      - max_pool/grid-limits[$x=[1,65535,2]]
      - max_pool/large-window[layout=nchw]
      - max_pool/large-window[layout=nhwc]
      - max_pool/layouts[dtype=f16,layout=nchw]
      - max_pool/layouts[dtype=f16,layout=nhwc]
      - max_pool/layouts[dtype=f32,layout=nchw]
      - max_pool/layouts[dtype=f32,layout=nhwc]
      - max_pool/misaligned
      - max_pool/strided[$x=[0,153,1,17]]
      - max_pool/strided[$x=[700,200,11,1]]
      - max_pool/strided[$x=[9,0,18,0]]
      - max_pool/tails[$h=15,$w=31]
      - max_pool/tails[$h=15,$w=33]
      - max_pool/tails[$h=15,$w=7]
      - max_pool/tails[$h=17,$w=31]
      - max_pool/tails[$h=17,$w=33]
      - max_pool/tails[$h=17,$w=7]
      - max_pool/ties-go-to-the-lowest-index
      - max_pool/types[dtype=bf16]
      - max_pool/types[dtype=f16]
      - max_pool/types[dtype=f32]
      - max_pool/types[dtype=f64]
  - reason: An f64 is rounded to f32 on its way to 16 bits
    backend: torch
    algorithm: eager
    case:
      - found/double-rounding/cast[$narrow=bf16]
      - found/double-rounding/cast[$narrow=f16]
  - reason: A convolution with no channels has the wrong shape, and one with no filters is refused
    backend: torch
    algorithm: eager
    case:
      - conv/degenerate/extent[$c=0,$k=2,$n=2]
      - conv_backward_data/degenerate[$c=3,$k=0,$n=2]
      - conv_backward_filter/degenerate[$c=0,$k=2,$n=2]
  - reason: Autograd makes NaN of the neighbours of an infinity
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - lrn_backward/powers[$x=[2,11,8],beta=2.25,k=0]
  - reason: Autograd makes NaN of the neighbours of an infinity
    backend: torch
    algorithm: eager
    case:
      - lrn_backward/powers[$x=[2,11,8],beta=2.25,k=0]
      - lrn_backward/powers[$x=[2,11,8],beta=2.25,k=2]
  - reason: With include_self false, an x that takes no part still counts among the ties
    backend: torch
    algorithm: eager
    case:
      - grouping/ties[$n=129,$slots=501,$width=6,dtype=f16,include_self=false,reduce=max]
      - grouping/ties[$n=32769,$slots=9,$width=8,dtype=f32,include_self=false,reduce=max]
      - grouping/ties[$n=800,$slots=37,$width=12,dtype=bf16,include_self=false,reduce=min]
      - scatter_elements_backward/crowded[$strides=[8,1],include_self=false,reduce=min]
      - scatter_elements_backward/known[$dsrc=[1],$dx=[0],$index=[0],$src=[5],$x=[5],include_self=false,reduce=max]
      - scatter_elements_backward/packs[$n=12,dtype=f32,include_self=false,reduce=min]
      - scatter_elements_backward/packs[$n=24,dtype=f16,include_self=false,reduce=min]
      - scatter_elements_backward/packs[$n=4,dtype=f64,include_self=false,reduce=min]
      - scatter_elements_backward/packs[$n=6,dtype=f32,include_self=false,reduce=min]
      - scatter_elements_backward/types[$index=i32,dtype=bf16,include_self=false,reduce=max]
      - scatter_elements_backward/types[$index=i32,dtype=bf16,include_self=false,reduce=min]
      - scatter_elements_backward/types[$index=i32,dtype=f16,include_self=false,reduce=max]
      - scatter_elements_backward/types[$index=i32,dtype=f16,include_self=false,reduce=min]
      - scatter_elements_backward/types[$index=i32,dtype=f32,include_self=false,reduce=max]
      - scatter_elements_backward/types[$index=i32,dtype=f32,include_self=false,reduce=min]
      - scatter_elements_backward/types[$index=i32,dtype=f64,include_self=false,reduce=max]
      - scatter_elements_backward/types[$index=i32,dtype=f64,include_self=false,reduce=min]
      - scatter_elements_backward/whole_rows[include_self=false,reduce=min]
  - reason: The gradient of a product divides by each factor, and so is NaN at infinities and after an overflow
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - scatter_elements_backward/strides[$dy=[14,1],$index=[0,1],reduce=mul]
  - reason: The gradient of a product divides by each factor, and so is NaN at infinities and after an overflow
    backend: torch
    algorithm: eager
    case:
      - scatter_elements_backward/rank_8[reduce=mul]
      - scatter_elements_backward/shapes[$index=[0,2],$src=[0,2],$x=[3,4],reduce=mul]
      - scatter_elements_backward/shapes[$index=[3,0],$src=[3,2],$x=[3,4],reduce=mul]
      - scatter_elements_backward/shapes[$index=[3,1],$src=[3,1],$x=[3,1],reduce=mul]
      - scatter_elements_backward/shapes[$index=[3,257],$src=[3,257],$x=[3,255],reduce=mul]
      - scatter_elements_backward/shapes[$index=[4,9,2],$src=[6,10,3],$x=[5,6,7],reduce=mul]
      - scatter_elements_backward/shapes[$index=[65535,1],$src=[65535,1],$x=[65536,1],reduce=mul]
      - scatter_elements_backward/strides[$dy=[0,0],$index=[1,11],reduce=mul]
      - scatter_elements_backward/strides[$dy=[14,1],$index=[0,1],reduce=mul]
      - scatter_elements_backward/types[$index=i32,dtype=f32,include_self=false,reduce=mul]
      - scatter_elements_backward/types[$index=i32,dtype=f64,include_self=false,reduce=mul]
      - scatter_elements_backward/types[$index=i64,dtype=f32,include_self=true,reduce=mul]
      - scatter_elements_backward/types[$index=i64,dtype=f64,include_self=true,reduce=mul]
      - scatter_elements_backward/whole_rows[include_self=false,reduce=mul]
      - scatter_elements_backward/whole_rows[include_self=true,reduce=mul]
  - reason: With channels last, the gradient of avg_pool ignores the padding
    backend: torch
    algorithm: eager
    device: NVIDIA*
    case:
      - avg_pool_backward/geometry[$x=[1,3,65536],$y=[1,3,32768],count_pad=false]
      - avg_pool_backward/geometry[$x=[1,3,65536],$y=[1,3,32768],count_pad=true]
      - avg_pool_backward/geometry[$x=[2,3,2,1],$y=[2,3,2,1],count_pad=false,pad=[2,1],stride=1,window=[5,3]]
      - avg_pool_backward/geometry[$x=[2,3,2,1],$y=[2,3,2,1],count_pad=true,pad=[2,1],stride=1,window=[5,3]]
      - avg_pool_backward/layouts[count_pad=false,layout=nhwc]
      - avg_pool_backward/layouts[count_pad=true,layout=nhwc]
      - avg_pool_backward/types[dtype=bf16]
      - avg_pool_backward/types[dtype=f16]
      - avg_pool_backward/types[dtype=f32]
      - avg_pool_backward/types[dtype=f64]
  - reason: cuDNN's 16-bit engine for channels last writes 0 where the sum is -inf
    backend: torch
    algorithm: eager
    device: NVIDIA*
    case:
      - conv/1x1/stride_2[$height=7,dtype=f16,layout=nhwc]
      - conv/1x1/stride_2[$height=8,dtype=f16,layout=nhwc]
      - conv/channel_slices
      - conv/halo/many_tiles
      - conv/halo/padding[$taps=2,$width=17,flip=true,pad=[[1,0],[3,2]]]
      - conv/halo/three_axes
      - conv/pairwise/aligned/20
      - conv/stem[dtype=f16,layout=nhwc]
  - reason: A 16-bit convolution is rounded before its bias is added, and again after
    backend: torch
    algorithm: eager
    device: NVIDIA*
    case:
      - conv/1x1/images_as_matrices[$c=24,$n=3,$width=4]
      - conv/1x1/images_as_matrices[$c=72,$n=3,$width=21]
      - conv/1x1/images_as_matrices[$c=88,$n=40,$width=28]
      - conv/aligned/split_k[dtype=f16]
      - conv/aligned/windows_wholly_in_padding
      - conv/depthwise[dtype=f16,layout=nhwc]
      - conv/pairwise/aligned/06
      - conv/pairwise/aligned/14
      - conv/pairwise/float/04
      - conv/patches[$channels=20,$each=4,$filters=20,dilation=[1,2],flip=true,groups=5]
      - conv/patches[$channels=36,$each=12,$filters=48,groups=3,stride=2]
      - conv/patches[$channels=5,$each=5,$filters=11,groups=1,layout=nchw]
      - conv/patches[$channels=72,$each=8,$filters=72,groups=9,stride=[2,1]]
      - conv/three_axes/tile_edge[$dilation=1,$pad=1]
      - conv/three_axes/tile_edge[$dilation=15,$pad=[0,0,15]]
      - conv/three_axes/tile_edge[$dilation=16,$pad=[0,0,16]]
      - found/fused-misaligned-result
  - reason: The flash kernel's lse is +inf for a row that holds NaN
    backend: torch
    algorithm: flash
    device: NVIDIA*
    case:
      - attention/long[dtype=f16]
      - attention/tile_edges[$d=128,$sk=129,$sq=63]
      - attention/tile_edges[$d=128,$sk=385,$sq=193,causal=bottom_right]
      - attention/tile_edges[$d=128,$sk=63,$sq=129,causal=bottom_right]
      - attention/tile_edges[$d=128,$sk=64,$sq=64]
      - attention/tile_edges[$d=256,$sk=129,$sq=63]
      - attention/tile_edges[$d=256,$sk=385,$sq=193,causal=bottom_right]
      - attention/tile_edges[$d=256,$sk=63,$sq=129,causal=bottom_right]
      - attention/tile_edges[$d=256,$sk=64,$sq=64]
      - attention/tile_edges[$d=64,$sk=129,$sq=63]
      - attention/tile_edges[$d=64,$sk=385,$sq=193,causal=bottom_right]
      - attention/tile_edges[$d=64,$sk=63,$sq=129,causal=bottom_right]
      - attention/tile_edges[$d=64,$sk=64,$sq=64]
      - attention/types[causal=bottom_right,dtype=bf16]
      - attention/types[causal=bottom_right,dtype=f16]
      - attention/types[causal=none,dtype=bf16]
      - attention/types[causal=none,dtype=f16]
  - reason: The fused kernels give NaN for a scale that is not positive
    backend: torch
    algorithm: cudnn
    device: NVIDIA*
    case:
      - attention_backward/tiles[$b=2,$d=64,$dv=64,$h=2,$hk=2,$sk=140,$sq=130,scale=-0.25]
  - reason: The fused kernels give NaN for a scale that is not positive
    backend: torch
    algorithm: flash
    device: NVIDIA*
    case:
      - attention/tiles_scaled[scale=-0.25]
      - attention/tiles_scaled[scale=0]
      - attention_backward/tiles[$b=2,$d=64,$dv=64,$h=2,$hk=2,$sk=140,$sq=130,scale=-0.25]
  - reason: The flash kernel gives 0 for a single key whose score is NaN
    backend: torch
    algorithm: flash
    device: host CPU*
    case:
      - attention/causal[$sk=1,$sq=1,causal=bottom_right]
      - attention/causal[$sk=1,$sq=1,causal=top_left]
  - reason: For 16-bit data, the flash kernel takes a coarse exponential, so its lse is off by 5e-5
    backend: torch
    algorithm: flash
    device: host CPU*
    case:
      - attention/mask_types[$type=bf16,dtype=bf16]
      - attention/mask_types[$type=f16,dtype=f16]
      - attention/strided[$k=[3000,20,41,1],$q=[400,21,43,1],dtype=bf16]
      - attention/tile_edges[$d=128,$sk=256,$sq=128,causal=top_left]
      - attention/tile_edges[$d=128,$sk=63,$sq=129,causal=bottom_right]
      - attention/tile_edges[$d=256,$sk=256,$sq=128,causal=top_left]
      - attention/tile_edges[$d=256,$sk=63,$sq=129,causal=bottom_right]
      - attention/tile_edges[$d=64,$sk=256,$sq=128,causal=top_left]
      - attention/tile_edges[$d=64,$sk=63,$sq=129,causal=bottom_right]
      - attention/tiles_masked[$mask=[2,1,70,300],$type=bool]
      - attention/tiles_masked[$mask=[2,70,300],$type=bf16]
      - attention/tiles_with_aligned_mask[$b=36,$mask=[36,1,70,304],$type=bool]
  - reason: A 16-bit NaN loses its bits on the way through f32
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - gather_elements/aligned[$index=i32,dtype=f16]
      - gather_elements/aligned[$index=i64,dtype=f16]
      - gather_elements/types[$index=i32,dtype=bf16]
      - gather_elements/types[$index=i32,dtype=f16]
      - gather_elements/types[$index=i64,dtype=f16]
      - gather_elements/whole_rows[$n=24,dtype=f16]
      - gather_elements/whole_rows[$n=25,dtype=f16]
      - scatter_elements/aligned[$index=i32,dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/aligned[$index=i64,dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/neighbours[dtype=f16,reduce=assign]
      - scatter_elements/sparse[dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/sparse[dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=bf16,include_self=true,reduce=assign]
      - scatter_elements/types[dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/types[dtype=f16,include_self=true,reduce=assign]
      - scatter_elements/whole_rows[dtype=f16,include_self=false,reduce=assign]
      - scatter_elements/whole_rows[dtype=f16,include_self=true,reduce=assign]
  - reason: The vector gelu is coarser than erf allows, flushes, and gives NaN at infinity
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - expr/functions/activations[dtype=f32]
      - function/more_floats[dtype=bf16,op=gelu]
      - function/more_floats[dtype=f32,op=gelu]
      - function/values/activations[$y=[0,-0.004049694095,0.8413447461,3e38],op=gelu]
      - long_lines/unary[op=gelu]
      - unary/extent[$shape=[255],op=gelu]
      - unary/extent[$shape=[65537],op=gelu]
      - unary/in_place[op=gelu]
      - unary/offset[op=gelu]
      - unary/rank_8[op=gelu]
  - reason: With smoothing, the gradient of cross-entropy adds up one equal term for each class
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - held_lines/cross_entropy_backward[$m=20,$n=1501,dtype=f64]
      - held_lines/cross_entropy_backward[$m=37,$n=3001,dtype=f32]
      - transposed/cross_entropy_backward_by_columns[$shape=[24,2100],dtype=f32,label_smoothing=0.1]
  - reason: The vector erf is accurate only in absolute terms, and gives 0 for tiny values
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - function/floats[dtype=bf16,op=erf]
      - function/floats[dtype=f16,op=erf]
  - reason: The gradient of a 16-bit layer norm has several steps of error
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - held_lines/norm_backward[$m=81,$n=16408,dtype=bf16,op=layer_norm_backward]
      - norm_backward/types[$gain=bf16,dtype=bf16,op=layer_norm_backward]
  - reason: Sums, or the steps of one kernel, are rounded to 16 bits on the way
    backend: torch
    algorithm: compiled
    device: NVIDIA*
    case:
      - scatter_elements/few_slots/narrow[dtype=bf16,reduce=mean]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=true,reduce=add]
      - scatter_elements/sparse[dtype=f16,include_self=false,reduce=mul]
      - scatter_elements/types[dtype=bf16,include_self=true,reduce=add]
      - scatter_elements/whole_rows[dtype=f16,include_self=true,reduce=mean]
      - scatter_elements_backward/types[$index=i32,dtype=bf16,include_self=false,reduce=mul]
  - reason: Sums, or the steps of one kernel, are rounded to 16 bits on the way
    backend: torch
    algorithm: eager
    case:
      - avg_pool_backward/layouts[count_pad=false,layout=nchw]
      - avg_pool_backward/layouts[count_pad=true,layout=nchw]
      - conv_backward_filter/pairwise/float/03
      - grouping/search[$n=16,$slices=9,$width=536,accumulate=true]
      - grouping/search[$n=17,$slices=9,$width=1048,accumulate=true]
      - grouping/teams[$n=3001,$width=8,reduce=mean]
      - scatter_elements/aligned[$index=i32,dtype=f16,include_self=false,reduce=mean]
      - scatter_elements/aligned[$index=i64,dtype=f16,include_self=true,reduce=mean]
      - scatter_elements/few_slots/narrow[dtype=bf16,reduce=mean]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=false,reduce=mean]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=true,reduce=mean]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=false,reduce=mean]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=true,reduce=mean]
      - scatter_elements/neighbours[dtype=f16,reduce=mean]
      - scatter_elements/sparse[dtype=f16,include_self=false,reduce=mean]
      - scatter_elements/sparse[dtype=f16,include_self=true,reduce=mean]
      - scatter_elements/types[dtype=bf16,include_self=false,reduce=mean]
      - scatter_elements/types[dtype=bf16,include_self=true,reduce=mean]
      - scatter_elements/types[dtype=f16,include_self=false,reduce=mean]
      - scatter_elements/types[dtype=f16,include_self=true,reduce=mean]
      - scatter_elements/whole_rows[dtype=f16,include_self=false,reduce=mean]
      - scatter_elements/whole_rows[dtype=f16,include_self=true,reduce=mean]
      - scatter_elements_backward/types[$index=i32,dtype=bf16,include_self=false,reduce=mul]
      - scatter_elements_backward/types[$index=i32,dtype=f16,include_self=false,reduce=mul]
      - scatter_elements_backward/types[$index=i64,dtype=bf16,include_self=true,reduce=mul]
      - scatter_elements_backward/types[$index=i64,dtype=f16,include_self=true,reduce=mul]
      - scatter_slices/sums_of_every_type[dtype=bf16]
      - scatter_slices/sums_of_every_type[dtype=f16]
      - sparse_lengths_sum_backward/types[dtype=f16]
  - reason: Sums, or the steps of one kernel, are rounded to 16 bits on the way
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - avg_pool_backward/layouts[count_pad=false,layout=nhwc]
      - avg_pool_backward/layouts[count_pad=true,layout=nhwc]
      - avg_pool_backward/types[dtype=bf16]
      - avg_pool_backward/types[dtype=f16]
      - conv_backward_data/aligned/tile_edge[$c=136,$k=24,$n=2]
      - conv_backward_data/aligned/tile_edge[$c=264,$k=64,$n=1]
      - conv_backward_data/aligned/tile_edge[$c=64,$k=64,$n=4]
      - conv_backward_data/depthwise/strips[$across=3,$c=268,$down=3,$height=23,$offset=0,$width=15,dtype=f16,pad=[[1,1],[1,2]]]
      - conv_backward_data/depthwise/strips[$across=7,$c=8,$down=7,$height=23,$offset=1,$width=14,dtype=f16,pad=3]
      - conv_backward_data/few_columns/stem[dtype=f16,layout=nhwc]
      - conv_backward_data/halo[$taps=3,$width=19,pad=1]
      - conv_backward_data/halo[$taps=5,$width=38,pad=[1,2],stride=[1,2]]
      - conv_backward_data/long_sum[dtype=f16]
      - conv_backward_data/pairwise/aligned/06
      - conv_backward_data/pairwise/aligned/07
      - conv_backward_data/pairwise/aligned/15
      - conv_backward_data/pairwise/aligned/17
      - conv_backward_data/pairwise/aligned/21
      - conv_backward_data/pairwise/aligned/22
      - conv_backward_data/pairwise/aligned/24
      - conv_backward_data/pairwise/aligned/25
      - conv_backward_data/pairwise/float/03
      - conv_backward_data/pairwise/float/19
      - conv_backward_data/stem
      - conv_backward_filter/aligned/tile_edge[$c=24,$k=136,$n=2]
      - conv_backward_filter/aligned/tile_edge[$c=64,$k=64,$n=5]
      - conv_backward_filter/depthwise/strips[$across=3,$c=268,$down=3,$height=23,$offset=0,$width=15,dtype=f16,pad=[[1,1],[1,2]]]
      - conv_backward_filter/depthwise/strips[$across=7,$c=8,$down=7,$height=23,$offset=1,$width=14,dtype=f16,pad=3]
      - conv_backward_filter/halo[$c=136,$input=8,$n=27,$taps=3,$width=8,pad=[0,1]]
      - conv_backward_filter/halo[$c=72,$input=27,$n=14,$taps=2,$width=24,dilation=[1,3],flip=true]
      - conv_backward_filter/halo[$c=72,$input=50,$n=5,$taps=3,$width=48]
      - conv_backward_filter/halo[$c=72,$input=72,$n=5,$taps=4,$width=72,pad=[[0,0],[1,2]]]
      - conv_backward_filter/pairwise/aligned/01
      - conv_backward_filter/pairwise/aligned/05
      - conv_backward_filter/pairwise/aligned/07
      - conv_backward_filter/pairwise/aligned/10
      - conv_backward_filter/pairwise/aligned/14
      - conv_backward_filter/pairwise/aligned/16
      - conv_backward_filter/pairwise/aligned/17
      - conv_backward_filter/pairwise/aligned/18
      - conv_backward_filter/pairwise/aligned/19
      - conv_backward_filter/pairwise/aligned/20
      - conv_backward_filter/pairwise/aligned/21
      - conv_backward_filter/pairwise/aligned/22
      - conv_backward_filter/pairwise/aligned/23
      - conv_backward_filter/pairwise/aligned/25
      - conv_backward_filter/pairwise/aligned/26
      - conv_backward_filter/pairwise/float/20
      - conv_backward_filter/pairwise/float/25
      - conv_backward_filter/pairwise/float/26
      - conv_backward_filter/pointwise[$height=4,$width=5,dtype=f16,layout=nhwc,stride=1]
      - conv_backward_filter/pointwise[$height=8,$width=9,dtype=f16,layout=nhwc,stride=2]
      - conv_backward_filter/three_axes/tile_edge
      - found/sum-across-tiles
      - function/floats[dtype=bf16,op=rsqrt]
      - function/floats[dtype=f16,op=rsqrt]
      - grouping/search[$n=32768,$slices=40000,$width=8,accumulate=true]
      - grouping/search[$n=32769,$slices=40000,$width=8,accumulate=true]
      - grouping/search[$n=825,$slices=50,$width=8,accumulate=true]
      - held_lines/cross_entropy_backward[$m=16,$n=12001,dtype=f16]
      - held_lines/softmax[$m=16,$n=12001,dtype=f16]
      - held_lines/softmax[$m=176,$n=7001,dtype=bf16]
      - held_lines/softmax[$m=48,$n=2501,dtype=bf16]
      - max_pool_backward/types[$index=i32,dtype=f16]
      - max_pool_backward/types[$index=i64,dtype=bf16]
      - scatter_slices/few_rows_added_in_place
      - scatter_slices/rounds_once
      - softmax/narrow_vectors[$axis=0,$type=f16,$x=[90,134]]
      - softmax/types[$x=[3,37,40],dtype=bf16]
      - softmax/types[$x=[3,37,40],dtype=f16]
      - sparse_lengths_sum_backward/types[dtype=bf16]
      - whole_tiles/conv_backward_data[dtype=f16,layout=nhwc]
  - reason: Sums, or the steps of one kernel, are rounded to 16 bits on the way
    backend: torch
    algorithm: eager
    device: NVIDIA*
    case:
      - conv_backward_filter/copied_result[$c=67,$height=17,$n=1,$width=39]
      - cumsum/columns[dtype=bf16]
      - cumsum/long_types[dtype=bf16]
      - cumsum/types[dtype=bf16]
      - cumsum/types[dtype=f16]
      - gather_elements_backward/types[$index=i32,dtype=bf16]
      - gather_elements_backward/types[$index=i32,dtype=f16]
      - gather_elements_backward/types[$index=i64,dtype=bf16]
      - gather_elements_backward/types[$index=i64,dtype=f16]
      - grouping/teams[$n=371,$width=40,reduce=add]
      - held_lines/crossed/softmax_backward[$in=[1,18],$m=18,$n=1002,$out=[1002,1],dtype=f16]
      - held_lines/crossed/softmax_backward[$in=[6004,1],$m=176,$n=6004,$out=[1,176],dtype=bf16]
      - held_lines/softmax_backward[$m=16,$n=12001,dtype=f16]
      - held_lines/softmax_backward[$m=176,$n=7001,dtype=bf16]
      - held_lines/softmax_backward[$m=48,$n=2501,dtype=bf16]
      - reduce/narrow_vectors[$axis=0,$type=f16,$x=[90,134],op=cumsum]
      - reduce/narrow_vectors[$axis=1,$type=bf16,$x=[70,21],op=cumsum]
      - reduce/narrow_vectors[$axis=1,$type=f16,$x=[70,94],op=cumsum]
      - scatter_elements/aligned[$index=i32,dtype=f16,include_self=false,reduce=add]
      - scatter_elements/aligned[$index=i64,dtype=f16,include_self=true,reduce=add]
      - scatter_elements/few_slots/narrow[dtype=bf16,reduce=add]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=false,reduce=add]
      - scatter_elements/in_place[$lines=4,dtype=f16,include_self=true,reduce=add]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=false,reduce=add]
      - scatter_elements/in_place[$lines=6,dtype=f16,include_self=true,reduce=add]
      - scatter_elements/neighbours[dtype=f16,reduce=add]
      - scatter_elements/rounds_once
      - scatter_elements/sparse[dtype=f16,include_self=false,reduce=add]
      - scatter_elements/sparse[dtype=f16,include_self=false,reduce=mul]
      - scatter_elements/sparse[dtype=f16,include_self=true,reduce=add]
      - scatter_elements/sparse[dtype=f16,include_self=true,reduce=mul]
      - scatter_elements/types[dtype=bf16,include_self=false,reduce=add]
      - scatter_elements/types[dtype=bf16,include_self=false,reduce=mul]
      - scatter_elements/types[dtype=bf16,include_self=true,reduce=add]
      - scatter_elements/types[dtype=bf16,include_self=true,reduce=mul]
      - scatter_elements/types[dtype=f16,include_self=false,reduce=add]
      - scatter_elements/types[dtype=f16,include_self=false,reduce=mul]
      - scatter_elements/types[dtype=f16,include_self=true,reduce=add]
      - scatter_elements/types[dtype=f16,include_self=true,reduce=mul]
      - scatter_elements/whole_rows[dtype=f16,include_self=false,reduce=add]
      - scatter_elements/whole_rows[dtype=f16,include_self=false,reduce=mul]
      - scatter_elements/whole_rows[dtype=f16,include_self=true,reduce=add]
      - scatter_elements/whole_rows[dtype=f16,include_self=true,reduce=mul]
      - softmax_backward/types[$x=[3,37,40],dtype=bf16]
      - softmax_backward/types[$x=[3,37,40],dtype=f16]
      - softmax_backward/types[$x=[9,203],dtype=bf16]
      - softmax_backward/types[$x=[9,203],dtype=f16]
  - reason: Sums, or the steps of one kernel, are rounded to 16 bits on the way
    backend: torch
    algorithm: flash
    device: host CPU*
    case:
      - attention_backward/many_tiles[$b=5,$d=64,$dv=64,$h=16,$hk=16,$sk=130,$sq=130]
      - attention_backward/tiles[$b=2,$d=256,$dv=256,$h=2,$hk=2,$sk=140,$sq=130,causal=bottom_right]
      - attention_backward/tiles[$b=2,$d=64,$dv=64,$h=2,$hk=2,$sk=140,$sq=130,dtype=f16]
      - attention_backward/tiles[$b=2,$d=64,$dv=64,$h=2,$hk=2,$sk=140,$sq=130,scale=-0.25]
      - attention_backward/tiles[$b=2,$d=80,$dv=80,$h=2,$hk=2,$sk=140,$sq=130]
  - reason: An index that is broadcast along rows, and narrower than x, scatters to the wrong elements
    backend: torch
    algorithm: eager
    device: host CPU*
    case:
      - grouping/transposed_start[include_self=false,reduce=max]
      - grouping/transposed_start[reduce=add]
