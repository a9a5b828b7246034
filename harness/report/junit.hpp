// The file of --junit, which CI servers show as test results.
#pragma once

#include <string>

#include "harness/record/run.hpp"

namespace assay::harness {

/// A suite for each backend, and a test for each result.
std::string junit_text(const RunRecord& run);

}  // namespace assay::harness
