# Generated sources: lists of what a folder defines, and kernel text.

# Adds each .cpp file of `folder` to `target`, with `void define_all(registry&)`, which calls
# `define_<file name>` of each. A linker would drop self-registering objects from a static library.
function(assay_define_all target folder header namespace registry)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    string(APPEND declarations "void define_${name}(${registry}& registry);\n")
    string(APPEND calls "  define_${name}(registry);\n")
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${target}_define_all.cpp)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "@header@"
namespace @namespace@ {
@declarations@
void define_all(@registry@& registry) {
@calls@}
}
]])
  target_sources(${target} PRIVATE ${sources} ${output})
endfunction()

# Makes the text of each file in `folder` a std::string_view named after it (map.cl is `map_cl`),
# in the namespace assay::kernel_text of the header "<target>_kernels.hpp".
function(assay_embed_kernels target folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(READ ${file} text)
    string(APPEND declarations "extern const std::string_view ${identifier};\n")
    string(APPEND definitions
      "const std::string_view ${identifier} = R\"kernel(#line 1 \"${name}\"\n${text})kernel\";\n")
  endforeach()
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/generated/${target}_kernels)
  file(CONFIGURE OUTPUT ${stem}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace assay::kernel_text {
@declarations@}
]])
  file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include "@target@_kernels.hpp"
namespace assay::kernel_text {
@definitions@}
]])
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
