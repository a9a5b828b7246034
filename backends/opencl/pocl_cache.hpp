// PoCL builds every kernel through files in a cache folder of its own. If it cannot make that
// folder it has no device, and if the disk is full it blames the kernel, or ends the process.
#pragma once

#include <string>

namespace assay::opencl {

/// Call before a driver starts. If PoCL's folder is read-only or short of room, points PoCL at one
/// in `cache_directory`, or else in the temporary folder.
void prepare_pocl_cache(const std::string& cache_directory);

/// Throws Status::unavailable if a build may not fit.
void check_pocl_cache();

}  // namespace assay::opencl
