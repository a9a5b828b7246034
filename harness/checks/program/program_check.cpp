#include "harness/checks/program/program_check.hpp"

#include <algorithm>
#include <tuple>

#include "harness/checks/dump.hpp"
#include "harness/checks/listing.hpp"
#include "harness/checks/op_check.hpp"
#include "harness/checks/program/choice.hpp"
#include "harness/checks/program/input_data.hpp"
#include "harness/checks/recording.hpp"

namespace assay::harness {
namespace {

Candidate step_result(const Candidate& program, size_t index, const Case& step) {
  return {
      .spec_case = &step, .backend = program.backend, .algorithm = program.step_algorithms[index]};
}

void attempt_in_arena(Candidate& candidate, const std::function<void()>& work) {
  try {
    attempt(candidate, work);
  } catch (const ArenaFailure& failure) {
    candidate.conclude(ResultStatus::fail, failure.what());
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

const DryRun& ProgramCheck::dry_run() {
  if (dry_run_) return *dry_run_;
  return dry_run_.emplace(
      run_on_reference(case_, reference::Random(case_.data_key(options_.seed))));
}

ArenaRun ProgramCheck::plan(const Candidate& candidate) {
  return {candidate, *backends_.images, dry_run().inputs,
          timeout_for(candidate, options_) * static_cast<double>(case_.operations().size())};
}

Candidate ProgramCheck::check_step(const Candidate& candidate, size_t index, ArenaRun& arena) {
  Case step = case_.operations()[index];
  reference::Inputs inputs = arena.tensors().inputs_of(case_.program().steps[index]);
  for (size_t input = 0; input < inputs.size(); ++input) {
    step.data[input].values = std::move(inputs[input]);
  }
  if (index == dry_run().faulting_step) step.expected_fault = case_.expected_fault;

  const OpCheck run(step, backends_, options_, OpCheck::Trials::stated);
  Candidate part = step_result(candidate, index, step);
  attempt_in_arena(part, [&] {
    run.check_here_and_elsewhere(part, "in the arena", [&] { return arena.execute_step(index); });
  });
  part.spec_case = &case_.operations()[index];
  // One data set with worst-case bounds may say little. The step's other trials follow.
  if (part.passed())
    resolutions_in_program_[{&candidate, index}] = part.result.resolution.value_or(0);
  if (part.result.status == ResultStatus::inconclusive) part.conclude(ResultStatus::pass, "");
  part.result.resolution = 0;
  if (!part.result.trials.empty()) part.result.trials = {"program"};
  return part;
}

void ProgramCheck::check_on_real_inputs(Candidate& candidate,
                                        std::span<const std::byte> timed_arena) {
  const std::optional<Dump> dump = Dump::of(candidate, options_);
  attempt_in_arena(candidate, [&] {
    const DryRun& dry = dry_run();
    if (dump) candidate.result.replay = dump->replay(starting_values(case_, dry.inputs));
    if (!dry.disagreement.empty()) throw ArenaFailure(dry.disagreement);

    ArenaRun arena = plan(candidate);
    const bool stops = case_.expected_fault != Status::ok && dry.faulting_step;
    const size_t end = stops ? *dry.faulting_step + 1 : case_.operations().size();
    for (size_t index = 0; index < end; ++index) {
      absorb_step(candidate, index, check_step(candidate, index, arena));
      if (!candidate.passed()) return;
      if (dump && index != dry.faulting_step) {
        dump_step_outputs(*dump, case_.program(), index, arena.tensors());
      }
    }
    arena.execute_whole();
    if (!timed_arena.empty()) arena.expect_same_results(timed_arena);
  });
}

/// Real inputs get only worst-case bounds, and have no hard values.
void ProgramCheck::check_on_generated_data(Candidates& candidates) const {
  // These wait for the end, since a later step may fail.
  std::vector<std::tuple<Candidate*, size_t, Candidate>> doubts;
  for (const size_t index : distinct_operations(case_)) {
    const Case step = step_with_limits(case_, index);
    const OpCheck run(step, backends_, options_);
    Candidates parts;
    std::vector<Candidate*> owners;
    for (Candidate& candidate : candidates) {
      if (!candidate.passed()) continue;
      const Candidate part = step_result(candidate, index, case_.operations()[index]);
      for (Candidate& setting :
           options_.all_knobs ? knob_settings(part, options_) : Candidates{part}) {
        parts.push_back(std::move(setting));
        owners.push_back(&candidate);
      }
    }
    run.check(parts);
    for (size_t part = 0; part < parts.size(); ++part) {
      Result& result = parts[part].result;
      if (result.status == ResultStatus::inconclusive) {
        const auto sharper = resolutions_in_program_.find({owners[part], index});
        if (sharper == resolutions_in_program_.end()) {
          doubts.emplace_back(owners[part], index, std::move(parts[part]));
          continue;
        }
        parts[part].conclude(ResultStatus::pass, "");
        result.resolution = sharper->second;
      }
      absorb_step(*owners[part], index, parts[part], ", on generated data");
    }
  }
  for (const auto& [owner, index, part] : doubts) absorb_step(*owner, index, part);
}

void ProgramCheck::trace(Candidate& candidate) {
  ArenaRun arena = plan(candidate);
  std::ranges::copy(arena.restart(), backends_.images->before.view(arena.map()).front().begin());
  const size_t count = case_.operations().size();
  for (size_t step = 0; step < count; ++step) {
    // Each step finds in the cache what the one before has left there. The first request also runs
    // the program once to warm up.
    const request::Time request{
        .steps = {step, step + 1}, .memory = {arena.map()}, .warm = step > 0};
    const Sample sample =
        candidate.backend->worker->time(request, timeout_for(candidate, options_, 2 * count))
            .front();
    candidate.result.trace.push_back(traced_step(case_.program().describe_step(step),
                                                 case_.operations()[step],
                                                 candidate.step_algorithms[step], sample.seconds));
  }
}

Candidates ProgramCheck::check(const Backend* only) {
  Candidates candidates;
  for (Backend& backend : backends_.open) {
    if (only != nullptr && only != &backend) continue;
    std::ranges::move(program_candidates(case_, backend, options_), std::back_inserter(candidates));
  }
  for (Candidate& candidate : candidates) check_on_real_inputs(candidate);
  if (case_.expected_fault != Status::ok) return candidates;
  check_on_generated_data(candidates);
  for (Candidate& candidate : candidates) {
    if (options_.trace) attempt(candidate, [&] { trace(candidate); });
  }
  return candidates;
}

}  // namespace assay::harness
