// The shapes and refusals of reductions, softmax and top_k.
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem reduction_of(std::string op, Dims x, Dims y, Attributes attributes = {}) {
  const DType result = op.starts_with("arg") ? DType::i64 : DType::f32;
  return problem_of(std::move(op), {tensor("x", std::move(x))}, {tensor("y", std::move(y), result)},
                    std::move(attributes));
}

Problem top_k_of(Dims x, const Dims& y, int64_t k) {
  return problem_of("top_k", {tensor("x", std::move(x))},
                    {tensor("values", y), tensor("indices", y, DType::i64)}, {{"k", k}});
}

Problem cross_entropy_of(const Dims& y, Dims labels, DType dtype = DType::i64) {
  return problem_of("softmax_cross_entropy_backward",
                    {tensor("y", y), tensor("labels", std::move(labels), dtype)},
                    {tensor("dx", y)});
}

TEST(Reductions, HaveCanonicalAxes) {
  const auto axes_of = [](const Problem& problem) {
    return resolve(problem).attribute<Dims>("axes");
  };
  EXPECT_EQ(axes_of(reduction_of("reduce_sum", {2, 3, 4}, {})), (Dims{0, 1, 2}));
  EXPECT_EQ(axes_of(reduction_of("reduce_max", {2, 3, 4}, {3}, {{"axes", Dims{-1, 0}}})),
            (Dims{0, 2}));
  EXPECT_EQ(axes_of(reduction_of("reduce_mean", {2, 3}, {2, 1},
                                 {{"axes", int64_t{1}}, {"keep_dims", true}})),
            Dims{1});
  EXPECT_EQ(axes_of(reduction_of("reduce_min", {}, {}, {{"axes", int64_t{-1}}})), Dims{});
  EXPECT_EQ(resolve(reduction_of("argmax", {2, 3}, {2})).attribute<int64_t>("axis"), 1);
}

TEST(Reductions, RefuseBadAxesAndShapes) {
  expect_refusal(reduction_of("reduce_sum", {2, 3}, {2}, {{"axes", Dims{2}}}), "axes", {"-2 to 1"});
  expect_refusal(reduction_of("reduce_sum", {2, 3}, {2}, {{"axes", Dims{1, -1}}}), "axes",
                 {"axis 1 twice"});
  expect_refusal(reduction_of("argmin", {2, 3}, {2}, {{"axis", int64_t{-3}}}), "axis", {"-2 to 1"});
  expect_refusal(reduction_of("argmin", {2, 3}, {2, 1}), "y", {"expected [2]"});
}

TEST(Reductions, RefuseOnlyExtremesOfNothing) {
  EXPECT_NO_THROW(resolve(reduction_of("reduce_mean", {2, 0}, {})));
  EXPECT_NO_THROW(resolve(reduction_of("argmax", {0, 2}, {0})));
  expect_refusal(reduction_of("reduce_max", {2, 0}, {}), "x", {"at least one element"});
  expect_refusal(reduction_of("argmin", {2, 0}, {2}), "x", {"at least one element"});
}

TEST(Reductions, RefuseWrongTypes) {
  const auto typed = [](const char* op, DType x, DType y) {
    return problem_of(op, {tensor("x", {}, x)}, {tensor("y", {}, y)});
  };
  expect_refusal(typed("reduce_sum", DType::boolean, DType::boolean), "x", {"expects numbers"});
  expect_refusal(typed("reduce_max", DType::f16, DType::f32), "y", {"expected f16"});
  expect_refusal(typed("argmax", DType::f32, DType::i32), "y", {"expected i64"});
  expect_refusal(typed("softmax", DType::i32, DType::i32), "x", {"f32"});
  expect_refusal(problem_of("reduce_sum", {quantized("x", {3})}, {quantized("y", {})}), "x",
                 {"has a scale"});
}

TEST(SoftmaxGradients, RefuseOperandsThatDoNotMatch) {
  expect_refusal(problem_of("softmax_backward", {tensor("y", {2, 3}), tensor("dy", {3})},
                            {tensor("dx", {2, 3})}),
                 "dy", {"[2, 3]"});
  EXPECT_NO_THROW(resolve(cross_entropy_of({2, 3}, {2})));
  expect_refusal(cross_entropy_of({2, 3, 4}, {2}), "y", {"[N, C]"});
  expect_refusal(cross_entropy_of({2, 0}, {2}), "y", {"a class"});
  expect_refusal(cross_entropy_of({2, 3}, {3}), "labels", {"expected [2]"});
  expect_refusal(cross_entropy_of({2, 3}, {2}, DType::u8), "labels", {"i32 or i64"});
}

TEST(TopKDefinition, TakesAnyKUpToTheExtent) {
  EXPECT_NO_THROW(resolve(top_k_of({2, 5}, {2, 0}, 0)));
  EXPECT_NO_THROW(resolve(top_k_of({2, 5}, {2, 5}, 5)));
  expect_refusal(top_k_of({2, 5}, {2, 6}, 6), "k", {"0 to 5"});
  expect_refusal(top_k_of({2, 5}, {2, 0}, -1), "k", {"0 to 5"});

  Problem huge = top_k_of({int64_t{1} << 32}, {1}, 1);
  huge.outputs[1].dtype = DType::i32;
  expect_refusal(huge, "indices", {"expected i64"});
  Problem half_quantized = top_k_of({5}, {1}, 1);
  half_quantized.inputs[0] = quantized("x", {5});
  expect_refusal(half_quantized, "values", {"both or neither"});
}

}  // namespace
}  // namespace assay::test
