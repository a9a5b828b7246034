// One MIOpenDriver command as problems.
#pragma once

#include <string>
#include <vector>

#include "assay/problem.hpp"
#include "harness/import/miopen/commands.hpp"

namespace assay::importer {

struct Convolutions {
  std::vector<Problem> problems;    ///< One for each direction that the command runs.
  std::vector<std::string> doubts;  ///< What the command leaves open, and how it was taken.
};

/// Throws an Error if the command is left out.
Convolutions miopen_convolutions(const DriverCommand& command);

}  // namespace assay::importer
