assay_add_library(assay_child_process child_process.cpp)
target_link_libraries(assay_child_process PRIVATE Assay::api)
assay_export(assay_child_process)

# The library runs `assay`, so its users link none of the harness's libraries. All that touches
# GoogleTest is in its header, so they can bring any version of that.
assay_add_library(assay_gtest case_outcome.cpp suite.cpp test_names.cpp)
assay_use_headers(assay_gtest nlohmann_json::nlohmann_json)
target_link_libraries(assay_gtest PRIVATE Assay::host assay_child_process)
target_compile_definitions(assay_gtest INTERFACE
  $<BUILD_INTERFACE:ASSAY_PROGRAM="$<TARGET_FILE:Assay::assay>">
  $<INSTALL_INTERFACE:ASSAY_PROGRAM="$<INSTALL_PREFIX>/bin/assay">)
assay_export(assay_gtest AS gtest HEADERS include)

foreach(needed assay assay_reference assay_opencl assay_cuda)
  if(TARGET ${needed})
    add_dependencies(assay_gtest ${needed})
  endif()
endforeach()
