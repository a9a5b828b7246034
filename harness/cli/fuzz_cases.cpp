// `assay fuzz`: draw, check and shrink until the cases or the time run out.
#include <fmt/core.h>

#include <deque>
#include <set>

#include "harness/cli/commands.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/cli/reporter.hpp"
#include "harness/fuzz/draw.hpp"
#include "harness/fuzz/finding.hpp"
#include "harness/report/repro.hpp"
#include "harness/runner/suite.hpp"
#include "harness/worker/interrupt.hpp"

namespace assay::cli {
namespace {

constexpr uint64_t default_fuzz_cases = 1000;

/// The arguments that decide which case a number stands for.
std::string origin_arguments(const Arguments& arguments) {
  std::string words;
  const auto add = [&](std::string_view option, const std::vector<std::string>& values) {
    for (const std::string& value : values) words += concat(option, harness::shell_quote(value));
  };
  add(" ", arguments.paths);
  add(" --op=", arguments.selection.ops);
  add(" --filter=", arguments.selection.filters);
  add(" --tag=", arguments.selection.tags);
  return words;
}

void print_reach(std::FILE* out, const harness::Drawer& drawer, const harness::Results& results) {
  std::set<std::string> ops;
  std::map<std::string, std::map<std::string, int64_t>> algorithms_by_backend;
  for (const harness::Result& result : results) {
    ops.insert(result.spec_case->problem.op);
    if (result.algorithm) ++algorithms_by_backend[result.backend->label][result.algorithm->name];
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
  harness::RunDescription& run = arguments.run;
  const FuzzArguments& fuzz = arguments.fuzz;
  // Shards divide the drawn cases, so each needs all the origins.
  const uint64_t shard = std::exchange(arguments.selection.shard, 1) - 1;
  const uint64_t shard_count = std::exchange(arguments.selection.shard_count, 1);
  const harness::SelectedCases origins = load_selected_cases(arguments);
  run.large_left_out = origins.large_left_out;
  run.fuzz_origins = origin_arguments(arguments);
  harness::Drawer drawer(origins.cases, run.options.seed, arguments.paths.empty());
  const uint64_t count = fuzz.cases.value_or(fuzz.seconds ? INT64_MAX : default_fuzz_cases);
  if (fuzz.only_prints) {
    for (uint64_t index = shard; index < count; index += shard_count) {
      fmt::print("---\n{}", harness::dataless_spec(drawer.draw(fuzz.first + index)));
    }
    return 0;
  }

  check_files(arguments, origins.cases);
  check_folder_can_be_made(fuzz.folder);
  harness::catch_interrupts();
  harness::Backends backends = harness::open_backends(run.options);
  Reporter reporter(arguments, backends, 0);

  // Results point into these.
  std::deque<std::vector<harness::Case>> drawn;
  std::deque<harness::Case> shrunk;
  const auto check_and_shrink = [&](const harness::Case& spec_case) {
    harness::Results of_case = harness::check_case(spec_case, backends, run.options);
    for (harness::Result& result : of_case) {
      if (!harness::is_failure(result.verdict, run.options.strict)) continue;
      harness::shrink_and_save(result, shrunk.emplace_back(), backends, run.options, fuzz.folder);
    }
    return of_case;
  };
  harness::Results results;
  const harness::Stopwatch elapsed;
  for (uint64_t index = shard; index < count; index += shard_count) {
    drawn.push_back({drawer.draw(fuzz.first + index)});
    std::ranges::move(reporter.run(drawn.back(), check_and_shrink), std::back_inserter(results));
    if (results.back().verdict == harness::Verdict::not_run) break;
    if (fuzz.seconds && elapsed.seconds() >= *fuzz.seconds) break;
  }

  reporter.finish(results);
  print_reach(reporter.out(), drawer, results);
  return reporter.exit_status(results);
}

}  // namespace assay::cli
