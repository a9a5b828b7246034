// The algorithms that a backend offers for an op.
#pragma once

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// A passing candidate for each algorithm that the options select and that fits, best guess first;
/// if there is none, one that says why. For the baseline, --baseline selects.
Candidates list_candidates(const Case& op, Backend& backend, const RunOptions& options,
                           bool all_knobs);

/// The same, for each knob setting of one candidate's algorithm.
Candidates knob_settings(const Candidate& candidate, const RunOptions& options);

}  // namespace assay::harness
