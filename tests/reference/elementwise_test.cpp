// The results and bounds of add and the conversions.
#include <gmock/gmock.h>

#include "reference/oracle.hpp"
#include "tests/reference/problems.hpp"

namespace assay::reference {
namespace {

using test::array_of;
using test::make_problem;
using test::quantized;
using ::testing::ElementsAre;

std::vector<Real> result_of(const Problem& problem, const Inputs& inputs) {
  return test::values_of(evaluate(problem, inputs).front());
}

/// For a problem with one element in each operand.
bool accepts(const Problem& problem, const std::vector<Real>& values, Real got,
             const Contract& contract = {}) {
  Inputs inputs;
  for (const Tensor& input : problem.inputs) {
    inputs.push_back(array_of(input.dtype, {values[inputs.size()]}));
  }
  const auto expected = oracle_for(problem.op).expect(problem, inputs, DataKind::arbitrary);
  return assess(expected.front(), array_of(problem["y"].dtype, {got}), 0, contract).passed;
}

Problem scalar_add(DType dtype) {
  return make_problem("add", {{"a", dtype}, {"b", dtype}}, {{"y", dtype}});
}

TEST(Add, BroadcastsAndWraps) {
  const Problem problem =
      make_problem("add", {{"a", DType::i8, {2, 1}}, {"b", DType::i8, {2}}}, {{"y", DType::i8}});
  EXPECT_THAT(result_of(problem, {array_of(DType::i8, {127, -128}), array_of(DType::i8, {1, -1})}),
              ElementsAre(-128, 126, -127, 127));
}

TEST(Add, AllowsOnlyTheCorrectRounding) {
  EXPECT_TRUE(accepts(scalar_add(DType::f32), {1, 0x1p-24}, 1));
  EXPECT_FALSE(accepts(scalar_add(DType::f32), {1, 0x1p-24}, 1 + 0x1p-23));
  EXPECT_TRUE(accepts(scalar_add(DType::f64), {1, 0x1p-53 + 0x1p-105}, 1 + 0x1p-52));
  EXPECT_FALSE(accepts(scalar_add(DType::f16), {65504, 16}, 65504));
}

TEST(Add, FlushesOnlyIfDeclared) {
  EXPECT_FALSE(accepts(scalar_add(DType::f32), {0x1p-127, 0x1p-127}, 0));
  EXPECT_TRUE(
      accepts(scalar_add(DType::f32), {0x1p-127, 0x1p-127}, 0, {.flushes_subnormals = true}));
}

TEST(Cast, TruncatesAndSaturates) {
  const Problem problem = make_problem("cast", {{"x", DType::f32, {5}}}, {{"y", DType::i8}});
  EXPECT_THAT(result_of(problem, {array_of(DType::f32, {1.9, -1.9, 1e9, -infinity, not_a_number})}),
              ElementsAre(1, -1, 127, -128, 0));
}

TEST(Cast, DoesNotLetIntegersPassThroughFloats) {
  const Problem problem = make_problem("cast", {{"x", DType::i64}}, {{"y", DType::i32}});
  EXPECT_TRUE(accepts(problem, {0x1p24 + 1}, 0x1p24 + 1));
  EXPECT_FALSE(accepts(problem, {0x1p24 + 1}, 0x1p24));
}

TEST(Cast, MayRoundTwiceToAShortFloat) {
  const Problem problem = make_problem("cast", {{"x", DType::f64}}, {{"y", DType::f16}});
  EXPECT_TRUE(accepts(problem, {1 + 0x1p-11 + 0x1p-40}, 1 + 0x1p-10));
  EXPECT_TRUE(accepts(problem, {1 + 0x1p-11 + 0x1p-40}, 1));
  EXPECT_FALSE(accepts(problem, {1 + 0x1p-11 + 0x1p-20}, 1));
}

TEST(Quantize, RoundsThenAddsTheZeroPointThenSaturates) {
  const Problem problem =
      make_problem("quantize", {{"x", DType::f32, {4}}}, {quantized("y", DType::u8, {}, 0.5, 3)});
  EXPECT_THAT(result_of(problem, {array_of(DType::f32, {0.25, 0.75, -9, 200})}),
              ElementsAre(3, 5, 0, 255));
}

TEST(Quantize, ChecksTiesOnlyWhereTheArithmeticIsExact) {
  const auto with_scale = [](double scale) {
    return make_problem("quantize", {{"x", DType::f32}}, {quantized("y", DType::i8, {}, scale)});
  };
  EXPECT_FALSE(accepts(with_scale(0.5), {1.25}, 3));
  EXPECT_TRUE(accepts(with_scale(0.1), {0.25}, 2));
  EXPECT_TRUE(accepts(with_scale(0.1), {0.25}, 3));
  EXPECT_FALSE(accepts(with_scale(0.1), {0.2499}, 3));
}

TEST(Rescale, HoldsFixedPointToUnderOneStep) {
  const Problem problem = make_problem("rescale", {quantized("x", DType::i32, {}, 0.25)},
                                       {quantized("y", DType::i8, {}, 1)});
  EXPECT_FALSE(accepts(problem, {5}, 2));
  EXPECT_TRUE(accepts(problem, {5}, 2, {.fixed_point = true}));
  EXPECT_FALSE(accepts(problem, {4}, 2, {.fixed_point = true}));
}

TEST(Dequantize, FollowsTheQuantizedAxis) {
  const Tensor x{.name = "x",
                 .dtype = DType::i8,
                 .shape = {2, 2},
                 .quantization = Quantization{{0.5, 2}, {1, -1}, 1}};
  EXPECT_THAT(
      result_of(make_problem("dequantize", {x}, {{"y"}}), {array_of(DType::i8, {3, 3, 5, 5})}),
      ElementsAre(1, 8, 2, 12));
}

TEST(Copy, KeepsTheSignOfZero) {
  const Problem problem = make_problem("copy", {{"x"}}, {{"y"}});
  EXPECT_TRUE(accepts(problem, {-0.0}, -0.0));
  EXPECT_FALSE(accepts(problem, {-0.0}, 0.0));
}

}  // namespace
}  // namespace assay::reference
