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
  /// Its bytes are of no type that the file names, as ml_dtypes saves f8e4m3, i4 and u4. They are
  /// held as u8.
  bool is_untyped = false;
};

/// From a file's bytes. Throws an Error.
NpyFile parse_npy(std::string_view content);
/// Throws an Error that names the file and what is wrong with it.
NpyFile read_npy(const std::filesystem::path& path);

/// The bytes of a file. A type that NumPy lacks is widened, exactly, to one that it has.
std::string npy_content(const Dims& shape, const reference::Array& values);

}  // namespace assay::harness
