// Which algorithm each step of a program runs.
#pragma once

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// The program as a host would get it under the options, and if that calls a vendor's library, also
/// on the backend's own kernels. If it cannot run, one result that says why.
Candidates program_candidates(const Case& program, Backend& backend, const RunOptions& options);

/// What a step's own result adds to its program's. `context` goes before the step's message.
void absorb_step(Candidate& program, size_t step, const Candidate& part,
                 std::string_view context = {});

}  // namespace assay::harness
