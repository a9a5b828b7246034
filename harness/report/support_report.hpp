// The op by type by backend matrix, for a person and for a program.
#pragma once

#include <string>

#include "harness/runner/support.hpp"

namespace assay::harness {

/// A table for each backend, with a reason under it for each cell that is not "yes".
std::string support_tables(const SupportMatrix& matrix, const Backends& backends);
std::string support_json(const SupportMatrix& matrix, const Backends& backends);

}  // namespace assay::harness
