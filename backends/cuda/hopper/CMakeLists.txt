# Only planning and kernel text: it needs no CUDA Toolkit.
assay_add_library(assay_hopper gemm_bf16x6.cpp gemm_fp8.cpp gemm_weights.cpp gemm_wgmma.cpp hopper.cpp
  persistent.cpp scaled_matmul.cpp tensor_maps.cpp tile_rates.cpp wgmma_engine.cpp
  attention/backward.cpp attention/forward.cpp attention/plan.cpp)
assay_embed_dialect(assay_hopper)
target_link_libraries(assay_hopper PUBLIC assay_backend_common)
assay_export(assay_hopper)
