#include "backends/cuda/compiler.hpp"

#include "backends/cuda/nvrtc.hpp"

namespace assay::cuda {

Compiler::Compiler(CUcontext context, const DeviceInfo& info, const backend::DeviceTraits& traits,
                   const ContextOptions& options)
    : context_(context),
      traits_(traits),
      binaries_(
          options, "cuda",
          concat(nvrtc_toolchain(traits.compute_capability), ", ", info.driver, ", ", info.name)) {}

Kernel Compiler::kernel(const std::string& source, const std::string& entry) {
  const ContextScope scope(context_);
  Kernel kernel{modules_.get(source, [&] { return build(source, entry); })};
  check(driver().cuModuleGetFunction(&kernel.function, kernel.module->get(), entry.c_str()),
        "find a kernel");
  // Plans share the function, so its limit is the device's rather than what one launch needs.
  int static_bytes = 0;
  check(driver().cuFuncGetAttribute(&static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                                    kernel.function),
        "describe a kernel");
  check(
      driver().cuFuncSetAttribute(kernel.function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                  static_cast<int>(traits_.shared_bytes) - static_bytes),
      "raise a kernel's limit of shared memory");
  return kernel;
}

Owned<CUmodule> Compiler::build(const std::string& source, const std::string& entry) const {
  CUmodule module = nullptr;
  const auto stored = binaries_.load(source);
  if (!stored || driver().cuModuleLoadData(&module, stored->data()) != CUDA_SUCCESS) {
    const std::string binary = nvrtc_compile(source, entry, traits_.compute_capability);
    check(driver().cuModuleLoadData(&module, binary.data()), "load a kernel");
    binaries_.store(source, binary);
  }
  return own_in(context_, module, driver().cuModuleUnload);
}

}  // namespace assay::cuda
