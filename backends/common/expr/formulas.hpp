// Running an op, or a part of it, as fused expressions.
#pragma once

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/subproblem.hpp"

namespace assay::backend {

/// The tensors that an op's formulas can name: its operands, and temporaries in the workspace.
class FormulaScope {
 public:
  explicit FormulaScope(const Planning& planning);

  /// A dense tensor of the type that the op computes in.
  Place add_temporary(const std::string& name, const Dims& shape);
  /// Lets an operand broadcast as one with so many more leading axes of one element.
  void add_leading_axes(const std::string& name, int count);

  /// The algorithms of `expr` for one formula. Their launches are bound to the op's memory, and
  /// their workspace includes the temporaries, so add those first.
  std::vector<Recipe> plan(const std::string& formula, const std::vector<std::string>& inputs,
                           const std::vector<std::string>& outputs, const Query& query) const;

 private:
  const Planning& planning_;
  std::map<std::string, std::pair<Tensor, Place>> tensors_;
  WorkspaceCursor workspace_;
};

}  // namespace assay::backend
