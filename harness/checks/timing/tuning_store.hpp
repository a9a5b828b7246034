// What `tune` has found, on its way into the tuning file.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "assay/tuning.hpp"

namespace assay::harness {

/// Any thread may use it.
class TuningStore {
 public:
  explicit TuningStore(std::string file) : file_(std::move(file)) {}

  /// Has `had_already` count the entries that the file has now.
  void resume();
  /// Only the entry's key counts.
  bool had_already(const TuningEntry& entry);
  void add(TuningEntry entry);
  /// Entries that cannot be written are kept for the next call.
  void save();

  size_t saved() const { return saved_; }
  size_t skipped() const { return skipped_; }

 private:
  std::string file_;
  std::mutex mutex_;
  std::set<std::vector<std::string>> earlier_keys_;
  std::vector<TuningEntry> unsaved_;
  size_t saved_ = 0;
  size_t skipped_ = 0;
};

}  // namespace assay::harness
