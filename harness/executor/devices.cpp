#include "harness/executor/devices.hpp"

#include <algorithm>

#include "assay/error.hpp"
#include "assay/text.hpp"

namespace assay::harness {
namespace {

bool is_same_model(const DeviceInfo& one, const DeviceInfo& other) {
  return one.name == other.name && one.driver == other.driver;
}

/// One or two digits are an index; more are part of a name, as in 4090.
bool is_device_index(const std::string& word) {
  return !word.empty() && word.size() <= 2 &&
         word.find_first_not_of("0123456789") == std::string::npos;
}

uint32_t find_device(const std::vector<DeviceInfo>& devices, const std::string& word) {
  std::vector<std::string> choices;
  for (uint32_t index = 0; index < devices.size(); ++index) {
    const std::string& name = devices[index].name;
    const bool is_wanted = is_device_index(word)
                               ? std::stoul(word) == index
                               : lowercase(name).find(lowercase(word)) != std::string::npos;
    if (is_wanted) return index;
    choices.push_back(concat(index, " (", name, ")"));
  }
  fail(Status::unavailable, "it has no device '", word, "'; expected one of: ", join(choices));
}

}  // namespace

uint32_t default_device(const std::vector<DeviceInfo>& devices) {
  if (devices.empty()) fail(Status::unavailable, "it lists no device");
  const auto gpu = std::ranges::find(devices, DeviceKind::gpu, &DeviceInfo::kind);
  return gpu == devices.end() ? 0 : gpu - devices.begin();
}

std::vector<uint32_t> choose_devices(const std::vector<DeviceInfo>& devices,
                                     const std::vector<std::string>& wanted) {
  const uint32_t best = default_device(devices);
  std::vector<uint32_t> chosen;
  const auto add = [&](uint32_t index) {
    if (std::ranges::count(chosen, index) == 0) chosen.push_back(index);
  };
  const auto add_model = [&](uint32_t example) {
    for (uint32_t index = 0; index < devices.size(); ++index) {
      if (is_same_model(devices[index], devices[example])) add(index);
    }
  };
  if (wanted.empty()) add_model(best);
  for (const std::string& word : wanted) {
    if (word == "all") {
      add_model(best);
      for (uint32_t index = 0; index < devices.size(); ++index) add(index);
    } else if (is_device_index(word)) {
      add(find_device(devices, word));
    } else {
      add_model(find_device(devices, word));
    }
  }
  return chosen;
}

DeviceSlot slot_of(const std::vector<DeviceInfo>& devices, uint32_t index) {
  if (devices[index].kind == DeviceKind::cpu) return host_slot;
  // Plugins differ in what else they list, but count the cards of one model in the same order.
  return static_cast<DeviceSlot>(std::count_if(
      devices.begin(), devices.begin() + index,
      [&](const DeviceInfo& earlier) { return is_same_model(earlier, devices[index]); }));
}

DevicePlace place_of(const std::vector<DeviceInfo>& devices, uint32_t index) {
  const DeviceInfo& device = devices[index];
  const DeviceSlot slot = slot_of(devices, index);
  if (device.kind != DeviceKind::gpu) return {slot};
  // An index differs from plugin to plugin, and with CUDA_VISIBLE_DEVICES.
  return {slot,
          hex(stable_hash(device.uuid.empty() ? concat(device.name, " ", slot) : device.uuid))};
}

}  // namespace assay::harness
