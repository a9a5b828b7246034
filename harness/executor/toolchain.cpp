#include "harness/executor/toolchain.hpp"

#include <array>
#include <cstdlib>
#include <regex>
#include <set>
#include <sstream>

#include "assay/error.hpp"
#include "harness/executor/shell.hpp"
#include "harness/record/printable.hpp"

namespace assay::harness {
namespace {

std::string variable_or(const char* name, const char* fallback = "") {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? fallback : value;
}

/// For this machine's GPUs. nvcc's `native` would leave out what only one architecture has, such
/// as Hopper's wgmma.
std::string cuda_architectures() {
  const ShellResult gpus = run_in_shell("nvidia-smi --query-gpu=compute_cap --format=csv,noheader");
  std::set<std::string> flags;
  std::istringstream lines(gpus.succeeded ? gpus.output : "");
  for (int major = 0, minor = 0; lines >> major && lines.ignore() >> minor;) {
    const std::string name = concat(major, minor, major >= 9 ? "a" : "");
    flags.insert(concat("-gencode=arch=compute_", name, ",code=sm_", name));
  }
  return join(flags, " ");
}

std::string cuda_flags() {
  const std::string given = variable_or("CUDAFLAGS");
  const bool names_a_gpu =
      std::regex_search(given, std::regex("-(arch|gencode|gpu-arch|generate-code)"));
  return concat("-lineinfo -Xcompiler=-fPIC,-fvisibility=hidden ",
                names_a_gpu ? "" : cuda_architectures(), " ", given);
}

/// The names after the colon of a Makefile's rule.
std::vector<std::filesystem::path> prerequisites(std::string_view rule) {
  std::vector<std::filesystem::path> files;
  std::string name;
  for (size_t at = rule.find(':') + 1; at <= rule.size(); ++at) {
    const std::string_view next = rule.substr(at, 2);
    if (next == "\\ " || next == "\\#" || next == "$$") {
      name += rule[++at];
    } else if (!next.empty() && next[0] != ' ' && next[0] != '\n' && next != "\\\n") {
      name += next[0];
    } else if (!name.empty()) {
      files.emplace_back(std::exchange(name, ""));
    }
  }
  return files;
}

}  // namespace

Toolchain::Toolchain(const std::filesystem::path& source, const std::filesystem::path& installation)
    : source_(source), is_cuda_(source.extension() == ".cu") {
  const char* variable = is_cuda_ ? "CUDACXX" : "CXX";
  const std::string program = variable_or(variable, is_cuda_ ? "nvcc" : "c++");
  const ShellResult version = run_in_shell(program + " --version");
  if (!version.succeeded) {
    fail(Status::unavailable, "cannot run ", program, "; install it, or set ", variable,
         " to a compiler (", version.output, ")");
  }
  const std::string flags =
      is_cuda_ ? cuda_flags()
               : "-g1 -fPIC -fvisibility=hidden -march=native " + variable_or("CXXFLAGS");
  command_ =
      concat(program, " -std=c++20 -O3 -I", shell_quote(installation / "include"), " ", flags);
  // The predefined macros say what `native` is here; nvcc also takes flags from the environment.
  const std::string target = is_cuda_ ? "env | grep ^NVCC_ | sort; ${NVCC_CCBIN:-gcc} --version"
                                      : command_ + " -dM -E -x c++ /dev/null";
  identity_ = join(
      std::array{version.output, command_, variable_or("LDFLAGS"), run_in_shell(target).output},
      "\n");
}

std::string Toolchain::compile(const std::string& arguments) const {
  // A name that starts with a dash would be read as an option.
  const std::string name = source_.string().starts_with('-') ? "." / source_ : source_;
  ShellResult result = run_in_shell(concat(command_, " ", shell_quote(name), " ", arguments));
  if (!result.succeeded) {
    fail(Status::invalid_argument, "cannot compile ", source_.string(), "\n", result.output);
  }
  return std::move(result.output);
}

std::vector<std::filesystem::path> Toolchain::files_read() const {
  constexpr std::string_view target = "assay_plugin";
  const std::string output = compile(concat("-w -M -MT ", target));
  return prerequisites(std::string_view(output).substr(output.rfind(concat("\n", target)) + 1));
}

std::string Toolchain::build(const std::vector<std::filesystem::path>& libraries, bool uses_opencl,
                             const std::filesystem::path& plugin) const {
  std::string arguments = "-shared -o " + shell_quote(plugin);
  for (const std::filesystem::path& library : libraries) arguments += " " + shell_quote(library);
  // By its soname, since libOpenCL.so is in a development package.
  if (uses_opencl) arguments += " -l:libOpenCL.so.1";
  return compile(concat(arguments, " -ldl -lpthread -Xlinker --no-undefined -Xlinker -znodelete ",
                        "-Xlinker --exclude-libs=ALL ", variable_or("LDFLAGS")));
}

}  // namespace assay::harness
