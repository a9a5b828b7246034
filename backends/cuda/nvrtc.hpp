// Compiling CUDA C++ at run time. It needs neither a driver nor a GPU.
#pragma once

#include <string>

namespace assay::cuda {

/// As the driver gives its own: 13010 for 13.1.
int nvrtc_version();
/// As in "13.1".
std::string cuda_version_text(int version);

/// The compiler's version and options for a compute capability (90 for 9.0), for cache keys.
std::string nvrtc_toolchain(int compute_capability);

/// A CUBIN, or PTX if the device is newer than the compiler. A compile error is thrown with
/// `name` and the compiler's log; a missing NVRTC as Status::unavailable.
std::string nvrtc_compile(const std::string& source, const std::string& name,
                          int compute_capability);

}  // namespace assay::cuda
