// Trouble that is no error.
#pragma once

#include <string>

namespace assay::harness {

/// Prints it to stderr, once for all jobs and all restarts of their workers.
void warn_once(const std::string& warning);

}  // namespace assay::harness
