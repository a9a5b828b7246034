// The commands that read results files: report, merge and compare.
#include <algorithm>
#include <cstdio>

#include "assay/files.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/cli/run_files.hpp"
#include "harness/record/results_file.hpp"
#include "harness/report/console.hpp"
#include "harness/report/merge.hpp"

namespace assay::cli {
namespace {

int present(const harness::RunRecord& run, const Arguments& arguments, bool quiet) {
  harness::Console console(table_stream(arguments), run.environment, quiet);
  console.print_results(run.results);
  console.summarize(run);
  return write_all(report_files(arguments), run) ? harness::exit_status_of(run)
                                                 : harness::bad_input_exit_status;
}

}  // namespace

int report_results(const Arguments& arguments) {
  check_files(arguments, {});
  const ReportArguments& reports = arguments.reports;
  harness::RunRecord run = harness::read_results_file(reports.inputs.front());
  if (!reports.known_failures_file.empty()) {
    harness::mark_known_failures(reports.known_failures, run.environment.strict, run.results);
  }
  const bool writes_a_file = !reports.junit_file.empty() || !reports.html_file.empty();
  return present(run, arguments, arguments.quiet || writes_a_file);
}

int merge_results(const Arguments& arguments) {
  check_files(arguments, {});
  const std::string text = harness::merge_shards(arguments.reports.inputs);
  write_file_atomically(arguments.json_file, text);
  return present(harness::parse_results(text, arguments.json_file), arguments, true);
}

int compare_results(const Arguments& arguments) {
  const ReportArguments& reports = arguments.reports;
  const harness::RunRecord before = harness::read_results_file(reports.inputs.front());
  const harness::RunRecord after = harness::read_results_file(reports.inputs.back());
  const harness::Changes found = harness::find_changes(before, after, reports.compare);
  std::fputs(harness::changes_text(found, arguments.quiet).c_str(), stdout);
  return std::ranges::any_of(found.changes, &harness::Change::is_regression) ? 1 : 0;
}

}  // namespace assay::cli
