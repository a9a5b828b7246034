// CLBlast's matmul and convolution, as the algorithm "clblast".
#pragma once

#include <memory>

#include "backends/opencl/device.hpp"

namespace assay::opencl {

std::unique_ptr<backend::Vendor> make_clblast(Device& device, const ContextOptions& options);

}  // namespace assay::opencl
