assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR} DEPENDS assay
  LIBRARIES assay_backend_common assay_fuzzing $<TARGET_NAME_IF_EXISTS:assay_tensor_core>)
target_compile_definitions(suites_tests PRIVATE
  $<$<TARGET_EXISTS:assay_tensor_core>:ASSAY_HAS_TENSOR_CORE_ENGINES>)
