// A lock between processes, for which nobody waits for ever.
#pragma once

#include <filesystem>
#include <functional>
#include "assay/descriptor.hpp"

namespace assay {

/// The file exists only to be locked, and is removed with the lock.
class FileLock {
 public:
  /// Tries for that long. `while_waiting` may give up sooner, by throwing.
  FileLock(std::filesystem::path file, double patience_seconds,
           const std::function<void()>& while_waiting = {});
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  bool is_held() const { return static_cast<bool>(descriptor_); }

 private:
  std::filesystem::path file_;
  Descriptor descriptor_;
};

}  // namespace assay
