// Runs the jobs, and prints and saves their results as they come.
#pragma once

#include <mutex>
#include <stop_token>

#include "harness/cli/ledger.hpp"
#include "harness/cli/run_files.hpp"
#include "harness/executor/stopwatch.hpp"
#include "harness/report/console.hpp"
#include "harness/schedule/jobs.hpp"

namespace assay::cli {

/// Trouble of the harness's own, such as a full disk, ends the run but loses no other output.
class Reporter {
 public:
  /// With --resume, it takes what the results file has, or throws if that is of another run.
  /// `arguments` and `jobs` must outlive the reporter.
  Reporter(const Arguments& arguments, harness::EnvironmentRecord environment,
           std::vector<RunFile> files, harness::Jobs& jobs, bool stdout_is_taken = false);

  bool has_resumed() const { return has_resumed_; }
  bool is_done(size_t number);
  /// Lists a case as `not_run` until it has results. `run` does so for each case that it begins.
  void expect(size_t number, const harness::Case& spec_case);
  /// Prints a row for each result, in the order of the cases, and keeps the files a few seconds
  /// behind at most. Of `work` it needs `next` and `check`.
  harness::RunRecord run(harness::Work work);
  /// Prints the summary, writes the files and gives the exit status.
  int finish(const harness::RunRecord& run);

  std::FILE* out() const { return out_; }

 private:
  std::vector<harness::Result> marked(std::vector<harness::Result> results) const;
  harness::RunRecord snapshot(bool is_unfinished);
  void save_checkpoints(const std::stop_token& stop);

  const Arguments& arguments_;
  harness::Jobs& jobs_;
  std::vector<RunFile> files_;
  harness::EnvironmentRecord environment_;
  std::FILE* out_;
  harness::Console console_;
  harness::Stopwatch elapsed_;
  bool has_resumed_ = false;
  bool had_trouble_ = false;

  std::mutex mutex_;
  Ledger ledger_;
  size_t cases_begun_ = 0;
  bool has_unsaved_ = false;
};

}  // namespace assay::cli
