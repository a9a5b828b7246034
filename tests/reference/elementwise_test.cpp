// The results and bounds of the elementwise ops.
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
  return check_element(expected.front(), array_of(problem["y"].dtype, {got}), 0, contract).passed;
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

Problem scalar_function(const char* op, DType dtype = DType::f32) {
  return make_problem(op, {{"x", dtype}}, {{"y", dtype}});
}

TEST(Mul, AllowsOnlyTheCorrectRounding) {
  const Problem problem = make_problem("mul", {{"a"}, {"b"}}, {{"y"}});
  EXPECT_TRUE(accepts(problem, {1 + 0x1p-12, 1 + 0x1p-12}, 1 + 0x1p-11));
  EXPECT_FALSE(accepts(problem, {1 + 0x1p-12, 1 + 0x1p-12}, 1 + 0x1p-11 + 0x1p-23));
}

TEST(Functions, HoldToTheirUlps) {
  for (const DType dtype : {DType::f32, DType::f64}) {
    const Real ulp = 2 * format_of(dtype).roundoff;
    EXPECT_TRUE(accepts(scalar_function("exp2", dtype), {0}, 1 + 3 * ulp));
    EXPECT_FALSE(accepts(scalar_function("exp2", dtype), {0}, 1 + 4 * ulp));
    EXPECT_TRUE(accepts(scalar_function("rsqrt", dtype), {1}, 1 + 2 * ulp));
    EXPECT_FALSE(accepts(scalar_function("rsqrt", dtype), {1}, 1 + 3 * ulp));
  }
  EXPECT_FALSE(accepts(scalar_function("exp2", DType::f16), {0}, 1 + 0x1p-10));
}

/// Whether a formula in f32 passes on all of the op's generated data.
bool passes_everywhere(const char* op, float (*formula)(float),
                       const test::Attributes& attributes = {}) {
  const Problem problem = make_problem(op, {{"x", DType::f32, {2000}}}, {{"y"}}, attributes);
  const Oracle& oracle = oracle_for(op);
  for (const DataSet& set : oracle.data_sets(problem)) {
    const Inputs inputs = {set.make(problem["x"], Random(1))};
    const auto expected = oracle.expect(problem, inputs, set.kind);
    Array got = inputs.front();
    for (int64_t index = 0; index < got.size(); ++index) {
      got.set_real(index, formula(static_cast<float>(got.real(index))));
      if (!check_element(expected.front(), got, index, {}).passed) return false;
    }
  }
  return true;
}

float textbook_tanh_gelu(float x) {
  return 0.5F * x * (1 + std::tanh(0.7978845608F * (x + 0.044715F * x * x * x)));
}

TEST(Functions, AcceptSoundFormulas) {
  EXPECT_TRUE(passes_everywhere("sigmoid", [](float x) { return 1 / (1 + std::exp(-x)); }));
  EXPECT_TRUE(passes_everywhere("sigmoid", [](float x) {
    const float small = std::exp(-std::abs(x));
    return (x < 0 ? small : 1) / (1 + small);
  }));
  EXPECT_TRUE(passes_everywhere("silu", [](float x) { return x * (1 / (1 + std::exp(-x))); }));
  EXPECT_TRUE(
      passes_everywhere("gelu", [](float x) { return x / 2 * std::erfc(-x * 0.70710678F); }));
  EXPECT_TRUE(passes_everywhere(
      "gelu", [](float x) { return x / 2 * (1 + std::erf(x / std::sqrt(2.0F))); }));
  EXPECT_TRUE(
      passes_everywhere("gelu", textbook_tanh_gelu, {{"approximate", std::string("tanh")}}));
  EXPECT_TRUE(passes_everywhere("sin", [](float x) { return std::sin(x); }));
  EXPECT_TRUE(passes_everywhere("rsqrt", [](float x) { return 1 / std::sqrt(x); }));
}

