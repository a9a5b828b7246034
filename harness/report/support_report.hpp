// The op by type by backend matrix, for a person and for a program.
#pragma once

#include <string>

#include "harness/record/run.hpp"
#include "harness/record/support.hpp"

namespace assay::harness {

/// A table for each backend, with a reason under it for each cell that is not "yes".
std::string support_tables(const SupportMatrix& matrix, const EnvironmentRecord& environment);
std::string support_json(const SupportMatrix& matrix, const EnvironmentRecord& environment);

}  // namespace assay::harness
