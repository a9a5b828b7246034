#include "harness/verdict/logical_output.hpp"

#include "reference/arrays/indexing.hpp"

namespace assay::harness {

bool LogicalOutput::allocates(const Tensor& output) {
  if (is_packed(output.dtype)) return true;
  return !reference::is_in_logical_order(output) && !(output.is_dense() && output.alias.empty());
}

LogicalOutput::LogicalOutput(const Problem& problem, size_t output, const GuardedMemory& memory,
                             const Images& before, const Images& after)
    : output_(problem.outputs[output]) {
  const size_t operand = problem.inputs.size() + output;
  const auto in_place = [&](const Images& images) {
    return reference::Array::borrowed(output_.dtype, output_.element_count(),
                                      memory.address(images, operand));
  };
  if (reference::is_in_logical_order(output_)) {
    elements_ = in_place(after);
    return;
  }
  if (allocates(output_)) {
    elements_ = {output_.dtype, output_.element_count()};
  } else {
    elements_ = in_place(before);
    displaced_poison_ = memory.poison(output_.dtype);
  }
  reference::gather(output_, memory.address(after, operand), elements_);
}

LogicalOutput::~LogicalOutput() {
  if (displaced_poison_) reference::fill_elements(output_, *displaced_poison_, elements_.data());
}

}  // namespace assay::harness
