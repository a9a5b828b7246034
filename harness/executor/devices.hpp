// Which of a plugin's devices a run uses.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assay/device.hpp"

namespace assay::harness {

/// The first GPU, or else the first device. Throws Status::unavailable if there is none.
uint32_t default_device(const std::vector<DeviceInfo>& devices);

/// Each of `wanted` is an index, part of a name or "all". A name, like an empty list, stands for
/// one device and all others of its model. Throws Status::unavailable for one that is missing.
std::vector<uint32_t> choose_devices(const std::vector<DeviceInfo>& devices,
                                     const std::vector<std::string>& wanted);

/// Stands for a piece of hardware, whichever plugin reaches it. Two may have the same slot, which
/// costs only some waiting.
using DeviceSlot = int;
inline constexpr DeviceSlot host_slot = -1;
DeviceSlot slot_of(const std::vector<DeviceInfo>& devices, uint32_t index);

struct DevicePlace {
  DeviceSlot slot = host_slot;
  std::string identity;  ///< The same in other runs. Empty for a device that is no GPU.
};
DevicePlace place_of(const std::vector<DeviceInfo>& devices, uint32_t index);

}  // namespace assay::harness
