// The shapes and types of scaled_matmul and grouped_matmul.
#include "assay/ops/scaled_matmul.hpp"
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

/// a [6, 300] by b [300, 8].
Problem scaled_of(std::vector<Tensor> others, Attributes attributes = {}, DType a = DType::bf16,
                  DType b = DType::u4) {
  others.insert(others.begin(), {tensor("a", {6, 300}, a), tensor("b", {300, 8}, b)});
  return problem_of("scaled_matmul", std::move(others), {tensor("y", {6, 8}, DType::bf16)},
                    std::move(attributes));
}

TEST(ScaledMatmul, TakesBlocksFromTheShapesOrTheAttributes) {
  const auto geometry = scaled_matmul_geometry(resolve(scaled_of(
      {tensor("a_scale", {6, 1}), tensor("b_zero", {3, 4})}, {{"b_block", Dims{128, 0}}})));
  EXPECT_EQ(geometry.a_block, (ScaleBlock{1, 300}));
  EXPECT_EQ(geometry.b_block, (ScaleBlock{128, 2}));
}

TEST(ScaledMatmul, RefusesScalesThatDoNotFit) {
  expect_refusal(scaled_of({tensor("b_scale", {8})}), "b_scale", {"[8]", "two axes"});
  expect_refusal(scaled_of({tensor("b_scale", {7, 8})}), "b_scale", {"[7, 8]", "state b_block"});
  expect_refusal(scaled_of({tensor("b_scale", {2, 8})}, {{"b_block", Dims{128, 1}}}), "b_scale",
                 {"2 entries", "expected 3"});
  expect_refusal(scaled_of({}, {{"a_block", int64_t{4}}}), "a_block", {"no a_scale"});
  expect_refusal(scaled_of({tensor("a_scale", {1, 1})}, {{"a_block", Dims{1, -1}}}), "a_block",
                 {"negative"});
  expect_refusal(scaled_of({tensor("b_scale", {3, 8}), tensor("b_zero", {1, 8})}), "b_zero",
                 {"[3, 8]"});
  expect_refusal(scaled_of({tensor("bias", {6})}), "bias", {"does not broadcast"});
}

TEST(ScaledMatmul, RefusesOtherTypes) {
  expect_refusal(scaled_of({}, {}, DType::f32), "a", {"a is f32"});
  expect_refusal(scaled_of({}, {}, DType::f8e4m3), "b", {"b is u4", "f8e5m2"});
  expect_refusal(scaled_of({tensor("b_scale", {3, 8}), tensor("b_zero", {3, 8}, DType::f16)}),
                 "b_zero", {"b_zero is f16", "as b_scale is"});
}

TEST(GroupedMatmul, RefusesShapesThatDoNotFit) {
  const auto grouped = [](Dims b, Dims offsets, DType dtype = DType::i32) {
    return problem_of("grouped_matmul",
                      {tensor("a", {6, 4}), tensor("b", std::move(b)),
                       tensor("offsets", std::move(offsets), dtype)},
                      {tensor("y", {6, 5})});
  };
  EXPECT_EQ(cost_of(resolve(grouped({3, 4, 5}, {3}))).flops, 2 * 6 * 4 * 5);
  expect_refusal(grouped({4, 5}, {1}), "b", {"[G, K, N]"});
  expect_refusal(grouped({3, 2, 5}, {3}), "b", {"4 columns", "2 rows"});
  expect_refusal(grouped({3, 4, 5}, {4}), "offsets", {"expected [3]"});
  expect_refusal(grouped({3, 4, 5}, {3}, DType::f32), "offsets", {"i32 or i64"});
}

}  // namespace
}  // namespace assay::test
