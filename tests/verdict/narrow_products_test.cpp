// The bounds of scaled_matmul, against models of real kernels.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using reference::Array;

/// Makes each element of y by `element(inputs, row, column)`.
template <class Element>
Kernel by_element(const Problem& problem, Element element) {
  return [=](Addresses operands) {
    const reference::Inputs inputs = inputs_at(problem, operands);
    const int64_t n = problem["y"].shape[1];
    std::vector<Array> y(1, Array(problem["y"].dtype, problem["y"].element_count()));
    for (int64_t at = 0; at < y[0].size(); ++at) y[0].set_real(at, element(inputs, at / n, at % n));
    store_outputs(problem, y, operands);
  };
}

Problem fp8_product(int64_t k, Math math, DType y = DType::bf16) {
  return make_problem(
      "scaled_matmul",
      {{"a", DType::f8e4m3, {4, k}}, {"b", DType::f8e4m3, {k, 8}}, {"a_scale", DType::f32, {4, 1}}},
      {{"y", y}}, {}, math);
}

/// Hopper's instruction: each addend, and the result, is cut to 13 bits below the largest's first.
double hopper_step(double sum, std::span<const double> terms) {
  double largest = std::abs(sum), plain = sum;
  for (const double term : terms) {
    largest = std::max(largest, std::abs(term));
    plain += term;
  }
  if (!std::isfinite(plain) || largest == 0) return plain;
  const auto cut = [](double value, double like) {
    const double place = std::ldexp(1.0, std::ilogb(like) - 13);
    return std::trunc(value / place) * place;
  };
  sum = cut(sum, largest);
  for (const double term : terms) sum += cut(term, largest);
  return sum == 0 ? 0 : cut(sum, sum);
}

/// It moves its sums to f32 after every `interval` terms, a multiple of 32.
Verdict examine_hopper(const Problem& problem, int64_t interval, const Contract& contract) {
  const int64_t k = problem["a"].shape[1];
  const auto element = [=](const reference::Inputs& in, int64_t row, int64_t column) {
    float total = 0;
    double partial = 0;
    std::vector<double> terms;
    for (int64_t depth = 0; depth < k; ++depth) {
      terms.push_back(in[0].real(row * k + depth) * in[1].real(depth * 8 + column));
      if ((depth + 1) % 32 == 0) partial = hopper_step(partial, std::exchange(terms, {}));
      if ((depth + 1) % interval == 0) total += static_cast<float>(std::exchange(partial, 0));
    }
    return total * static_cast<float>(in[2].real(row));
  };
  return assay::examine({problem, "", contract}, by_element(problem, element));
}

constexpr Contract moves_sums{.partial_sum_bits = 14, .partial_sum_terms = 128};
constexpr Contract never_moves_sums{.partial_sum_bits = 14};

TEST(PartialSums, PassIfTheyMoveAsDeclared) {
  for (const DType y : {DType::bf16, DType::f32}) {
    const Verdict verdict = examine_hopper(fp8_product(2048, Math::strict, y), 128, moves_sums);
    EXPECT_TRUE(verdict.passed) << verdict.message;
    EXPECT_LT(verdict.resolution, 0.004);
  }
}

TEST(PartialSums, FailIfTheyMoveLessOften) {
  for (const auto& [k, interval] : {std::pair{256, 256}, {2048, 2048}, {2048, 256}}) {
    EXPECT_FALSE(examine_hopper(fp8_product(k, Math::strict), interval, moves_sums).passed)
        << k << " terms, moved after " << interval;
  }
}

TEST(PartialSums, MustBeDeclared) {
  EXPECT_THAT(examine_hopper(fp8_product(512, Math::strict), 128, {}).message,
              testing::HasSubstr("it looks like short partial sums"));
  EXPECT_THAT(examine_hopper(fp8_product(512, Math::fast), 512, moves_sums).message,
              testing::HasSubstr("it looks like partial sums that never move"));
}

TEST(PartialSums, NeedNotMoveUnderFastMath) {
  const Verdict verdict = examine_hopper(fp8_product(2048, Math::fast), 2048, never_moves_sums);
  EXPECT_TRUE(verdict.passed) << verdict.message;
  const Problem strict = fp8_product(2048, Math::strict);
  EXPECT_THAT(contract_violation(never_moves_sums, strict).value_or(""),
              testing::HasSubstr("every 128 terms"));
  EXPECT_TRUE(contract_violation({.partial_sum_bits = 14, .partial_sum_terms = 256}, strict));
  EXPECT_TRUE(contract_violation({.partial_sum_bits = 8, .partial_sum_terms = 32}, strict));
  EXPECT_TRUE(contract_violation(moves_sums, make_matmul(DType::bf16, 2, 2, 2)));
}

using ScaleWeight = std::function<double(double code, double scale, double zero)>;

/// Groups of 128 weights, whose sums are rounded to `sums` after each term.
Verdict examine_weights(DType a, DType b, DType scales, const ScaleWeight& weight,
                        DType sums = DType::f32) {
  constexpr int64_t k = 1024, n = 16;
  const Problem problem = make_problem("scaled_matmul",
                                       {{"a", a, {8, k}},
                                        {"b", b, {k, n}},
                                        {"b_scale", scales, {k / 128, n}},
                                        {"b_zero", scales, {k / 128, n}}},
                                       {{"y", DType::f32}});
  const auto element = [&](const reference::Inputs& in, int64_t row, int64_t column) {
    double sum = 0;
    for (int64_t depth = 0; depth < k; ++depth) {
      const int64_t group = depth / 128 * n + column;
      sum += in[0].real(row * k + depth) *
             weight(in[1].real(depth * n + column), in[2].real(group), in[3].real(group));
      sum = static_cast<double>(reference::round_to(sums, sum));
    }
    return sum;
  };
  return examine(problem, by_element(problem, element));
}

auto rounding_to(DType dtype) {
  return [dtype](double value) { return static_cast<double>(reference::round_to(dtype, value)); };
}

TEST(ScaledWeights, MayBeRoundedInEitherUsualWay) {
  for (const auto& [a, b, scales] : {std::tuple{DType::bf16, DType::u4, DType::bf16},
                                     {DType::f16, DType::i4, DType::f32},
                                     {DType::bf16, DType::u8, DType::f32}}) {
    const auto r = rounding_to(a);
    const ScaleWeight subtracting = [r](double code, double scale, double zero) {
      return r(r(code - r(zero)) * r(scale));
    };
    const ScaleWeight fused = [r](double code, double scale, double zero) {
      return r(code * r(scale) - r(zero * scale));
    };
    for (const ScaleWeight& weight : {subtracting, fused}) {
      const Verdict verdict = examine_weights(a, b, scales, weight);
      EXPECT_TRUE(verdict.passed) << to_string(b) << ": " << verdict.message;
    }
  }
}

TEST(ScaledWeights, MayNotBeRoundedFurtherOrSummedIn16Bits) {
  const auto passes = [](DType weights, DType sums) {
    const auto weight = [r = rounding_to(weights)](double code, double scale, double zero) {
      return r((code - zero) * scale);
    };
    return examine_weights(DType::f16, DType::u4, DType::f16, weight, sums).passed;
  };
  EXPECT_TRUE(passes(DType::f16, DType::f32));
  EXPECT_FALSE(passes(DType::bf16, DType::f32));
  EXPECT_FALSE(passes(DType::f16, DType::f16));
}

}  // namespace
}  // namespace assay::test
