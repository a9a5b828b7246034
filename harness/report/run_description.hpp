// What a report says of the run as a whole.
#pragma once

#include <string>
#include <vector>

#include "harness/runner/options.hpp"

namespace assay::harness {

struct RunDescription {
  std::string command;  ///< "run", "bench" or "tune".
  std::vector<std::string> arguments;
  RunOptions options;
  bool warm = false;
  size_t large_left_out = 0;

  bool is_timed() const { return command != "run"; }
};

}  // namespace assay::harness
