// `assay fuzz`: draw, check and shrink until the cases or the time run out.
#include <fmt/core.h>

#include <atomic>
#include <set>

#include "harness/cases/writer.hpp"
#include "harness/checks/check.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/environment.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/cli/reporter.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/fuzz/draw.hpp"
#include "harness/fuzz/finding.hpp"

namespace assay::cli {
namespace {

constexpr uint64_t default_fuzz_cases = 1000;

void print_reach(std::FILE* out, const harness::Drawer& drawer,
                 const std::vector<harness::Result>& results) {
  std::set<std::string> ops;
  std::map<std::string, std::map<std::string, int64_t>> algorithms_by_backend;
  for (const harness::Result& result : results) {
    if (result.case_id != harness::shutdown_id) ops.insert(result.op);
    if (result.algorithm) ++algorithms_by_backend[result.backend][*result.algorithm];
  }
  std::string text =
      concat("ops drawn: ", ops.size(), "; mutations kept: ", drawer.mutations_kept(), " of ",
             drawer.mutations_tried(), "\n");
  for (const auto& [backend, algorithms] : algorithms_by_backend) {
    std::vector<std::string> counts;
    for (const auto& [name, count] : algorithms) counts.push_back(concat(name, " ", count));
    text += concat(backend, " ran: ", join(counts), "\n");
  }
  std::fputs(text.c_str(), out);
}

}  // namespace

int fuzz_cases(Arguments arguments) {
  const harness::RunOptions& options = arguments.options;
  const FuzzArguments& fuzz = arguments.fuzz;
  // Shards divide the drawn cases, so each needs all the origins.
  const uint64_t shard = std::exchange(arguments.selection.shard, 1) - 1;
  const uint64_t shard_count = std::exchange(arguments.selection.shard_count, 1);
  const harness::SelectedCases origins = load_selected_cases(arguments);
  harness::EnvironmentRecord environment = environment_of(arguments, origins);
  environment.shard = {shard + 1, shard_count};
  using enum harness::Draws;
  harness::Drawer drawer(origins.cases, options.seed,
                         fuzz.realistic            ? realistic
                         : arguments.paths.empty() ? with_formulas
                                                   : awkward);
  const uint64_t count = fuzz.cases.value_or(fuzz.seconds ? INT64_MAX : default_fuzz_cases);
  environment.selection.cases_hash = hex(stable_hash(
      concat(hex(origins.hash), " ", fuzz.first, " ", count, fuzz.realistic ? " realistic" : "")));
  if (fuzz.only_prints) {
    for (uint64_t index = shard; index < count; index += shard_count) {
      fmt::print("---\n{}", harness::spec_text({{keys_of(drawer.draw(fuzz.first + index))}}));
    }
    return 0;
  }

  check_files(arguments, origins.cases);
  check_folder_can_be_made(fuzz.folder);
  harness::catch_interrupts();
  const uint64_t own_count = (count + shard_count - 1 - shard) / shard_count;
  begin_files(arguments, run_files(arguments), environment);
  harness::Jobs jobs(options, arguments.jobs, own_count);
  Reporter reporter(arguments, environment, run_files(arguments), jobs);

  std::atomic<uint64_t> next_number = 0;
  std::atomic<size_t> inconclusive = 0;
  const harness::Stopwatch elapsed;
  const auto draw = [&](size_t /*job*/) -> std::optional<harness::NumberedCase> {
    if (next_number > 0 && fuzz.seconds && elapsed.seconds() >= *fuzz.seconds) return std::nullopt;
    uint64_t number = next_number++;
    while (reporter.is_done(number)) number = next_number++;
    if (number >= own_count) return std::nullopt;
    return harness::NumberedCase{number, drawer.draw(fuzz.first + shard + number * shard_count)};
  };
  const auto check_and_shrink = [&](const harness::Case& spec_case, harness::Backends& backends) {
    harness::Candidates of_case = harness::check_case(spec_case, backends, options);
    // That a drawn case says nothing, as `x - x` does, is no finding about a kernel.
    inconclusive += std::erase_if(of_case, [](const harness::Candidate& candidate) {
      return candidate.result.status == harness::ResultStatus::inconclusive;
    });
    for (harness::Candidate& candidate : of_case) {
      if (!harness::is_failure(candidate.result.status, options.strict)) continue;
      harness::shrink_and_save(candidate, backends, options, fuzz.folder);
    }
    return of_case;
  };
  const harness::RunRecord run = reporter.run({.next = draw, .check = check_and_shrink});
  const int status = reporter.finish(run);
  if (inconclusive > 0)
    fmt::print(reporter.out(), "inconclusive results, left out: {}\n", inconclusive.load());
  print_reach(reporter.out(), drawer, run.results);
  return status;
}

}  // namespace assay::cli
