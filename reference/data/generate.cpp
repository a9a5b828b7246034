#include "reference/data/generate.hpp"

namespace assay::reference {
namespace {

std::vector<Real> edges_of(const Tensor& tensor) {
  std::vector<Real> magnitudes;
  if (is_float(tensor.dtype)) {
    const auto [precision, roundoff, min_subnormal, min_normal, max, has_infinity] =
        format_of(tensor.dtype);
    magnitudes = {0,
                  min_subnormal,
                  min_normal - min_subnormal,
                  min_normal,
                  roundoff,
                  1,
                  1 + 2 * roundoff,
                  255.5,
                  0x1p31,
                  0x1p63,
                  max / 2,
                  max,
                  infinity,
                  not_a_number};
  } else {
    const auto [lowest, highest] = integer_range(tensor.dtype);
    magnitudes = {0,
                  1,
                  static_cast<Real>(tensor.zero_point()),
                  highest - 1.0L,
                  static_cast<Real>(highest),
                  -static_cast<Real>(lowest)};
    for (const Real limit : {0x1p7L, 0x1p8L, 0x1p11L, 0x1p24L, 0x1p31L, 0x1p53L}) {
      if (limit < highest) magnitudes.push_back(limit + 1);
    }
  }
  std::vector<Real> edges;
  for (const Real magnitude : magnitudes) edges.insert(edges.end(), {magnitude, -magnitude});
  return edges;
}

}  // namespace

Array random_bits(const Tensor& tensor, const Random& random) {
  Array array(tensor.dtype, tensor.element_count());
  const uint64_t mask = tensor.dtype == DType::boolean ? 1 : ~uint64_t{0};
  array.set_each_bits([=](int64_t index) { return random.bits(index) & mask; });
  return array;
}

EdgeDraws::EdgeDraws(const Tensor& tensor, const Random& random) : random_(random) {
  if (tensor.element_count() == 0) return;
  const std::vector<Real> edges = edges_of(tensor);
  choices_ = Array(tensor.dtype, std::ssize(edges));
  for (int64_t index = 0; index < choices_.size(); ++index) choices_.set_value(index, edges[index]);
}

Array edge_values(const Tensor& tensor, const Random& random) {
  Array array(tensor.dtype, tensor.element_count());
  const EdgeDraws edges(tensor, random);
  array.set_each_bits([&](int64_t index) { return edges.bits(index); });
  return array;
}

Headroom headroom_of(const Tensor& tensor) {
  if (is_float(tensor.dtype)) return {format_of(tensor.dtype).max, format_of(tensor.dtype).max};
  const auto [lowest, highest] = integer_range(tensor.dtype);
  int64_t least = 0;
  int64_t most = 0;
  if (tensor.quantization && !tensor.quantization->zero_points.empty()) {
    least = std::ranges::min(tensor.quantization->zero_points);
    most = std::ranges::max(tensor.quantization->zero_points);
  }
  return {static_cast<double>(least) - static_cast<double>(lowest),
          static_cast<double>(highest) - static_cast<double>(most)};
}

double power_of_two_below(double value) {
  return value > 0 && std::isfinite(value) ? std::ldexp(1.0, std::ilogb(value)) : value;
}

}  // namespace assay::reference
