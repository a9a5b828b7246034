#include "harness/checks/program/dry_run.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "assay/fault.hpp"
#include "harness/checks/program/input_data.hpp"
#include "harness/verdict/diagnosis.hpp"
#include "reference/arrays/operand.hpp"
#include "reference/data/generate.hpp"
#include "reference/defined/defined_op.hpp"

namespace assay::harness {
namespace {

using reference::Array;

/// The root mean square of a step's first output over what is healthy for its type; 1 where that
/// means nothing.
double excess_of(const Tensor& tensor, const Array& values) {
  if (!holds_reals(tensor)) return 1;
  const reference::Operand operand(tensor, values);
  double squares = 0;
  for (int64_t index = 0; index < values.size(); ++index) {
    const auto centred = static_cast<double>(operand.centred(index));
    squares += centred * centred;
  }
  const double healthy = tensor.quantization ? reference::headroom_of(tensor).widest() / 6 : 0.5;
  const double excess = std::sqrt(squares / static_cast<double>(values.size())) / healthy;
  return std::isnormal(excess) ? excess : 1;
}

bool is_healthy(double excess) { return excess >= 0.5 && excess <= 2; }

Array amplified(const Tensor& tensor, const Array& values, double gain) {
  const reference::Operand operand(tensor, values);
  return reference::generate(
      tensor, [&](int64_t index) { return gain * static_cast<double>(operand.centred(index)); });
}

class DryRunner {
 public:
  DryRunner(const Case& program, const reference::Random& random)
      : case_(program), dry_run_{draw_program_inputs(program, random)}, live_(dry_run_.inputs) {}

  DryRun run() && {
    for (size_t step = 0; step < case_.operations().size() && !dry_run_.faulting_step; ++step) {
      try {
        run_step(step);
      } catch (const Error& error) {
        if (!is_data_fault(error.status())) throw;
        dry_run_.faulting_step = step;
      }
    }
    return std::move(dry_run_);
  }

 private:
  std::vector<Array> evaluate(size_t index) const {
    const Case& step = case_.operations()[index];
    const reference::Inputs inputs = live_.inputs_of(case_.program().steps[index]);
    std::vector<Array> outputs;
    // Bounds cost the least on exact data, and are not used here.
    for (auto& output : step.oracle().expect(step.problem, inputs, reference::DataKind::exact)) {
      outputs.push_back(std::move(output.ideal));
    }
    return outputs;
  }

  /// Scales an input until the step's output is healthy, or leaves it as it was. Trying it out
  /// finds the weights of any op, with no list of ops.
  bool balance(size_t step, const host::View& whole, std::vector<Array>& outputs) {
    const Tensor& output = case_.operations()[step].problem.outputs.front();
    const Array drawn = live_.read(whole);
    double gain = 1 / excess_of(output, outputs.front());
    // An output that saturates hides how far off it is.
    for (int tries = output.quantization ? 6 : 2; tries > 0; --tries) {
      if (gain > (whole.tensor.quantization ? 1 : 256)) break;
      const Array scaled = amplified(whole.tensor, drawn, gain);
      live_.write(whole, scaled);
      std::vector<Array> tried = evaluate(step);
      const double excess = excess_of(output, tried.front());
      if (is_healthy(excess)) {
        dry_run_.inputs.write(whole, scaled);
        outputs = std::move(tried);
        return true;
      }
      gain /= excess;
    }
    live_.write(whole, drawn);
    return false;
  }

  void run_step(size_t index) {
    const host::Program::Step& step = case_.program().steps[index];
    std::vector<Array> outputs = evaluate(index);
    bool healthy = is_healthy(excess_of(step.problem.outputs.front(), outputs.front()));
    // Weights follow the data that they apply to, so the first input is the last resort.
    const size_t input_count = step.problem.inputs.size();
    for (size_t turn = 1; turn <= input_count && !healthy; ++turn) {
      const host::View& view = step.views[turn % input_count];
      if (holds_reals(view.tensor) && is_generated(case_, view) &&
          !used_.contains(view.tensor.name)) {
        healthy = balance(index, case_.program().find(view.tensor.name)->whole, outputs);
      }
    }
    for (const host::View& view : step.views) used_.insert(view.tensor.name);
    for (size_t output = 0; output < outputs.size(); ++output) check_stated_result(index, output);
    for (size_t output = 0; output < outputs.size(); ++output) {
      live_.write(outputs_of(step)[output], outputs[output]);
    }
  }

  /// Null unless the tensor has a stated result, and no later step changes it.
  const Array* stated_after(size_t step, const std::string& name) const {
    const auto is_it = [&](const host::View& view) { return view.tensor.name == name; };
    for (size_t later = step + 1; later < case_.operations().size(); ++later) {
      if (std::ranges::any_of(outputs_of(case_.program().steps[later]), is_it)) return nullptr;
    }
    const std::vector<Tensor>& outputs = case_.problem.outputs;
    const auto place = std::ranges::find(outputs, name, &Tensor::name) - outputs.begin();
    const auto& values = case_.data[case_.problem.inputs.size() + place].values;
    return values ? &*values : nullptr;
  }

  /// A result from elsewhere has met other roundings in the steps before. False also if one of
  /// those steps cannot carry a bound.
  bool is_within_carried_bounds(size_t step, const Tensor& tensor, const Array& stated) const {
    host::Program so_far = case_.program();
    so_far.steps.resize(step + 1);
    const Problem problem{.inputs = case_.problem.inputs, .outputs = {tensor}};
    reference::Oracle oracle;
    try {
      oracle = reference::steps_oracle(problem, so_far);
    } catch (const Error&) {
      return false;
    }
    const reference::Inputs inputs = starting_values(case_, dry_run_.inputs);
    const auto expected = oracle.expect(problem, inputs, reference::DataKind::arbitrary);
    return compare(expected.front(), stated, {}).wrong == 0;
  }

  void check_stated_result(size_t index, size_t output) {
    const host::Program::Step& step = case_.program().steps[index];
    const host::View& view = outputs_of(step)[output];
    const Array* values = stated_after(index, view.tensor.name);
    if (values == nullptr || !dry_run_.disagreement.empty()) return;

    // The step may write through a view, and so in another order.
    TensorMemory memory(case_.program());
    const host::View& whole = case_.program().find(view.tensor.name)->whole;
    memory.write(whole, *values);
    const Array stated = memory.read(view);
    const reference::Inputs inputs = live_.inputs_of(step);
    const auto expected = case_.operations()[index].oracle().expect(step.problem, inputs,
                                                                    reference::DataKind::arbitrary);
    const Contract contract;
    const Comparison comparison = compare(expected[output], stated, contract);
    if (comparison.wrong == 0 || is_within_carried_bounds(index, whole.tensor, *values)) return;
    dry_run_.disagreement = concat(
        case_.program().describe_step(index), ": the stated result and the reference disagree: ",
        diagnose({view.tensor, expected[output], stated, contract, comparison}));
  }

  const Case& case_;
  DryRun dry_run_;
  TensorMemory live_;
  std::set<std::string> used_;  ///< By the steps so far, which a change would unbalance.
};

}  // namespace

DryRun run_on_reference(const Case& program, const reference::Random& random) {
  return DryRunner(program, random).run();
}

}  // namespace assay::harness
