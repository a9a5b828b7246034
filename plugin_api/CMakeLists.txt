add_library(assay_abi INTERFACE)
assay_export(assay_abi AS abi HEADERS include)
assay_pkg_config(assay "The Assay plugin ABI, in C99" LIBS -ldl)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
assay_add_library(assay_api ${core_sources})
assay_define_all(assay_api ops/* assay/op.hpp assay OpRegistry)
assay_use_headers(assay_api nlohmann_json::nlohmann_json)
target_link_libraries(assay_api PUBLIC Assay::abi)
assay_export(assay_api AS api)
assay_pkg_config(assay-api "Assay's problems and op definitions, in C++20"
  REQUIRES assay LIBS -lassay_api -pthread)

foreach(side host author)
  file(GLOB sources CONFIGURE_DEPENDS ${side}/*.cpp)
  assay_add_library(assay_${side} ${sources})
  target_link_libraries(assay_${side} PUBLIC Assay::api PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  assay_export(assay_${side} AS ${side})
endforeach()
assay_pkg_config(assay-host "Loading and running Assay plugins, in C++20"
  REQUIRES assay-api LIBS -lassay_host)
# The linker looks for the version script by -L, since pkgconf escapes a space in no other flag.
assay_pkg_config(assay-author "Writing Assay plugins, in C++20"
  REQUIRES assay-api
  LIBS -lassay_author [[-L${libdir}/cmake/Assay]] -Wl,--version-script=assay_plugin.map -Wl,-z,nodelete)
