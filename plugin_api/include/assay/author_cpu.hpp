// The device, memory and stream of a plugin that computes on the calling thread.
#pragma once

#include "assay/author.hpp"

namespace assay::author {

/// Buffers are host pointers, and a plan does its work before it returns.
class CpuBackend : public Backend {
 public:
  std::vector<DeviceInfo> devices() override;
  std::unique_ptr<Device> open(const ContextOptions& options) override;

  /// As Device::candidates.
  virtual std::vector<Candidate> candidates(const Problem& problem) = 0;
};

}  // namespace assay::author
