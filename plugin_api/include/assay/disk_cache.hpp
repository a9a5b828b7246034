// Compiled kernels, kept between processes.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "assay/device.hpp"

namespace assay {

/// Several threads and processes may share a folder. Trouble with it costs time, never a result.
class DiskCache {
 public:
  /// `toolchain` is all that decides a binary but its source: options, compiler, driver and device.
  DiskCache(const ContextOptions& options, std::string_view backend, std::string toolchain);

  bool enabled() const { return !folder_.empty(); }
  /// Nothing if the entry is missing or damaged.
  std::optional<std::string> load(std::string_view source) const;
  /// Whether the entry was stored before this cache was opened: by an earlier run, not by one
  /// beside.
  bool is_inherited(std::string_view source) const;
  /// Warns of the first failure.
  void store(std::string_view source, std::string_view binary) const;

 private:
  std::string key_of(std::string_view source) const;
  std::filesystem::path path_of(std::string_view key) const;

  std::filesystem::path folder_;
  std::filesystem::file_time_type opened_ = std::filesystem::file_time_type::clock::now();
  std::string toolchain_;
  std::function<void(const std::string&)> warn_;
  mutable std::atomic_flag warned_;
};

}  // namespace assay
