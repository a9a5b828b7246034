#include "harness/verdict/operand_data.hpp"

#include <algorithm>

namespace assay::harness {
namespace {

bool may_hold_positions(const Problem& problem, const Tensor& input) {
  if (input.dtype != DType::i32 && input.dtype != DType::i64) return false;
  return problem.is("expr") || input.name == "index" || input.name == "indices" ||
         input.name == "lengths" || input.name == "labels" || input.name == "positions";
}

bool shares_positions(const Problem& problem, const Tensor& input) {
  // A repeated index is still in range. A repeated length or winner no longer fits.
  if (input.name == "lengths" || input.name == "indices") {
    if (!input.has_distinct_addresses()) return true;
  }
  const auto memory_of = [](const Tensor& tensor) -> const std::string& {
    return tensor.alias.empty() ? tensor.name : tensor.alias;
  };
  return std::ranges::any_of(problem.inputs, [&](const Tensor& other) {
    return other.name != input.name && memory_of(other) == memory_of(input) &&
           (may_hold_positions(problem, other) || may_hold_positions(problem, input));
  });
}

}  // namespace

bool is_fixed(const Problem& problem, const Tensor& input, const OperandData& data) {
  if (!data.values) return false;
  if (data.fixed) return *data.fixed;
  return !is_float(input.dtype) && (!find_op(problem) || shares_positions(problem, input));
}

}  // namespace assay::harness
