// Whether a case fits in memory, decided before anything is allocated.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// Roughly the most that the harness itself takes of the host's memory, to check an op.
uint64_t host_bytes_for(const Case& op, const RunOptions& options);

/// Concludes the candidate if its op does not fit. One that fits waits here until other jobs' cases
/// leave room for it.
void skip_if_too_large(Candidate& candidate, uint64_t harness_bytes);
/// The same for any buffers, given by name and size.
void skip_if_too_large(Candidate& candidate, const std::map<std::string, uint64_t>& buffers,
                       uint64_t workspace_bytes, uint64_t harness_bytes);

}  // namespace assay::harness
