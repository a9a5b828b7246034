#include "harness/import/draft_keys.hpp"

namespace assay::importer {

Keys draft_keys(const Draft& draft, const DataKey& data_key) {
  const auto described = [&](const host::View& view) {
    const Value value{view};
    Keys data;
    if (draft.is_stated(value)) data = data_key(view.tensor, draft.values_of(value));
    if (const Array* expected = draft.expected(value)) data = data_key(view.tensor, *expected);
    const std::vector<double> range = draft.range_of(value);
    if (data.entries.empty() && draft.is_input(value) && !range.empty()) data.add("range", range);
    return harness::tensor_keys(view.tensor, view.offset).add_all(data.entries);
  };
  const std::vector<const Step*> steps = draft.needed_steps();
  const auto step_keys = [&](const Step& step) {
    const auto keys_of = [&](const Operands& operands) {
      Keys keys;
      for (const auto& [name, value] : operands) {
        keys.add(name, steps.size() == 1 ? node_of(described(value.view)) : value.node);
      }
      return keys;
    };
    return operation_keys(step.op, step.attributes, keys_of(step.inputs), keys_of(step.outputs));
  };
  if (steps.size() == 1) return step_keys(*steps[0]);

  Keys inputs;
  Keys outputs;
  std::vector<harness::NodePtr> calls;
  std::set<std::string> seen;
  for (const Step* step : steps) {
    for (const auto& [name, value] : step->inputs) {
      if (!draft.is_input(value) || !seen.insert(value.name()).second) continue;
      inputs.add(value.name(), described(draft.whole(value)));
    }
    calls.push_back(node_of(step_keys(*step)));
    for (const auto& [name, value] : step->outputs)
      outputs.add(value.name(), described(value.view));
  }
  return Keys().add("inputs", inputs).add("steps", calls).add("outputs", outputs);
}

}  // namespace assay::importer
