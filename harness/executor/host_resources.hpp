// What the host, and the control groups that this process is in, let a run use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::harness {

/// What was to spare at the first call.
uint64_t available_host_bytes();
size_t available_cores();

}  // namespace assay::harness
