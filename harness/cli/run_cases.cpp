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

int run_cases(const Arguments& arguments) {
  const harness::RunOptions& options = arguments.options;
  harness::BenchmarkDriver driver(arguments.benchmark_flags);
  harness::SelectedCases selected = load_selected_cases(arguments);
  check_files(arguments, selected.cases, driver.output_file());

  harness::catch_interrupts();
  const harness::EnvironmentRecord environment = environment_of(arguments, selected);
  std::vector<RunFile> files = run_files(arguments);
  if (!driver.output_file().empty()) {
    files.push_back({driver.output_file(), [&](const harness::RunRecord& run) {
                       driver.write_output_file(harness::benchmark_names(run.results));
                     }});
  }
  begin_files(arguments, files, environment);
  harness::TuningStore tuning(arguments.tuning_output);
  if (options.command == "tune") {
    // First, so that a case which the results file shows as done has its entry.
    files.insert(files.begin(), {arguments.tuning_output,
                                 [&](const harness::RunRecord& /*run*/) { tuning.save(); }});
  }

  std::vector<harness::Case>& cases = selected.cases;
  harness::Jobs jobs(options, arguments.jobs, cases.size());
  Reporter reporter(arguments, environment, files, jobs, driver.takes_stdout());
  if (arguments.resume && !reporter.has_resumed()) tuning.resume();
  for (size_t number = 0; number < cases.size(); ++number) reporter.expect(number, cases[number]);

  harness::CaseDealer dealer(cases, jobs.count());
  const auto next_case = [&](size_t job) -> std::optional<harness::NumberedCase> {
    while (const std::optional<size_t> index = dealer.next(job)) {
      if (!reporter.is_done(*index)) return harness::NumberedCase{*index, std::move(cases[*index])};
    }
    return std::nullopt;
  };
  harness::Bench bench(options, driver);
  const auto check = [&](const harness::Case& each, harness::Backends& backends) {
    if (options.command == "bench") return bench.bench_case(each, backends);
    if (options.command == "tune") return bench.tune_case(each, backends, tuning);
    return harness::check_case(each, backends, options);
  };
  harness::RunRecord run = reporter.run({.next = next_case, .check = check});
  if (tuning.skipped() > 0) run.environment.tuned_earlier = tuning.skipped();

  const int status = reporter.finish(run);
  if (tuning.saved() > 0) {
    std::fputs(concat("stored the fastest for ", tuning.saved(), " of the results in ",
                      arguments.tuning_output, "\n")
                   .c_str(),
               reporter.out());
  }
  const bool has_times = succeeds([&] { driver.finish(harness::benchmark_names(run.results)); });
  return has_times || status != 0 ? status : harness::bad_input_exit_status;
}

}  // namespace assay::cli
