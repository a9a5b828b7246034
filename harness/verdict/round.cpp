#include "harness/verdict/round.hpp"

#include <algorithm>

#include "harness/verdict/data_fault.hpp"

namespace assay::harness {
namespace {

/// The next kernel needs the images as they were, also when this one's execution throws.
template <class Undo>
class Undoing {
 public:
  explicit Undoing(Undo undo) : undo_(undo) {}
  Undoing(const Undoing&) = delete;
  Undoing& operator=(const Undoing&) = delete;
  ~Undoing() { undo_(); }

 private:
  Undo undo_;
};

std::string fault_in_series(const Problem& problem, const std::vector<Resolution>& resolutions) {
  for (size_t output = 0; output < resolutions.size(); ++output) {
    const Series& series = resolutions[output].series();
    if (series.passes()) continue;
    return concat(problem.outputs[output].name, " is wrong as a whole (about ",
                  std::round(1000 * std::abs(series.factor())) / 10, "% too ",
                  series.factor() > 0 ? "large" : "small",
                  "): over a series of trials, its errors lean further than roundings do");
  }
  return {};
}

}  // namespace

Round::Round(const Setup& setup, const Images& before, const Images& after)
    : setup_(setup),
      before_(before),
      after_(after),
      trial_(setup.source, setup.oracle, setup.turn),
      decoy_(setup.source, trial_.inputs(), setup.decoy_inputs) {
  trial_.prepare(before_);
}

void Round::run(Executor& executor, Verdict& verdict, std::vector<Resolution>& resolutions,
                Allowances& allowances) {
  if (std::ranges::count(verdict.trials, trial_.name()) == 0)
    verdict.trials.push_back(trial_.name());
  run_decoy(executor);
  Verdict now = execute_and_judge(executor, allowances);
  const bool may_be_stale = now.error_map && setup_.turn.index > 0;
  if (now.passed && setup_.repeats) now = repeat(executor, now);
  if (now.passed && setup_.expected_fault == Status::ok) {
    trial_.refine(executor.contract(), resolutions);
    now.message = fault_in_series(setup_.source.problem, resolutions);
    now.passed = now.message.empty();
  }
  verdict.passed = now.passed;
  verdict.error_ratio = std::max(verdict.error_ratio, now.error_ratio);
  verdict.digest = now.digest;
  if (now.passed) return;
  verdict.message = concat(now.message, "; on the data '", trial_.name(), "'");
  verdict.error_map = now.error_map;
  executor.on_failure();
  if (may_be_stale && passes_at_new_addresses(executor)) {
    allowances.rule_out();
    verdict.message +=
        "; run again at new addresses it passed, so it races or keeps something from an earlier "
        "run";
  }
}

void Round::test_allowances(Executor& executor, Allowances& allowances) {
  execute_and_judge(executor, allowances);
}

void Round::run_decoy(Executor& executor) {
  if (decoy_.is_empty()) return;
  const auto exchange = [&] { decoy_.exchange(trial_.guarded_memory(), before_); };
  exchange();
  const Undoing undoing(exchange);
  executor.execute(trial_.memory(), false);
}

Verdict Round::execute_and_judge(Executor& executor) {
  Allowances none;
  return execute_and_judge(executor, none);
}

Verdict Round::execute_and_judge(Executor& executor, Allowances& allowances) {
  const ExecutionReport report = executor.execute(trial_.memory(), true);
  if (!report.workspace_damage.empty() || report.fault != Status::ok) allowances.rule_out();
  if (!report.workspace_damage.empty()) {
    return {
        .passed = false, .error_ratio = reference::infinity, .message = report.workspace_damage};
  }
  if (report.fault != Status::ok || setup_.expected_fault != Status::ok) {
    return judge_data_fault(setup_.source.problem, setup_.source.data, setup_.expected_fault,
                            report, trial_.memory(), before_, after_);
  }
  return trial_.judge(executor.contract(), before_, after_, allowances);
}

Verdict Round::repeat(Executor& executor, const Verdict& first) {
  Verdict second = execute_and_judge(executor);
  second.error_ratio = std::max(second.error_ratio, first.error_ratio);
  if (!second.passed) {
    second.message = "only when run a second time, " + second.message;
  } else if (second.digest != first.digest && executor.contract().deterministic) {
    second.passed = false;
    second.message =
        "it declares itself deterministic, but a repeat on the same data gave other bits";
  }
  return second;
}

bool Round::passes_at_new_addresses(Executor& executor) {
  const auto move_to = [&](const Turn& turn) {
    trial_.move_to(turn);
    trial_.prepare(before_);
  };
  move_to({.index = setup_.turn.index, .at_new_addresses = true});
  const Undoing undoing([&] { move_to(setup_.turn); });
  return execute_and_judge(executor).passed;
}

}  // namespace assay::harness
