// The file of --trace, which chrome://tracing and Perfetto open.
#pragma once

#include <string>

#include "harness/record/run.hpp"

namespace assay::harness {

/// A process for each backend and a thread for each traced result, with its steps end to end.
std::string trace_json(const RunRecord& run);

}  // namespace assay::harness
