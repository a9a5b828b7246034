// The refusals of the norms, cross-entropy, cumsum and rope.
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem norm_of(std::vector<Tensor> more, Attributes attributes = {}) {
  more.insert(more.begin(), tensor("x", {2, 3, 4}));
  return problem_of("layer_norm", more, {tensor("y", {2, 3, 4})}, std::move(attributes));
}

Problem loss_of(const Dims& logits, Attributes attributes = {}, DType y = DType::f32) {
  return problem_of("cross_entropy",
                    {tensor("logits", logits, DType::bf16), tensor("labels", {2}, DType::i64)},
                    {tensor("y", {2}, y)}, std::move(attributes));
}

Problem rope_of(const Dims& x, const Dims& table) {
  return problem_of("rope", {tensor("x", x), tensor("cos", table), tensor("sin", table)},
                    {tensor("y", x)});
}

TEST(Norms, TakeAGainOfARowsShape) {
  const Problem wide = norm_of({tensor("gain", {3, 4}, DType::bf16)}, {{"axis", int64_t{-2}}});
  EXPECT_EQ(resolve(wide).attribute<int64_t>("axis"), 1);
  expect_refusal(norm_of({tensor("gain", {3, 4})}), "gain", {"expected [4]"});
  expect_refusal(norm_of({tensor("residual", {4})}), "residual", {"expected [2, 3, 4]"});
  expect_refusal(norm_of({tensor("bias", {4}, DType::f64)}), "bias", {"when x is f32"});
}

TEST(Norms, RefuseABadEpsilonAndTwoOutputsInOnePlace) {
  expect_refusal(norm_of({}, {{"epsilon", -1.0}}), "epsilon", {"0 or more"});
  Problem both = norm_of({});
  both.outputs.push_back(tensor("sum", {2, 3, 4}));
  for (Tensor& output : both.outputs) output.alias = "x";
  expect_refusal(both, "sum", {"both overwrite x"});
}

TEST(CrossEntropy, RefusesWhatHasNoLoss) {
  EXPECT_NO_THROW(resolve(loss_of({2, 5}, {{"label_smoothing", 1.0}})));
  expect_refusal(loss_of({2, 5, 1}), "logits", {"expected [N, C]"});
  expect_refusal(loss_of({2, 0}), "logits", {"at least one class"});
  expect_refusal(loss_of({2, 5}, {{"label_smoothing", 1.5}}), "label_smoothing", {"0 to 1"});
  expect_refusal(loss_of({2, 5}, {}, DType::bf16), "y", {"expected f32"});
}

TEST(Rope, RefusesTablesThatDoNotFit) {
  EXPECT_NO_THROW(resolve(rope_of({1, 2, 3, 9}, {3, 4})));
  expect_refusal(rope_of({1, 2, 3, 9}, {3, 5}), "cos", {"at most the head size, 9"});
  expect_refusal(rope_of({1, 2, 3, 8}, {2, 4}), "cos", {"at least 3"});
  expect_refusal(rope_of({2, 3, 8}, {3, 4}), "x", {"[B, H, S, D]"});
}

TEST(Cumsum, KeepsItsType) {
  expect_refusal(problem_of("cumsum", {tensor("x", {3}, DType::i32)}, {tensor("y", {3})}), "y",
                 {"expected i32"});
}

}  // namespace
}  // namespace assay::test
