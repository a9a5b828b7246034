// The bounds accept every honest way to sum, and reject faults of arithmetic.
#include <gmock/gmock.h>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using enum Behaviour;
using ::testing::HasSubstr;

constexpr std::array float_dtypes = {DType::f64, DType::f32, DType::f16, DType::bf16};

Problem fused_conv(DType dtype, double alpha, double side_scale) {
  return make_problem("conv",
                      {{"x", dtype, {2, 6, 5, 4}},
                       {"w", dtype, {8, 3, 3, 2}},
                       {"bias", dtype, {8}},
                       {"side", dtype, {2, 8, 5, 5}}},
                      {{"y", dtype}},
                      {{"groups", int64_t{2}},
                       {"pad", int64_t{1}},
                       {"alpha", alpha},
                       {"side_scale", side_scale},
                       {"activation", std::string("relu")}});
}

Problem quantized_conv(int64_t channels, double x_scale, double y_scale) {
  Tensor w{"w", DType::i8, {4, channels, 3}};
  w.quantization = {{0.25, 0.5, 0.125, 0.25}, {0, 3, -2, 0}, 0};
  return make_problem("conv",
                      {quantized("x", DType::u8, {2, channels, 9}, x_scale, 121), w,
                       quantized("bias", DType::i32, {4}, x_scale / 4)},
                      {quantized("y", DType::i8, {}, y_scale, -7)}, {{"pad", int64_t{1}}});
}

void expect_pass(const Problem& problem, Behaviour behaviour, uint64_t key = 0) {
  const Verdict verdict = examine(problem, behaviour, {}, key);
  EXPECT_TRUE(verdict.passed) << "behaviour " << static_cast<int>(behaviour) << " on "
                              << canonical_text(problem) << "\n"
                              << verdict.message;
  EXPECT_LE(verdict.error_ratio, 1);
}

std::string failure_of(const Problem& problem, Behaviour behaviour, uint64_t key = 0) {
  const Verdict verdict = examine(problem, behaviour, {}, key);
  return verdict.passed || verdict.inconclusive ? "passed: " + canonical_text(problem)
                                                : verdict.message;
}

TEST(Bounds, AcceptHonestSums) {
  uint64_t key = 0;
  for (const Behaviour behaviour :
       {sums_in_order, sums_backwards, sums_pairwise, scales_partial_sums, sums_like_tensor_cores,
        multiplies_padding, declares_flushing}) {
    for (const DType dtype : float_dtypes) {
      for (const int64_t depth : {0, 1, 2, 7, 64}) {
        expect_pass(make_matmul(dtype, 17, 19, depth), behaviour, ++key);
      }
      expect_pass(make_matmul(dtype, 2, 3, 9001, {{"alpha", 0.3}}), behaviour, ++key);
      expect_pass(fused_conv(dtype, 1, 1), behaviour, ++key);
      expect_pass(fused_conv(dtype, -0.7, 1.3), behaviour, ++key);
      expect_pass(fused_conv(dtype, 0x1p-6, 0), behaviour, ++key);
    }
  }
}

TEST(Bounds, AcceptDeclaredTf32) {
  for (const int64_t depth : {1, 3, 16, 500}) {
    expect_pass(make_matmul(DType::f32, 33, 31, depth, {}, Math::tf32), sums_like_tensor_cores);
  }
}

TEST(Bounds, AcceptTheCutOfAFactorThatIsInEveryTerm) {
  Problem problem = make_matmul(DType::f32, 3, 2000, 500, {}, Math::tf32);
  problem.inputs[1].strides = {0, 1};
  expect_pass(problem, sums_like_tensor_cores);
}

TEST(Bounds, AcceptSumsOfOneRepeatedTerm) {
  for (const DType dtype : float_dtypes) {
    const Problem problem =
        make_problem("matmul", {{"a", dtype, {3, 20000}, {1, 0}}, {"b", dtype, {20000, 2}, {0, 1}}},
                     {{"y", dtype}});
    expect_pass(problem, sums_in_order);
  }
}

TEST(Bounds, AcceptAnF32EpilogueOnIntegers) {
  expect_pass(make_matmul(DType::i8, 5, 7, 3000), sums_in_order);
  for (const int64_t channels : {1, 8, 700}) {
    for (const double y_scale : {0.03, 0.5, 7.7, 64.0}) {
      expect_pass(quantized_conv(channels, 0.125, y_scale), sums_in_order);
      expect_pass(quantized_conv(channels, 0.013, y_scale), sums_in_order);
    }
  }
}

TEST(Bounds, CatchOneTermLostFromOneOutput) {
  const Attributes relu = {{"activation", std::string("relu")}};
  for (uint64_t key = 0; key < 4; ++key) {
    for (const DType dtype : {DType::f64, DType::f32, DType::f16, DType::bf16, DType::i8}) {
      for (const int64_t depth : {5, 4000, 100352}) {
        EXPECT_THAT(failure_of(make_matmul(dtype, 1, 2, depth, relu), drops_one_term, key),
                    HasSubstr("on the data 'exact"));
      }
    }
    for (const double y_scale : {0.03, 0.5, 7.7, 64.0}) {
      EXPECT_THAT(failure_of(quantized_conv(700, 0.125, y_scale), drops_one_term, key),
                  HasSubstr("on the data 'exact"));
    }
  }
}

TEST(Bounds, CatchLostOperandPrecisionAtAnyDepth) {
  for (const int64_t depth : {4, 256, 60000}) {
    EXPECT_THAT(failure_of(make_matmul(DType::f32, 4, 4, depth), hides_tf32),
                HasSubstr("looks like tf32"));
    EXPECT_FALSE(
        examine(make_matmul(DType::f32, 4, 4, depth, {}, Math::tf32), sells_bf16_as_tf32).passed);
  }
}

TEST(Bounds, CatchANarrowAccumulator) {
  EXPECT_THAT(failure_of(make_matmul(DType::f16, 8, 8, 64), sums_in_f16),
              HasSubstr("on the data 'real"));
  EXPECT_THAT(failure_of(make_matmul(DType::i8, 4, 4, 4096), sums_integers_in_f32),
              HasSubstr("on the data 'same sign"));
}

TEST(Bounds, CatchMishandledSpecialValues) {
  EXPECT_THAT(failure_of(fused_conv(DType::f32, 1, 1), loses_nan),
              HasSubstr("finite where NaN or infinity belongs"));
  EXPECT_THAT(failure_of(fused_conv(DType::f32, 1, 0), reads_unused_side), HasSubstr("got nan"));
  for (const DType dtype : float_dtypes) {
    EXPECT_THAT(failure_of(make_matmul(dtype, 8, 8, 32), hides_flushing),
                HasSubstr("looks like subnormals flushed to zero"));
  }
}

TEST(Bounds, CatchFaultsOfQuantization) {
  EXPECT_THAT(failure_of(quantized_conv(8, 0.125, 64), rounds_ties_away),
              HasSubstr("off by one step"));
  EXPECT_THAT(failure_of(quantized_conv(8, 0.013, 0.5), pads_with_raw_zero),
              HasSubstr("on the data 'exact"));
}

}  // namespace
}  // namespace assay::test
