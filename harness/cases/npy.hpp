// NumPy's .npy files.
#pragma once

#include <filesystem>
#include <string_view>

#include "assay/tensor.hpp"
#include "reference/arrays/array.hpp"

namespace assay::harness {

struct NpyFile {
  Dims shape;
  reference::Array values;  ///< Row-major, in the host's byte order.
};

/// From a file's bytes. Throws an Error.
NpyFile parse_npy(std::string_view content);
/// Throws an Error that names the file and what is wrong with it.
NpyFile read_npy(const std::filesystem::path& path);

/// The bytes of a file. NumPy has no bf16, so that is widened to f32, exactly.
std::string npy_content(const Dims& shape, const reference::Array& values);

}  // namespace assay::harness
