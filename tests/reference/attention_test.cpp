// The data of attention's trials. Its results are checked by the cases that state theirs.
#include <gtest/gtest.h>

#include "reference/attention/heads.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {
namespace {

reference::DataSet attention_trial(const Problem& problem, std::string_view name) {
  const auto sets = reference::oracle_for(problem.op).data_sets(problem);
  return *std::ranges::find(sets, name, &reference::DataSet::name);
}

template <class Make>
reference::Inputs attention_inputs(const Problem& problem, const Make& make) {
  reference::Inputs inputs;
  for (const Tensor& input : problem.inputs) inputs.push_back(make(input, reference::Random(1)));
  return inputs;
}

TEST(AttentionData, LargeTrialsRepeatHeadsButTimingDoesNot) {
  const Dims q = {2, 16, 8192, 8}, k = {2, 4, 8192, 8};
  const Problem problem = make_problem(
      "attention", {{"q", DType::bf16, q}, {"k", DType::bf16, k}, {"v", DType::bf16, k}},
      {{"y", DType::bf16}});
  const reference::DataSet real = attention_trial(problem, reference::real_data);
  const auto distinct_heads = [&](const auto& make) {
    const reference::Inputs inputs = attention_inputs(problem, make);
    return reference::attention::Heads(problem, inputs).query_heads.distinct.size();
  };
  EXPECT_GE(distinct_heads(real.make), 2);
  EXPECT_LE(distinct_heads(real.make), 4);
  EXPECT_EQ(distinct_heads(real.make_for_timing), 32);
}

TEST(AttentionData, KeysPastStatedLengthsAreNanUnlessTheyAreStatedToo) {
  const Dims shape = {2, 1, 3, 1};
  const Problem problem = make_problem("attention",
                                       {{"q", DType::f32, shape},
                                        {"k", DType::f32, shape},
                                        {"v", DType::f32, shape},
                                        {"kv_lengths", DType::i32, {2}}},
                                       {{"y", DType::f32}});
  const reference::DataSet masked = attention_trial(problem, "masked");
  reference::Inputs inputs = attention_inputs(problem, masked.make);
  inputs[3] = array_of(DType::i32, {1, 2});
  masked.derive(inputs, [](size_t input) { return input == 2; });
  for (int64_t at = 0; at < 6; ++at) {
    EXPECT_FALSE(std::isnan(inputs[1].real(at)));
    EXPECT_EQ(std::isnan(inputs[2].real(at)), at % 3 > at / 3) << at;
  }
}

}  // namespace
}  // namespace assay::test
