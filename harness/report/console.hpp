// The table that a person watches: a row per result as it arrives, then a summary.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "harness/record/run.hpp"

namespace assay::harness {

class Console {
 public:
  /// Prints the backends. With `quiet`, only failures and `xpass` get a row.
  Console(std::FILE* out, const EnvironmentRecord& environment, bool quiet);

  /// On a terminal, a line that the next output erases.
  void show_progress(size_t number, size_t count, const std::string& case_id);
  void print_results(const std::vector<Result>& results);
  void summarize(const RunRecord& run);

 private:
  void print(const std::string& text) const;
  void clear_progress();
  void print_result(const Result& result);
  void print_comparison(const RunRecord& run, const std::string& backend) const;

  std::FILE* out_;
  bool strict_;
  bool timed_;
  bool quiet_;
  size_t backend_width_;
  size_t failures_ = 0;
  std::string last_case_;
  bool has_header_ = false;
  bool shows_progress_ = false;
};

}  // namespace assay::harness
