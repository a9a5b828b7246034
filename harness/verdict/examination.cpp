#include "harness/verdict/examination.hpp"

#include <algorithm>

#include "harness/verdict/logical_output.hpp"
#include "harness/verdict/memory.hpp"
#include "harness/verdict/trial.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::harness {

struct TrialPlan {
  reference::DataSet real;
  std::vector<reference::DataSet> data_sets;
  bool starts_with_stated = false;
};

namespace {

TrialPlan plan_trials(const Problem& problem, const reference::Oracle& oracle,
                      const std::vector<OperandData>& data, bool stated_only) {
  std::vector<reference::DataSet> sets = oracle.data_sets(problem);
  const auto real = std::ranges::find(sets, reference::real_data, &reference::DataSet::name);
  if (real == sets.end()) fail(Status::internal_error, problem.op, " has no real data");
  TrialPlan plan{*real};

  const auto is_stated = [](const OperandData& operand) { return operand.values || operand.range; };
  const auto outputs = data.begin() + std::ssize(problem.inputs);
  if (stated_only || std::any_of(outputs, data.end(), is_stated)) sets.clear();
  if (sets.empty() || std::any_of(data.begin(), outputs, is_stated)) {
    sets.insert(sets.begin(), {"stated", reference::DataKind::arbitrary, plan.real.make});
    plan.starts_with_stated = true;
  }
  plan.data_sets = std::move(sets);
  return plan;
}

}  // namespace

struct Examination::State {
  const Problem& problem;
  const reference::Oracle& oracle;
  const std::vector<OperandData>& data;
  reference::Random random;
  bool stated_only;
  std::vector<OperandData> timing_data;
  mutable std::optional<TrialPlan> planned;

  /// Made on first use: its tables grow with the problem, which may not fit in memory.
  const TrialPlan& plan() const {
    if (!planned) planned = plan_trials(problem, oracle, data, stated_only);
    return *planned;
  }
};

Examination::Examination(const Problem& problem, const reference::Oracle& oracle,
                         const std::vector<OperandData>& data, uint64_t key, bool stated_only) {
  State state{problem, oracle, data, reference::Random(key), stated_only};
  // How indices are spread decides how long an op takes, so their range is part of the workload.
  for (size_t operand = 0; operand < data.size(); ++operand) {
    const bool is_whole = is_integer(problem.operand(operand).dtype);
    state.timing_data.push_back(
        {.offset = data[operand].offset, .range = is_whole ? data[operand].range : std::nullopt});
  }
  state_ = std::make_shared<const State>(std::move(state));
}

size_t Examination::trial_count() const { return state_->plan().data_sets.size(); }

std::unique_ptr<Trial> Examination::trial(size_t index) const {
  const TrialPlan& plan = state_->plan();
  return make_trial({state_->problem, state_->data, plan.data_sets.at(index), state_->random, index,
                     index == 0 && plan.starts_with_stated},
                    state_->oracle);
}

size_t Examination::repeated_trial() const {
  const auto& sets = state_->plan().data_sets;
  const auto real = std::ranges::find(sets, reference::real_data, &reference::DataSet::name);
  return real == sets.end() ? 0 : real - sets.begin();
}

std::unique_ptr<Trial> Examination::timing_trial() const {
  return make_trial(
      {state_->problem, state_->timing_data, state_->plan().real, state_->random, 0, true},
      state_->oracle);
}

uint64_t Examination::host_bytes() const {
  const Problem& problem = state_->problem;
  double bytes = 0;
  const GuardedMemory memory(problem, state_->data, 0);
  for (const uint64_t buffer : memory.map().buffer_bytes) bytes += 2 * static_cast<double>(buffer);

  // The inputs, the ideal outputs, and the outputs that are copied into logical order.
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    const bool is_copied = operand >= problem.inputs.size() && LogicalOutput::allocates(tensor);
    bytes += reference::array_bytes(tensor) * (is_copied ? 2 : 1);
  }
  // Inputs that share addresses are settled in a memory of their own, before the oracle starts.
  double passing = state_->oracle.working_bytes ? state_->oracle.working_bytes(problem) : 0;
  for (const Tensor& input : problem.inputs) {
    if (input.alias.empty() && input.has_distinct_addresses()) continue;
    const Tensor& owner = input.alias.empty() ? input : problem[input.alias];
    passing =
        std::max(passing, static_cast<double>(std::max(input.span_bytes(), owner.span_bytes())));
  }
  bytes += passing;
  return static_cast<uint64_t>(std::min(bytes, 0x1p62));
}

}  // namespace assay::harness
