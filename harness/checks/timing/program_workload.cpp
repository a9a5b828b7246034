#include <algorithm>

#include "harness/checks/program/input_data.hpp"
#include "harness/checks/program/program_check.hpp"
#include "harness/checks/timing/workload.hpp"

namespace assay::harness {
namespace {

/// The program on other data, which its id selects.
struct ProgramVariant {
  ProgramVariant(Case program, uint64_t number, Backends& backends, RunOptions run_options)
      : spec_case(std::move(program)),
        options(std::move(run_options)),
        check(spec_case, backends, options) {
    spec_case.id += concat("/timing", number);
    options.dump_directory.clear();
  }
  Case spec_case;
  RunOptions options;
  ProgramCheck check;
};

TimedMemory timed_arena(const Case& program, const ArenaRun& arena) {
  TimedMemory memory{arena.map()};
  for (const auto& [whole, role] : program.program().variables) {
    const bool is_written =
        std::ranges::count(program.problem.outputs, whole.tensor.name, &Tensor::name) > 0;
    if (role != host::Program::Role::input) {
      memory.poisoned.push_back(arena.range_of(whole));
    } else if (is_written) {
      memory.restored.push_back(arena.range_of(whole));
    } else {
      (holds_reals(whole.tensor) ? memory.blended : memory.replaced)
          .push_back(arena.range_of(whole));
    }
  }
  return memory;
}

}  // namespace

Workload program_workload(const Candidate& candidate, Backends& backends,
                          const RunOptions& options) {
  const Case& program = *candidate.spec_case;
  const auto first = std::make_shared<ProgramVariant>(program, 0, backends, options);
  auto next_set = [&, first, number = uint64_t{0}](const Images& images) mutable -> TimedSet {
    const auto variant =
        number == 0 ? first : std::make_shared<ProgramVariant>(program, number, backends, options);
    ++number;
    std::ranges::copy(variant->check.plan(candidate).restart(), images.front().begin());
    return {[variant](Candidate& timed, const Images& /*before*/, const Images& after) {
      const std::vector<std::byte> left(after.front().begin(), after.front().end());
      variant->check.check_on_real_inputs(timed, left);
    }};
  };
  return {.memory = timed_arena(program, first->check.plan(candidate)),
          .judging_overwrites_images = true,
          .next_set = std::move(next_set)};
}

}  // namespace assay::harness
