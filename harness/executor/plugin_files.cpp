#include "harness/executor/plugin_files.hpp"

#include <algorithm>
#include <set>

#include "assay/error.hpp"

namespace assay::harness {
namespace {

constexpr std::string_view plugin_prefix = "libassay_";
constexpr std::string_view plugin_suffix = ".so";

}  // namespace

std::vector<std::string> known_backends(const std::filesystem::path& folder) {
  std::set<std::string> names{"cuda", "opencl", "reference"};
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    const std::string stem = entry.path().stem();
    if (stem.starts_with(plugin_prefix) && entry.path().extension() == plugin_suffix) {
      names.insert(stem.substr(plugin_prefix.size()));
    }
  }
  return {names.begin(), names.end()};
}

std::filesystem::path plugin_file(const std::string& name_or_file,
                                  const std::filesystem::path& folder) {
  std::vector<std::string> known = known_backends(folder);
  if (std::ranges::count(known, name_or_file) > 0) {
    auto file = folder / concat(plugin_prefix, name_or_file, plugin_suffix);
    if (!exists(file)) {
      fail(Status::unavailable, "this build has no ", file.string());
    }
    return file;
  }
  if (name_or_file.find_first_of("/.") == std::string::npos &&
      !std::filesystem::is_regular_file(name_or_file)) {
    known.emplace_back("torch");
    fail(Status::invalid_argument, unknown_name("backend", name_or_file, known),
         ", or the path of a plugin");
  }
  return std::filesystem::absolute(name_or_file);
}

}  // namespace assay::harness
