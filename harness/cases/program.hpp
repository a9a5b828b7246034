// A case with `steps`.
#pragma once

#include "harness/cases/case.hpp"

namespace assay::harness {

/// Fills in the program, its steps, and its tensors with their data. Throws SpecError.
/// The steps may use `more_ops` beside Assay's own.
void read_program(const Node& keys, Case& spec_case, const OpRegistry& more_ops = {});

}  // namespace assay::harness
