// Finding the fastest of several algorithms or knob settings that is also right.
#pragma once

#include <vector>

#include "harness/runner/case_run.hpp"

namespace assay::harness {

/// Times a result's algorithm on data from CaseRun::prepare_timing_data.
std::vector<Sample> sample_times(const CaseRun& run, const Result& result, const MemoryMap& memory,
                                 int64_t count, bool warm);

/// Each field is a set of rivals. Times them briefly, then checks from the fastest until one
/// passes. Returns, field by field, those that failed on the way and the winner, with no times.
Results find_fastest_passing(const CaseRun& run, std::vector<Results> fields, bool warm);

}  // namespace assay::harness
