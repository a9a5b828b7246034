find_package(OpenCL QUIET)
find_path(OpenCL_BINDINGS_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS})
if(NOT OpenCL_FOUND OR NOT OpenCL_BINDINGS_DIR)
  message(STATUS "Assay: left out the OpenCL backend: no ICD loader with its C++ bindings was found")
  return()
endif()

add_library(assay_opencl_api INTERFACE)
target_link_libraries(assay_opencl_api INTERFACE OpenCL::OpenCL)
target_include_directories(assay_opencl_api SYSTEM INTERFACE $<BUILD_INTERFACE:${OpenCL_BINDINGS_DIR}>)
target_compile_definitions(assay_opencl_api INTERFACE CL_TARGET_OPENCL_VERSION=120
  CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120)
assay_export(assay_opencl_api)

# The device and its streams, which authors' plugins share with this one.
assay_add_library(assay_opencl_device
  api.cpp compiler.cpp device.cpp launch.cpp open.cpp pocl_cache.cpp properties.cpp stream.cpp)
assay_embed_kernels(assay_opencl_device kernels)
target_link_libraries(assay_opencl_device PUBLIC assay_backend_common assay_opencl_api Assay::author)
assay_export(assay_opencl_device)

assay_add_library(assay_author_opencl author.cpp launches.cpp)
target_link_libraries(assay_author_opencl PUBLIC Assay::author OpenCL::OpenCL PRIVATE assay_opencl_device)
assay_export(assay_author_opencl AS author_opencl HEADERS include NEEDS OpenCL)
assay_pkg_config(assay-author-opencl "Writing Assay plugins with OpenCL kernels" REQUIRES assay-author
  LIBS -lassay_author_opencl -lassay_opencl_device -lassay_backend_common -lOpenCL)

assay_add_plugin(assay_opencl plugin.cpp)
target_link_libraries(assay_opencl PRIVATE assay_opencl_device)
add_dependencies(assay_opencl assay_author_opencl)  # For `--backend FILE.cpp`.
assay_export(assay_opencl AS opencl_plugin)

find_package(CLBlast CONFIG QUIET)
if(CLBlast_FOUND)
  # Only its header is used here: the library is opened at run time.
  target_sources(assay_opencl PRIVATE clblast.cpp)
  target_include_directories(assay_opencl SYSTEM PRIVATE
    $<TARGET_PROPERTY:clblast,INTERFACE_INCLUDE_DIRECTORIES>)
  get_target_property(clblast_path clblast LOCATION)
  target_compile_definitions(assay_opencl PRIVATE ASSAY_CLBLAST_PATH="${clblast_path}")
else()
  message(STATUS "Assay: left out the CLBlast algorithms: CLBlast was not found")
endif()
