#include "harness/executor/shell.hpp"

#include <array>
#include <cstdio>

#include "assay/error.hpp"
#include "harness/executor/interrupt.hpp"

namespace assay::harness {

ShellResult run_in_shell(const std::string& command) {
  FILE* pipe = ::popen(concat("exec 2>&1 </dev/null; ", command).c_str(), "re");
  if (pipe == nullptr) fail(Status::unavailable, "cannot start a shell");
  ShellResult result;
  std::array<char, 4096> chunk{};
  while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), pipe)) {
    result.output.append(chunk.data(), count);
  }
  result.succeeded = ::pclose(pipe) == 0;
  throw_if_interrupted();
  while (result.output.ends_with('\n')) result.output.pop_back();
  return result;
}

}  // namespace assay::harness
