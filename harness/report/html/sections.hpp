// The parts of the page. Each is empty if the run has nothing for it.
#pragma once

#include "harness/record/run.hpp"
#include "harness/report/html/markup.hpp"

namespace assay::harness::html {

/// For each backend, how many cases of each op and type passed.
Markup support_matrices(const RunRecord& run);
/// Known ones too, each with a map of its wrong elements.
Markup failures(const RunRecord& run);
/// Each with its resolution, grouped by the trials that ran and by the contract.
Markup passes(const RunRecord& run);
/// What was unsupported, skipped or not run, by reason.
Markup omissions(const RunRecord& run);
/// Each model's total time, and its costliest layers.
Markup models(const RunRecord& run);
Markup rooflines(const RunRecord& run);
Markup timings(const RunRecord& run);

}  // namespace assay::harness::html
