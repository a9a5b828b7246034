// That the trials of reductions, softmax and top_k pass right kernels and catch typical faults.
#include <gmock/gmock.h>

#include <numeric>

#include "reference/oracle.hpp"
#include "tests/reference/problems.hpp"

namespace assay::reference {
namespace {

using FloatRow = std::vector<float>;
/// From a row of each input to that of the first output.
using RowKernel = std::function<FloatRow(const std::vector<FloatRow>&)>;
constexpr int64_t tried_rows = 24;

/// The names of the data sets on which the kernel fails.
std::vector<std::string> failed_trials(const Problem& problem, const RowKernel& kernel) {
  const Oracle& oracle = oracle_for(problem.op);
  std::vector<std::string> failed;
  for (const DataSet& set : oracle.data_sets(problem)) {
    Inputs inputs;
    for (const Tensor& input : problem.inputs) inputs.push_back(set.make(input, Random(1)));
    const std::vector<Expected> expected = oracle.expect(problem, inputs, set.kind);
    Array got = expected.front().ideal;
    const int64_t length = problem.inputs.front().shape.back();
    int64_t written = 0;
    bool passed = true;
    for (int64_t row = 0; row < tried_rows; ++row) {
      std::vector<FloatRow> rows(inputs.size());
      for (size_t input = 0; input < inputs.size(); ++input) {
        for (int64_t at = 0; at < length; ++at) {
          rows[input].push_back(static_cast<float>(inputs[input].real(row * length + at)));
        }
      }
      for (const float value : kernel(rows)) {
        got.set_real(written, value);
        passed = check_element(expected.front(), got, written++, {}).passed && passed;
      }
    }
    if (!passed) failed.push_back(set.name);
  }
  return failed;
}

Problem along_rows(const std::string& op, DType dtype, int64_t length) {
  const Dims shape = {tried_rows, length};
  if (op == "softmax_backward") {
    return test::make_problem(op, {{"y", dtype, shape}, {"dy", dtype, shape}}, {{"dx", dtype}});
  }
  return test::make_problem(op, {{"x", dtype, shape}},
                            {{"y", op.starts_with("arg") ? DType::i64 : dtype}},
                            {{op.starts_with("reduce") ? "axes" : "axis", int64_t{1}}});
}

float serial_sum(const FloatRow& row, size_t skipped = 0) {
  return std::accumulate(row.begin(), row.end() - static_cast<ptrdiff_t>(skipped), 0.0F);
}

using ::testing::Contains;
using ::testing::IsEmpty;

TEST(LineSums, ShowOneLostTermEvenInBf16) {
  for (const std::string op : {"reduce_sum", "reduce_mean"}) {
    const Problem problem = along_rows(op, DType::bf16, 20001);
    const float divisor = op == "reduce_sum" ? 1 : 20001;
    const auto losing = [&](size_t lost) {
      return [=](const auto& rows) { return FloatRow{serial_sum(rows[0], lost) / divisor}; };
    };
    EXPECT_THAT(failed_trials(problem, losing(0)), IsEmpty()) << op;
    EXPECT_THAT(failed_trials(problem, losing(1)), Contains("exact")) << op;
  }
}

TEST(LineSums, ShowANarrowAccumulator) {
  const auto in_half = [](const auto& rows) {
    float sum = 0;
    for (const float term : rows[0]) sum = static_cast<float>(round_to(DType::f16, sum + term));
    return FloatRow{sum};
  };
  EXPECT_THAT(failed_trials(along_rows("reduce_sum", DType::f16, 1000), in_half),
              Contains("same sign"));
}

TEST(LineSums, ShowALostTermUnderAFloor) {
  const auto floored = [](size_t lost) {
    return [=](const auto& rows) { return FloatRow{std::floor(serial_sum(rows[0], lost) / 5000)}; };
  };
  const Problem problem = along_rows("reduce_mean", DType::i8, 5000);
  EXPECT_THAT(failed_trials(problem, floored(0)), IsEmpty());
  EXPECT_THAT(failed_trials(problem, floored(1)), Contains("exact"));
}

TEST(LineExtremes, ShowALostNanAStartValueAndLateTies) {
  const auto greatest = [](float start, bool keeps_nan) {
    return [=](const auto& rows) {
      float best = start;
      for (const float x : rows[0]) best = x > best || (keeps_nan && std::isnan(x)) ? x : best;
      return FloatRow{best};
    };
  };
  const Problem problem = along_rows("reduce_max", DType::f32, 300);
  constexpr float lowest = -std::numeric_limits<float>::infinity();
  EXPECT_THAT(failed_trials(problem, greatest(lowest, true)), IsEmpty());
  EXPECT_THAT(failed_trials(problem, greatest(lowest, false)), Contains("edges"));
  EXPECT_THAT(failed_trials(problem, greatest(std::numeric_limits<float>::lowest(), true)),
              Contains("one-sided"));

  const auto last_greatest = [](const auto& rows) {
    const FloatRow& x = rows[0];
    return FloatRow{static_cast<float>(x.rend() - std::max_element(x.rbegin(), x.rend()) - 1)};
  };
  EXPECT_THAT(failed_trials(along_rows("argmax", DType::f32, 300), last_greatest),
              Contains("ties"));
}

struct SoftmaxKernel {
  bool subtracts = true;
  size_t lost = 0;
  DType terms = DType::f32;

