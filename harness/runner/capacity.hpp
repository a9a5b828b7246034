// Whether a case fits in memory, decided before anything is allocated.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "assay/device.hpp"
#include "harness/spec/case.hpp"

namespace assay::harness {

/// What the host, and this process's control group, had to spare at the first call.
uint64_t available_host_bytes();

/// Why the case does not fit, or nothing. The harness itself takes `harness_bytes` of the host's.
std::optional<std::string> lack_of_memory(const Case& spec_case, const DeviceInfo& device,
                                          uint64_t workspace_bytes, uint64_t harness_bytes);
/// The same for any buffers, given by name and size.
std::optional<std::string> lack_of_memory(const std::map<std::string, uint64_t>& buffers,
                                          const DeviceInfo& device, uint64_t workspace_bytes,
                                          uint64_t harness_bytes);

}  // namespace assay::harness
