// The table that a person watches: a row per result as it arrives, then a summary.
#pragma once

#include <cstdio>
#include <string>

#include "harness/report/run_description.hpp"
#include "harness/runner/result.hpp"
#include "harness/worker/stopwatch.hpp"

namespace assay::harness {

class Console {
 public:
  /// With `quiet`, only failures get a row. `run` and `backends` must outlive the console.
  /// `case_count` grows if more cases begin.
  Console(std::FILE* out, const RunDescription& run, const Backends& backends, size_t case_count,
          bool quiet);

  void begin_case(const Case& spec_case);
  void end_case(const Results& results);
  void summarize(const Results& results);

 private:
  void print(const std::string& text) const;
  void clear_progress();
  void print_result(const Result& result);
  void print_comparison(const Results& results, const Backend& backend) const;

  std::FILE* out_;
  const RunDescription* run_;
  const Backends* backends_;
  size_t case_count_;
  bool quiet_;
  size_t backend_width_;
  Stopwatch elapsed_;
  size_t cases_begun_ = 0;
  size_t failures_ = 0;
  bool has_header_ = false;
  bool shows_progress_ = false;
};

}  // namespace assay::harness