TEST(Functions, CatchCommonShortcuts) {
  EXPECT_FALSE(
      passes_everywhere("sigmoid", [](float x) { return std::exp(x) / (1 + std::exp(x)); }));
  EXPECT_FALSE(passes_everywhere("sigmoid", [](float x) { return (1 + std::tanh(x / 2)) / 2; }));
  EXPECT_FALSE(passes_everywhere("tanh", [](float x) { return 1 - 2 / (1 + std::exp(2 * x)); }));
  EXPECT_FALSE(passes_everywhere("exp", [](float x) { return std::exp2(x * 1.442695F); }));
  EXPECT_FALSE(passes_everywhere("exp", [](float x) { return std::exp(x > 88 ? 88 : x); }));
  EXPECT_FALSE(passes_everywhere("sin", [](float x) {
    return static_cast<float>(std::sin(std::fmod(double{x}, 6.283185307179586)));
  }));
  EXPECT_FALSE(passes_everywhere("log1p", [](float x) { return std::log(1 + x); }));
  EXPECT_FALSE(passes_everywhere("expm1", [](float x) { return std::exp(x) - 1; }));
  EXPECT_FALSE(passes_everywhere("round", [](float x) { return std::floor(x + 0.5F); }));
  EXPECT_FALSE(
      passes_everywhere("silu", [](float x) { return x * std::exp(x) / (1 + std::exp(x)); }));
  EXPECT_FALSE(passes_everywhere("gelu", textbook_tanh_gelu));
  // An erf that stops one step short of -1.
  EXPECT_FALSE(passes_everywhere("gelu", [](float x) {
    return x / 2 * (1 + std::fmax(std::erf(x * 0.70710678F), 0x1p-24F - 1));
  }));
  EXPECT_FALSE(passes_everywhere("relu", [](float x) { return std::fmax(x, 0.0F); }));
}

TEST(Functions, FlushArgumentsOnlyIfDeclared) {
  EXPECT_FALSE(accepts(scalar_function("log"), {0x1p-140}, -infinity));
  EXPECT_TRUE(accepts(scalar_function("log"), {0x1p-140}, -infinity, {.flushes_subnormals = true}));
}

TEST(QuantizedFunctions, CheckTiesAndHoldFixedPointToUnderOneStep) {
  for (const auto& [op, even] : {std::pair{"mul", 2}, {"max", 2}, {"min", 0}}) {
    const Problem problem =
        make_problem(op, {quantized("a", DType::i8, {}, 1), quantized("b", DType::i8, {}, 1)},
                     {quantized("y", DType::i8, {}, 2)});
    EXPECT_TRUE(accepts(problem, {5, 1}, even)) << op;
    EXPECT_FALSE(accepts(problem, {5, 1}, even + 1)) << op;
    EXPECT_TRUE(accepts(problem, {5, 1}, even + 1, {.fixed_point = true})) << op;
    EXPECT_FALSE(accepts(problem, {2, 2}, 3, {.fixed_point = true})) << op;
  }
}

TEST(QuantizedFunctions, HaveDataThatSeldomSaturates) {
  for (const char* op : {"sub", "mul", "div", "min", "max"}) {
    const Problem problem = make_problem(
        op, {quantized("a", DType::i8, {1000}, 0.3), quantized("b", DType::u8, {1000}, 0.05, 99)},
        {quantized("y", DType::i8, {}, 0.07)});
    const DataSet real = oracle_for(op).data_sets(problem).front();
    const auto y = result_of(
        problem, {real.make(problem["a"], Random(1)), real.make(problem["b"], Random(1))});
    EXPECT_LT(std::ranges::count_if(y, [](Real each) { return std::abs(each) >= 127; }), 200) << op;
    EXPECT_LT(std::ranges::count(y, 0), 200) << op;
  }
}

TEST(Fill, KeepsEveryBitOfAnI64) {
  const int64_t value = (int64_t{1} << 53) + 1;
  const Problem problem = make_problem("fill", {}, {{"y", DType::i64}}, {{"value", value}});
  EXPECT_TRUE(accepts(problem, {}, value));
  EXPECT_FALSE(accepts(problem, {}, value - 1));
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
