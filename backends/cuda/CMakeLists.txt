find_package(CUDAToolkit 12.0 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT TARGET CUDA::nvrtc)
  message(STATUS "Assay: left out the CUDA backend: no CUDA Toolkit 12 or later with NVRTC was found")
  return()
endif()

add_subdirectory(hopper)

# Only the toolkit's headers are used here: its libraries and the driver are opened at run time.
# This part needs no driver, so tests compile kernels with it on any machine.
assay_add_library(assay_cuda_compiler nvrtc.cpp)
assay_embed_kernels(assay_cuda_compiler kernels)
target_include_directories(assay_cuda_compiler SYSTEM PUBLIC "$<BUILD_INTERFACE:${CUDAToolkit_INCLUDE_DIRS}>")
target_compile_definitions(assay_cuda_compiler PRIVATE ASSAY_NVRTC_PATH="${CUDA_nvrtc_LIBRARY}")
target_link_libraries(assay_cuda_compiler PUBLIC assay_backend_common ${CMAKE_DL_LIBS})
assay_export(assay_cuda_compiler)

# The device and its streams, which authors' plugins share with this one.
assay_add_library(assay_cuda_device
  compiler.cpp device.cpp driver.cpp launch.cpp open.cpp properties.cpp stream.cpp timing_aids.cpp)
target_link_libraries(assay_cuda_device PUBLIC assay_cuda_compiler assay_hopper Assay::author)
assay_export(assay_cuda_device)

assay_add_library(assay_author_cuda author.cpp launches.cpp)
target_link_libraries(assay_author_cuda PUBLIC Assay::author CUDA::toolkit PRIVATE assay_cuda_device)
assay_export(assay_author_cuda AS author_cuda HEADERS include NEEDS "CUDAToolkit 12")
assay_pkg_config(assay-author-cuda "Writing Assay plugins with CUDA kernels" REQUIRES assay-author
  LIBS -lassay_author_cuda -lassay_cuda_device -lassay_cuda_compiler -lassay_hopper
       -lassay_backend_common)

assay_add_plugin(assay_cuda plugin.cpp)
target_link_libraries(assay_cuda PRIVATE assay_cuda_device)
add_dependencies(assay_cuda assay_author_cuda)  # For `--backend FILE.cu`.
assay_export(assay_cuda AS cuda_plugin)
# For the .deb, which suggests the libraries of this toolkit.
set(ASSAY_CUDA_MAJOR ${CUDAToolkit_VERSION_MAJOR} PARENT_SCOPE)

if(TARGET CUDA::cublasLt)
  target_sources(assay_cuda PRIVATE vendor/cublaslt.cpp vendor/cublaslt_matmul.cpp
    vendor/cublaslt_scales.cpp)
  target_compile_definitions(assay_cuda PRIVATE ASSAY_CUBLASLT_PATH="${CUDA_cublasLt_LIBRARY}")
else()
  message(STATUS "Assay: left out the cuBLASLt algorithm: cuBLASLt was not found")
endif()

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/vendor)
find_package(CUDNN 9 QUIET)
if(CUDNN_FOUND)
  target_sources(assay_cuda PRIVATE vendor/cudnn.cpp vendor/cudnn_api.cpp
    vendor/cudnn_attention.cpp vendor/cudnn_conv.cpp vendor/cudnn_conv_graph.cpp
    vendor/cudnn_engines.cpp vendor/cudnn_faults.cpp vendor/cudnn_graph.cpp vendor/cudnn_legacy.cpp)
  target_include_directories(assay_cuda SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR})
  target_compile_definitions(assay_cuda PRIVATE ASSAY_CUDNN_PATH="${CUDNN_LIBRARY}")
else()
  message(STATUS "Assay: left out the cuDNN algorithms: no cuDNN 9 or later was found")
endif()
