# Unlike the tests themselves, the kernels' loops repay optimising.
assay_add_library(assay_oracle_test_matrices matrix.cpp examine.cpp)
target_link_libraries(assay_oracle_test_matrices PUBLIC assay_cases Assay::verdict)
target_compile_options(assay_oracle_test_matrices PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic;-fno-trapping-math>")

assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR} SOURCES norms.cpp softmaxes.cpp attentions.cpp layers.cpp
  LIBRARIES assay_oracle_test_matrices)
# Each family of kernels has its own short names.
set_target_properties(own_ops_tests PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(own_ops_tests PRIVATE OWN_OPS_SPEC="${CMAKE_CURRENT_SOURCE_DIR}/ops.yaml")
