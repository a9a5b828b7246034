#include "backends/common/recipe.hpp"

#include "assay_backend_common_kernels.hpp"

namespace assay::backend {

std::string KernelSource::text(Runtime runtime) const {
  std::string source;
  for (const auto& [name, value] : defines) source += concat("#define ", name, " ", value, "\n");
  source +=
      runtime == Runtime::cuda ? kernel_text::prelude_cuda_cu : kernel_text::prelude_opencl_cl;
  for (const std::string_view file : files) source += file;
  return source;
}

}  // namespace assay::backend
