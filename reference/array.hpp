// A tensor's elements on the host: dense, in logical row-major order, in their own dtype.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "assay/dtype.hpp"

namespace assay::reference {

class Array {
 public:
  Array() = default;
  /// All zeros.
  Array(DType dtype, int64_t count) : dtype_(dtype), bytes_(count * size_of(dtype)) {}

  DType dtype() const { return dtype_; }
  int64_t size() const { return static_cast<int64_t>(bytes_.size()) / size_of(dtype_); }
  std::byte* data() { return bytes_.data(); }
  const std::byte* data() const { return bytes_.data(); }

  double real(int64_t index) const;
  /// Rounds to nearest even; floats overflow to infinity and integers saturate.
  void set_real(int64_t index, double value);
  /// For integer types and bool, exactly. Setting wraps.
  int64_t integer(int64_t index) const;
  void set_integer(int64_t index, int64_t value);

 private:
  DType dtype_ = DType::f32;
  std::vector<std::byte> bytes_;
};

}  // namespace assay::reference
