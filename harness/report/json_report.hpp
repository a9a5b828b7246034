// The results file. docs/cli.md fixes its form: fields may be added, never changed.
#pragma once

#include <string>

#include "harness/report/run_description.hpp"
#include "harness/runner/result.hpp"

namespace assay::harness {

std::string results_json(const Results& results, const Backends& backends,
                         const RunDescription& run);

}  // namespace assay::harness
