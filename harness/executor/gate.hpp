// What a job asks before it uses something that other jobs use too.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "harness/executor/devices.hpp"

namespace assay::harness {

/// This one is for a job that is alone, and never waits. The scheduler has the other.
class Gate {
 public:
  enum class Use {
    shared,
    exclusive,  ///< No other job of this run uses the device.
    timing,     ///< Nor does another run time on it.
  };
  /// Lasts until its last copy is destroyed.
  using Permit = std::shared_ptr<void>;

  virtual ~Gate() = default;
  /// A job that has a device to itself gets it again at once.
  virtual Permit use_device(const DevicePlace& /*place*/, Use /*use*/) { return {}; }
  /// Waits until `user` has `bytes` of a memory of `capacity`, and keeps them until the case ends.
  virtual void reserve_memory(const std::string& /*user*/, DeviceSlot /*slot*/, uint64_t /*bytes*/,
                              uint64_t /*capacity*/) {}
};

}  // namespace assay::harness
