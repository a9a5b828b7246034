// The rates that a backend's probes gave. Its jobs share them, so each is measured once a device.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "harness/executor/protocol.hpp"

namespace assay::harness {

class MeasuredLimits {
 public:
  /// `measure` is called only the first time.
  std::optional<MeasuredRate> rate(uint32_t device, const request::MeasureLimit& probe,
                                   const std::function<std::optional<MeasuredRate>()>& measure) {
    const std::lock_guard lock(mutex_);
    const std::tuple key(device, probe.limit, probe.dtype, probe.math);
    if (!rates_.contains(key)) rates_[key] = measure();
    return rates_[key];
  }

  std::vector<std::pair<request::MeasureLimit, double>> of(uint32_t device) const {
    const std::lock_guard lock(mutex_);
    std::vector<std::pair<request::MeasureLimit, double>> found;
    for (const auto& [key, measured] : rates_) {
      const auto [index, limit, dtype, math] = key;
      if (index == device && measured)
        found.push_back({{limit, dtype, math}, measured->per_second});
    }
    return found;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::tuple<uint32_t, Limit, DType, Math>, std::optional<MeasuredRate>> rates_;
};

}  // namespace assay::harness
