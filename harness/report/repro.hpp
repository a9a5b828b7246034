// The shell command that repeats one result.
#pragma once

#include <string>

#include "harness/report/run_description.hpp"
#include "harness/runner/result.hpp"

namespace assay::harness {

/// One word for a POSIX shell.
std::string shell_quote(const std::string& word);

/// It works from the folder that the run began in.
std::string repro_command(const Result& result, const RunDescription& run);
/// The options of that command that do not select the case, each after a space.
std::string repro_options(const Result& result, const RunOptions& options);

}  // namespace assay::harness
