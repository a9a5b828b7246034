#include "harness/cli/reporter.hpp"

#include <algorithm>

#include "assay/files.hpp"
#include "harness/checks/dump.hpp"
#include "harness/checks/recording.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/record/results_file.hpp"
#include "harness/report/html/page.hpp"
#include "harness/report/junit.hpp"
#include "harness/report/trace.hpp"

namespace assay::cli {
namespace {

/// Prints what `work` throws.
bool succeeds(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    std::fputs(concat("assay: ", error.what(), "\n").c_str(), stderr);
    return false;
  }
}

harness::EnvironmentRecord with_backends(harness::EnvironmentRecord environment,
                                         harness::Jobs& jobs, const harness::RunOptions& options) {
  environment.jobs = jobs.count();
  harness::record_backends(jobs.backends(), options, environment);
  return environment;
}

}  // namespace

std::FILE* table_stream(const Arguments& arguments) {
  return std::ranges::count(output_files(arguments), "/dev/stdout") > 0 ? stderr : stdout;
}

bool write_reports(const harness::RunRecord& run, const Arguments& arguments) {
  const auto write = [&](const std::string& file, const auto& render) {
    return file.empty() || succeeds([&] { write_file_atomically(file, render(run)); });
  };
  const bool has_junit = write(arguments.reports.junit_file, harness::junit_text);
  return write(arguments.reports.html_file, harness::html_text) && has_junit;
}

Reporter::Reporter(const Arguments& arguments, harness::EnvironmentRecord environment,
                   harness::Jobs& jobs, bool stdout_is_taken)
    : arguments_(arguments),
      jobs_(jobs),
      environment_(with_backends(std::move(environment), jobs, arguments.options)),
      out_(stdout_is_taken ? stderr : table_stream(arguments)),
      console_(out_, environment_, arguments.quiet) {}

void Reporter::guarded(const std::function<void()>& work) {
  if (!succeeds(work)) had_trouble_ = true;
}

void Reporter::expect(size_t number, const harness::Case& spec_case) {
  if (cases_.contains(number)) return;
  harness::Candidates waiting;
  for (harness::Backend& backend : jobs_.backends().open) {
    if (backend.is_baseline) continue;
    waiting.emplace_back(harness::Candidate{&spec_case, &backend})
        .conclude(harness::ResultStatus::not_run, "interrupted");
  }
  cases_[number] = {harness::results_of(waiting, arguments_.options)};
}

void Reporter::add(size_t number, std::vector<harness::Result> results) {
  harness::mark_known_failures(arguments_.reports.known_failures, environment_.strict, results);
  const std::lock_guard lock(mutex_);
  cases_[number] = {std::move(results), true};
  for (; cases_.contains(cases_printed_) && cases_[cases_printed_].is_done; ++cases_printed_) {
    console_.print_results(cases_[cases_printed_].results);
  }
}

harness::RunRecord Reporter::run(harness::Work work) {
  work.next = [&, next_case = work.next](size_t job) {
    std::optional<harness::NumberedCase> next = next_case(job);
    const std::lock_guard lock(mutex_);
    if (next) {
      expect(next->number, next->spec_case);
      console_.show_progress(++cases_begun_, cases_.size(), next->spec_case.id);
    }
    return next;
  };
  work.done = std::bind_front(&Reporter::add, this);
  guarded([&] { jobs_.run(work); });

  harness::RunRecord run{with_backends(environment_, jobs_, arguments_.options)};
  for (auto& [number, entry] : cases_) {
    if (entry.is_done && number >= cases_printed_) console_.print_results(entry.results);
    std::ranges::move(entry.results, std::back_inserter(run.results));
  }
  run.environment.cases = cases_.size();
  run.environment.seconds = elapsed_.seconds();
  console_.summarize(run);
  if (!arguments_.json_file.empty()) {
    guarded([&] { write_file_atomically(arguments_.json_file, harness::results_text(run)); });
  }
  if (!write_reports(run, arguments_)) had_trouble_ = true;
  if (arguments_.options.trace) {
    guarded([&] { write_file_atomically(arguments_.trace_file, harness::trace_json(run)); });
  }
  return run;
}

int Reporter::exit_status(const harness::RunRecord& run) const {
  if (had_trouble_ || harness::has_lost_a_dump()) return harness::bad_input_exit_status;
  return harness::exit_status_of(run);
}

}  // namespace assay::cli
