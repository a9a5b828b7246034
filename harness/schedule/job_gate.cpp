#include "harness/schedule/job_gate.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <thread>

#include "assay/descriptor.hpp"
#include "assay/text.hpp"
#include "harness/executor/stopwatch.hpp"

namespace assay::harness {
namespace {

/// Cases share half of a memory. A quarter is for what jobs keep between cases, and the rest for
/// the workers themselves.
constexpr uint64_t case_share_divisor = 2;
constexpr uint64_t kept_share_divisor = 4;

/// The wait is bounded, so that a kernel that hangs in one run cannot stop another.
Descriptor lock_against_other_runs(const std::string& identity) {
  std::error_code no_folder;
  const auto file = std::filesystem::temp_directory_path(no_folder) /
                    concat("assay-timing-", ::getuid(), "-", identity, ".lock");
  Descriptor lock(::open(file.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  const Stopwatch wait;
  while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
         wait.seconds() < 5) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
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
  return std::make_shared<std::pair<Permit, Descriptor>>(permit,
                                                         lock_against_other_runs(place.identity));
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
