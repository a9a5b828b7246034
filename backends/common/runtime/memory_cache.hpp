// Things that are slow to make, such as kernels, made once for all threads.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace assay::backend {

template <class Value>
class MemoryCache {
 public:
  /// On reaching `capacity` it forgets the values that nobody holds.
  explicit MemoryCache(size_t capacity) : capacity_(capacity) {}

  /// Threads that want one key wait for one `make`; other keys go ahead. A throw caches nothing.
  template <class Make>
  std::shared_ptr<const Value> get(const std::string& key, const Make& make) {
    const std::shared_ptr<Slot> slot = slot_for(key);
    const std::lock_guard lock(slot->mutex);
    const Value& value = slot->value ? *slot->value : slot->value.emplace(make());
    return {slot, &value};
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };

  std::shared_ptr<Slot> slot_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    if (const auto found = slots_.find(key); found != slots_.end()) return found->second;
    if (slots_.size() >= capacity_) {
      std::erase_if(slots_, [](const auto& entry) { return entry.second.use_count() == 1; });
    }
    return slots_[key] = std::make_shared<Slot>();
  }

  size_t capacity_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Slot>> slots_;
};

}  // namespace assay::backend
