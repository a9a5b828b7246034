// From a failed result to a small spec file that repeats it.
#pragma once

#include <filesystem>

#include "harness/runner/result.hpp"

namespace assay::harness {

/// Shrinks the case of `result` while the same algorithm of the same backend ends with the same
/// status, and writes it into `folder`. `result` becomes that of the shrunk case, which `shrunk`
/// holds. An interrupt ends the shrinking early.
void shrink_and_save(Result& result, Case& shrunk, Backends& backends, const RunOptions& options,
                     const std::filesystem::path& folder);

}  // namespace assay::harness
