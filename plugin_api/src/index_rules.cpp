#include "plugin_api/src/index_rules.hpp"

#include <algorithm>

#include "plugin_api/src/type_rules.hpp"

namespace assay {

void expect_indices(const Tensor& tensor) {
  expect_dtype(tensor, {DType::i32, DType::i64}, "for counting elements");
  if (tensor.quantization) {
    refuse(tensor.name, tensor.name, " has a scale; expected plain integers");
  }
}

void expect_no_channel_blocks(const Problem& problem) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    if (tensor.channel_block == 1) continue;
    refuse(tensor.name, tensor.name, " has blocks of ", tensor.channel_block, " channels; ",
           problem.op, " expects plain strides, which copy can make");
  }
}

int indexed_axis(const Problem& problem, const Tensor& tensor) {
  const int64_t axis = problem.attribute<int64_t>("axis");
  const int rank = std::max(tensor.rank(), 1);
  if (axis < -rank || axis >= rank) {
    refuse("axis", "axis is ", axis, "; expected ", -rank, " to ", rank - 1, " for ", tensor.name,
           " ", tensor.shape);
  }
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

}  // namespace assay
