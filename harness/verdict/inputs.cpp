#include "harness/verdict/inputs.hpp"

#include <algorithm>

#include "assay/op.hpp"
#include "harness/verdict/memory.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::harness {
namespace {

/// Writes the inputs that lie in one memory over each other, and reads them back.
void settle_shared_addresses(const InputSource& source, size_t owner, reference::Inputs& inputs) {
  const std::vector<Tensor>& tensors = source.problem.inputs;
  std::vector<size_t> sharers;
  int64_t bytes = 0;
  for (size_t input = 0; input < tensors.size(); ++input) {
    if (memory_owner(source.problem, input) != owner) continue;
    sharers.push_back(input);
    bytes = std::max(bytes, tensors[input].span_bytes());
  }
  if (sharers.empty() || (sharers.size() == 1 && tensors[owner].has_distinct_addresses())) return;

  // The last to be written wins: stated values, then a stated range, then the op's first operand.
  const OpDefinition* op = find_op(source.problem);
  const auto defined = op != nullptr ? op->inputs : std::vector<OperandDefinition>();
  const auto precedence = [&](size_t input) {
    const auto place = std::ranges::find(defined, tensors[input].name, &OperandDefinition::name);
    return std::tuple(source.takes_values(input), source.data[input].range.has_value(),
                      defined.end() - place, tensors.size() - input);
  };
  std::ranges::sort(sharers, {}, precedence);
  reference::Buffer<std::byte> memory(bytes);
  for (const size_t input : sharers)
    reference::scatter(tensors[input], inputs[input], memory.data());
  for (const size_t input : sharers)
    reference::gather(tensors[input], memory.data(), inputs[input]);
}

/// Exact data is exact only as it was designed. Rounding errors stay independent beside stated
/// integers, which add none, and in a wide range; stated floats may make them all lean one way.
bool stays_random(reference::DataKind kind, const Tensor& input, const OperandData& data) {
  return kind == reference::DataKind::random &&
         (!is_float(input.dtype) || (data.range && is_wide(*data.range)));
}

bool is_the_trials_own(const InputSource& source, size_t input) {
  const std::vector<Tensor>& tensors = source.problem.inputs;
  return !source.takes_values(input) && !source.data[input].range &&
         tensors[input].has_distinct_addresses() && tensors[input].alias.empty() &&
         std::ranges::count(tensors, tensors[input].name, &Tensor::alias) == 0;
}

}  // namespace

bool InputSource::takes_values(size_t input) const {
  return is_stated ? data[input].values.has_value()
                   : is_fixed(problem, problem.inputs[input], data[input]);
}

TrialInputs make_inputs(const InputSource& source) {
  TrialInputs made{.kind = source.data_set.kind};
  for (const Tensor& input : source.problem.inputs) {
    const OperandData& data = source.data[made.values.size()];
    const reference::Random own = source.random.fork(input.name);
    if (source.takes_values(made.values.size())) {
      made.values.push_back(*data.values);
    } else if (source.is_stated && data.range) {
      made.values.push_back(draw_from_range(input, *data.range, own));
    } else {
      reference::Array& values =
          made.values.emplace_back(source.data_set.make(input, source.random));
      if (!data.range) continue;
      const Fit fit = fit_to_range(values, *data.range, own.fork(source.data_set.name));
      if (fit == Fit::unchanged) continue;
      made.was_fitted = true;
      if (fit == Fit::scaled) {
        // A power of two changes no rounding, but the numbers are no longer whole.
        if (made.kind == reference::DataKind::exact) made.kind = reference::DataKind::random;
        continue;
      }
    }
    if (!stays_random(source.data_set.kind, input, data))
      made.kind = reference::DataKind::arbitrary;
  }
  for (size_t owner = 0; owner < made.values.size(); ++owner) {
    settle_shared_addresses(source, owner, made.values);
  }
  if (source.data_set.derive) {
    source.data_set.derive(made.values,
                           [&](size_t input) { return is_the_trials_own(source, input); });
  }
  return made;
}

}  // namespace assay::harness
