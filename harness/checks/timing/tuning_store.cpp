#include "harness/checks/timing/tuning_store.hpp"

namespace assay::harness {
namespace {

std::vector<std::string> key_of(const TuningEntry& entry) {
  return {entry.backend, entry.device, entry.driver, entry.problem};
}

}  // namespace

void TuningStore::resume() {
  if (!std::filesystem::exists(file_)) return;
  for (const TuningEntry& entry : read_tuning_file(file_)) earlier_keys_.insert(key_of(entry));
}

bool TuningStore::had_already(const TuningEntry& entry) {
  const std::lock_guard lock(mutex_);
  const bool had = earlier_keys_.contains(key_of(entry));
  skipped_ += had ? 1 : 0;
  return had;
}

void TuningStore::add(TuningEntry entry) {
  const std::lock_guard lock(mutex_);
  unsaved_.push_back(std::move(entry));
}

void TuningStore::save() {
  const std::lock_guard lock(mutex_);
  if (unsaved_.empty()) return;
  merge_into_tuning_file(file_, unsaved_);
  saved_ += unsaved_.size();
  unsaved_.clear();
}

}  // namespace assay::harness
