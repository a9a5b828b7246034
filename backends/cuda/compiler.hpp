// From CUDA C++ to loaded kernels, through the memory and disk caches.
#pragma once

#include <memory>
#include <string>

#include "assay/disk_cache.hpp"
#include "backends/common/recipe.hpp"
#include "backends/common/runtime/memory_cache.hpp"
#include "backends/cuda/driver.hpp"

namespace assay::cuda {

struct Kernel {
  std::shared_ptr<const Owned<CUmodule>> module;
  CUfunction function = nullptr;
};

class Compiler {
 public:
  Compiler(CUcontext context, const DeviceInfo& info, const backend::DeviceTraits& traits,
           const ContextOptions& options);

  /// It is on the device when this returns, and may use all of a block's shared memory.
  Kernel kernel(const std::string& source, const std::string& entry);

 private:
  Owned<CUmodule> build(const std::string& source, const std::string& entry) const;

  CUcontext context_;
  backend::DeviceTraits traits_;
  DiskCache binaries_;
  backend::MemoryCache<Owned<CUmodule>> modules_{1024};
};

}  // namespace assay::cuda
