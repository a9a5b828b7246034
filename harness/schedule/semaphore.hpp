// The one thing that jobs wait on: for a device, for memory, and to be alone.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>

namespace assay::harness {

/// Serves in order of arrival, so that a large request does not wait for ever behind small ones.
class Semaphore {
 public:
  using Permit = std::shared_ptr<void>;

  /// Waits until `amount` fits in `capacity` beside what is taken. An amount that never would is
  /// granted once nothing else is taken.
  Permit take(uint64_t amount, uint64_t capacity) {
    std::unique_lock lock(mutex_);
    const uint64_t ticket = arrivals_++;
    changed_.wait(
        lock, [&] { return ticket == served_ && (taken_ == 0 || taken_ + amount <= capacity); });
    taken_ += amount;
    ++served_;
    changed_.notify_all();
    return {this, [amount](Semaphore* owner) { owner->give_back(amount); }};
  }
  Permit take_share() { return take(1, all_shares); }
  Permit take_all() { return take(all_shares, all_shares); }

  bool is_awaited() {
    const std::lock_guard lock(mutex_);
    return served_ < arrivals_;
  }

 private:
  static constexpr uint64_t all_shares = uint64_t{1} << 32;

  void give_back(uint64_t amount) {
    const std::lock_guard lock(mutex_);
    taken_ -= amount;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t taken_ = 0;
  uint64_t arrivals_ = 0;
  uint64_t served_ = 0;
};

}  // namespace assay::harness
