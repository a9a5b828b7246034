#include "reference/array.hpp"

namespace assay::reference {

int64_t Array::integer(int64_t index) const {
  switch (dtype_) {
    case DType::i8: return load<int8_t>(index);
    case DType::i16: return load<int16_t>(index);
    case DType::i32: return load<int32_t>(index);
    default: return static_cast<int64_t>(bits(index));
  }
}

void Array::set_integer(int64_t index, int64_t value) {
  set_bits(index, dtype_ == DType::boolean ? static_cast<int64_t>(value != 0) : value);
}

void Array::set_value(int64_t index, Real value) {
  if (dtype_ == DType::f64) return store(index, static_cast<double>(value));
  if (dtype_ == DType::f32) return store(index, static_cast<float>(value));
  if (is_float(dtype_)) return set_real(index, round_to_odd(value));
  set_bits(index, std::llrint(round_to(dtype_, value)));
}

void Array::set_bits(int64_t index, uint64_t bits) {
  switch (size_of(dtype_)) {
    case 1: return store(index, static_cast<uint8_t>(bits));
    case 2: return store(index, static_cast<uint16_t>(bits));
    case 4: return store(index, static_cast<uint32_t>(bits));
    default: return store(index, bits);
  }
}

}  // namespace assay::reference
