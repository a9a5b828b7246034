// Oracles for ops that only a user's plugin knows, from a definition in the spec.
#pragma once

#include <string_view>

#include "reference/oracle.hpp"

namespace assay::host {
struct Program;
}

namespace assay::reference {

/// The op is `formula`, in the language of `expr`, over the problem's inputs and numeric
/// attributes. Refuses a formula that does not fit the problem, which is resolved.
Oracle formula_oracle(const Problem& problem, std::string_view formula);

/// The op is a program, whose tensors include the problem's operands under their own names and
/// with their shapes. Refuses, naming it, a step that cannot carry the bounds of earlier ones.
/// The oracle keeps a copy of `program`.
Oracle steps_oracle(const Problem& problem, const host::Program& program);

/// The shape that `formula` gives `output`, for a problem that has its inputs and attributes.
Dims formula_shape(const Problem& problem, std::string_view formula, std::string_view output);

}  // namespace assay::reference
