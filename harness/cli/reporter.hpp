// What the commands that run cases print and write.
#pragma once

#include <functional>

#include "harness/cli/arguments.hpp"
#include "harness/report/console.hpp"

namespace assay::cli {

/// Trouble of the harness's own, such as a full disk, ends the run but loses no other output.
class Reporter {
 public:
  /// `arguments` and `backends` must outlive the reporter.
  Reporter(const Arguments& arguments, harness::Backends& backends, size_t case_count,
           bool stdout_is_taken = false);

  /// As `run_suite`, with a row for each result.
  harness::Results run(const std::vector<harness::Case>& cases,
                       const std::function<harness::Results(const harness::Case&)>& run_case);
  /// Prints the summary, and writes the results file and the trace.
  void finish(const harness::Results& results);
  /// Prints what `work` throws, and remembers it as trouble.
  void guarded(const std::function<void()>& work);

  int exit_status(const harness::Results& results) const;
  std::FILE* out() const { return out_; }

 private:
  const Arguments* arguments_;
  harness::Backends* backends_;
  std::FILE* out_;
  harness::Console console_;
  bool had_trouble_ = false;
};

}  // namespace assay::cli
