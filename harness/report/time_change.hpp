// Whether two times of one kernel differ by more than their machines explain.
#pragma once

#include <optional>

#include "harness/report/regressions.hpp"

namespace assay::harness {

/// Of the run's timed results. A short measurement can miss that the machine is busy.
double typical_host_wait(const RunRecord& run);

/// `slower`, `inconclusive`, `faster` or nothing. `host_wait` is the greater of the two runs'.
std::optional<Change::Kind> time_change(const Timing& earlier, const Timing& later,
                                        double max_slowdown, double host_wait);

}  // namespace assay::harness
