// The norms and their gradients, as the formula that defines them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assay/problem.hpp"

namespace assay {

/// `name = formula`, in the language of `expr`.
struct Statement {
  std::string name;
  std::string formula;
  /// Later statements may read the value rounded to this type.
  std::optional<DType> may_round_to;

  /// Whether the formula names that operand or statement.
  bool reads(std::string_view other) const;
};

/// Of a resolved problem, in order. They name its operands, and each reduces over one set of axes.
/// A row's statistics are `mean`, in layer_norm only, and `scale`. `dgain` and `dbias` keep the
/// axes that they are summed over, with extent 1.
std::vector<Statement> norm_statements(const Problem& problem);

}  // namespace assay
