// Someone else's kernels as algorithms. Trouble in their library never costs the backend its own.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "assay/author.hpp"

namespace assay::backend {

/// The library is opened when a query first calls for it.
class Vendor : public author::Interface {
 public:
  /// `name` is the library's, for warnings.
  Vendor(std::string name, const ContextOptions& options)
      : name_(std::move(name)), warn_(options.warn) {}

  /// None if the library is missing, has nothing for the problem, or fails, which is warned of
  /// once.
  std::vector<author::Candidate> offer(const Problem& problem, const Query& query);

 private:
  /// Throws Status::unavailable if the library cannot start. It is then not asked again.
  virtual std::vector<author::Candidate> candidates(const Problem& problem, const Query& query) = 0;

  std::string name_;
  decltype(ContextOptions::warn) warn_;
  std::atomic<bool> is_left_out_ = false;
  std::mutex mutex_;
  std::set<std::string> warnings_;
};

}  // namespace assay::backend
