// Lets the workers of several runs on one GPU time their kernels one after another.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <thread>

#include "assay/descriptor.hpp"
#include "assay/device.hpp"
#include "assay/text.hpp"
#include "harness/worker/stopwatch.hpp"

namespace assay::harness {

/// Empty for a device that is no GPU: whatever else runs disturbs a CPU anyway.
inline std::string timing_lock_file(const DeviceInfo& device, uint32_t index) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (device.kind != DeviceKind::gpu || error) return {};
  return folder / concat("assay-timing-", ::getuid(), "-", index, ".lock");
}

class TimingTurn {
 public:
  /// The wait is bounded, so that a kernel that hangs in one run cannot time out another.
  explicit TimingTurn(const std::string& file)
      : lock_(::open(file.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600)) {
    const Stopwatch wait;
    while (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           wait.seconds() < 5) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

 private:
  Descriptor lock_;
};

}  // namespace assay::harness
