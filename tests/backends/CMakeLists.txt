# Tests of one backend are in its own folder, and are built only when it is.

set(sources fixtures.cpp)
set(libraries assay_backend_common ${CMAKE_DL_LIBS})
set(plugins assay_reference)
if(TARGET assay_opencl)
  assay_add_plugin(opencl_author_plugin opencl/author_plugin.cpp)
  target_link_libraries(opencl_author_plugin PRIVATE Assay::author_opencl)
  add_library(mock_system MODULE opencl/mock_system.cpp)
  assay_configure(mock_system)
  target_link_libraries(mock_system PRIVATE assay_opencl_api ${CMAKE_DL_LIBS})
  set_target_properties(opencl_author_plugin mock_system PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR})
  list(APPEND sources opencl/author_test.cpp opencl/host_test.cpp opencl/other_systems_test.cpp)
  list(APPEND libraries assay_opencl_api)
  list(APPEND plugins assay_opencl opencl_author_plugin mock_system)
endif()
if(TARGET assay_cuda)
  list(APPEND sources cuda/compile_test.cpp cuda/host_test.cpp cuda/mock_test.cpp cuda/wgmma_test.cpp)
  list(APPEND libraries assay_cuda_device)
  list(APPEND plugins assay_cuda)
endif()
assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES ${sources} LIBRARIES ${libraries} DEPENDS ${plugins})

if(TARGET assay_cuda)
  add_subdirectory(cuda/mocks)
  assay_embed_dialect(backends_tests)
  find_package(benchmark REQUIRED)
  assay_add_executable(host_benchmark cuda/host_benchmark.cpp fixtures.cpp
    ${PROJECT_SOURCE_DIR}/backends/cuda/driver.cpp)
  set_target_properties(host_benchmark PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(host_benchmark PRIVATE Assay::host assay_cuda_compiler benchmark::benchmark)
endif()
