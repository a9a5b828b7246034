file(GLOB import_sources CONFIGURE_DEPENDS *.cpp miopen/*.cpp onnx/*.cpp onnx/ops/*.cpp)
assay_add_library(assay_import ${import_sources})
target_link_libraries(assay_import PUBLIC assay_cases assay_record PRIVATE ${CMAKE_DL_LIBS})

# ONNX's package names protobuf's targets without looking for them.
find_package(Protobuf QUIET)
if(Protobuf_FOUND)
  find_package(ONNX 1.12 QUIET)
endif()
if(NOT ONNX_FOUND)
  message(STATUS "Assay: left out the ONNX reader of `assay import`: no ONNX 1.12 or later with protobuf was found")
  return()
endif()

add_library(assay_onnx INTERFACE)
target_link_libraries(assay_onnx INTERFACE $<IF:$<TARGET_EXISTS:ONNX::onnx>,ONNX::onnx,onnx>)

file(GLOB reader_sources CONFIGURE_DEPENDS onnx/reader/*.cpp)
add_library(assay_onnx_reader MODULE ${reader_sources})
assay_configure(assay_onnx_reader)
set_target_properties(assay_onnx_reader PROPERTIES
  PREFIX "" OUTPUT_NAME onnx_reader LIBRARY_OUTPUT_DIRECTORY ${ASSAY_PLUGIN_DIR})
target_link_libraries(assay_onnx_reader PRIVATE Assay::host assay_onnx)
add_dependencies(assay_import assay_onnx_reader)
assay_export(assay_onnx_reader)
