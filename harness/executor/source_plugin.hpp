// The plugin that one source file builds into.
#pragma once

#include <filesystem>
#include <string>

namespace assay::harness {

/// By its extension: C++ or CUDA.
bool is_source_file(const std::filesystem::path& file);

/// Compiles `source` against the headers and libraries under `installation`, unless the cache has
/// the result. Workers can load the returned file for as long as this process lives.
/// Throws Status::invalid_argument with the compiler's own words.
std::filesystem::path build_source_plugin(const std::filesystem::path& source,
                                          const std::filesystem::path& installation,
                                          const std::string& cache_directory);

}  // namespace assay::harness
