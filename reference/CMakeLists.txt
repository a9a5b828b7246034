find_package(Eigen3 3.4 REQUIRED NO_MODULE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/plugin.cpp)
assay_add_library(assay_oracle ${sources})
assay_define_all(assay_oracle */ops reference/oracle.hpp assay::reference OracleRegistry)
set_source_files_properties(numbers/eigen_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The loops that every element of a big tensor goes through. -O2 alone leaves them scalar.
set_source_files_properties(
  arrays/array.cpp attention/errors.cpp attention/tiles.cpp products/gemm.cpp
  products/convolution.cpp products/survey.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic;-fno-trapping-math>")
# Here GCC would also turn chains of selections into branches, before it came to vectorize them.
set_source_files_properties(defined/maps.cpp defined/lines.cpp defined/products.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic;-fno-trapping-math;-fno-thread-jumps;-fno-tree-sink;-fno-tree-pre>")
target_link_libraries(assay_oracle PUBLIC Assay::api PRIVATE Threads::Threads)
assay_use_headers(assay_oracle Eigen3::Eigen)
assay_export(assay_oracle)
# Generated data must not depend on whether the processor has a fused multiply-add.
target_compile_options(assay_oracle PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
# For `#pragma omp simd` alone, whose loops are also compiled for long double, where it cannot apply.
target_compile_options(assay_oracle PRIVATE -fopenmp-simd $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)

function(assay_add_eigen_kernels instruction_set)
  set(target assay_oracle_${instruction_set})
  add_library(${target} OBJECT numbers/eigen_kernels.cpp)
  assay_configure(${target})
  target_compile_options(${target} PRIVATE -fopenmp-simd -fno-trapping-math ${ARGN})
  target_compile_definitions(${target} PRIVATE
    ASSAY_KERNELS=${instruction_set}_kernels Eigen=Eigen_${instruction_set})
  target_link_libraries(${target} PRIVATE Eigen3::Eigen)
  target_sources(assay_oracle PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  assay_add_eigen_kernels(avx2 -mavx2 -mfma)
  # GCC 12 warns of the undefined vectors in its own AVX-512 header (its bug 105593).
  assay_add_eigen_kernels(avx512 -mavx512f -mavx512dq -mfma -Wno-uninitialized
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

assay_add_plugin(assay_reference plugin.cpp)
target_link_libraries(assay_reference PRIVATE assay_oracle)
assay_export(assay_reference AS reference_plugin)
