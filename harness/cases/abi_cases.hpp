// The ABI checks as cases, which are selected, sharded and reported like any other.
#pragma once

#include <vector>

#include "harness/cases/case.hpp"
#include "harness/cases/selection.hpp"

namespace assay::harness {

/// Appends `abi/OP/CHECK` for each check, and each op that has a small case of a selected type.
void add_abi_cases(std::vector<Case>& cases, const Selection& selection);

/// The subject under the name of the check, so that a result has the problem that it ran on.
Case as_abi_case(Case subject, AbiCheck check);

}  // namespace assay::harness
