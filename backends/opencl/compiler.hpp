// From OpenCL C to built programs, through the memory and disk caches.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "assay/disk_cache.hpp"
#include "backends/common/runtime/memory_cache.hpp"
#include "backends/opencl/api.hpp"

namespace assay::opencl {

class Compiler {
 public:
  Compiler(cl::Context context, cl::Device device, const ContextOptions& options);

  /// A kernel object of the caller's own. A compile error is thrown with the compiler's log.
  cl::Kernel kernel(const std::string& source, const std::string& entry);

 private:
  cl::Program build(const std::string& source, const std::string& entry) const;
  std::optional<cl::Program> from_binary(const std::string& binary) const;
  cl::Program from_source(const std::string& source, const std::string& entry) const;

  cl::Context context_;
  cl::Device device_;
  std::string flags_;

  bool is_pocl_;
  DiskCache binaries_;
  backend::MemoryCache<cl::Program> programs_{1024};
};

}  // namespace assay::opencl
