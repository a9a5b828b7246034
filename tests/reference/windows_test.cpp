// The bounds of pooling and LRN fail typical wrong kernels, and gradients pass finite differences.
#include <gmock/gmock.h>

#include <functional>

#include "reference/oracle.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {
namespace {

using reference::Array;
using reference::Inputs;

Inputs window_inputs(const Problem& problem, const reference::DataSet& set) {
  Inputs inputs;
  for (const Tensor& input : problem.inputs)
    inputs.push_back(set.make(input, reference::Random(1)));
  return inputs;
}

/// The data sets on which `kernel(x, index)` gets an element of the last output wrong.
std::vector<std::string> trials_failed(const Problem& problem,
                                       const std::function<double(const Array&, int64_t)>& kernel) {
  const reference::Oracle& oracle = reference::oracle_for(problem.op);
  std::vector<std::string> failed;
  for (const reference::DataSet& set : oracle.data_sets(problem)) {
    const Inputs inputs = window_inputs(problem, set);
    const auto expected = oracle.expect(problem, inputs, set.kind);
    Array got(problem.outputs.back().dtype, problem.outputs.back().element_count());
    bool passed = true;
    for (int64_t index = 0; index < got.size(); ++index) {
      got.set_real(index, kernel(inputs.front(), index));
      passed = passed && check_element(expected.back(), got, index, {}).passed;
    }
    if (!passed) failed.push_back(set.name);
  }
  return failed;
}

/// Windows of three that do not overlap.
Problem pool_of_threes(const char* op, DType dtype, bool indices = false) {
  std::vector<Tensor> outputs = {{"y", dtype}};
  if (indices) outputs.push_back({"indices", DType::i64});
  return make_problem(op, {{"x", dtype, {1, 1, 900}}}, outputs, {{"window", int64_t{3}}});
}

TEST(MaxPoolVerdict, CatchesLostNanAndLeakingStartValues) {
  const auto maximum = [](double start, bool keeps_nan) {
    return trials_failed(pool_of_threes("max_pool", DType::f32), [=](const Array& x, int64_t i) {
      double best = start;
      for (int64_t tap = 3 * i; tap < 3 * i + 3; ++tap) {
        if (x.real(tap) > best || (keeps_nan && std::isnan(x.real(tap)))) best = x.real(tap);
      }
      return best;
    });
  };
  EXPECT_THAT(maximum(-reference::infinity, true), testing::IsEmpty());
  EXPECT_THAT(maximum(-reference::infinity, false), testing::Contains("edges"));
  EXPECT_THAT(maximum(std::numeric_limits<float>::lowest(), true), testing::Contains("lowest"));
}

TEST(MaxPoolVerdict, CatchesTiesThatGoToTheLastIndex) {
  const auto last_of_ties = [](const Array& x, int64_t i) {
    int64_t best = 3 * i;
    for (int64_t tap = best; tap < 3 * i + 3; ++tap)
      best = x.real(tap) >= x.real(best) ? tap : best;
    return static_cast<double>(best);
  };
  EXPECT_THAT(trials_failed(pool_of_threes("max_pool", DType::f32, true), last_of_ties),
              testing::Contains("equal"));
}

TEST(AvgPoolVerdict, CatchesANarrowSumAndARoughDivisor) {
  const auto mean = [](DType dtype, DType sums, float third) {
    return trials_failed(pool_of_threes("avg_pool", dtype), [=](const Array& x, int64_t i) {
      float sum = 0;
      for (int64_t tap = 3 * i; tap < 3 * i + 3; ++tap) {
        sum = static_cast<float>(reference::round_to(sums, sum + x.real(tap)));
      }
      return sum * third;
    });
  };
  EXPECT_THAT(mean(DType::f32, DType::f32, 1.0F / 3), testing::IsEmpty());
  EXPECT_THAT(mean(DType::f16, DType::f32, 1.0F / 3), testing::IsEmpty());
  EXPECT_THAT(mean(DType::f16, DType::f16, 1.0F / 3), testing::IsSupersetOf({"real", "same sign"}));
  EXPECT_THAT(mean(DType::f32, DType::f32, 0.333333F), testing::Contains("real"));
}

TEST(LrnVerdict, CatchesAShortWindowAndARoughPowerWithTheDefaultAlpha) {
  const auto lrn = [](DType dtype, int64_t above, float exponent) {
    const Problem problem =
        make_problem("lrn", {{"x", dtype, {1, 500}}}, {{"y", dtype}}, {{"size", int64_t{5}}});
    return trials_failed(problem, [=](const Array& x, int64_t i) {
      float sum = 0;
      for (int64_t c = std::max<int64_t>(i - 2, 0); c <= std::min(i + above, x.size() - 1); ++c) {
        sum += static_cast<float>(x.real(c)) * static_cast<float>(x.real(c));
      }
      return static_cast<float>(x.real(i)) / std::pow(1 + 1e-4F / 5 * sum, exponent);
    });
  };
  EXPECT_THAT(lrn(DType::f32, 2, 0.75F), testing::IsEmpty());
  EXPECT_THAT(lrn(DType::bf16, 2, 0.75F), testing::IsEmpty());
  EXPECT_THAT(lrn(DType::bf16, 1, 0.75F), testing::Contains("real"));
  EXPECT_THAT(lrn(DType::f32, 2, 0.75001F), testing::Contains("real"));
}

void expect_finite_differences(const std::string& op, const Attributes& attributes) {
  const Dims shape = {2, 5, 6, 7};
  std::vector<Tensor> outputs = {{"y", DType::f64}};
  if (op == "max_pool") outputs.push_back({"indices", DType::i64});
  const Problem forward = make_problem(op, {{"x", DType::f64, shape}}, outputs, attributes);
  const auto random_array = [](const Tensor& tensor) {
    Array array(DType::f64, tensor.element_count());
    const reference::Random random = reference::Random(1).fork(tensor.name);
    for (int64_t i = 0; i < array.size(); ++i) array.set_real(i, random.real(i));
    return array;
  };
  Inputs x = {random_array(forward["x"])};
  const Array dy = random_array(forward["y"]);

  std::vector<Tensor> operands = {{"dy", DType::f64, forward["y"].shape}};
  Inputs inputs = {dy};
  if (op != "avg_pool") {
    operands.push_back(forward[op == "lrn" ? "x" : "indices"]);
    inputs.push_back(op == "lrn" ? x[0] : reference::evaluate(forward, x)[1]);
  }
  const Problem backward =
      make_problem(op + "_backward", operands, {{"dx", DType::f64, shape}}, attributes);
  const Array dx = reference::evaluate(backward, inputs)[0];

  constexpr double step = 1e-6;
  for (int64_t element = 0; element < dx.size(); ++element) {
    const double own = x[0].real(element);
    double difference = 0;
    for (const double sign : {1.0, -1.0}) {
      x[0].set_real(element, own + sign * step);
      const Array y = reference::evaluate(forward, x)[0];
      for (int64_t i = 0; i < y.size(); ++i) difference += sign * dy.real(i) * y.real(i);
    }
    x[0].set_real(element, own);
    ASSERT_NEAR(dx.real(element), difference / (2 * step), 1e-7) << op << " at " << element;
  }
}

TEST(WindowGradients, PassFiniteDifferences) {
  Attributes pool = {{"window", Dims{3, 2}},
                     {"stride", Dims{2, 1}},
                     {"dilation", Dims{1, 3}},
                     {"pad", int64_t{1}},
                     {"ceil_mode", true}};
  expect_finite_differences("max_pool", pool);
  for (const bool count_pad : {true, false}) {
    pool["count_pad"] = count_pad;
    expect_finite_differences("avg_pool", pool);
  }
  expect_finite_differences("lrn", {{"size", int64_t{3}}, {"alpha", 2.0}, {"k", 0.5}});
}

}  // namespace
}  // namespace assay::test
