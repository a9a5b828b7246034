// An op that only a user's plugin knows, defined by a case's `reference`.
#pragma once

#include <functional>

#include "harness/cases/case.hpp"
#include "harness/cases/operands.hpp"

namespace assay::harness {

struct UserOp {
  OpDefinition op;  ///< Names the operands, and gives their types and shapes.
  /// For the resolved problem. Throws SpecError or Error.
  std::function<OpMeaning(const Problem&)> meaning;
  decltype(OpMeaning::as_case) as_case;
};

/// `keys` have `op` and `reference`. Throws SpecError.
UserOp read_user_op(const Node& keys, const BoundOperands& bound);

}  // namespace assay::harness
