// Large scaled and grouped products are worked out on their distinct rows alone.
#include <gtest/gtest.h>

#include "reference/oracle.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {
namespace {

constexpr int64_t large_m = 4096, large_n = 2048, large_k = 2048;

/// Holds a sample of a trial's ideal result to `term(inputs, row, depth, column)`, added up.
template <class Term>
void expect_sampled_sums(const Problem& problem, std::string_view trial, const Term& term) {
  const reference::Oracle& oracle = reference::oracle_for(problem.op);
  const std::vector<reference::DataSet> sets = oracle.data_sets(problem);
  const reference::DataSet& set = *std::ranges::find(sets, trial, &reference::DataSet::name);
  ASSERT_TRUE(set.make_for_timing) << "the rows do not repeat";
  reference::Inputs inputs;
  for (const Tensor& input : problem.inputs)
    inputs.push_back(set.make(input, reference::Random(1)));
  const auto expected = oracle.expect(problem, inputs, set.kind);
  for (int64_t row = 0; row < large_m; row += 13) {
    const int64_t column = row * 7 % large_n;
    double sum = 0;
    for (int64_t depth = 0; depth < large_k; ++depth) sum += term(inputs, row, depth, column);
    ASSERT_EQ(expected.front().ideal.real(row * large_n + column), sum) << "row " << row;
  }
}

TEST(RepeatedRows, KeepTheScalesOfRowsAndOfBlocks) {
  for (const int64_t block : {1, 128}) {
    const Problem problem = make_problem("scaled_matmul",
                                         {{"a", DType::f8e4m3, {large_m, large_k}},
                                          {"b", DType::f8e4m3, {large_k, large_n}},
                                          {"a_scale", DType::f32, {large_m / block, 2}}},
                                         {{"y", DType::f32}});
    expect_sampled_sums(
        problem, "exact, scaled",
        [&](const reference::Inputs& in, int64_t row, int64_t depth, int64_t column) {
          return in[0].real(row * large_k + depth) * in[1].real(depth * large_n + column) *
                 in[2].real(row / block * 2 + 2 * depth / large_k);
        });
  }
}

TEST(RepeatedRows, KeepTheirGroups) {
  const Problem problem = make_problem("grouped_matmul",
                                       {{"a", DType::bf16, {large_m, large_k}},
                                        {"b", DType::bf16, {3, large_k, large_n}},
                                        {"offsets", DType::i32, {3}}},
                                       {{"y", DType::f32}});
  expect_sampled_sums(problem, "empty groups",
                      [](const reference::Inputs& in, int64_t row, int64_t depth, int64_t column) {
                        int64_t group = 0;
                        while (group < 3 && in[2].integer(group) <= row) ++group;
                        if (group == 3) return 0.0;
                        return in[0].real(row * large_k + depth) *
                               in[1].real((group * large_k + depth) * large_n + column);
                      });
}

}  // namespace
}  // namespace assay::test
