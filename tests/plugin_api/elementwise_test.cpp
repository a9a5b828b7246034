// The types and shapes that the elementwise functions, select and fill take.
#include <limits>

#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem binary_of(const char* op, DType a, DType b, DType y) {
  return problem_of(op, {tensor("a", {2, 1}, a), tensor("b", {3}, b)}, {tensor("y", {2, 3}, y)});
}

Problem unary_of(const char* op, DType dtype) {
  return problem_of(op, {tensor("x", {3}, dtype)}, {tensor("y", {3}, dtype)});
}

Problem fill_of(DType dtype, Attribute value) {
  return problem_of("fill", {}, {tensor("y", {3}, dtype)}, {{"value", std::move(value)}});
}

TEST(Elementwise, RefusesTypesThatAFunctionLacks) {
  expect_refusal(unary_of("exp", DType::i32), "x", {"x is i32", "in exp"});
  expect_refusal(unary_of("neg", DType::boolean), "x", {"x is bool", "expects numbers"});
  expect_refusal(binary_of("pow", DType::i32, DType::i32, DType::i32), "a", {"in pow"});
  expect_refusal(binary_of("mul", DType::f32, DType::f16, DType::f32), "b", {"when a is f32"});
  EXPECT_NO_THROW(resolve(binary_of("max", DType::boolean, DType::boolean, DType::boolean)));
}

TEST(Elementwise, ComparesOneTypeIntoBool) {
  EXPECT_NO_THROW(resolve(binary_of("lt", DType::i64, DType::i64, DType::boolean)));
  expect_refusal(binary_of("lt", DType::f32, DType::f32, DType::f32), "y", {"expected bool"});
  expect_refusal(binary_of("eq", DType::i32, DType::i64, DType::boolean), "b", {"b is i64"});
}

TEST(Elementwise, TakesScalesOnAllOperandsOrNone) {
  EXPECT_NO_THROW(resolve(problem_of("relu", {quantized("x", {3})}, {quantized("y", {3})})));
  expect_refusal(problem_of("relu", {quantized("x", {3})}, {tensor("y", {3}, DType::i8)}), "y",
                 {"has no scale"});
  expect_refusal(problem_of("abs", {quantized("x", {3})}, {quantized("y", {3})}), "x",
                 {"has a scale"});
}

TEST(Select, BroadcastsAllThreeInputs) {
  const auto select = [](DType cond, Dims y) {
    return problem_of("select",
                      {tensor("cond", {4, 1, 1}, cond), tensor("a", {3, 1}), tensor("b", {2})},
                      {tensor("y", std::move(y))});
  };
  EXPECT_NO_THROW(resolve(select(DType::boolean, {4, 3, 2})));
  expect_refusal(select(DType::boolean, {3, 2}), "y", {"[4, 3, 2]"});
  expect_refusal(select(DType::u8, {4, 3, 2}), "cond", {"expected bool"});
}

TEST(Fill, GivesTheValueTheKindOfY) {
  const int64_t highest = std::numeric_limits<int64_t>::max();
  EXPECT_EQ(resolve(fill_of(DType::i64, highest)).attribute<int64_t>("value"), highest);
  EXPECT_EQ(resolve(fill_of(DType::i8, -2.9)).attribute<int64_t>("value"), -2);
  EXPECT_EQ(resolve(fill_of(DType::boolean, 0.5)).attribute<int64_t>("value"), 1);
  EXPECT_EQ(resolve(fill_of(DType::f16, int64_t{3})).attribute<double>("value"), 3.0);
}

TEST(Fill, RefusesWhatAnIntegerCannotHold) {
  expect_refusal(fill_of(DType::u8, int64_t{256}), "value", {"256", "0 to 255"});
  expect_refusal(fill_of(DType::i64, 0x1p63), "value", {"when y is i64"});
  expect_refusal(fill_of(DType::i32, std::numeric_limits<double>::quiet_NaN()), "value", {"i32"});
  expect_refusal(problem_of("fill", {}, {tensor("y", {3})}), "value", {"needs the attribute"});
}

}  // namespace
}  // namespace assay::test
