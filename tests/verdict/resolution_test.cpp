// A pass says how much it is worth, and one that is worth nothing is inconclusive.
#include <gmock/gmock.h>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

/// The right result, with every element of the first output times `factor`.
Kernel scaling_kernel(const Problem& problem, double factor) {
  return [=](Addresses operands) {
    auto outputs = reference::evaluate(problem, inputs_at(problem, operands));
    reference::Array& y = outputs.front();
    const auto zero = static_cast<double>(problem.outputs.front().zero_point());
    for (int64_t at = 0; at < y.size(); ++at) y.set_real(at, zero + (y.real(at) - zero) * factor);
    store_outputs(problem, outputs, operands);
  };
}

TEST(Resolution, IsAnErrorThatFailsAndNearlyTheLeast) {
  std::vector<Problem> problems = {make_problem(
      "add", {quantized("a", DType::u8, {400}, 0.1, 9), quantized("b", DType::i8, {400}, 0.2)},
      {quantized("y", DType::i8, {}, 0.3, 20)})};
  for (const DType dtype : {DType::f32, DType::f16, DType::bf16}) {
    problems.push_back(make_matmul(dtype, 9, 11, 300, {{"alpha", 0.3}}));
    problems.push_back(make_problem("softmax", {{"x", dtype, {7, 300}}}, {{"y", dtype}}));
    problems.push_back(make_problem("tanh", {{"x", dtype, {300}}}, {{"y", dtype}}));
    problems.push_back(
        make_problem("lrn", {{"x", dtype, {2, 9, 5, 5}}}, {{"y", dtype}}, {{"size", int64_t{5}}}));
  }
  for (const Problem& problem : problems) {
    SCOPED_TRACE(canonical_text(problem));
    const double resolution = examine(problem, ideal_kernel(problem)).resolution;
    EXPECT_GT(resolution, 0);
    EXPECT_LT(resolution, 0.006);
    for (const double sign : {-1, 1}) {
      EXPECT_FALSE(examine(problem, scaling_kernel(problem, 1 + sign * 1.01 * resolution)).passed);
      EXPECT_TRUE(examine(problem, scaling_kernel(problem, 1 + sign * resolution / 5)).passed);
    }
  }
}

TEST(Resolution, IsZeroWhereResultsMustBeEqual) {
  for (const Problem& problem :
       {make_problem("copy", {{"x", DType::f16, {9}}}, {{"y", DType::f16}}),
        make_problem("reduce_max", {{"x", DType::f32, {9, 9}}}, {{"y"}}, {{"axes", Dims{1}}}),
        make_matmul(DType::i8, 3, 4, 5), make_matmul(DType::f32, 3, 4, 0),
        make_matmul(DType::f32, 0, 4, 5)}) {
    const Verdict verdict = examine(problem, ideal_kernel(problem));
    EXPECT_TRUE(verdict.passed) << verdict.message;
    EXPECT_EQ(verdict.resolution, 0) << canonical_text(problem);
  }
}

TEST(Resolution, IsZeroWhereAnExactResultMayBeFlushed) {
  const Problem problem = make_problem("fill", {}, {{"y", DType::f32, {9}}}, {{"value", 1e-40}});
  const Check check{.problem = problem, .contract = {.flushes_subnormals = true}};
  for (const double factor : {1, 0}) {
    const Verdict verdict = assay::examine(check, scaling_kernel(problem, factor));
    EXPECT_TRUE(verdict.passed) << verdict.message;
    EXPECT_EQ(verdict.resolution, 0);
  }
  EXPECT_THAT(assay::examine(check, scaling_kernel(problem, 0.5)).message, HasSubstr("wrong"));
}

