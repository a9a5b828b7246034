// What a worker writes to the device between two samples.
#pragma once

#include "harness/executor/device_memory.hpp"
#include "harness/executor/protocol.hpp"

namespace assay::harness {

/// The arguments must outlive it.
class ChangingData {
 public:
  ChangingData(const host::Stream& stream, const DeviceMemory& device, const TimedMemory& memory)
      : stream_(stream), device_(device), memory_(memory) {}

  /// Takes the indices of a data set.
  void begin(const Images& set) const { copy(memory_.replaced, set, 0, 1); }
  /// Takes the part of its data between two fractions, and undoes the last execution.
  void advance(const Images& set, double from, double to) const;

 private:
  void copy(const std::vector<ByteRange>& ranges, const Images& set, double from, double to) const;

  const host::Stream& stream_;
  const DeviceMemory& device_;
  const TimedMemory& memory_;
};

}  // namespace assay::harness
