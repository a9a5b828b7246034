// How many cases a run has in progress at once.
#pragma once

#include "harness/checks/options.hpp"

namespace assay::harness {

/// `wanted`, or else what suits the machine, the devices of `backends` and the run.
size_t choose_job_count(std::optional<uint64_t> wanted, const RunOptions& options,
                        const Backends& backends, uint64_t case_count);

}  // namespace assay::harness
