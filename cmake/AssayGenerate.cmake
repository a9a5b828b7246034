# Generated lists of what a folder defines.

# Adds each .cpp file of `folders`, a glob, to `target`, with `void define_all(registry&)`, which
# calls `define_<file name>` of each. A linker would drop self-registering objects from a static
# library.
function(assay_define_all target folders header namespace registry)
  file(GLOB sources CONFIGURE_DEPENDS ${folders}/*.cpp)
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

# Makes each kernel file under the current folder a backend::KernelFile named after it (expr.cl is
# `expr_cl`), in the namespace assay::kernel_text of the header "<target>_kernels.hpp". A file points
# to those that it includes, which may be another target's. The header also has the argument structs
# of the .h files, in the namespace assay::backend::layout.
function(assay_embed_dialect target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS [a-z]*.cl [a-z]*.cu [a-z]*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(READ ${file} text)
    string(REGEX MATCHALL "\n#include \"[^\"]*" paths "\n${text}")
    list(TRANSFORM paths REPLACE "\n#include \"" "")
    set(includes "")
    foreach(path IN LISTS paths)
      if(NOT EXISTS ${PROJECT_SOURCE_DIR}/${path})
        message(SEND_ERROR "${file} includes ${path}, which does not exist")
      endif()
      cmake_path(GET path FILENAME included)
      string(MAKE_C_IDENTIFIER ${included} included)
      string(APPEND definitions "extern const backend::KernelFile ${included};\n")
      string(APPEND includes "&${included}, ")
    endforeach()
    string(APPEND declarations "extern const backend::KernelFile ${identifier};\n")
    if(name MATCHES "\\.h$")
      string(APPEND structs "#include \"${file}\"\n")
    endif()
    string(APPEND definitions
      "constexpr const backend::KernelFile* ${identifier}_includes[] = {${includes}nullptr};\n"
      "constinit const backend::KernelFile ${identifier} =\n"
      "  {\"${name}\", R\"kernel(${text})kernel\", ${identifier}_includes};\n")
  endforeach()
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/generated/${target}_kernels)
  file(CONFIGURE OUTPUT ${stem}.hpp @ONLY CONTENT [[
#pragma once
#include "backends/common/dialect/source.hpp"
namespace assay::backend::layout {
@structs@}
namespace assay::kernel_text {
@declarations@}
]])
  file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include "@target@_kernels.hpp"
namespace assay::kernel_text {
@definitions@}
]])
  # It changes with every kernel, and compiles in a moment on its own.
  set_source_files_properties(${stem}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/generated>)
endfunction()
