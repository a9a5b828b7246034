// The results of a run so far, case by case.
#pragma once

#include <map>
#include <vector>

#include "harness/record/run.hpp"

namespace assay::cli {

/// Cases are numbered from 0 within the shard.
class Ledger {
 public:
  explicit Ledger(harness::ShardRecord shard) : shard_(shard) {}

  /// Takes the finished cases of a run that was cut short.
  void resume(std::vector<harness::Result> earlier);
  /// `waiting` stands for the case until it is done.
  void expect(size_t number, std::vector<harness::Result> waiting);
  void finish(size_t number, std::vector<harness::Result> results);
  /// Keeps one for each backend.
  void add_shutdown(harness::Result failure);

  bool has(size_t number) const { return cases_.contains(number); }
  bool is_done(size_t number) const { return has(number) && cases_.at(number).is_done; }
  size_t case_count() const { return cases_.size(); }
  /// Finished results that it has not given before, in order: up to the first gap, or at the end
  /// all.
  std::vector<harness::Result> take_news(bool is_end);
  std::vector<harness::Result> all() const;

 private:
  struct Entry {
    std::vector<harness::Result> results;
    bool is_done = false;
  };
  void put(size_t number, Entry entry);

  harness::ShardRecord shard_;
  std::map<size_t, Entry> cases_;
  std::vector<harness::Result> shutdowns_;
  size_t cases_given_ = 0;
};

}  // namespace assay::cli