TEST(TinyOutput, FailsZerosOnEverySeed) {
  const Tensor x{"x", DType::f32, {1}};
  for (const Problem& problem :
       {make_problem("relu", {x}, {{"y"}}),
        make_problem("eq", {{"a", DType::f32, {1}}, {"b", DType::f32, {1}}},
                     {{"y", DType::boolean}}),
        make_problem("lt", {{"a", DType::i32, {1}}, {"b", DType::i32, {1}}},
                     {{"y", DType::boolean}})}) {
    const auto zeros = [&](Addresses at) { std::memset(at.back(), 0, problem["y"].span_bytes()); };
    for (uint64_t seed = 0; seed < 300; ++seed) {
      EXPECT_FALSE(assay::examine({.problem = problem, .seed = seed}, zeros).passed)
          << problem.op << seed;
    }
  }
}

class LongStatedProduct : public testing::Test {
 protected:
  static constexpr int64_t depth = 262144;
  LongStatedProduct() {
    const reference::Random random(1);
    for (int64_t at = 0; at < 2 * depth; ++at)
      values.push_back(static_cast<float>(random.real(at)));
  }
  Verdict examine_zeros(const StatedInputs& data) const {
    return assay::examine({.problem = problem, .data = data},
                          [](const float*, const float*, float* y) { *y = 0; });
  }

  const Problem problem = make_matmul(DType::f32, 1, 1, depth);
  std::vector<float> values;
};

TEST_F(LongStatedProduct, FailsZerosOnTheOtherTrials) {
  for (const StatedInputs& data :
       {StatedInputs{{"a", {values.data()}}, {"b", {values.data() + depth}}},
        StatedInputs{{"a", {.range = {{-1, 1}}}}, {"b", {.range = {{-0.02, 0.02}}}}}}) {
    const Verdict verdict = examine_zeros(data);
    EXPECT_THAT(verdict.message, HasSubstr("is wrong"));
    EXPECT_FALSE(verdict.inconclusive);
  }
}

TEST_F(LongStatedProduct, IsInconclusiveWithoutThem) {
  const float zero = 0;
  for (const Verdict& verdict :
       {examine_zeros({{"a", {values.data(), true}}, {"b", {values.data() + depth, true}}}),
        judge({problem}, {values.data(), values.data() + depth, &zero})}) {
    EXPECT_FALSE(verdict.passed);
    EXPECT_TRUE(verdict.inconclusive);
    EXPECT_GT(verdict.resolution, 1);
    EXPECT_THAT(verdict.message, HasSubstr("Let the trials vary a, b"));
  }
}

TEST(Resolution, OfASumThatCancelsIsMeasuredAgainstItsTerms) {
  const auto judge_sum = [](int64_t depth, float result) {
    const std::vector<float> ones(depth, 1);
    std::vector<float> signs = ones;
    std::fill_n(signs.begin(), depth / 2, -1);
    return judge({make_matmul(DType::f32, 1, 1, depth)}, {ones.data(), signs.data(), &result});
  };
  EXPECT_TRUE(judge_sum(4, 0).passed);
  EXPECT_TRUE(judge_sum(262144, 1000).inconclusive);
}

Verdict examine_formula(const std::string& formula, const std::function<float(float)>& function,
                        const StatedInputs& data = {}) {
  return assay::examine(
      {.problem = {.op = "mine", .inputs = {{"x", DType::f32, {99}}}, .outputs = {{"y"}}},
       .formula = formula,
       .data = data},
      [&](const float* x, float* y) { std::transform(x, x + 99, y, function); });
}

TEST(Resolution, IsInconclusiveWhereNoTrialReachesAResult) {
  const auto zero = [](float x) { return x - x; };
  const Verdict verdict = examine_formula("relu(x - 1e30)", zero);
  EXPECT_TRUE(verdict.inconclusive) << verdict.message;
  EXPECT_THAT(verdict.message, HasSubstr("Give the inputs a range"));
  EXPECT_THAT(examine_formula("relu(x - 1e30)", zero, {{"x", {.range = {{0, 3e30}}}}}).message,
              HasSubstr("are wrong"));
}

}  // namespace
}  // namespace assay::test
