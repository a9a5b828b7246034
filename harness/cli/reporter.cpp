#include "harness/cli/reporter.hpp"

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "harness/checks/dump.hpp"
#include "harness/checks/recording.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/record/results_file.hpp"
#include "harness/record/units.hpp"
#include "harness/report/same_run.hpp"

namespace assay::cli {
namespace {

harness::EnvironmentRecord with_backends(harness::EnvironmentRecord environment,
                                         harness::Jobs& jobs, const harness::RunOptions& options) {
  environment.jobs = jobs.count();
  harness::record_backends(jobs.backends(), options, environment);
  return environment;
}

}  // namespace

Reporter::Reporter(const Arguments& arguments, harness::EnvironmentRecord environment,
                   std::vector<RunFile> files, harness::Jobs& jobs, bool stdout_is_taken)
    : arguments_(arguments),
      jobs_(jobs),
      files_(std::move(files)),
      environment_(with_backends(std::move(environment), jobs, arguments.options)),
      out_(stdout_is_taken ? stderr : table_stream(arguments)),
      console_(out_, environment_, arguments.quiet),
      ledger_(environment_.shard) {
  const std::string& file = arguments.json_file;
  std::error_code missing;
  if (!arguments.resume || std::filesystem::file_size(file, missing) == 0 || missing) return;
  harness::RunRecord earlier = harness::read_results_file(file);
  if (earlier.environment.backends.empty()) return;  // It ended before they had started.
  harness::check_can_resume(file, earlier.environment, environment_);
  environment_.seconds = earlier.environment.seconds;
  environment_.backends = earlier.environment.backends;
  ledger_.resume(marked(std::move(earlier.results)));
  cases_begun_ = ledger_.case_count();
  has_resumed_ = true;
  std::fputs(concat("resuming ", file, ", which has ", harness::counted(cases_begun_, "case"), "\n")
                 .c_str(),
             out_);
}

std::vector<harness::Result> Reporter::marked(std::vector<harness::Result> results) const {
  harness::mark_known_failures(arguments_.reports.known_failures, environment_.strict, results);
  return results;
}

bool Reporter::is_done(size_t number) {
  const std::lock_guard lock(mutex_);
  return ledger_.is_done(number);
}

void Reporter::expect(size_t number, const harness::Case& spec_case) {
  const std::lock_guard lock(mutex_);
  if (ledger_.has(number)) return;
  harness::Candidates waiting;
  for (harness::Backend& backend : jobs_.backends().open) {
    if (backend.is_baseline) continue;
    waiting.emplace_back(harness::Candidate{&spec_case, &backend})
        .conclude(harness::ResultStatus::not_run, "interrupted");
  }
  ledger_.expect(number, harness::results_of(waiting, arguments_.options));
}

harness::RunRecord Reporter::snapshot(bool is_unfinished) {
  harness::RunRecord run{with_backends(environment_, jobs_, arguments_.options)};
  // A resumed run may be on other devices, and need fewer of their limits.
  for (const harness::BackendRecord& earlier : environment_.backends) {
    std::vector<harness::BackendRecord>& backends = run.environment.backends;
    const auto same = std::ranges::find_if(backends, [&](const harness::BackendRecord& backend) {
      return backend.name == earlier.name && backend.device == earlier.device;
    });
    if (same == backends.end()) {
      backends.push_back(earlier);
    } else if (earlier.bandwidth &&
               (!same->bandwidth || same->arithmetic.size() < earlier.arithmetic.size())) {
      *same = earlier;
    }
  }
  run.environment.seconds += elapsed_.seconds();
  const std::lock_guard lock(mutex_);
  has_unsaved_ = false;
  run.results = ledger_.all();
  run.environment.cases = ledger_.case_count();
  if (is_unfinished && harness::exit_status_of(run) != harness::interrupted_exit_status)
    run.results.push_back(unfinished_run(run.environment));
  return run;
}

void Reporter::save_checkpoints(const std::stop_token& stop) {
  // A long run's files take long to write, and that must not slow it much.
  constexpr double shortest_pause = 2;
  constexpr double longest_pause = 8;
  std::condition_variable_any sleeper;
  for (double pause = shortest_pause;;) {
    std::unique_lock lock(mutex_);
    sleeper.wait_for(lock, stop, std::chrono::duration<double>(pause), [] { return false; });
    if (stop.stop_requested()) return;
    if (!has_unsaved_) continue;
    lock.unlock();
    const harness::Stopwatch writing;
    write_checkpoint(files_, snapshot(true));
    pause = std::clamp(20 * writing.seconds(), shortest_pause, longest_pause);
  }
}

harness::RunRecord Reporter::run(harness::Work work) {
  work.next = [&, next_case = work.next](size_t job) {
    std::optional<harness::NumberedCase> next = next_case(job);
    if (!next) return next;
    expect(next->number, next->spec_case);
    const std::lock_guard lock(mutex_);
    console_.show_progress(++cases_begun_, ledger_.case_count(), next->spec_case.id);
    return next;
  };
  work.done = [&](size_t number, std::vector<harness::Result> results) {
    const std::lock_guard lock(mutex_);
    ledger_.finish(number, marked(std::move(results)));
    has_unsaved_ = true;
    console_.print_results(ledger_.take_news(false));
  };
  work.failed_to_end = [&](const harness::Result& failure) {
    const std::lock_guard lock(mutex_);
    ledger_.add_shutdown(marked({failure}).front());
  };
  {
    std::jthread saver;
    if (!files_.empty()) {
      write_checkpoint(files_, snapshot(true));
      saver = std::jthread([this](const std::stop_token& stop) { save_checkpoints(stop); });
    }
    had_trouble_ = !succeeds([&] { jobs_.run(work); });
  }
  console_.print_results(ledger_.take_news(true));
  return snapshot(had_trouble_ || harness::is_interrupted());
}

int Reporter::finish(const harness::RunRecord& run) {
  console_.summarize(run);
  const bool is_whole = write_all(files_, run) && !had_trouble_ && !harness::has_lost_a_dump();
  return is_whole ? harness::exit_status_of(run) : harness::bad_input_exit_status;
}

}  // namespace assay::cli
