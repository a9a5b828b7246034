// Building blocks of data sets.
#pragma once

#include <algorithm>
#include <vector>

#include "reference/arrays/parallel.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

/// `centred_at(index)` gives each element less its zero point, to be rounded and saturated.
template <class CentredAt>
Array generate(const Tensor& tensor, const CentredAt& centred_at) {
  Array array(tensor.dtype, tensor.element_count());
  const AxisIndex channel = quantization_index(tensor);
  const bool shifts = tensor.quantization.has_value();
  const auto common = static_cast<double>(channel.extent() == 1 ? tensor.zero_point() : 0);
  array.set_each_real([&, shifts, common](int64_t index) {
    const double centred = centred_at(index);
    if (!shifts) return centred;
    return centred + (channel.extent() == 1
                          ? common
                          : static_cast<double>(tensor.zero_point(channel(index))));
  });
  return array;
}

/// Every bit pattern of the type is as likely; a bool is 0 or 1.
Array random_bits(const Tensor& tensor, const Random& random);

/// Draws from the values at the edges of the type. For floats: zeros, subnormals, the largest,
/// infinities and NaN. For integers: both ends, around zero, and where floats run out of bits.
class EdgeDraws {
 public:
  EdgeDraws(const Tensor& tensor, const Random& random);
  uint64_t bits(int64_t index) const {
    return choices_.bits(random_.below(index, choices_.size()));
  }

 private:
  Array choices_;
  Random random_;
};

/// One for every element.
Array edge_values(const Tensor& tensor, const Random& random);

/// How far a tensor's stored values can go from the zero point, on every channel.
struct Headroom {
  double below;
  double above;

  double widest() const { return std::max(below, above); }
  /// Whether both signs have room for data.
  bool is_two_sided() const { return 4 * std::min(below, above) >= widest(); }
  /// The largest magnitude that `fit` leaves as it is.
  double usable() const { return is_two_sided() ? std::min(below, above) : widest(); }
  /// Moves a value to the side that has room.
  double fit(double centred) const {
    return is_two_sided() ? centred : std::copysign(centred, above - below);
  }
};
Headroom headroom_of(const Tensor& tensor);

inline bool is_among(std::string_view op, std::initializer_list<std::string_view> ops) {
  return std::ranges::find(ops, op) != ops.end();
}

/// For an exponent that a normal double has.
inline double power_of_two(int64_t exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(1023 + exponent) << 52);
}

/// The greatest power of two that is not above `value`.
double power_of_two_below(double value);

}  // namespace assay::reference
