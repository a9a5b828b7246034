// A case with `steps`.
#pragma once

#include "harness/cases/case.hpp"

namespace assay::harness {

/// Fills in the program, its steps, and its tensors with their data. Throws SpecError.
void read_program(const Node& keys, Case& spec_case);

}  // namespace assay::harness
