// Running one of the user's tools, for all that it prints.
#pragma once

#include <string>

namespace assay::harness {

struct ShellResult {
  bool succeeded = false;
  std::string output;  ///< Standard error too. It does not end in a new line.
};

ShellResult run_in_shell(const std::string& command);

}  // namespace assay::harness
