// Where tests find what was built, and the files of the source tree.
#pragma once

#include <filesystem>
#include <string_view>

namespace assay::test {

std::filesystem::path assay_binary();
/// Of "reference", "opencl" or "cuda". The file is missing if the build left that backend out.
std::filesystem::path plugin_path(std::string_view backend);
/// `file` in the folder of plugins that exist only for tests, CMake's ASSAY_TEST_PLUGIN_DIR.
std::filesystem::path test_plugin_path(std::string_view file);
/// As in `spec_path("models/resnet50.yaml")`.
std::filesystem::path spec_path(std::string_view relative);
std::filesystem::path source_path(std::string_view relative);

}  // namespace assay::test
