// The backend of a file that includes assay/launch_cuda.hpp.
#include "assay/author_cuda.hpp"
#include "assay/launch.hpp"

namespace assay::launch {
namespace {

class CudaLaunches final : public Backend<author::CudaBackend> {
  std::vector<author::Candidate> candidates(const Problem& problem) override {
    return launch::candidates(problem);
  }
};

}  // namespace

author::Backend* new_cuda_backend() { return new CudaLaunches; }

}  // namespace assay::launch
