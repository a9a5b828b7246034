#include "harness/verdict/examination.hpp"

#include <algorithm>

#include "harness/verdict/conclusion.hpp"
#include "harness/verdict/logical_output.hpp"
#include "harness/verdict/round.hpp"

namespace assay::harness {

Examination::Examination(const Problem& problem, const reference::Oracle& oracle,
                         const std::vector<OperandData>& data, uint64_t key, bool stated_only,
                         Status expected_fault)
    : problem_(&problem),
      oracle_(&oracle),
      data_(&data),
      random_(key),
      stated_only_(stated_only || expected_fault != Status::ok),
      expected_fault_(expected_fault) {}

const Examination::Plan& Examination::plan() const {
  if (plan_) return *plan_;
  std::vector<reference::DataSet> sets = oracle_->data_sets(*problem_);
  const auto real = std::ranges::find(sets, reference::real_data, &reference::DataSet::name);
  if (real == sets.end()) fail(Status::internal_error, problem_->op, " has no real data");
  Plan plan{.real = *real};
  if (real->make_for_timing) plan.real.make = real->make_for_timing;

  bool all_fixed = !problem_->inputs.empty();
  for (size_t input = 0; input < problem_->inputs.size(); ++input) {
    all_fixed &= is_fixed(*problem_, problem_->inputs[input], (*data_)[input]);
  }
  if (!stated_only_ && !all_fixed) {
    plan.repeated = real - sets.begin();
    plan.decoys = assign_decoys(*problem_, *data_, sets.size(), plan.repeated);
    plan.data_sets = std::move(sets);
    plan.redrawn = {"real, drawn again", plan.real.kind, plan.real.make};
    plan.redrawn->derive = plan.real.derive;
  }
  plan.starts_with_stated =
      plan.data_sets.empty() || std::ranges::any_of(*data_, [](const OperandData& data) {
        return data.values || data.range;
      });
  if (plan.starts_with_stated) {
    if (!plan.data_sets.empty()) ++plan.repeated;
    plan.data_sets.insert(plan.data_sets.begin(),
                          {"stated", reference::DataKind::arbitrary, plan.real.make});
    plan.data_sets.front().derive = plan.real.derive;
    plan.decoys.emplace(plan.decoys.begin());
  }
  return plan_.emplace(std::move(plan));
}

/// By chance, all trials may leave a tiny output zero, as they can the relu of one element. Then
/// a kernel of zeros would pass, so more data is drawn.
bool Examination::needs_redraw(size_t trial, const std::vector<Resolution>& resolutions) const {
  constexpr size_t most_redraws = 16;
  constexpr int64_t tiny = 64;
  if (!plan().redrawn || trial >= trial_count() + most_redraws) return false;
  const auto has_elements = [](const Tensor& input) { return input.element_count() > 0; };
  if (problem_->inputs.empty() || !std::ranges::all_of(problem_->inputs, has_elements))
    return false;
  for (size_t output = 0; output < resolutions.size(); ++output) {
    const int64_t count = problem_->outputs[output].element_count();
    if (resolutions[output].is_blank() && count > 0 && count <= tiny) return true;
  }
  return false;
}

InputSource Examination::source_of(size_t trial) const {
  if (trial >= trial_count()) {
    return {*problem_, *data_, plan().redrawn.value(), random_.fork(concat(trial))};
  }
  return {*problem_, *data_, plan().data_sets.at(trial), random_,
          trial == 0 && plan().starts_with_stated};
}

std::unique_ptr<Trial> Examination::trial(size_t index) const {
  return std::make_unique<Trial>(source_of(index), *oracle_, Turn{index, trial_count()});
}

std::unique_ptr<Trial> Examination::timing_trial(uint64_t number) const {
  const reference::Random random = random_.fork(concat("timing ", number));
  return std::make_unique<Trial>(InputSource{*problem_, *data_, plan().real, random}, *oracle_,
                                 Turn{});
}

std::vector<Verdict> Examination::examine(std::span<Executor* const> executors,
                                          const Images& before, const Images& after) const {
  std::vector<Verdict> verdicts(executors.size());
  std::vector resolutions(executors.size(), std::vector<Resolution>(problem_->outputs.size()));
  std::vector allowances(executors.size(), Allowances(*problem_, *oracle_));
  std::optional<Round> round;
  for (size_t index = 0; index == 0 || round; ++index) {
    round.reset();
    const bool is_planned = index < trial_count();
    for (size_t each = 0; each < executors.size(); ++each) {
      Verdict& verdict = verdicts[each];
      const bool goes_on = verdict.passed ? is_planned || needs_redraw(index, resolutions[each])
                                          : is_planned && allowances[each].remain();
      if (!goes_on) continue;
      const bool completed = executors[each]->attempt([&] {
        if (!round) {
          round.emplace(Round::Setup{source_of(index),
                                     *oracle_,
                                     {index, trial_count()},
                                     is_planned ? plan().decoys[index] : std::vector<size_t>(),
                                     index == plan().repeated,
                                     expected_fault_},
                        before, after);
        }
        if (!verdict.passed) return round->test_allowances(*executors[each], allowances[each]);
        round->run(*executors[each], verdict, resolutions[each], allowances[each]);
      });
      verdict.passed &= completed;
      if (!completed) allowances[each].rule_out();
    }
  }
  for (size_t each = 0; each < executors.size() && expected_fault_ == Status::ok; ++each) {
    verdicts[each].message += allowances[each].advice();
    if (verdicts[each].passed) weigh_pass(*problem_, *data_, resolutions[each], verdicts[each]);
  }
  return verdicts;
}

Verdict Examination::judge(const Contract& contract,
                           const std::vector<reference::Array>& outputs) const {
  const std::unique_ptr<Trial> first = trial(0);
  Allowances allowances(*problem_, *oracle_);
  Verdict verdict = first->judge(contract, outputs, allowances);
  verdict.message += allowances.advice();
  verdict.trials = {first->name()};
  if (!verdict.passed) return verdict;
  std::vector<Resolution> resolutions(outputs.size());
  first->refine(contract, resolutions);
  weigh_pass(*problem_, *data_, resolutions, verdict);
  return verdict;
}

uint64_t Examination::host_bytes() const {
  const Problem& problem = *problem_;
  double bytes = 0;
  for (const uint64_t buffer : memory().buffer_bytes) bytes += 2 * static_cast<double>(buffer);

  // The inputs, the ideal outputs, and the outputs that are copied into logical order.
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    const bool is_copied = operand >= problem.inputs.size() && LogicalOutput::allocates(tensor);
    bytes += reference::array_bytes(tensor) * (is_copied ? 2 : 1);
  }
  // Inputs that share addresses are settled in a memory of their own, before the oracle starts.
  double passing = oracle_->working_bytes ? oracle_->working_bytes(problem) : 0;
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
