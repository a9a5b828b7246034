// Devices to plan for, which needs none of them to be there.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/common/planner.hpp"
#ifdef ASSAY_HAS_HOPPER
#include "backends/cuda/hopper/hopper.hpp"
#endif

namespace assay::test {

struct TypicalDevice {
  backend::DeviceTraits traits;

  /// Each algorithm at its best guess.
  std::vector<backend::Recipe> recipes(const Problem& problem) const {
    return backend::plan_recipes({problem, {}, traits});
  }
};

inline const std::map<std::string, TypicalDevice>& typical_devices() {
  static const std::map<std::string, TypicalDevice> devices{
      {"cpu",
       {{.is_cpu = true,
         .compute_units = 8,
         .max_group_size = 4096,
         .vector_width = 8,
         .shared_bytes = 512 << 10}}},
      {"gpu", {{.compute_units = 132, .max_group_size = 1024, .shared_bytes = 48 << 10}}},
      {"opencl_sm90",
       {{.compute_capability = 90,
         .compute_units = 132,
         .max_group_size = 1024,
         .shared_bytes = 226 << 10,
         .takes_ptx = true}}},
#ifdef ASSAY_HAS_HOPPER
      {"cuda_sm90",
       {{.runtime = Runtime::cuda,
         .compute_capability = 90,
         .compute_units = 132,
         .max_group_size = 1024,
         .shared_bytes = 227 << 10,
         .native = cuda::native_kernels(90)}}},
#endif
  };
  return devices;
}

}  // namespace assay::test
