#include "backends/opencl/compiler.hpp"

#include <utility>

#include "assay/error.hpp"
#include "backends/opencl/pocl_cache.hpp"
#include "backends/opencl/properties.hpp"

namespace assay::opencl {
namespace {

std::string build_flags(const cl::Device& device) {
  // Without -w, some drivers print a count of warnings on the host's stderr.
  std::string flags = "-cl-std=CL1.2 -w";
  if ((device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
    flags += " -cl-fp32-correctly-rounded-divide-sqrt";
  }
  if (platform_of(device) == "rusticl") flags += " -DDRIVER_IS_RUSTICL";
  return flags;
}

std::string toolchain_of(const cl::Device& device, const std::string& flags) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  return join(std::vector{platform.getInfo<CL_PLATFORM_VERSION>(), device.getInfo<CL_DEVICE_NAME>(),
                          device.getInfo<CL_DEVICE_VERSION>(), device.getInfo<CL_DRIVER_VERSION>(),
                          flags});
}

}  // namespace

Compiler::Compiler(cl::Context context, cl::Device device, const ContextOptions& options)
    : context_(std::move(context)),
      device_(std::move(device)),
      flags_(build_flags(device_)),
      is_pocl_(platform_of(device_) == "Portable Computing Language"),
      binaries_(options, "opencl", toolchain_of(device_, flags_)) {}

cl::Kernel Compiler::kernel(const std::string& source, const std::string& entry) {
  const auto program = programs_.get(source, [&] { return build(source, entry); });
  return create<cl::Kernel>("create a kernel", *program, entry.c_str());
}

cl::Program Compiler::build(const std::string& source, const std::string& entry) const {
  if (is_pocl_) check_pocl_cache();
  const std::optional<std::string> stored = binaries_.load(source);
  if (stored && !stored->empty()) {
    if (auto program = from_binary(*stored)) return *std::move(program);
  }
  cl::Program program = from_source(source, entry);
  // Asking PoCL for a binary doubles the time of a build, so only a source that comes back in a
  // later run gets one.
  if (!stored && is_pocl_) {
    binaries_.store(source, "");  // Notes that the source has been seen.
  } else if (is_pocl_ ? binaries_.is_inherited(source) : binaries_.enabled()) {
    // A host's context may have other devices, whose binaries are empty.
    for (const auto& binary : program.getInfo<CL_PROGRAM_BINARIES>()) {
      if (!binary.empty()) binaries_.store(source, std::string(binary.begin(), binary.end()));
    }
  }
  return program;
}

std::optional<cl::Program> Compiler::from_binary(const std::string& binary) const {
  cl_int code = CL_SUCCESS;
  const cl::Program::Binaries binaries{{binary.begin(), binary.end()}};
  cl::Program program(context_, {device_}, binaries, nullptr, &code);
  if (code != CL_SUCCESS || program.build(device_, flags_.c_str()) != CL_SUCCESS) {
    return std::nullopt;
  }
  return program;
}

cl::Program Compiler::from_source(const std::string& source, const std::string& entry) const {
  auto program = create<cl::Program>("create a program", context_, source, /*build=*/false);
  const cl_int code = program.build(device_, flags_.c_str());
  if (code == CL_BUILD_PROGRAM_FAILURE) {
    fail(Status::internal_error, "the kernel ", entry, " does not compile:\n",
         program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
  }
  check(code, "build a program");
  return program;
}

}  // namespace assay::opencl
