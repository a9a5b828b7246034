find_package(benchmark 1.7 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)
# yaml-cpp 0.8 moved its target into a namespace.
set(yaml_target $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# Takes the source tree off the include path of `target`, and shows it and its users these folders
# alone, through links. So including a layer that a target does not link fails to compile.
function(assay_show_only target)
  set(view ${PROJECT_BINARY_DIR}/layers/${target})
  file(MAKE_DIRECTORY ${view}/harness)
  foreach(folder IN LISTS ARGN)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  endforeach()
  get_target_property(path ${target} INCLUDE_DIRECTORIES)
  list(REMOVE_ITEM path ${PROJECT_SOURCE_DIR})
  set_property(TARGET ${target} PROPERTY INCLUDE_DIRECTORIES ${path})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${view}>)
endfunction()

# Builds the library assay_<layer> from that folder. The rest goes to target_link_libraries.
function(assay_add_layer layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  assay_add_library(assay_${layer} ${sources})
  assay_show_only(assay_${layer} harness/${layer})
  target_link_libraries(assay_${layer} ${ARGN})
endfunction()

add_subdirectory(verdict)
assay_show_only(assay_verdict harness/verdict reference)
assay_add_layer(cases PUBLIC assay_verdict Assay::host PRIVATE ${yaml_target})
assay_add_layer(record PUBLIC Assay::api PRIVATE assay_cases fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(assay_record PUBLIC verdict/include)  # For the map of a result's errors.
assay_add_layer(executor PUBLIC assay_cases assay_record)
assay_add_layer(checks PUBLIC assay_executor PRIVATE benchmark::benchmark)
assay_add_layer(schedule PUBLIC assay_checks)
assay_add_layer(report PUBLIC assay_record PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
assay_add_layer(fuzz PUBLIC assay_checks)
add_subdirectory(import)
assay_show_only(assay_import harness/import)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/html/page.css report/html/page.js)
file(READ report/html/page.css page_style)
file(READ report/html/page.js page_script)
file(CONFIGURE OUTPUT generated/page_assets.hpp @ONLY CONTENT [[
#pragma once
namespace assay::harness::html {
inline constexpr char page_style[] = R"asset(@page_style@)asset";
inline constexpr char page_script[] = R"asset(@page_script@)asset";
}
]])
target_include_directories(assay_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
assay_add_executable(assay ${cli_sources})
assay_show_only(assay harness/cli)
target_link_libraries(assay PRIVATE
  assay_schedule assay_report assay_fuzz assay_import CLI11::CLI11 fmt::fmt)
add_dependencies(assay assay_author)  # For `--backend FILE.cpp`.
assay_export(assay AS assay)
assay_share(specs)
assay_share(templates)

add_subdirectory(gtest)
assay_show_only(assay_child_process harness/gtest)
assay_show_only(assay_gtest harness/gtest)

if(ASSAY_BUILD_PYTHON)
  add_subdirectory(python)
endif()
