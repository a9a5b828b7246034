# The Python package. In a build tree it is python/assay, which the `assay` command finds by itself.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS extension/*.cpp)
nanobind_add_module(assay_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
assay_configure(assay_python)
assay_show_only(assay_python harness/python)
target_link_libraries(assay_python PRIVATE assay_executor Assay::author)
add_dependencies(assay_python assay assay_reference)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

set(package ${PROJECT_BINARY_DIR}/python/assay)
set_target_properties(assay_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${Python_EXECUTABLE} ${PROJECT_BINARY_DIR}/python/interpreter SYMBOLIC)
file(GLOB modules CONFIGURE_DEPENDS assay/*)
list(FILTER modules EXCLUDE REGEX __pycache__)
# A wheel has bin, lib and share inside the package too.
foreach(entry IN LISTS modules ITEMS
    ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/lib ${PROJECT_BINARY_DIR}/share)
  cmake_path(GET entry FILENAME name)
  file(CREATE_LINK ${entry} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  include(wheel.cmake)
endif()
