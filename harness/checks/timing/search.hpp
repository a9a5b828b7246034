// Finding the fastest of several algorithms or knob settings that is also right.
#pragma once

#include <vector>

#include "harness/checks/op_check.hpp"

namespace assay::harness {

/// Each field is a set of rivals. Times them briefly, then checks from the fastest until one
/// passes. Returns, field by field, those that failed on the way and the winner, with no times.
Candidates find_fastest_passing(const OpCheck& run, std::vector<Candidates> fields);

}  // namespace assay::harness
