// What the commands that run cases print and write.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "harness/cli/arguments.hpp"
#include "harness/executor/stopwatch.hpp"
#include "harness/report/console.hpp"
#include "harness/schedule/jobs.hpp"

namespace assay::cli {

/// Standard error if an output file takes standard output.
std::FILE* table_stream(const Arguments& arguments);

/// Writes the files of --junit and --html. Prints why one cannot be written, and returns false.
bool write_reports(const harness::RunRecord& run, const Arguments& arguments);

/// Trouble of the harness's own, such as a full disk, ends the run but loses no other output.
class Reporter {
 public:
  /// `arguments` and `jobs` must outlive the reporter.
  Reporter(const Arguments& arguments, harness::EnvironmentRecord environment, harness::Jobs& jobs,
           bool stdout_is_taken = false);

  /// Lists a case as `not_run` until it has results. `run` does so for each case that it begins.
  void expect(size_t number, const harness::Case& spec_case);
  /// Prints a row for each result, in the order of the cases, then the summary; and writes the
  /// results file, the reports and the trace. It supplies the `done` of `work`.
  harness::RunRecord run(harness::Work work);
  /// Prints what `work` throws, and remembers it as trouble.
  void guarded(const std::function<void()>& work);

  int exit_status(const harness::RunRecord& run) const;
  std::FILE* out() const { return out_; }

 private:
  struct Entry {
    std::vector<harness::Result> results;
    bool is_done = false;
  };
  void add(size_t number, std::vector<harness::Result> results);

  const Arguments& arguments_;
  harness::Jobs& jobs_;
  harness::EnvironmentRecord environment_;
  std::FILE* out_;
  harness::Console console_;
  harness::Stopwatch elapsed_;
  bool had_trouble_ = false;

  std::mutex mutex_;
  std::map<size_t, Entry> cases_;
  size_t cases_begun_ = 0;
  size_t cases_printed_ = 0;
};

}  // namespace assay::cli
