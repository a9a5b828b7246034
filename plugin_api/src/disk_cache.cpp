// An entry is a checksum of the rest, the whole key, and the binary. Holding the key rather than
// its hash means that a collision of file names cannot hand out the wrong kernel.
#include "assay/disk_cache.hpp"

#include <cstdlib>
#include <exception>
#include <utility>

#include "assay/error.hpp"
#include "assay/files.hpp"

namespace assay {
namespace {

constexpr size_t checksum_digits = 16;

/// Empty if the user has none.
std::filesystem::path user_cache_folder() {
  const auto folder_in = [](const char* variable) {
    const char* value = ::secure_getenv(variable);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  if (const auto cache = folder_in("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "assay";
  if (const auto home = folder_in("HOME"); home.is_absolute()) return home / ".cache" / "assay";
  return {};
}

}  // namespace

DiskCache::DiskCache(const ContextOptions& options, std::string_view backend, std::string toolchain)
    : toolchain_(std::move(toolchain)), warn_(options.warn) {
  if (!options.disk_cache) return;
  std::filesystem::path root = options.cache_directory;
  if (root.empty()) root = user_cache_folder();
  if (!root.empty()) folder_ = root / backend;
}

std::optional<std::string> DiskCache::load(std::string_view source) const {
  if (!enabled()) return std::nullopt;
  const std::string key = key_of(source);
  std::string entry;
  try {
    entry = read_file(path_of(key));
  } catch (const Error&) {
    return std::nullopt;
  }
  if (entry.size() < checksum_digits) return std::nullopt;
  const std::string_view body = std::string_view(entry).substr(checksum_digits);
  if (!entry.starts_with(hex(stable_hash(body))) || !body.starts_with(key)) return std::nullopt;
  return std::string(body.substr(key.size()));
}

bool DiskCache::is_inherited(std::string_view source) const {
  if (!enabled()) return false;
  std::error_code error;
  const auto stored = std::filesystem::last_write_time(path_of(key_of(source)), error);
  return !error && stored < opened_;
}

void DiskCache::store(std::string_view source, std::string_view binary) const {
  if (!enabled()) return;
  const std::string key = key_of(source);
  const std::string body = concat(key, binary);
  try {
    std::filesystem::create_directories(folder_);
    write_file_atomically(path_of(key), hex(stable_hash(body)) + body);
  } catch (const std::exception& error) {
    if (warn_ && !warned_.test_and_set()) {
      warn_(concat("compiled kernels are not being kept: ", error.what()));
    }
  }
}

std::string DiskCache::key_of(std::string_view source) const {
  return concat("\n", toolchain_, "\n", source.size(), "\n", source);
}

std::filesystem::path DiskCache::path_of(std::string_view key) const {
  return folder_ / (hex(stable_hash(key)) + ".kernel");
}

}  // namespace assay
