#include "tests/support/paths.hpp"

#include "assay/text.hpp"

namespace assay::test {

using std::filesystem::path;

path assay_binary() { return path(ASSAY_BIN_DIR) / "assay"; }

path plugin_path(std::string_view backend) {
  return path(ASSAY_PLUGIN_DIR) / concat("libassay_", backend, ".so");
}

path test_plugin_path(std::string_view file) { return path(ASSAY_TEST_PLUGIN_DIR) / file; }

path spec_path(std::string_view relative) { return source_path("specs") / relative; }

path source_path(std::string_view relative) { return path(ASSAY_SOURCE_DIR) / relative; }

}  // namespace assay::test
