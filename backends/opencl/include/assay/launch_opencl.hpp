// For a file with an OpenCL kernel. Its launch compiles the kernel's text, and returns
// `[=] { kernel(grid, arguments...); }`. It needs none of OpenCL's headers.
#pragma once

#include "assay/launch.hpp"
#include "assay/opencl_kernel.hpp"

namespace assay {

class CompiledKernel {
 public:
  /// Builds OpenCL C 1.2 for the call's device, through the kernel caches.
  CompiledKernel(const Call& call, std::string_view source, const std::string& entry);

  /// An operand fills two parameters: a __global pointer, and a ulong offset in bytes.
  template <class... Values>
  void operator()(const author::OpenClGrid& grid, const Values&... values) const {
    kernel_.launch(launch::stream(), grid, argument(values)...);
  }

 private:
  template <class Value>
  static Value argument(const Value& value) {
    return value;
  }
  template <class Element>
  static Binding argument(const Operand<Element>& operand) {
    return operand.binding();
  }

  author::OpenClKernel kernel_;
};

/// Where a kernel reports a bad index; it is passed as an operand is. Call it in the lambda.
Binding fault_record();

namespace launch {

author::Backend* new_opencl_backend();
inline Enqueue adapt(Enqueue work) { return work; }

}  // namespace launch
}  // namespace assay

#ifndef ASSAY_LAUNCH_LIBRARY
ASSAY_LAUNCH_PLUGIN(assay::launch::new_opencl_backend)
#endif
