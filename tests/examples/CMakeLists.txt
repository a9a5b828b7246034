assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS assay rms_norm rms_norm_faulty attention attention_faulty)
target_compile_definitions(examples_tests PRIVATE EXAMPLES_DIR="${PROJECT_BINARY_DIR}/examples")
