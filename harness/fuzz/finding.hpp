// From a failed result to a small spec file that repeats it.
#pragma once

#include <filesystem>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// Shrinks the case while the same algorithm of the same backend ends with the same status, and
/// writes it into `folder`. `candidate` becomes that of the shrunk case. An interrupt ends the
/// shrinking early.
void shrink_and_save(Candidate& candidate, Backends& backends, const RunOptions& options,
                     const std::filesystem::path& folder);

}  // namespace assay::harness
