cmake_minimum_required(VERSION 3.22)
project(Assay VERSION 0.1.0 DESCRIPTION "Conformance and throughput of tensor kernels" LANGUAGES C CXX)

option(ASSAY_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/AssayTargets.cmake)
include(cmake/AssayGenerate.cmake)

find_package(Threads REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

if(ASSAY_BUILD_TESTS)
  enable_testing()
endif()

foreach(part plugin_api reference backends/common backends/opencl backends/cuda harness examples tests)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
