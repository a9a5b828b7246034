file(GLOB sources CONFIGURE_DEPENDS *.cpp)
assay_add_library(assay_verdict ${sources})
target_link_libraries(assay_verdict PUBLIC assay_oracle)
assay_export(assay_verdict HEADERS include)

# What other projects link. It keeps the reference's compiler options from them.
file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
assay_add_library(assay_verdict_library ${sources})
target_link_libraries(assay_verdict_library PUBLIC Assay::api PRIVATE assay_verdict)
assay_export(assay_verdict_library AS verdict HEADERS include)
assay_pkg_config(assay-verdict "Assay's verdict on a kernel in your own process, in C++20"
  REQUIRES assay-api LIBS -lassay_verdict_library -lassay_verdict -lassay_oracle)
