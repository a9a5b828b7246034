#include "backends/cuda/nvrtc.hpp"

#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "backends/common/runtime/shared_library.hpp"

namespace assay::cuda {
namespace {

struct Nvrtc {
  backend::SharedLibrary library{concat("libnvrtc.so.", CUDA_VERSION / 1000), ASSAY_NVRTC_PATH};
  ASSAY_IMPORT(nvrtcVersion);
  ASSAY_IMPORT(nvrtcGetErrorString);
  ASSAY_IMPORT(nvrtcGetNumSupportedArchs);
  ASSAY_IMPORT(nvrtcGetSupportedArchs);
  ASSAY_IMPORT(nvrtcCreateProgram);
  ASSAY_IMPORT(nvrtcDestroyProgram);
  ASSAY_IMPORT(nvrtcCompileProgram);
  ASSAY_IMPORT(nvrtcGetProgramLogSize);
  ASSAY_IMPORT(nvrtcGetProgramLog);
  ASSAY_IMPORT(nvrtcGetCUBINSize);
  ASSAY_IMPORT(nvrtcGetCUBIN);
  ASSAY_IMPORT(nvrtcGetPTXSize);
  ASSAY_IMPORT(nvrtcGetPTX);
};

const Nvrtc& nvrtc() {
  static const Nvrtc api;
  return api;
}

void check_nvrtc(nvrtcResult result) {
  if (result == NVRTC_SUCCESS) return;
  fail(Status::internal_error, "NVRTC failed: ", nvrtc().nvrtcGetErrorString(result));
}

struct Target {
  std::string architecture;
  bool is_ptx = false;
};

Target target_for(int compute_capability) {
  int count = 0;
  check_nvrtc(nvrtc().nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(count);
  check_nvrtc(nvrtc().nvrtcGetSupportedArchs(known.data()));
  std::erase_if(known, [&](int capability) { return capability > compute_capability; });
  if (known.empty()) {
    fail(Status::unavailable, "this CUDA Toolkit is too new to compile for sm_",
         compute_capability);
  }
  const int nearest = std::ranges::max(known);
  if (nearest != compute_capability) return {concat("compute_", nearest), true};
  // wgmma exists only in the target that is specific to Hopper.
  return {concat("sm_", nearest, nearest == 90 ? "a" : "")};
}

/// The defaults keep subnormals and round division and square roots correctly.
std::vector<std::string> options_for(const Target& target) {
  return {"--std=c++17", "--gpu-architecture=" + target.architecture};
}

std::string output_of(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t*),
                      nvrtcResult (*get)(nvrtcProgram, char*)) {
  size_t size = 0;
  check_nvrtc(get_size(program, &size));
  std::string output(size, '\0');
  check_nvrtc(get(program, output.data()));
  return output;
}

}  // namespace

int nvrtc_version() {
  int major = 0;
  int minor = 0;
  check_nvrtc(nvrtc().nvrtcVersion(&major, &minor));
  return 1000 * major + 10 * minor;
}

std::string cuda_version_text(int version) {
  return concat(version / 1000, ".", version % 1000 / 10);
}

std::string nvrtc_toolchain(int compute_capability) {
  return concat("NVRTC ", cuda_version_text(nvrtc_version()), " ",
                join(options_for(target_for(compute_capability)), " "));
}

std::string nvrtc_compile(const std::string& source, const std::string& name,
                          int compute_capability) {
  const Nvrtc& api = nvrtc();
  const Target target = target_for(compute_capability);
  const std::vector<std::string> options = options_for(target);
  std::vector<const char*> arguments(options.size());
  std::ranges::transform(options, arguments.begin(), &std::string::c_str);

  nvrtcProgram program = nullptr;
  check_nvrtc(api.nvrtcCreateProgram(&program, source.c_str(), name.c_str(), 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(api.nvrtcDestroyProgram)> owner(
      &program, api.nvrtcDestroyProgram);
  if (api.nvrtcCompileProgram(program, static_cast<int>(arguments.size()), arguments.data()) !=
      NVRTC_SUCCESS) {
    std::string log = output_of(program, api.nvrtcGetProgramLogSize, api.nvrtcGetProgramLog);
    std::erase(log, '\0');
    fail(Status::internal_error, "the kernel ", name, " does not compile for ", target.architecture,
         ":\n", log);
  }
  return target.is_ptx ? output_of(program, api.nvrtcGetPTXSize, api.nvrtcGetPTX)
                       : output_of(program, api.nvrtcGetCUBINSize, api.nvrtcGetCUBIN);
}

}  // namespace assay::cuda
