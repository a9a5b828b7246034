# One plugin per Behaviour, as lib<behaviour>.so.
assay_add_library(assay_test_kernels kernel.cpp summation.cpp terms.cpp)
target_link_libraries(assay_test_kernels PUBLIC assay_oracle)

add_custom_target(assay_test_plugins)
foreach(behaviour
    sums_in_order sums_pairwise sums_like_tensor_cores
    drops_one_term skips_last_column writes_past_end changes_input hides_tf32 crashes hangs
    hides_behind_winograd writes_zeros keeps_packed_b gives_up_when_wrong)
  assay_add_plugin(${behaviour} plugin.cpp)
  set_target_properties(${behaviour} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(${behaviour} PRIVATE BEHAVIOUR=${behaviour} BEHAVIOUR_NAME="${behaviour}")
  target_link_libraries(${behaviour} PRIVATE assay_test_kernels)
  add_dependencies(assay_test_plugins ${behaviour})
endforeach()
