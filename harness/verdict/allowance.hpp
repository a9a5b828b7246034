// The looser contracts and `math` modes under which a kernel that fails would pass.
#pragma once

#include <string>
#include <vector>

#include "assay/algorithm.hpp"
#include "harness/verdict/diagnosis.hpp"
#include "harness/verdict/resolution.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

/// Of one kernel. It goes on through the trials while any remain, since a lost term may look like
/// tf32 in one trial, but not in all.
class Allowances {
 public:
  /// None, whatever fails.
  Allowances() : remaining_(std::in_place) {}
  Allowances(const Problem& problem, const reference::Oracle& oracle)
      : problem_(&problem), combination_(oracle.combination) {}

  /// For an output that is wrong under `declared`: keeps those under which it is right.
  void keep_sufficient(const Contract& declared, const Mismatch& mismatch);
  /// For a fault that no allowance could excuse.
  void rule_out() {
    remaining_.emplace();
    may_round_between_steps_ = false;
  }
  /// Whether something has failed, and one of them excuses all that has.
  bool remain() const { return remaining_ && !remaining_->empty(); }
  /// Names the mildest, to end a failure's message with; or else a likely cause, or nothing.
  std::string advice() const;

 private:
  struct Allowance {
    Contract contract;
    std::string advice;
    Resolution resolution;  ///< Of the outputs that it has had to excuse.
  };
  /// The mildest first. The last includes all the others.
  std::vector<Allowance> beyond(const Contract& declared) const;

  const Problem* problem_ = nullptr;
  std::optional<Combination> combination_;
  std::optional<std::vector<Allowance>> remaining_;  ///< Listed at the first failure.
  bool may_round_between_steps_ = false;             ///< Which no contract lets a built-in op do.
};

}  // namespace assay::harness
