// Putting the algorithms for one op through its trials.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "harness/checks/candidate.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

class OpCheck {
 public:
  enum class Trials { all, stated };
  OpCheck(const Case& spec_case, Backends& backends, const RunOptions& options,
          Trials trials = Trials::all);

  /// Puts the candidates that still pass through every trial. They share its data and reference.
  void check(Candidates& candidates) const;
  /// Puts a candidate through the first trial. Unless that is to end in a fault, it then judges the
  /// outputs that `execute` gets from the same inputs in another place.
  void check_here_and_elsewhere(
      Candidate& candidate, std::string_view place,
      const std::function<std::vector<reference::Array>()>& execute) const;

 private:
  std::vector<Verdict> examine(std::span<Candidate> candidates) const;

  const Case* case_;
  ImagePair* images_;
  const RunOptions* options_;
  Examination examination_;
};

}  // namespace assay::harness
