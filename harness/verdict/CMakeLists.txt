file(GLOB sources CONFIGURE_DEPENDS *.cpp)
assay_add_library(assay_verdict ${sources})
target_link_libraries(assay_verdict PUBLIC assay_oracle)
