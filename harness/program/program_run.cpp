#include "harness/program/program_run.hpp"

#include <algorithm>
#include <set>

#include "harness/program/choice.hpp"
#include "harness/program/input_data.hpp"
#include "harness/report/dump.hpp"
#include "harness/runner/case_run.hpp"

namespace assay::harness {
namespace {

Result step_result(const Result& program, size_t index, const Case& step) {
  return {
      .spec_case = &step, .backend = program.backend, .algorithm = program.step_algorithms[index]};
}

void attempt_in_arena(Result& result, const std::function<void()>& work) {
  try {
    attempt(result, work);
  } catch (const ArenaFailure& failure) {
    result.conclude(Verdict::fail, failure.what());
  }
}

/// A tensor has the name of its file when a step first writes it, and the step's number after that.
void dump_step_outputs(const Dump& dump, const host::Program& program, size_t index,
                       const TensorMemory& tensors) {
  const std::vector<host::Lifetime> lives = host::lifetimes(program);
  for (const host::View& view : outputs_of(program.steps[index])) {
    const size_t variable = program.index_of(view);
    const auto& [whole, role] = program.variables[variable];
    const bool is_new = role != host::Program::Role::input && lives[variable].first == index;
    dump.tensor(whole.tensor, is_new ? "" : concat(".step", index + 1), tensors.read(whole));
  }
}

}  // namespace

std::vector<size_t> distinct_steps(const Case& program) {
  std::set<std::string> seen;
  std::vector<size_t> steps;
  for (size_t index = 0; index < program.steps.size(); ++index) {
    const Case& step = program.steps[index];
    if (seen.insert(canonical_text(step.problem)).second) steps.push_back(index);
  }
  return steps;
}

const Rehearsal& ProgramRun::rehearsal() {
  if (rehearsal_) return *rehearsal_;
  return rehearsal_.emplace(rehearse(case_, reference::Random(data_key(case_, options_))));
}

ArenaRun ProgramRun::plan(const Result& result) {
  return {result, *backends_.images, rehearsal().inputs,
          timeout_for(result, options_) * static_cast<double>(case_.steps.size())};
}

Result ProgramRun::check_step(const Result& result, size_t index, ArenaRun& arena) {
  Case step = case_.steps[index];
  reference::Inputs inputs = arena.tensors().inputs_of(case_.program.steps[index]);
  for (size_t input = 0; input < inputs.size(); ++input) {
    step.data[input].values = std::move(inputs[input]);
  }
  if (index == rehearsal().faulting_step) step.expected_fault = case_.expected_fault;

  const CaseRun run(step, backends_, options_, CaseRun::Trials::stated);
  Result part = step_result(result, index, step);
  attempt_in_arena(part, [&] {
    run.check_here_and_elsewhere(part, "in the arena", [&] { return arena.execute_step(index); });
  });
  part.spec_case = &case_.steps[index];
  return part;
}

void ProgramRun::check_on_real_inputs(Result& result) {
  const std::optional<Dump> dump = Dump::of(result, options_);
  attempt_in_arena(result, [&] {
    const Rehearsal& rehearsed = rehearsal();
    if (dump) result.replay_file = dump->replay(starting_values(case_, rehearsed.inputs));
    if (!rehearsed.disagreement.empty()) throw ArenaFailure(rehearsed.disagreement);

    ArenaRun arena = plan(result);
    const bool stops = case_.expected_fault != Status::ok && rehearsed.faulting_step;
    const size_t end = stops ? *rehearsed.faulting_step + 1 : case_.steps.size();
    for (size_t index = 0; index < end; ++index) {
      absorb_step(result, index, check_step(result, index, arena));
      if (!result.passed()) return;
      if (dump && index != rehearsed.faulting_step) {
        dump_step_outputs(*dump, case_.program, index, arena.tensors());
      }
    }
    arena.execute_whole();
  });
}

/// Real inputs get only worst-case bounds, and have no hard values.
void ProgramRun::check_on_generated_data(Results& results) const {
  for (const size_t index : distinct_steps(case_)) {
    const CaseRun run(case_.steps[index], backends_, options_);
    Results parts;
    std::vector<Result*> owners;
    for (Result& result : results) {
      if (!result.passed()) continue;
      const Result part = step_result(result, index, case_.steps[index]);
      for (Result& setting : options_.all_knobs ? run.knob_settings(part) : Results{part}) {
        parts.push_back(std::move(setting));
        owners.push_back(&result);
      }
    }
    run.check(parts);
    for (size_t part = 0; part < parts.size(); ++part) {
      absorb_step(*owners[part], index, parts[part], ", on generated data");
    }
  }
}

ProgramRun::Sampler ProgramRun::sampler(const Result& result) {
  return [this, &result, memory = plan(result).prepare_timing_data()](request::StepRange steps,
                                                                      int64_t count, bool warm) {
    // The first request also runs the program once to warm up.
    return result.backend->worker->time(
        {steps, count, warm}, memory,
        timeout_for(result, options_, count + 1) * static_cast<double>(case_.steps.size()));
  };
}

void ProgramRun::trace(Result& result) {
  const Sampler time = sampler(result);
  for (size_t step = 0; step < case_.steps.size(); ++step) {
    // Each step finds in the cache what the one before has left there.
    result.step_seconds.push_back(time({step, step + 1}, 1, step > 0).front().device);
  }
}

Results ProgramRun::check() {
  Results results;
  for (Backend& backend : backends_.open) {
    std::ranges::move(program_candidates(case_, backend, backends_, options_),
                      std::back_inserter(results));
  }
  for (Result& result : results) check_on_real_inputs(result);
  if (case_.expected_fault != Status::ok) return results;
  check_on_generated_data(results);
  for (Result& result : results) {
    if (options_.trace) attempt(result, [&] { trace(result); });
  }
  return results;
}

}  // namespace assay::harness
