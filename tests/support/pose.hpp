// Plans for another kind of device than the one that runs them.
#pragma once

#include <algorithm>
#include <string_view>

#include "backends/common/recipe.hpp"

namespace assay::test {

/// With the word "gpu" in `pose`, a large GPU; with "wide", one that always takes 64-bit indices.
inline backend::DeviceTraits posed(backend::DeviceTraits traits, std::string_view pose) {
  traits.prefers_wide_index = pose.find("wide") != std::string_view::npos;
  if (pose.find("gpu") == std::string_view::npos) return traits;
  traits.is_cpu = false;
  traits.compute_units = 132;
  traits.max_group_size = std::min(traits.max_group_size, 1024);
  traits.vector_width = 1;
  traits.shared_bytes = std::min<int64_t>(traits.shared_bytes, 48 << 10);
  traits.f32_flops = 6e13;
  traits.bytes_per_second = 3e12;
  return traits;
}

}  // namespace assay::test
