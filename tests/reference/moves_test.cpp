// The bounds, gradients and data of the ops that move or add slices.
#include <gmock/gmock.h>

#include <numeric>

#include "reference/oracle.hpp"
#include "tests/reference/problems.hpp"

namespace assay::reference {
namespace {

Problem segments_problem(DType dtype, int64_t rows, int64_t width, int64_t items, int64_t segments,
                         bool backward = false) {
  std::vector<Tensor> inputs = {{"table", dtype, {rows, width}},
                                {"index", DType::i64, {items}},
                                {"lengths", DType::i64, {segments}},
                                {"weights", dtype, {items}}};
  if (!backward) return test::make_problem("sparse_lengths_sum", inputs, {{"y", dtype}});
  inputs.push_back({"dy", dtype, {segments, width}});
  return test::make_problem("sparse_lengths_sum_backward", inputs,
                            {{"dtable", dtype}, {"dweights", dtype}});
}

Inputs slice_inputs(const Problem& problem, const DataSet& set) {
  Inputs inputs;
  for (const Tensor& input : problem.inputs) inputs.push_back(set.make(input, Random(1)));
  return inputs;
}

/// Whether every trial passes a kernel that sums one column of one segment, in f32 and backwards,
/// putting each partial sum through `keep` and leaving out the first `dropped` terms.
template <class Keep>
bool passes_segment_trials(DType dtype, int64_t items, int64_t dropped, Keep keep) {
  const Problem problem = segments_problem(dtype, 50, 1, items, 1);
  const Oracle& oracle = oracle_for(problem.op);
  return std::ranges::all_of(oracle.data_sets(problem), [&](const DataSet& set) {
    const Inputs inputs = slice_inputs(problem, set);
    float sum = 0;
    for (int64_t item = items; item-- > dropped;) {
      const auto value = static_cast<float>(inputs[0].real((inputs[1].integer(item) + 50) % 50));
      sum = keep(sum + value * static_cast<float>(inputs[3].real(item)));
    }
    const auto expected = oracle.expect(problem, inputs, set.kind);
    return check_element(expected.front(), test::array_of(dtype, {sum}), 0, {}).passed;
  });
}

TEST(SegmentBounds, PassAnyOrderButNoLostTerm) {
  for (const DType dtype : {DType::f32, DType::f16, DType::bf16}) {
    for (const int64_t items : {1, 32, 3000}) {
      SCOPED_TRACE(concat(dtype, " ", items));
      EXPECT_TRUE(passes_segment_trials(dtype, items, 0, std::identity()));
      EXPECT_FALSE(passes_segment_trials(dtype, items, 1, std::identity()));
    }
  }
}

TEST(SegmentBounds, FailANarrowAccumulator) {
  const auto in_f16 = [](float sum) { return static_cast<float>(round_to(DType::f16, sum)); };
  EXPECT_FALSE(passes_segment_trials(DType::f32, 32, 0, in_f16));
  EXPECT_FALSE(passes_segment_trials(DType::f16, 3000, 0, in_f16));
}

TEST(SegmentGradients, MatchFiniteDifferences) {
  const Problem forward = segments_problem(DType::f64, 5, 3, 11, 4);
  const Problem backward = segments_problem(DType::f64, 5, 3, 11, 4, true);
  Inputs inputs = slice_inputs(backward, oracle_for(backward.op).data_sets(backward).front());
  const std::vector<Array> gradients = evaluate(backward, inputs);
  const auto loss = [&] {
    const auto y = test::values_of(evaluate(forward, {inputs.begin(), inputs.end() - 1}).front());
    return std::inner_product(y.begin(), y.end(), test::values_of(inputs.back()).begin(), 0.0L);
  };
  // The op is linear in each input, and the data whole, so a step of 1 is exact.
  for (const auto& [input, gradient] : {std::pair{0, 0}, {3, 1}}) {
    for (int64_t at = 0; at < inputs[input].size(); ++at) {
      const Real before = loss();
      inputs[input].set_real(at, inputs[input].real(at) + 1);
      EXPECT_EQ(loss() - before, gradients[gradient].value(at)) << input << " " << at;
      inputs[input].set_real(at, inputs[input].real(at) - 1);
    }
  }
}

TEST(SegmentData, IsEqualForTimingAndElseHasEmptySegments) {
  const Problem problem = segments_problem(DType::f32, 9, 2, 96, 24);
  for (const DataSet& set : oracle_for(problem.op).data_sets(problem)) {
    const std::vector<Real> lengths = test::values_of(slice_inputs(problem, set)[2]);
    EXPECT_EQ(std::accumulate(lengths.begin(), lengths.end(), 0.0L), 96) << set.name;
    if (set.name == real_data) {
      EXPECT_THAT(lengths, testing::Each(4));
    } else {
      EXPECT_THAT(lengths, testing::Contains(0)) << set.name;
    }
  }
}

TEST(ScatterSlices, PassesOnlyTheBitsOfTheLastDuplicate) {
  const Problem problem = test::make_problem(
      "scatter_slices",
      {{"x", DType::f32, {1}}, {"index", DType::i64, {2, 1}}, {"src", DType::f32, {2}}},
      {{"y", DType::f32}});
  const Inputs inputs = {test::array_of(DType::f32, {1}), test::array_of(DType::i64, {0, -1}),
                         test::array_of(DType::f32, {0.0, -0.0})};
  const auto expected = oracle_for(problem.op).expect(problem, inputs, DataKind::arbitrary);
  EXPECT_TRUE(check_element(expected.front(), test::array_of(DType::f32, {-0.0}), 0, {}).passed);
  EXPECT_FALSE(check_element(expected.front(), test::array_of(DType::f32, {0.0}), 0, {}).passed);
}

}  // namespace
}  // namespace assay::reference
