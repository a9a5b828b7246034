#include "tests/plugins/summation.hpp"

#include <numeric>
#include <vector>

#include "reference/numbers/number.hpp"

namespace assay::test {
namespace {

double cut_to_multiple(double value, int exponent) {
  return std::ldexp(std::trunc(std::ldexp(value, -exponent)), exponent);
}

/// Toward zero, in a format with f32's exponents.
double cut_to_bits(double value, int bits) {
  if (value == 0 || !std::isfinite(value)) return value;
  return cut_to_multiple(value, std::max(std::ilogb(value), -126) + 1 - bits);
}

double as_read(Behaviour behaviour, const Problem& problem, double factor) {
  const DType dtype = problem.inputs[0].dtype;
  const bool tiny = is_float(dtype) && std::abs(factor) < reference::format_of(dtype).min_normal;
  switch (behaviour) {
    case Behaviour::declares_flushing:
    case Behaviour::hides_flushing: return tiny ? 0 : factor;
    case Behaviour::hides_tf32: return cut_to_bits(factor, tf32_bits);
    case Behaviour::hides_behind_winograd: return cut_to_bits(factor, 16);
    case Behaviour::writes_zeros: return 0;
    case Behaviour::sells_bf16_as_tf32:
      return static_cast<double>(reference::round_to(DType::bf16, factor));
    case Behaviour::sums_like_tensor_cores:
      return problem.math == Math::tf32 ? cut_to_bits(factor, tf32_bits) : factor;
    default: return factor;
  }
}

/// Blocks of exact products are aligned to their largest with one spare bit, and all is truncated.
double sum_in_aligned_blocks(std::span<const double> products) {
  constexpr size_t block = 16;
  double sum = 0;
  for (size_t first = 0; first < products.size(); first += block) {
    const auto addends = products.subspan(first, std::min(block, products.size() - first));
    double largest = std::abs(sum);
    for (const double addend : addends) largest = std::max(largest, std::abs(addend));
    const int exponent = std::isnormal(largest) ? std::ilogb(largest) - 24 : 0;
    sum = cut_to_multiple(sum, exponent);
    for (const double addend : addends) sum += cut_to_multiple(addend, exponent);
    sum = cut_to_bits(sum, 24);
  }
  return sum;
}

struct RoundedAdd {
  DType accumulator;

  double operator()(double left, double right) const {
    return static_cast<double>(reference::round_to(accumulator, left + right));
  }
};

double sum_pairwise(std::span<const double> products, RoundedAdd add) {
  std::vector<double> level(products.begin(), products.end());
  for (size_t step = 1; step < level.size(); step *= 2) {
    for (size_t left = 0; left + step < level.size(); left += 2 * step) {
      level[left] = add(level[left], level[left + step]);
    }
  }
  return level.empty() ? 0 : level.front();
}

}  // namespace

double scaled_sum(Behaviour behaviour, const Problem& problem, DType accumulator, double alpha,
                  std::span<const FactorPair> pairs) {
  std::vector<double> products;
  for (const auto& [a, b] : pairs) {
    products.push_back(as_read(behaviour, problem, a) * as_read(behaviour, problem, b));
  }
  const RoundedAdd add{accumulator};
  const auto scale = [&](double sum) { return add(add(alpha, 0) * sum, 0); };
  switch (behaviour) {
    case Behaviour::sums_backwards:
      return scale(std::accumulate(products.rbegin(), products.rend(), 0.0, add));
    case Behaviour::sums_pairwise: return scale(sum_pairwise(products, add));
    case Behaviour::sums_like_tensor_cores:
      return scale(accumulator == DType::f32 ? sum_in_aligned_blocks(products)
                                             : sum_pairwise(products, add));
    case Behaviour::sums_in_f16:
      return scale(std::accumulate(products.begin(), products.end(), 0.0, RoundedAdd{DType::f16}));
    case Behaviour::scales_partial_sums: {
      std::array<double, 4> shares{};
      for (size_t term = 0; term < products.size(); ++term) {
        shares.at(term % 4) = add(shares.at(term % 4), products[term]);
      }
      for (double& share : shares) share = scale(share);
      return std::accumulate(shares.begin(), shares.end(), 0.0, add);
    }
    default: return scale(std::accumulate(products.begin(), products.end(), 0.0, add));
  }
}

}  // namespace assay::test
