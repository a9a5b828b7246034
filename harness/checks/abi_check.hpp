// An ABI check on its way through the backends: finding a case for it, and judging what came of it.
#pragma once

#include "harness/checks/candidate.hpp"

namespace assay::harness {

Candidates check_abi(const AbiCase& abi, Backends& backends, const RunOptions& options);

}  // namespace assay::harness
