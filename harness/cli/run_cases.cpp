// The commands that run cases: refuse bad input, run, and write what was asked for.
#include "harness/bench/bench.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/cli/reporter.hpp"
#include "harness/runner/suite.hpp"
#include "harness/worker/interrupt.hpp"

namespace assay::cli {
namespace {

void store_tuning(const harness::Results& results, const std::string& file, std::FILE* out) {
  const std::vector<TuningEntry> entries = harness::tuning_entries(results);
  if (entries.empty()) return;
  merge_into_tuning_file(file, entries);
  std::fputs(
      concat("stored the fastest for ", entries.size(), " of the results in ", file, "\n").c_str(),
      out);
}

}  // namespace

int run_cases(Arguments arguments) {
  harness::RunDescription& run = arguments.run;
  harness::BenchmarkDriver driver(arguments.benchmark_flags);
  const harness::SelectedCases selected = load_selected_cases(arguments);
  run.large_left_out = selected.large_left_out;
  check_files(arguments, selected.cases, driver.output_file());

  harness::catch_interrupts();
  harness::Backends backends = harness::open_backends(run.options);
  harness::Bench bench(backends, run.options, driver, run.warm);
  Reporter reporter(arguments, backends, selected.cases.size(), driver.takes_stdout());
  const harness::Results results = reporter.run(selected.cases, [&](const harness::Case& each) {
    if (run.command == "bench") return bench.bench_case(each);
    if (run.command == "tune") return bench.tune_case(each);
    return harness::check_case(each, backends, run.options);
  });

  reporter.finish(results);
  if (run.command == "tune") {
    reporter.guarded([&] { store_tuning(results, arguments.tuning_output, reporter.out()); });
  }
  reporter.guarded([&] { driver.finish(); });
  return reporter.exit_status(results);
}

}  // namespace assay::cli
