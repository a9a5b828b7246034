// Which of a device's candidates answer a query, and in what order.
#pragma once

#include <map>

#include "assay/author.hpp"
#include "assay/tuning.hpp"

namespace assay::author {

class Selector {
 public:
  /// Reads the tuning file of `options`, and warns if it was made with another driver.
  Selector(Device& device, const std::string& backend, const ContextOptions& options);

  /// Best guess first. If nothing is left, throws Status::unsupported with the reason.
  std::vector<Candidate> select(const Problem& problem, const Query& query) const;
  /// The first of those. It opens no vendor's library that cannot come first.
  Candidate first(const Problem& problem, const Query& query) const;

 private:
  bool must_start_with_own(const Query& query) const;
  std::vector<Candidate> rank(const Problem& problem, const Query& query) const;
  std::optional<std::string> objection(const Algorithm& algorithm, const Query& query) const;
  std::optional<Candidate> tuned(const Problem& problem, const Query& query) const;

  Device& device_;
  ContextOptions options_;
  uint64_t workspace_limit_ = UINT64_MAX;
  std::map<std::string, TuningEntry> tuning_;  ///< By the problem's canonical text.
};

}  // namespace assay::author
