// For a file with a kernel in plain C++. Its launch returns `[=] { ... }`, which does the work.
#pragma once

#include "assay/launch.hpp"

namespace assay::launch {

author::Backend* new_cpu_backend();
inline Enqueue adapt(Enqueue work) { return work; }

}  // namespace assay::launch

ASSAY_LAUNCH_PLUGIN(assay::launch::new_cpu_backend)
