// A tensor's elements on the host: dense, in logical row-major order, in their own dtype.
// A 4-bit element has a byte to itself here, so that threads may set neighbours.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "assay/dtype.hpp"
#include "reference/arrays/buffer.hpp"
#include "reference/arrays/parallel.hpp"
#include "reference/numbers/number.hpp"

namespace assay::reference {

class Array {
 public:
  Array() = default;
  /// All zeros.
  Array(DType dtype, int64_t count);
  /// Elements that lie elsewhere, and must outlive this. A copy has its own.
  static Array borrowed(DType dtype, int64_t count, std::byte* elements);

  Array(const Array& other);
  Array(Array&& other) noexcept { swap(other); }
  Array& operator=(Array other) noexcept {
    swap(other);
    return *this;
  }
  ~Array();

  DType dtype() const { return dtype_; }
  int64_t size() const { return size_; }
  std::byte* data() { return data_; }
  const std::byte* data() const { return data_; }

  double real(int64_t index) const {
    return with_encoding(
        dtype_, [&]<class Type>(Type) { return Type::decode(load<typename Type::Stored>(index)); });
  }
  /// Rounds as `round_to` does.
  void set_real(int64_t index, double value) {
    with_encoding(dtype_, [&](auto type) { store(index, type.encode(value)); });
  }

  /// `real` and `set_real` on `count` elements from `first`, and many times as fast.
  void read(int64_t first, int64_t count, double* values) const;
  void write(int64_t first, int64_t count, const double* values);
  /// Sets every element, on all cores, as `set_real(index, value_at(index))` would.
  template <class ValueAt>
  void set_each_real(const ValueAt& value_at) {
    parallel_blocks(size_, [&](int64_t first, int64_t count) {
      Block values;
      tabulate(value_at, first, count, values.data());
      write(first, count, values.data());
    });
  }
  /// The same for `set_value`. A double stays one: x87 is very slow on NaN and on underflow.
  template <class ValueAt>
  void set_each_value(const ValueAt& value_at) {
    if constexpr (std::is_same_v<decltype(value_at(size_)), double>) {
      set_each_real(value_at);
    } else {
      parallel_each(size_, [&](int64_t index) { set_value(index, value_at(index)); });
    }
  }
  /// The same for `set_bits`.
  template <class BitsAt>
  void set_each_bits(const BitsAt& bits_at) {
    parallel_blocks(size_, [&](int64_t first, int64_t count) {
      std::array<uint64_t, block_length> patterns;
      tabulate(bits_at, first, count, patterns.data());
      write_bits(first, count, patterns.data());
    });
  }

  /// For integer types and bool, exactly. Setting wraps.
  int64_t integer(int64_t index) const {
    const int spare = is_of_kind(dtype_, DTypeKind::signed_integer) ? 64 - bits_of(dtype_) : 0;
    return static_cast<int64_t>(bits(index) << spare) >> spare;
  }
  void set_integer(int64_t index, int64_t value) {
    set_bits(index, dtype_ == DType::boolean ? static_cast<int64_t>(value != 0) : value);
  }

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
  void set_bits(int64_t index, uint64_t bits) {
    switch (size_of(dtype_)) {
      case 1: return store(index, static_cast<uint8_t>(bits & byte_mask()));
      case 2: return store(index, static_cast<uint16_t>(bits));
      case 4: return store(index, static_cast<uint32_t>(bits));
      default: return store(index, bits);
    }
  }

 private:
  void swap(Array& other) noexcept;
  uint64_t byte_mask() const { return (1U << bits_of(dtype_)) - 1; }
  void write_bits(int64_t first, int64_t count, const uint64_t* patterns);

  template <class ValueAt, class Value>
  [[gnu::flatten]] static void tabulate(const ValueAt& value_at, int64_t first, int64_t count,
                                        Value* __restrict values) {
    for (int64_t at = 0; at < count; ++at) values[at] = value_at(first + at);
  }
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
  int64_t size_ = 0;
  std::byte* data_ = nullptr;
  bool owns_data_ = false;
};

}  // namespace assay::reference
