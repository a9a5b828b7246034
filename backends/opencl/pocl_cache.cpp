#include "backends/opencl/pocl_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "assay/error.hpp"

namespace assay::opencl {
namespace {

namespace fs = std::filesystem;

/// A build writes a few MiB at most, but other processes may be building too.
constexpr uintmax_t bytes_for_a_build = 32 << 20;
constexpr uintmax_t bytes_for_a_run = 256 << 20;

/// By PoCL's own rule.
fs::path pocl_folder() {
  for (const auto& [variable, below] : {std::pair{"POCL_CACHE_DIR", ""},
                                        {"XDG_CACHE_HOME", "pocl/kcache"},
                                        {"HOME", ".cache/pocl/kcache"}}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return fs::path(value) / below;
  }
  return "/tmp/pocl/kcache";
}

/// The bytes that can be written to `folder`, once it has been made.
uintmax_t room_in(fs::path folder) {
  std::error_code error;
  folder = fs::absolute(folder, error);
  while (folder.has_relative_path() && !fs::exists(folder, error)) folder = folder.parent_path();
  if (!fs::is_directory(folder, error) || ::access(folder.c_str(), W_OK | X_OK) != 0) return 0;
  // A file system that tells no size is left to report its own trouble.
  const fs::space_info space = fs::space(folder, error);
  return error || space.capacity == 0 ? UINTMAX_MAX : space.available;
}

/// Empty unless the folder is this user's alone, since PoCL runs the code that it finds there.
fs::path private_temporary_folder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  const fs::path folder = parent / concat("assay-", ::geteuid());
  if (!error) ::mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  const bool is_ours = !error && ::lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                       status.st_uid == ::geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
  return is_ours ? folder : fs::path();
}

}  // namespace

void prepare_pocl_cache(const std::string& cache_directory) {
  static std::once_flag once;
  std::call_once(once, [&] {
    const auto serves = [](const fs::path& folder) {
      return !folder.empty() && room_in(folder) >= bytes_for_a_run;
    };
    if (serves(pocl_folder())) return;
    const fs::path other =
        serves(cache_directory) ? fs::path(cache_directory) : private_temporary_folder();
    if (serves(other)) ::setenv("POCL_CACHE_DIR", (other / "pocl").c_str(), /*replace=*/1);
  });
}

void check_pocl_cache() {
  const fs::path folder = pocl_folder();
  if (room_in(folder) < bytes_for_a_build) {
    fail(Status::unavailable, "PoCL builds kernels in ", folder.string(), ", which has under ",
         bytes_for_a_build >> 20,
         " MiB of room; free some, or set POCL_CACHE_DIR to another folder");
  }
}

}  // namespace assay::opencl
