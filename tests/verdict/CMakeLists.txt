assay_add_tests(${CMAKE_CURRENT_SOURCE_DIR} LIBRARIES assay_test_kernels Assay::verdict
  DEPENDS assay assay_reference assay_test_plugins)
