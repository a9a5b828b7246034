// A tensor's elements on the host: dense, in logical row-major order, in their own dtype.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "assay/dtype.hpp"
#include "reference/buffer.hpp"
#include "reference/number.hpp"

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

  double real(int64_t index) const {
    switch (dtype_) {
      case DType::f64: return load<double>(index);
      case DType::f32: return load<float>(index);
      case DType::f16: return Half::decode(load<uint16_t>(index));
      case DType::bf16: return BrainFloat::decode(load<uint16_t>(index));
      default: return static_cast<double>(integer(index));
    }
  }
  /// Rounds to nearest even; floats overflow to infinity and integers saturate.
  void set_real(int64_t index, double value) {
    switch (dtype_) {
      case DType::f64: return store(index, value);
      case DType::f32: return store(index, static_cast<float>(value));
      case DType::f16: return store(index, Half::encode(value));
      case DType::bf16: return store(index, BrainFloat::encode(value));
      default: return set_value(index, value);
    }
  }

  /// For integer types and bool, exactly. Setting wraps.
  int64_t integer(int64_t index) const;
  void set_integer(int64_t index, int64_t value);

  /// As `real` and `set_real`, but wide enough for i64.
  Real value(int64_t index) const {
    return dtype_ == DType::i64 ? static_cast<Real>(load<int64_t>(index)) : real(index);
  }
  void set_value(int64_t index, Real value);

  /// The element's bit pattern, in the low bits.
  uint64_t bits(int64_t index) const {
    switch (size_of(dtype_)) {
      case 1: return load<uint8_t>(index);
      case 2: return load<uint16_t>(index);
      case 4: return load<uint32_t>(index);
      default: return load<uint64_t>(index);
    }
  }
  void set_bits(int64_t index, uint64_t bits);

 private:
  template <class Element>
  Element load(int64_t index) const {
    Element element;
    std::memcpy(&element, data() + index * sizeof(Element), sizeof(Element));
    return element;
  }
  template <class Element>
  void store(int64_t index, Element element) {
    std::memcpy(data() + index * sizeof(Element), &element, sizeof(Element));
  }

  DType dtype_ = DType::f32;
  Buffer<std::byte> bytes_;
};

}  // namespace assay::reference
