# One GoogleTest executable per folder. A folder that needs more has a CMakeLists.txt of its own.

find_package(GTest REQUIRED)
include(GoogleTest)

set(ASSAY_TEST_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR}/plugins)

function(assay_add_test_program target)
  assay_add_executable(${target} ${ARGN})
  # The work is in the libraries, and optimising assertions takes longer than running them.
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# Builds `<folder name>_tests` from the folder's *_test.cpp files and any further SOURCES.
#   assay_add_tests(folder [SOURCES file...] [LIBRARIES target...] [DEPENDS target...])
function(assay_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 extra "" "" "SOURCES;LIBRARIES;DEPENDS")
  cmake_path(GET folder FILENAME name)
  set(target ${name}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources)
    return()
  endif()

  assay_add_test_program(${target} ${sources} ${extra_SOURCES})
  target_link_libraries(${target} PRIVATE
    ${extra_LIBRARIES} assay_test_support GTest::gmock GTest::gtest_main)
  target_link_libraries(${target} PRIVATE assay_schedule assay_report Assay::author)
  if(extra_DEPENDS)
    add_dependencies(${target} ${extra_DEPENDS})
  endif()

  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${name} TIMEOUT 1200)
endfunction()

# For a plugin or host in strict C99, which gets assay/plugin.h from `headers`.
function(assay_make_c99_fixture target headers)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF
    LIBRARY_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR} RUNTIME_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR})
  target_compile_options(${target} PRIVATE -pedantic-errors)
  target_include_directories(${target} PRIVATE ${headers})
endfunction()

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true ${CMAKE_CURRENT_SOURCE_DIR}/*)
foreach(entry IN LISTS entries)
  if(EXISTS ${entry}/CMakeLists.txt)
    add_subdirectory(${entry})
  elseif(IS_DIRECTORY ${entry})
    assay_add_tests(${entry})
  endif()
endforeach()
