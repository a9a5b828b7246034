// The host's side of kernels/scale_feed.cu.
#pragma once

#include "backends/cuda/hopper/persistent.hpp"

namespace assay::cuda {

struct ScaleFeed {
  int64_t parts = 1;
  int64_t lines = 0;    ///< 0 if there is nothing to feed.
  int64_t numbers = 1;  ///< That each word is made of.

  /// Stretches of the depth that share their scales have at least so many terms: two 16-bit steps,
  /// or one of fp8.
  static constexpr int64_t least_depth = 32;
  static constexpr int64_t ahead = 4;

  /// Defines the macros, and takes the shared memory.
  void add_to(backend::KernelSource& kernel, BlockResources& block) const {
    kernel.define(
        {{"FEEDS", lines > 0}, {"PARTS", parts}, {"FEED_LINES", lines}, {"FEED_AHEAD", ahead}});
    block.side_bytes = 4 * parts * lines;
    block.other_bytes += numbers * ahead * block.side_bytes;
  }
};

}  // namespace assay::cuda
