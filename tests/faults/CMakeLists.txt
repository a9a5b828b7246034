# What scripts/prove_verdict.py loads, and a sample of its proof. See docs/faults.md.
if(NOT TARGET assay_opencl)
  return()
endif()

assay_add_plugin(fault_host_plugin host_plugin.cpp)
target_link_libraries(fault_host_plugin PRIVATE assay_test_kernels)

add_library(fault_driver_shim MODULE driver_shim.cpp)
assay_configure(fault_driver_shim)
target_link_libraries(fault_driver_shim PRIVATE assay_opencl_api ${CMAKE_DL_LIBS})

set_target_properties(fault_host_plugin fault_driver_shim PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR})

assay_add_test_program(fixed_rules fixed_rules.cpp)
target_link_libraries(fixed_rules PRIVATE assay_executor)

find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Assay: left out the tests of seeded faults: Python 3.11 was not found")
  return()
endif()

set(prove ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/scripts/prove_verdict.py)
add_test(NAME Faults.EachMutationFitsItsKernel COMMAND ${prove} --check)
add_test(NAME Faults.ASampleIsCaught COMMAND ${prove} --build ${PROJECT_BINARY_DIR}
  skips_the_last_batch_of_a_full_grid max_loses_nan caches_answer)
set_tests_properties(Faults.EachMutationFitsItsKernel Faults.ASampleIsCaught
  PROPERTIES LABELS faults TIMEOUT 1200)
