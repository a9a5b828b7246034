#include "reference/arrays/array.hpp"

#include <utility>

#include "reference/arrays/vector_code.hpp"

namespace assay::reference {
namespace {

// Elements may lie at any address in memory that a plugin's host gave.
template <class Element, class Value, class Convert>
void store_each(std::byte* __restrict to, int64_t count, const Value* __restrict values,
                const Convert& convert) {
  for (int64_t at = 0; at < count; ++at) {
    const auto element = static_cast<Element>(convert(values[at]));
    std::memcpy(to + at * sizeof(Element), &element, sizeof(Element));
  }
}

ASSAY_VECTOR_CODE void load_reals(DType dtype, const std::byte* from, int64_t count, double* to) {
  with_encoding(dtype, [=]<class Type>(Type) {
    double* __restrict values = to;
    for (int64_t at = 0; at < count; ++at) {
      typename Type::Stored element;
      std::memcpy(&element, from + at * sizeof(element), sizeof(element));
      values[at] = Type::decode(element);
    }
  });
}

ASSAY_VECTOR_CODE void store_reals(DType dtype, std::byte* to, int64_t count, const double* from) {
  with_encoding(dtype, [=]<class Type>(Type) {
    store_each<typename Type::Stored>(to, count, from, [](double x) { return Type::encode(x); });
  });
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
  store_reals(dtype_, data_ + first * size_of(dtype_), count, values);
}

void Array::write_bits(int64_t first, int64_t count, const uint64_t* patterns) {
  std::byte* to = data_ + first * size_of(dtype_);
  const auto same = [](uint64_t bits) { return bits; };
  switch (size_of(dtype_)) {
    case 1:
      return store_each<uint8_t>(to, count, patterns,
                                 [mask = byte_mask()](uint64_t bits) { return bits & mask; });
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
