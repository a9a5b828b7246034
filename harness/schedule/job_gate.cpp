#include "harness/schedule/job_gate.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "assay/file_lock.hpp"
#include "assay/text.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

/// Cases share half of a memory. A quarter is for what jobs keep between cases, and the rest for
/// the workers themselves.
constexpr uint64_t case_share_divisor = 2;
constexpr uint64_t kept_share_divisor = 4;

/// A kernel that hangs in one run must not stop another. Whoever has kept the lock for too long is
/// not waited for again until it has been free.
Gate::Permit lock_against_other_runs(const std::string& identity, std::atomic<bool>& is_stuck) {
  constexpr double patience_seconds = 5;
  std::error_code no_folder;
  const auto file = std::filesystem::temp_directory_path(no_folder) /
                    concat("assay-timing-", ::getuid(), "-", identity, ".lock");
  auto lock =
      std::make_shared<FileLock>(file, is_stuck ? 0 : patience_seconds, throw_if_interrupted);
  is_stuck = !lock->is_held();
  if (is_stuck)
    warn_once(concat("cannot lock ", file.string(), "; another run may disturb these times"));
  return lock;
}

}  // namespace

Gate::Permit JobGate::use_device(const DevicePlace& place, Use use) {
  Permit permit = own_devices_[place.slot].lock();
  if (!permit) {
    Semaphore& device = resources_.of(Resource::device, place.slot);
    if (use == Use::shared) return device.take_share();
    own_devices_[place.slot] = permit = device.take_all();
  }
  if (use != Use::timing || place.identity.empty()) return permit;
  return std::make_shared<std::pair<Permit, Permit>>(
      permit, lock_against_other_runs(place.identity, resources_.timing_lock_is_stuck));
}

void JobGate::reserve_memory(const std::string& user, DeviceSlot slot, uint64_t bytes,
                             uint64_t capacity) {
  if (capacity == 0) return;  // It is not known.
  Reservation& memory = memories_[slot];
  uint64_t& covered = memory.by_user[user];
  if (bytes <= covered) return;
  memory.bytes += bytes - std::exchange(covered, bytes);
  memory.capacity = capacity;
  // Two jobs that each waited for more while holding some could wait for each other. Needs become
  // known while algorithms are listed, before anything is allocated.
  for (auto& [each, held] : memories_) held.permit.reset();
  for (auto& [each, held] : memories_) {
    held.permit =
        resources_.of(Resource::memory, each).take(held.bytes, held.capacity / case_share_divisor);
  }
}

bool JobGate::holds_too_much_to_keep(size_t job_count) const {
  return job_count > 1 && std::ranges::any_of(memories_, [&](const auto& entry) {
           return entry.second.bytes > entry.second.capacity / kept_share_divisor / job_count;
         });
}

}  // namespace assay::harness
