# Stand-ins for NVIDIA's driver and libraries, so that what the CUDA backend offers is tested with no GPU.
set(folder ${PROJECT_BINARY_DIR}/tests/mocks)
set(cuda ${PROJECT_SOURCE_DIR}/backends/cuda)

# The library `name`, from `name`.cpp. Every other function that `importer` imports just succeeds.
function(add_mock name major header importer)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${importer})
  file(STRINGS ${importer} imports REGEX "^ *ASSAY_IMPORT")
  list(JOIN imports "\n" imports)
  configure_file(defaults.cpp.in ${name}_defaults.cpp @ONLY)
  add_library(mock_${name} SHARED ${name}.cpp ${CMAKE_CURRENT_BINARY_DIR}/${name}_defaults.cpp)
  set_target_properties(mock_${name} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION ${major} LIBRARY_OUTPUT_DIRECTORY ${folder} UNITY_BUILD OFF)
  target_include_directories(mock_${name} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS} ${ARGN})
  add_dependencies(backends_tests mock_${name})
endfunction()

find_package(CUDAToolkit REQUIRED)
add_mock(cuda 1 cuda.h ${cuda}/driver.hpp)
if(TARGET CUDA::cublasLt AND CUDNN_LIBRARY AND CUDNN_INCLUDE_DIR)
  add_mock(cublasLt ${CUDAToolkit_VERSION_MAJOR} cublasLt.h ${cuda}/vendor/cublaslt_matmul.hpp)
  add_mock(cudnn 9 cudnn.h ${cuda}/vendor/cudnn_api.hpp ${CUDNN_INCLUDE_DIR})
endif()

assay_add_test_program(mock_host host.cpp ../../fixtures.cpp)
target_link_libraries(mock_host PRIVATE Assay::host)
add_dependencies(backends_tests mock_host)
target_compile_definitions(backends_tests PRIVATE
  ASSAY_MOCK_FOLDER="${folder}" ASSAY_MOCK_HOST="$<TARGET_FILE:mock_host>")
