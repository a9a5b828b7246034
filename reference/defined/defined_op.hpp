// Oracles for ops that only a user's plugin knows, from a definition in the spec.
#pragma once

#include <string_view>

#include "assay/op.hpp"
#include "assay/ops/expr.hpp"
#include "reference/oracle.hpp"

namespace assay::host {
struct Program;
}

namespace assay::reference {

/// What a kernel may round the values between its inputs and its outputs to.
enum class Intermediates { case_type, f32 };

/// The op is `formula`, in the language of `expr`, over the problem's inputs and numeric
/// attributes. Refuses a formula that does not fit the problem, which is resolved.
Oracle formula_oracle(const Problem& problem, std::string_view formula,
                      Intermediates intermediates = Intermediates::case_type);
/// The same, for a formula that has been read.
Oracle graph_oracle(const Problem& problem, const expr::Graph& formula,
                    Intermediates intermediates);

/// The op is a program, whose tensors include the problem's operands under their own names and
/// with their shapes. Refuses, naming it, a step that cannot carry the errors of earlier ones.
Oracle steps_oracle(const Problem& problem, const host::Program& program,
                    Intermediates intermediates = Intermediates::case_type);

/// The ops that only the steps of a definition may use: concat and cumprod.
const OpRegistry& definition_only_ops();

}  // namespace assay::reference
