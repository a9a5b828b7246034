// Holding a stream and emptying L2, so that a time is that of the kernels alone, from cold.
#pragma once

#include <cstdint>

#include "backends/cuda/device.hpp"

namespace assay::cuda {

/// Everything is loaded and allocated up front, because doing so may wait for a held stream.
/// The device's context must be current in every call.
class TimingAids {
 public:
  TimingAids(Device& device, CUstream stream);
  TimingAids(const TimingAids&) = delete;
  TimingAids& operator=(const TimingAids&) = delete;
  ~TimingAids() { release(); }

  void hold();
  void release() noexcept;
  void evict_cache();

 private:
  CUstream stream_;
  Kernel wait_;
  Kernel evict_;
  unsigned eviction_blocks_;
  backend::OwnedBuffer zeros_;
  Owned<uint64_t*> released_;  ///< Host memory that the device polls.
  uint64_t ticket_ = 0;        ///< Counts holds, so that a new one cannot undo an unseen release.
};

}  // namespace assay::cuda
