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

}  // namespace assay::harness
