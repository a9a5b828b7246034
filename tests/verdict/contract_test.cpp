// A declaration that no algorithm for a problem could need is refused.
#include <gmock/gmock.h>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

/// One of each field and flag.
const std::vector<Contract> declarations{
    {.operand_bits = tf32_bits},   {.accumulator = DType::f64},
    {.accumulator = DType::i16},   {.transform = Transform::winograd},
    {.transform = Transform::fft}, {.transform = static_cast<Transform>(7)},
    {.truncates = true},           {.flushes_subnormals = true},
    {.fixed_point = true},         {.deterministic = false},
    {.spreads_non_finite = true}};

std::string allowed_for(Problem problem, const std::string& formula = "") {
  problem.math = Math::tf32;
  std::vector<std::string> allowed;
  for (const Contract& contract : declarations) {
    try {
      assay::examine({problem, formula, contract}, [](Addresses) {});
      allowed.push_back(describe(contract));
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("the contract is not allowed"));
    }
  }
  return join(allowed);
}

Problem conv_with_taps(int64_t taps) {
  return make_problem("conv", {{"x", DType::f32, {1, 2, 5}}, {"w", DType::f32, {2, 2, taps}}},
                      {{"y"}});
}

TEST(Contract, AllowsATransformOnlyWhereThereIsAWindow) {
  EXPECT_EQ(allowed_for(conv_with_taps(3)),
            "tf32, f64 sums, winograd, fft, truncates, flushes subnormals, nondeterministic, "
            "spreads NaN");
  const std::string of_products =
      "tf32, f64 sums, truncates, flushes subnormals, nondeterministic, spreads NaN";
  EXPECT_EQ(allowed_for(conv_with_taps(1)), of_products);
  EXPECT_EQ(allowed_for(make_matmul(DType::f32, 2, 2, 2)), of_products);
}

TEST(Contract, AllowsLessAsTheOpDoesLess) {
  const auto unary = [](const std::string& op, DType dtype) {
    return allowed_for(make_problem(op, {{"x", dtype, {4}}}, {{"y", dtype}}));
  };
  EXPECT_EQ(unary("reduce_sum", DType::f32),
            "f64 sums, truncates, flushes subnormals, nondeterministic");
  EXPECT_EQ(unary("reduce_max", DType::f32), "f64 sums, flushes subnormals, nondeterministic");
  EXPECT_EQ(unary("relu", DType::f32), "f64 sums, flushes subnormals, nondeterministic");
  EXPECT_EQ(unary("relu", DType::i32), "f64 sums, i16 sums");
  EXPECT_EQ(allowed_for(make_matmul(DType::i8, 2, 2, 2)), "f64 sums, nondeterministic");
}

TEST(Contract, AllowsFixedPointOnlyFromQuantizedIntegersToIntegers) {
  const Tensor x = quantized("x", DType::i8, {4}, 0.3);
  const Tensor y = quantized("y", DType::i8, {4}, 0.7);
  const auto fixed_point = testing::HasSubstr("fixed point");
  EXPECT_THAT(allowed_for(make_problem("rescale", {x}, {y})), fixed_point);
  EXPECT_THAT(allowed_for(make_problem("dequantize", {x}, {{"y"}})), Not(fixed_point));
  EXPECT_THAT(allowed_for(make_problem("quantize", {{"x", DType::f32, {4}}}, {y})),
              Not(fixed_point));
}

TEST(Contract, OfAnOwnOpFollowsItsDefinition) {
  const Problem mine{.op = "mine", .inputs = {{"x", DType::f32, {3, 4}}}, .outputs = {{"y"}}};
  EXPECT_EQ(allowed_for(mine, "x * x + 1"), "f64 sums, flushes subnormals, nondeterministic");
  EXPECT_EQ(allowed_for(mine, "reduce_sum(x * x, 1)"), allowed_for(conv_with_taps(1)));
}

}  // namespace
}  // namespace assay::test
