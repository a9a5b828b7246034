// The plugins in a folder, by name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay::harness {

/// Assay's own backends, built or not, and any other plugin that was installed with them.
std::vector<std::string> known_backends(const std::filesystem::path& folder);

/// The file that a --backend argument stands for. Throws Status::invalid_argument for an unknown
/// name, and Status::unavailable for a backend that this build left out.
std::filesystem::path plugin_file(const std::string& name_or_file,
                                  const std::filesystem::path& folder);

}  // namespace assay::harness
