# What other projects get of Assay, under the same names whether it is installed or a subdirectory.
#
# The folders are fixed, as bin, include, lib and share: `assay` finds the others from its own.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Assay)
set(Assay_PLUGIN_DIR ${ASSAY_PLUGIN_DIR} CACHE INTERNAL "The folder of Assay's plugins")
set(Assay_SPEC_DIR ${PROJECT_SOURCE_DIR}/specs CACHE INTERNAL "The folder of Assay's specs")

# Installs a library, plugin or executable, and makes it Assay::<name>.
#   assay_export(target [AS name] [HEADERS folder] [NEEDS package...])
# AS       Without it the target is only installed because a public one needs it.
# HEADERS  An include folder for the target and its users, which is installed.
# NEEDS    The packages whose targets it links, itself or through others. They are looked for on
#          find_package(Assay COMPONENTS <name>). Quote a package that has arguments: "fmt 9".
function(assay_export target)
  cmake_parse_arguments(PARSE_ARGV 1 export "" "AS;HEADERS" "NEEDS")
  get_target_property(type ${target} TYPE)

  if(NOT export_AS)
    string(REGEX REPLACE "^assay_" "internal_" export_AS ${target})
  elseif(type STREQUAL "EXECUTABLE")
    add_executable(Assay::${export_AS} ALIAS ${target})
  else()
    add_library(Assay::${export_AS} ALIAS ${target})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${export_AS} INSTALL_RPATH_USE_LINK_PATH ON)
  if(export_NEEDS)
    set_property(GLOBAL APPEND_STRING PROPERTY ASSAY_COMPONENT_NEEDS
      "set(_assay_${export_AS}_needs \"${export_NEEDS}\")\n")
  endif()

  if(export_HEADERS)
    cmake_path(ABSOLUTE_PATH export_HEADERS NORMALIZE)
    set(scope PUBLIC)
    if(type STREQUAL "INTERFACE_LIBRARY")
      set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope}
      $<BUILD_INTERFACE:${export_HEADERS}> $<INSTALL_INTERFACE:include>)
  endif()

  # `assay` compiles source files against include/ and lib/, in the build tree too.
  if(type STREQUAL "STATIC_LIBRARY")
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  endif()
  if(export_HEADERS)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/assay)
    file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${export_HEADERS} ${export_HEADERS}/assay/*)
    foreach(header IN LISTS headers)
      file(CREATE_LINK ${export_HEADERS}/${header} ${PROJECT_BINARY_DIR}/include/${header} SYMBOLIC)
    endforeach()
  endif()

  if(NOT ASSAY_INSTALL)
    return()
  endif()
  install(TARGETS ${target} EXPORT AssayExports
    RUNTIME DESTINATION bin ARCHIVE DESTINATION lib LIBRARY DESTINATION lib/assay)
  if(export_HEADERS)
    install(DIRECTORY ${export_HEADERS}/ DESTINATION include)
  endif()
endfunction()

# Makes a folder of the source tree share/assay/<folder>, in the build tree too.
function(assay_share folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/assay)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/assay/${folder} SYMBOLIC)
  if(ASSAY_INSTALL)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION share/assay)
  endif()
endfunction()

# Installs <name>.pc.
#   assay_pkg_config(name description [REQUIRES module...] [LIBS flag...])
function(assay_pkg_config name description)
  if(NOT ASSAY_INSTALL)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 module "" "" "REQUIRES;LIBS")
  list(JOIN module_REQUIRES ", " requires)
  list(JOIN module_LIBS " " libs)
  set(file ${PROJECT_BINARY_DIR}/generated/${name}.pc)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/assay.pc.in ${file} @ONLY)
  install(FILES ${file} DESTINATION lib/pkgconfig)
endfunction()
