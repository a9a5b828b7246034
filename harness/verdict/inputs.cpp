#include "harness/verdict/inputs.hpp"

#include <algorithm>

#include "assay/op.hpp"
#include "harness/verdict/memory.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::harness {
namespace {

/// Writes the inputs that lie in one memory over each other, and reads them back.
void settle_shared_addresses(const TrialSetup& setup, size_t owner, reference::Inputs& inputs) {
  const std::vector<Tensor>& tensors = setup.problem.inputs;
  std::vector<size_t> sharers;
  int64_t bytes = 0;
  for (size_t input = 0; input < tensors.size(); ++input) {
    if (memory_owner(setup.problem, input) != owner) continue;
    sharers.push_back(input);
    bytes = std::max(bytes, tensors[input].span_bytes());
  }
  if (sharers.empty() || (sharers.size() == 1 && tensors[owner].has_distinct_addresses())) return;

  // The last to be written wins: stated values, then a stated range, then the op's first operand.
  const OpDefinition* op = find_op(setup.problem.op);
  const auto defined = op != nullptr ? op->inputs : std::vector<OperandDefinition>();
  const auto precedence = [&](size_t input) {
    const auto place = std::ranges::find(defined, tensors[input].name, &OperandDefinition::name);
    const OperandData& data = setup.data[input];
    return std::tuple(setup.uses_stated && data.values, setup.uses_stated && data.range,
                      defined.end() - place, tensors.size() - input);
  };
  std::ranges::sort(sharers, {}, precedence);
  reference::Buffer<std::byte> memory(bytes);
  for (const size_t input : sharers)
    reference::scatter(tensors[input], inputs[input], memory.data());
  for (const size_t input : sharers)
    reference::gather(tensors[input], memory.data(), inputs[input]);
}

}  // namespace

reference::Array draw_from_range(const Tensor& input, ValueRange range,
                                 const reference::Random& random) {
  reference::Array array(input.dtype, input.element_count());
  const bool whole = !is_float(input.dtype);
  const double low = whole ? std::ceil(range.low) : range.low;
  const double high = whole ? std::floor(range.high) + 1 : range.high;
  array.set_each_real([&](int64_t index) {
    const double value = std::lerp(low, high, random.unit(index));
    return whole ? std::min(std::floor(value), high - 1) : value;
  });
  return array;
}

reference::Inputs make_inputs(const TrialSetup& setup) {
  reference::Inputs inputs;
  for (const Tensor& input : setup.problem.inputs) {
    const OperandData& data = setup.data[inputs.size()];
    if (setup.uses_stated && data.values) {
      inputs.push_back(*data.values);
    } else if (setup.uses_stated && data.range) {
      inputs.push_back(draw_from_range(input, *data.range, setup.random.fork(input.name)));
    } else {
      inputs.push_back(setup.data_set.make(input, setup.random));
    }
  }
  for (size_t owner = 0; owner < inputs.size(); ++owner) {
    settle_shared_addresses(setup, owner, inputs);
  }
  return inputs;
}

}  // namespace assay::harness
