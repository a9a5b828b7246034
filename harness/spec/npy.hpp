// NumPy's .npy files.
#pragma once

#include <filesystem>

#include "assay/tensor.hpp"
#include "reference/array.hpp"

namespace assay::harness {

struct NpyFile {
  Dims shape;
  reference::Array values;  ///< Row-major, in the host's byte order.
};

/// Throws an Error that names the file and what is wrong with it.
NpyFile read_npy(const std::filesystem::path& path);

}  // namespace assay::harness
