# Only planning and kernel text: it needs no CUDA Toolkit.
assay_add_library(assay_tensor_core engines.cpp tensor_maps.cpp wgmma.cpp)
assay_embed_dialect(assay_tensor_core)
target_link_libraries(assay_tensor_core PUBLIC assay_backend_common)
assay_export(assay_tensor_core)
