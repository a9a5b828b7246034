// The shell command that repeats one result.
#pragma once

#include <string>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// It works from the folder that the run began in.
std::string repro_command(const Candidate& candidate, const RunOptions& options);
/// The options of that command that do not select the case, each after a space.
std::string repro_options(const Candidate& candidate, const RunOptions& options);

}  // namespace assay::harness
