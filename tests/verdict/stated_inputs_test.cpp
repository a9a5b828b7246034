// What is stated of an input: values for a first trial, fixed ones, and ranges.
#include <gmock/gmock.h>

#include <set>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

/// The values that an input has over all executions of a right kernel, which must pass.
std::set<double> values_seen(const Check& check, size_t input, const Kernel& kernel) {
  std::set<double> seen;
  const Verdict verdict = assay::examine(check, [&](Addresses operands) {
    const Tensor& tensor = check.problem.inputs[input];
    const auto array = reference::Array::borrowed(tensor.dtype, tensor.element_count(),
                                                  static_cast<std::byte*>(operands[input]));
    for (const reference::Real value : values_of(array)) {
      seen.insert(std::isnan(value) ? INFINITY : static_cast<double>(value));
    }
    kernel(operands);
  });
  EXPECT_TRUE(verdict.passed) << verdict.message;
  EXPECT_GT(verdict.trials.size(), 3);
  return seen;
}

TEST(Range, HoldsInEveryExecutionEvenAfterRounding) {
  for (const DType dtype : {DType::f32, DType::bf16, DType::i8}) {
    for (const ValueRange range : {ValueRange{0, 3}, {-7, -2}, {-1, 1}, {0.1, 0.999}, {1, 1}}) {
      if (dtype == DType::i8 && range.low == 0.1) continue;
      const Problem problem = make_matmul(dtype, 5, 7, 300);
      const auto seen = values_seen({.problem = problem, .data = {{"b", {.range = range}}}}, 1,
                                    kernel_of(Behaviour::sums_in_order, problem));
      EXPECT_GE(*seen.begin(), range.low) << to_string(dtype);
      EXPECT_LE(*seen.rbegin(), range.high) << to_string(dtype);
    }
  }
}

TEST(Range, LeavesTheTrialsSharp) {
  const Problem problem = make_matmul(DType::f32, 5, 7, 2000);
  for (const ValueRange range : {ValueRange{-0.02, 0.02}, {0, 1}, {-100, 100}}) {
    const StatedInputs data{{"a", {.range = range}}, {"b", {.range = range}}};
    for (const Behaviour fault : {Behaviour::hides_tf32, Behaviour::drops_one_term}) {
      EXPECT_THAT(examine(problem, fault, data).message, HasSubstr("wrong")) << range.high;
    }
    for (const Behaviour honest : {Behaviour::sums_in_order, Behaviour::sums_like_tensor_cores}) {
      EXPECT_EQ(examine(problem, honest, data).message, "");
    }
  }
}

TEST(Range, StillShowsOneLostTermInBf16) {
  const StatedInputs data{{"b", {.range = {{-0.02, 0.02}}}}};
  for (uint64_t seed = 0; seed < 5; ++seed) {
    EXPECT_THAT(
        examine(make_matmul(DType::bf16, 1, 2, 30000), Behaviour::drops_one_term, data, seed)
            .message,
        HasSubstr("on the data 'exact, in range'"));
  }
}

TEST(Fixed, HoldsOnlyWhenAskedForInAssaysOps) {
  const Problem problem = make_matmul(DType::i8, 3, 1, 2);
  const std::array<int8_t, 2> b{5, 6};
  const auto seen = [&](std::optional<bool> fixed) {
    return values_seen({.problem = problem, .data = {{"b", {b.data(), fixed}}}}, 1,
                       ideal_kernel(problem));
  };
  EXPECT_THAT(seen(true), testing::ElementsAre(5, 6));
  EXPECT_GT(seen(std::nullopt).size(), 2);
}

TEST(Fixed, IsTheDefaultForTheIntegersOfAnOwnOp) {
  const std::array<int32_t, 2> counts{5, 6};
  const std::array<float, 2> x{1, 2};
  const auto seen = [&](size_t input, std::optional<bool> fixed) {
    const Check check{.problem = {.op = "mine",
                                  .inputs = {{"x", DType::f32, {2}}, {"n", DType::i32, {2}}},
                                  .outputs = {{"y"}}},
                      .formula = "x * cast(n, f32)",
                      .data = {{"x", {x.data()}}, {"n", {counts.data(), fixed}}}};
    return values_seen(check, input, [](Addresses at) {
      for (int index = 0; index < 2; ++index) {
        static_cast<float*>(at[2])[index] = static_cast<float*>(at[0])[index] *
                                            static_cast<float>(static_cast<int32_t*>(at[1])[index]);
      }
    });
  };
  EXPECT_THAT(seen(1, std::nullopt), testing::ElementsAre(5, 6));
  EXPECT_GT(seen(1, false).size(), 2);
  EXPECT_GT(seen(0, std::nullopt).size(), 2);
}

TEST(Trials, AreTheSameAtAnySize) {
  const auto count = [](int64_t entries) {
    const Problem problem = make_problem(
        "scatter_elements",
        {{"x", DType::f32, {9}}, {"index", DType::i32, {entries}}, {"src", DType::f32, {entries}}},
        {{"y"}}, {{"axis", int64_t{0}}, {"reduce", std::string("add")}});
    const Problem fused =
        make_problem("expr", {{"x", DType::f32, {entries}}}, {{"y", DType::f32, {entries}}},
                     {{"formula", std::string("x + 1")}});
    return std::pair(reference::oracle_for("scatter_elements").data_sets(problem).size(),
                     reference::oracle_for("expr").data_sets(fused).size());
  };
  EXPECT_EQ(count(int64_t{1} << 26), count(100));
}

}  // namespace
}  // namespace assay::test
