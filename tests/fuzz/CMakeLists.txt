assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR} LIBRARIES assay_fuzz assay_backend_common
  DEPENDS assay skips_last_column crashes rms_norm rms_norm_faulty)
target_compile_definitions(fuzz_tests PRIVATE EXAMPLES_DIR="${PROJECT_BINARY_DIR}/examples")
