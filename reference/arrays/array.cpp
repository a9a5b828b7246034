#include "reference/arrays/array.hpp"

#include <utility>

#include "reference/arrays/vector_code.hpp"

namespace assay::reference {
namespace {

/// Elements may lie at any address in memory that a plugin's host gave.
template <class Element, class Convert>
void load_each(const std::byte* __restrict from, int64_t count, double* __restrict values,
               const Convert& convert) {
  for (int64_t at = 0; at < count; ++at) {
    Element element;
    std::memcpy(&element, from + at * sizeof(Element), sizeof(Element));
    values[at] = convert(element);
  }
}

template <class Element, class Value, class Convert>
void store_each(std::byte* __restrict to, int64_t count, const Value* __restrict values,
                const Convert& convert) {
  for (int64_t at = 0; at < count; ++at) {
    const auto element = static_cast<Element>(convert(values[at]));
    std::memcpy(to + at * sizeof(Element), &element, sizeof(Element));
  }
}

constexpr auto as_double = [](auto element) { return static_cast<double>(element); };

template <class Integer>
void store_saturated(std::byte* to, int64_t count, const double* values) {
  store_each<Integer>(to, count, values, [](double value) {
    constexpr double lowest = std::numeric_limits<Integer>::min();
    constexpr double highest = std::numeric_limits<Integer>::max();
    const double number = std::isnan(value) ? 0 : value;
    const double low = number < highest ? number : highest;
    // The last place of this sum is 1, so its low bits are the rounded number.
    return std::bit_cast<uint64_t>((low > lowest ? low : lowest) + 0x1.8p52);
  });
}

ASSAY_VECTOR_CODE void load_reals(DType dtype, const std::byte* from, int64_t count, double* to) {
  switch (dtype) {
    case DType::f64: return load_each<double>(from, count, to, as_double);
    case DType::f32: return load_each<float>(from, count, to, as_double);
    case DType::f16:
      return load_each<uint16_t>(from, count, to, [](uint16_t x) { return Half::decode(x); });
    case DType::bf16:
      return load_each<uint16_t>(from, count, to, [](uint16_t x) { return BrainFloat::decode(x); });
    case DType::i64: return load_each<int64_t>(from, count, to, as_double);
    case DType::i32: return load_each<int32_t>(from, count, to, as_double);
    case DType::i16: return load_each<int16_t>(from, count, to, as_double);
    case DType::i8: return load_each<int8_t>(from, count, to, as_double);
    default: return load_each<uint8_t>(from, count, to, as_double);
  }
}

/// For every type but i64.
ASSAY_VECTOR_CODE void store_reals(DType dtype, std::byte* to, int64_t count, const double* from) {
  switch (dtype) {
    case DType::f64: return store_each<double>(to, count, from, as_double);
    case DType::f32: return store_each<float>(to, count, from, as_double);
    case DType::f16:
      return store_each<uint16_t>(to, count, from, [](double x) { return Half::encode(x); });
    case DType::bf16:
      return store_each<uint16_t>(to, count, from, [](double x) { return BrainFloat::encode(x); });
    case DType::i32: return store_saturated<int32_t>(to, count, from);
    case DType::i16: return store_saturated<int16_t>(to, count, from);
    case DType::i8: return store_saturated<int8_t>(to, count, from);
    case DType::u8: return store_saturated<uint8_t>(to, count, from);
    default: return store_each<uint8_t>(to, count, from, [](double x) { return x != 0; });
  }
}

}  // namespace

Array::Array(DType dtype, int64_t count)
    : dtype_(dtype),
      size_(count),
      data_(static_cast<std::byte*>(allocate_zeros(count * size_of(dtype)))),
      owns_data_(true) {}

Array Array::borrowed(DType dtype, int64_t count, std::byte* elements) {
  Array array;
  array.dtype_ = dtype;
  array.size_ = count;
  array.data_ = elements;
  return array;
}

Array::Array(const Array& other) : Array(other.dtype_, other.size_) {
  parallel_for(size_ * size_of(dtype_), 1 << 22, [&](int64_t begin, int64_t end) {
    std::memcpy(data_ + begin, other.data_ + begin, end - begin);
  });
}

Array::~Array() {
  if (owns_data_) release_zeros(data_, size_ * size_of(dtype_));
}

void Array::swap(Array& other) noexcept {
  std::swap(dtype_, other.dtype_);
  std::swap(size_, other.size_);
  std::swap(data_, other.data_);
  std::swap(owns_data_, other.owns_data_);
}

void Array::read(int64_t first, int64_t count, double* values) const {
  load_reals(dtype_, data_ + first * size_of(dtype_), count, values);
}

void Array::write(int64_t first, int64_t count, const double* values) {
  if (dtype_ != DType::i64) {
    return store_reals(dtype_, data_ + first * size_of(dtype_), count, values);
  }
  for (int64_t at = 0; at < count; ++at) set_value(first + at, values[at]);
}

void Array::write_bits(int64_t first, int64_t count, const uint64_t* patterns) {
  std::byte* to = data_ + first * size_of(dtype_);
  const auto same = [](uint64_t bits) { return bits; };
  switch (size_of(dtype_)) {
    case 1: return store_each<uint8_t>(to, count, patterns, same);
    case 2: return store_each<uint16_t>(to, count, patterns, same);
    case 4: return store_each<uint32_t>(to, count, patterns, same);
    default: return store_each<uint64_t>(to, count, patterns, same);
  }
}

void Array::set_value(int64_t index, Real value) {
  if (dtype_ == DType::f64) return store(index, static_cast<double>(value));
  if (dtype_ == DType::f32) return store(index, static_cast<float>(value));
  if (is_float(dtype_)) return set_real(index, round_to_odd(value));
  set_bits(index, std::llrint(round_to(dtype_, value)));
}

}  // namespace assay::reference
