// Data for fused expressions and for the ops that users define.
#pragma once

#include "assay/ops/expr.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

/// What the uses of an input ask of its values.
struct InputNeeds {
  bool positive = false;
  std::optional<int64_t> extent;  ///< Set for indices: the shortest axis that they address.
  bool is_seed = false;
};

/// One for each of the problem's inputs. `positive_outputs`, if not empty, has one for each output.
std::vector<InputNeeds> needs_of(const Problem& problem, const expr::Graph& graph,
                                 const std::vector<bool>& positive_outputs = {});

/// `needs` has one for each input. The order of a user's arithmetic is unknown, so an op other
/// than `expr` gets no values near overflow.
std::vector<DataSet> expression_data(const Problem& problem, const std::vector<InputNeeds>& needs);

}  // namespace assay::reference
