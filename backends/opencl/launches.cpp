// The backend of a file that includes assay/launch_opencl.hpp.
#define ASSAY_LAUNCH_LIBRARY  // The entry point belongs in the author's file.
#include "assay/author_opencl.hpp"
#include "assay/launch_opencl.hpp"

namespace assay {
namespace {

class OpenClLaunches final : public launch::Backend<author::OpenClBackend> {
  std::vector<author::Candidate> candidates(const Problem& problem,
                                            author::OpenClDevice& device) override {
    return launch::candidates(problem, &device);
  }
};

}  // namespace

CompiledKernel::CompiledKernel(const Call& call, std::string_view source, const std::string& entry)
    : kernel_(static_cast<author::OpenClDevice*>(call.device())->compile(source, entry)) {}

Binding fault_record() { return author::opencl_fault_record(launch::stream()); }

author::Backend* launch::new_opencl_backend() { return new OpenClLaunches; }

}  // namespace assay
