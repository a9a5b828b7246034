// The plugins and specs that lie beside the executable. Only the command looks there.
#pragma once

#include <filesystem>

namespace assay::cli {

/// Stays this very program, even if its file is rebuilt during a run.
inline constexpr const char* own_executable = "/proc/self/exe";

/// The folder that holds bin, lib and share.
inline std::filesystem::path installation_root() {
  return std::filesystem::read_symlink(own_executable).parent_path().parent_path();
}

inline std::filesystem::path plugin_folder() { return installation_root() / "lib" / "assay"; }

inline std::filesystem::path installed_specs() {
  return std::filesystem::weakly_canonical(installation_root() / "share" / "assay" / "specs");
}

}  // namespace assay::cli
