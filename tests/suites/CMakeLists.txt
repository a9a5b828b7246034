add_library(assay_test_planning INTERFACE)
target_link_libraries(assay_test_planning INTERFACE
  assay_cases assay_backend_common $<TARGET_NAME_IF_EXISTS:assay_hopper>)
target_compile_definitions(assay_test_planning INTERFACE
  $<$<TARGET_EXISTS:assay_hopper>:ASSAY_HAS_HOPPER>)

assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR} DEPENDS assay LIBRARIES assay_test_planning assay_fuzz)

if(TARGET assay_opencl)
  assay_add_plugin(posing_plugin posing_plugin.cpp)
  target_link_libraries(posing_plugin PRIVATE assay_opencl_device)
  set_target_properties(posing_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR})
  add_dependencies(suites_tests posing_plugin)
endif()

assay_add_test_program(reaching_cases reaching_cases.cpp)
target_link_libraries(reaching_cases PRIVATE assay_test_planning assay_test_support)

assay_add_test_program(spec_tests spec_tests.cpp)
target_link_libraries(spec_tests PRIVATE Assay::gtest GTest::gtest assay_test_planning)

# ctest starts a process for each of its tests, and a driver is slow to start: so one takes a folder.
function(assay_add_spec_test backend folder)
  cmake_path(GET folder FILENAME name)
  set(test Specs.${backend}_${name})
  add_test(NAME ${test} COMMAND spec_tests ${backend} ${folder} --gtest_brief=1)
  set_tests_properties(${test} PROPERTIES LABELS suites TIMEOUT 1200 SKIP_RETURN_CODE 77)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${Assay_SPEC_DIR}/conformance/*)
foreach(backend reference opencl cuda)
  if(TARGET assay_${backend})
    foreach(folder ${folders} ${Assay_SPEC_DIR}/smoke ${Assay_SPEC_DIR}/models ${Assay_SPEC_DIR}/examples)
      assay_add_spec_test(${backend} ${folder})
    endforeach()
  endif()
endforeach()
# Written by scripts/torch_cross_check.py.
assay_add_spec_test(reference ${PROJECT_SOURCE_DIR}/tests/data/pytorch)
# Written by scripts/ml_dtypes_cases.py.
assay_add_spec_test(reference ${PROJECT_SOURCE_DIR}/tests/data/ml_dtypes)