  FloatRow operator()(const std::vector<FloatRow>& rows) const {
    FloatRow y = rows[0];
    const float peak = subtracts ? *std::ranges::max_element(y) : 0;
    for (float& value : y) value = static_cast<float>(round_to(terms, std::exp(value - peak)));
    const float sum = serial_sum(y, lost);
    for (float& value : y) value /= sum;
    return y;
  }
};

TEST(SoftmaxBound, PassesAPlainKernelAndFailsFaultyOnes) {
  const Problem problem = along_rows("softmax", DType::f32, 700);
  EXPECT_THAT(failed_trials(problem, SoftmaxKernel{}), IsEmpty());
  EXPECT_THAT(failed_trials(problem, SoftmaxKernel{.subtracts = false}), Contains("shifted"));
  EXPECT_THAT(failed_trials(problem, SoftmaxKernel{.terms = DType::f16}), Contains("real"));
  EXPECT_THAT(failed_trials(along_rows("softmax", DType::bf16, 5000), SoftmaxKernel{.lost = 1}),
              Contains("peaks"));
}

TEST(SoftmaxBound, PassesEitherFormOfTheGradientButNoLostTerm) {
  const auto gradient = [](bool multiplies_out, size_t lost) {
    return [=](const std::vector<FloatRow>& rows) {
      const FloatRow& y = rows[0];
      FloatRow dx(y.size());
      std::ranges::transform(y, rows[1], dx.begin(), std::multiplies<>());
      const float sum = serial_sum(dx, lost);
      for (size_t at = 0; at < y.size(); ++at) {
        dx[at] = multiplies_out ? dx[at] - y[at] * sum : y[at] * (rows[1][at] - sum);
      }
      return dx;
    };
  };
  const Problem problem = along_rows("softmax_backward", DType::bf16, 3000);
  EXPECT_THAT(failed_trials(problem, gradient(false, 0)), IsEmpty());
  EXPECT_THAT(failed_trials(problem, gradient(true, 0)), IsEmpty());
  EXPECT_THAT(failed_trials(problem, gradient(false, 1)), Contains("exact"));
}

TEST(SoftmaxGradients, MayBeMultipliedOutWhereATermOverflows) {
  constexpr DType f32 = DType::f32;
  const Dims shape = {1, 3};
  const Problem problem = test::make_problem(
      "softmax_backward", {{"y", f32, shape}, {"dy", f32, shape}}, {{"dx", f32}});
  const Inputs inputs = {test::array_of(f32, {0x1p127, 0.5, INFINITY}),
                         test::array_of(f32, {0x1p127, 1, 1})};
  const auto expected = oracle_for(problem.op).expect(problem, inputs, DataKind::random);
  const Array got = test::array_of(f32, {NAN, NAN, NAN});
  EXPECT_TRUE(check_element(expected.front(), got, 0, {}).passed);
  EXPECT_FALSE(check_element(expected.front(), got, 1, {}).passed);
}

TEST(SoftmaxGradients, MatchFiniteDifferences) {
  constexpr DType f64 = DType::f64;
  const Dims shape = {1, 4};
  const Problem forward = test::make_problem("softmax", {{"x", f64, shape}}, {{"y", f64}});
  const Array x = test::array_of(f64, {0.3, -1.2, 2, 0.7});
  const Array dy = test::array_of(f64, {1.5, -0.4, 0.2, -2});
  const Array y = evaluate(forward, {x}).front();
  const Array dx =
      evaluate(test::make_problem("softmax_backward", {{"y", f64, shape}, {"dy", f64, shape}},
                                  {{"dx", f64}}),
               {y, dy})
          .front();
  const Array loss_dx =
      evaluate(test::make_problem("softmax_cross_entropy_backward",
                                  {{"y", f64, shape}, {"labels", DType::i64, {1}}}, {{"dx", f64}}),
               {y, test::array_of(DType::i64, {-3})})
          .front();

  constexpr double step = 1e-6;
  for (int64_t at = 0; at < x.size(); ++at) {
    const auto moved = [&](double by) {
      Array shifted = x;
      shifted.set_real(at, x.real(at) + by);
      return evaluate(forward, {shifted}).front();
    };
    const Array above = moved(step);
    const Array below = moved(-step);
    double change = 0;
    for (int64_t to = 0; to < x.size(); ++to)
      change += dy.real(to) * (above.real(to) - below.real(to));
    EXPECT_NEAR(dx.real(at), change / (2 * step), 1e-8);
    EXPECT_NEAR(loss_dx.real(at), std::log(below.real(1) / above.real(1)) / (2 * step), 1e-8);
  }
}

}  // namespace
}  // namespace assay::reference
