// The images of several executions, side by side in the memory that is shared with a worker.
#pragma once

#include <vector>

#include "harness/executor/shared_images.hpp"

namespace assay::harness {

inline std::vector<Images> images_of_runs(SharedImages& shared,
                                          const std::vector<MemoryMap>& runs) {
  MemoryMap whole;
  for (const MemoryMap& run : runs) {
    for (const uint64_t bytes : run.buffer_bytes) whole.buffer_bytes.push_back(bytes);
  }
  const Images all = shared.view(whole);
  std::vector<Images> images;
  auto next = all.begin();
  for (const MemoryMap& run : runs) {
    images.emplace_back(next, next + std::ssize(run.buffer_bytes));
    next += std::ssize(run.buffer_bytes);
  }
  return images;
}

}  // namespace assay::harness
