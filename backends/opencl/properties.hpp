// Finding OpenCL devices, and describing them.
#pragma once

#include <vector>

#include "backends/common/recipe.hpp"
#include "backends/opencl/api.hpp"

namespace assay::opencl {

/// Of every platform, GPUs first. If there is none, throws Status::unavailable with the reason.
std::vector<cl::Device> all_devices(const std::string& cache_directory = {});

std::string platform_of(const cl::Device& device);
DeviceInfo info_of(const cl::Device& device);
backend::DeviceTraits traits_of(const cl::Context& context, const cl::Device& device,
                                const ContextOptions& options);

}  // namespace assay::opencl
