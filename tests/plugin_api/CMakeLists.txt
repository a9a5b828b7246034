function(assay_make_strict_c99 target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -pedantic-errors)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/plugin_api/include)
endfunction()

# Writes the first code block in `language` of docs/abi.md to `file`.
function(assay_extract_example language file)
  set(page ${PROJECT_SOURCE_DIR}/docs/abi.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} text)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${text}")
  file(CONFIGURE OUTPUT ${file} @ONLY CONTENT "@CMAKE_MATCH_1@")
endfunction()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
assay_extract_example(c ${generated}/example_host.c)
assay_add_executable(example_host ${generated}/example_host.c)
assay_make_strict_c99(example_host)
target_link_libraries(example_host PRIVATE ${CMAKE_DL_LIBS})

assay_extract_example(cpp ${generated}/example_plugin.cpp)
assay_add_plugin(example_plugin ${generated}/example_plugin.cpp)
assay_add_plugin(menu_plugin menu_plugin.cpp)
set(fixtures example_host example_plugin menu_plugin)

foreach(flaw no_entry_point no_table later_abi short_table empty_table)
  string(TOUPPER ${flaw} macro)
  add_library(${flaw} MODULE broken_plugin.c)
  assay_configure(${flaw})
  assay_make_strict_c99(${flaw})
  target_compile_definitions(${flaw} PRIVATE ${macro})
  list(APPEND fixtures ${flaw})
endforeach()

set_target_properties(${fixtures} PROPERTIES UNITY_BUILD OFF
  LIBRARY_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR} RUNTIME_OUTPUT_DIRECTORY ${ASSAY_TEST_PLUGIN_DIR})
assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR} DEPENDS ${fixtures} assay_reference)
