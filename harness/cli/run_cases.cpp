// The commands that run cases: refuse bad input, run, and write what was asked for.
#include "harness/checks/check.hpp"
#include "harness/checks/timing/bench.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/environment.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/cli/reporter.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/schedule/case_dealer.hpp"

namespace assay::cli {
namespace {

void store_tuning(const std::vector<TuningEntry>& entries, const std::string& file,
                  std::FILE* out) {
  if (entries.empty()) return;
  merge_into_tuning_file(file, entries);
  std::fputs(
      concat("stored the fastest for ", entries.size(), " of the results in ", file, "\n").c_str(),
      out);
}

}  // namespace

int run_cases(const Arguments& arguments) {
  const harness::RunOptions& options = arguments.options;
  harness::BenchmarkDriver driver(arguments.benchmark_flags);
  harness::SelectedCases selected = load_selected_cases(arguments);
  check_files(arguments, selected.cases, driver.output_file());

  harness::catch_interrupts();
  std::vector<harness::Case>& cases = selected.cases;
  harness::Jobs jobs(options, arguments.jobs, cases.size());
  harness::CaseDealer dealer(cases, jobs.count());
  harness::Bench bench(options, driver);
  Reporter reporter(arguments, environment_of(arguments, selected), jobs, driver.takes_stdout());
  for (size_t number = 0; number < cases.size(); ++number) reporter.expect(number, cases[number]);
  const auto next_case = [&](size_t job) -> std::optional<harness::NumberedCase> {
    const std::optional<size_t> index = dealer.next(job);
    if (!index) return std::nullopt;
    return harness::NumberedCase{*index, std::move(cases[*index])};
  };
  const auto check = [&](const harness::Case& each, harness::Backends& backends) {
    if (options.command == "bench") return bench.bench_case(each, backends);
    if (options.command == "tune") return bench.tune_case(each, backends);
    return harness::check_case(each, backends, options);
  };
  const harness::RunRecord run = reporter.run({.next = next_case, .check = check});

  reporter.guarded(
      [&] { store_tuning(bench.take_tuning_entries(), arguments.tuning_output, reporter.out()); });
  reporter.guarded([&] { driver.finish(harness::benchmark_names(run.results)); });
  return reporter.exit_status(run);
}

}  // namespace assay::cli
