// What changed between two runs.
#pragma once

#include <string>
#include <vector>

#include "harness/record/run.hpp"

namespace assay::harness {

struct CompareOptions {
  double max_slowdown = 0.1;  ///< As a share of the earlier time.
  bool across_devices = false;
  bool no_times = false;
};

struct Change {
  /// The regressions come first.
  enum class Kind {
    new_failure,
    lost_support,
    missing,
    edited,
    slower,
    inconclusive,
    fixed,
    added,
    faster
  };

  Kind kind;
  std::string backend;
  std::string algorithm;  ///< Empty if it concerns the whole case.
  std::string case_id;
  std::string detail;

  bool is_regression() const { return kind <= Kind::inconclusive; }
};

struct Changes {
  std::vector<Change> changes;
  size_t cases_in_common = 0;
  std::vector<double> time_ratios;  ///< Later over earlier, of each pair that was compared.
};

/// Throws an Error if times would be compared that were not taken alike.
Changes find_changes(const RunRecord& before, const RunRecord& after,
                     const CompareOptions& options);

/// A row for each change, or with `quiet` each regression, and a summary.
std::string changes_text(const Changes& found, bool quiet);

}  // namespace assay::harness
