// What one job holds of the things that all jobs share.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "harness/executor/gate.hpp"
#include "harness/schedule/semaphore.hpp"

namespace assay::harness {

/// A job takes them in this order, and memories in the order of their slots: so none can deadlock.
enum class Resource { machine, memory, device };

class Resources {
 public:
  Semaphore& of(Resource resource, DeviceSlot slot = host_slot) {
    const std::lock_guard lock(mutex_);
    return semaphores_[{resource, slot}];
  }

  std::atomic<bool> timing_lock_is_stuck = false;

 private:
  std::mutex mutex_;
  std::map<std::pair<Resource, DeviceSlot>, Semaphore> semaphores_;
};

/// Only its job's thread uses it.
class JobGate final : public Gate {
 public:
  explicit JobGate(Resources& resources) : resources_(resources) {}

  Permit use_device(const DevicePlace& place, Use use) override;
  void reserve_memory(const std::string& user, DeviceSlot slot, uint64_t bytes,
                      uint64_t capacity) override;
  /// Whether the job must free what its case used, rather than keep it for the next one.
  bool holds_too_much_to_keep(size_t job_count) const;
  void end_case() { memories_.clear(); }

 private:
  struct Reservation {
    std::map<std::string, uint64_t> by_user;
    uint64_t bytes = 0;
    uint64_t capacity = 0;
    Permit permit;
  };

  Resources& resources_;
  std::map<DeviceSlot, Reservation> memories_;
  std::map<DeviceSlot, std::weak_ptr<void>> own_devices_;
};

}  // namespace assay::harness
