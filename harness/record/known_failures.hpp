// The file of --known-failures: failures that are expected, each for a reason.
#pragma once

#include <string>
#include <vector>

#include "harness/record/run.hpp"

namespace assay::harness {

/// The strings are globs, but for the reason.
struct KnownFailure {
  std::string case_id;
  std::string backend = "*";
  std::string algorithm = "*";
  std::string device = "*";
  std::string driver = "*";
  std::string reason;
  std::vector<ResultStatus> statuses{ResultStatus::fail};  ///< What it excuses.
};

/// Throws SpecError, or an Error if the file cannot be read.
std::vector<KnownFailure> read_known_failures(const std::string& file);

/// Makes a listed failure `xfail`, and a listed pass `xpass`. Undoes what an earlier list did.
/// A failed peer that was timed all the same needs no entry.
void mark_known_failures(const std::vector<KnownFailure>& known, bool strict,
                         std::vector<Result>& results);

}  // namespace assay::harness
