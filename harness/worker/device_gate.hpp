// Keeps the other jobs of this process off a device while one of them times on it.
#pragma once

#include <pthread.h>

#include <atomic>
#include <thread>

namespace assay::harness {

class DeviceGate {
 public:
  /// A thread that has an exclusive pass gets any further one at once.
  class Pass {
   public:
    Pass(DeviceGate& gate, bool is_exclusive) {
      if (gate.sole_user_ == std::this_thread::get_id()) return;
      gate_ = &gate;
      (is_exclusive ? ::pthread_rwlock_wrlock : ::pthread_rwlock_rdlock)(&gate.lock_);
      if (is_exclusive) gate.sole_user_ = std::this_thread::get_id();
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
      if (gate_ == nullptr) return;
      gate_->sole_user_ = std::thread::id();
      ::pthread_rwlock_unlock(&gate_->lock_);
    }

   private:
    DeviceGate* gate_ = nullptr;
  };

 private:
  // With std::shared_mutex, a timing would wait for ever behind checks that overlap.
  pthread_rwlock_t lock_ = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
  std::atomic<std::thread::id> sole_user_;
};

}  // namespace assay::harness
