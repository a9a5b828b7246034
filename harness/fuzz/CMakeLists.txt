file(GLOB fuzz_sources CONFIGURE_DEPENDS *.cpp)
assay_add_library(assay_fuzzing ${fuzz_sources})
target_link_libraries(assay_fuzzing PUBLIC assay_harness)
