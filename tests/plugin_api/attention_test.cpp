// Defaults, costs and refusals of attention.
#include "assay/ops/attention.hpp"

#include <cmath>

#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem attention_of(const Dims& q, const Dims& k, Attributes attributes = {},
                     const std::vector<Tensor>& more = {}) {
  Problem problem = problem_of("attention", {tensor("q", q), tensor("k", k), tensor("v", k)},
                               {tensor("y", q)}, std::move(attributes));
  problem.inputs.insert(problem.inputs.end(), more.begin(), more.end());
  return problem;
}

TEST(AttentionAttributes, BecomeCanonical) {
  const Problem problem =
      resolve(attention_of({1, 2, 3, 16}, {1, 1, 5, 16}, {{"window", int64_t{2}}}));
  EXPECT_EQ(problem.attribute<double>("scale"), 0.25);
  EXPECT_EQ(problem.attribute<Dims>("window"), (Dims{2, 2}));
  EXPECT_EQ(resolve(problem), problem);
}

TEST(AttentionCost, CountsOnlyThePairsInTheBand) {
  for (const auto& [queries, keys] : {std::pair{7, 7}, {3, 9}, {9, 3}, {0, 4}, {4, 0}}) {
    for (const std::string causal : {"none", "top_left", "bottom_right"}) {
      for (const Dims& window : {Dims{-1, -1}, {0, 0}, {2, -1}, {-1, 1}, {4, 20}}) {
        int64_t pairs = 0;
        for (int at = 0; at < queries * keys; ++at) {
          const int past = at % keys - at / keys - (causal == "top_left" ? 0 : keys - queries);
          const bool is_kept = (causal == "none" || past <= 0) &&
                               (window[0] < 0 || -past <= window[0]) &&
                               (window[1] < 0 || past <= window[1]);
          pairs += is_kept ? 1 : 0;
        }
        const Problem problem = resolve(attention_of({2, 3, queries, 8}, {2, 1, keys, 8},
                                                     {{"causal", causal}, {"window", window}}));
        EXPECT_EQ(cost_of(problem).flops, 6 * pairs * 2 * (8 + 8)) << canonical_text(problem);
      }
    }
  }
}

TEST(AttentionCost, CountsOnlyThePagesThatSequencesHold) {
  const Problem problem = resolve(attention_of(
      {2, 1, 1, 8}, {1000, 1, 16, 8}, {},
      {tensor("kv_lengths", {2}, DType::i32), tensor("block_table", {2, 3}, DType::i32)}));
  EXPECT_EQ(attention_geometry(problem).keys, 48);
  EXPECT_EQ(cost_of(problem).bytes, 4 * (2 * 16 + 2 * 2 * 48 * 8 + 2 + 6));
}

TEST(AttentionRefusals, Shapes) {
  const Dims q = {2, 4, 3, 8}, k = {2, 2, 5, 8};
  expect_refusal(attention_of({4, 3, 8}, k), "q", {"[batch, heads, sequence, head size]"});
  expect_refusal(attention_of({1, 1, 1, 257}, {1, 1, 1, 257}), "q", {"at most 256"});
  expect_refusal(attention_of(q, {2, 3, 5, 8}), "k", {"3 heads", "divisor of the 4"});
  expect_refusal(attention_of(q, {1, 2, 5, 8}), "k", {"expected [2, 2, 5, 8]"});
  expect_refusal(attention_of(q, k, {}, {tensor("mask", {2, 3, 5})}), "mask", {"[2, 4, 3, 5]"});
  expect_refusal(attention_of(q, k, {}, {tensor("mask", {5}, DType::f16)}), "mask",
                 {"bool or f32"});
  expect_refusal(attention_of(q, k, {}, {tensor("kv_lengths", {3}, DType::i32)}), "kv_lengths",
                 {"expected [2]"});
  expect_refusal(attention_of(q, k, {}, {tensor("block_table", {2, 1}, DType::i32)}), "block_table",
                 {"needs the input 'kv_lengths'"});
}

TEST(AttentionRefusals, Attributes) {
  const Dims shape = {1, 1, 3, 8};
  expect_refusal(attention_of(shape, shape, {{"window", Dims{-2, 0}}}), "window",
                 {"-1 for no limit"});
  expect_refusal(attention_of(shape, shape, {{"window", Dims{1, 2, 3}}}), "window",
                 {"[left, right]"});
  expect_refusal(attention_of(shape, shape, {{"softcap", -1.0}}), "softcap", {"positive"});
  expect_refusal(attention_of(shape, shape, {{"scale", double{NAN}}}), "scale", {"normal number"});
  expect_refusal(attention_of(shape, shape, {{"scale", std::string("auto")}}), "scale",
                 {"a number"});
}

}  // namespace
}  // namespace assay::test
