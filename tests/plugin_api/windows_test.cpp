// Shapes and refusals of pooling and LRN.
#include <cmath>

#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem pool_of(Dims x, Dims y, Attributes attributes, const char* op = "max_pool") {
  return problem_of(op, {tensor("x", std::move(x))}, {tensor("y", std::move(y))},
                    std::move(attributes));
}

Attributes window_of(int64_t taps, Attributes more = {}) {
  more["window"] = taps;
  return more;
}

TEST(PoolShapes, StrideDefaultsToTheWindow) {
  const Problem problem = resolve(pool_of({2, 3, 7, 10}, {2, 3, 3, 3}, {{"window", Dims{2, 3}}}));
  EXPECT_EQ(problem.attribute<Dims>("stride"), (Dims{2, 3}));
  EXPECT_EQ(problem.attribute<IntPairs>("pad"), (IntPairs{{0, 0}, {0, 0}}));
  EXPECT_EQ(resolve(problem), problem);
}

TEST(PoolShapes, CeilModeAddsNoWindowThatStartsPastTheInput) {
  EXPECT_NO_THROW(resolve(pool_of({1, 1, 5}, {1, 1, 3}, window_of(2, {{"ceil_mode", true}}))));
  EXPECT_NO_THROW(resolve(pool_of({1, 1, 1}, {1, 1, 1}, window_of(2, {{"ceil_mode", true}}))));
  EXPECT_NO_THROW(resolve(
      pool_of({1, 1, 5}, {1, 1, 3}, window_of(2, {{"ceil_mode", true}, {"pad", int64_t{1}}}))));
}

TEST(PoolShapes, SamePutsTheExtraAfter) {
  const Attributes same = window_of(3, {{"stride", int64_t{2}}, {"pad", std::string("same")}});
  EXPECT_EQ(resolve(pool_of({1, 1, 6}, {1, 1, 3}, same)).attribute<IntPairs>("pad"),
            (IntPairs{{0, 1}}));
}

TEST(PoolRefusals, Geometry) {
  expect_refusal(pool_of({4, 4}, {4, 4}, window_of(1)), "x", {"[4, 4]", "1 to 3 spatial axes"});
  expect_refusal(pool_of({1, 1, 4}, {1, 1, 1}, {}), "window", {"needs the attribute"});
  expect_refusal(pool_of({1, 1, 4}, {1, 1, 1}, window_of(0)), "window", {"window is 0"});
  expect_refusal(pool_of({1, 1, 4}, {1, 1, 1}, window_of(5)), "window", {"spans 5", "the 4 of"});
  expect_refusal(pool_of({1, 1, 1 << 16, 1 << 16}, {1, 1, 1, 1}, window_of(1 << 16)), "window",
                 {"more than 2147483647 taps"});
  expect_refusal(pool_of({1, 1, 4}, {1, 1, 1}, window_of(2, {{"pad", int64_t{-1}}})), "pad",
                 {"pad is -1"});
  expect_refusal(pool_of({1, 1, 4}, {1, 1, 3}, window_of(2)), "y", {"expected [1, 1, 2]"});
}

TEST(PoolRefusals, AWindowWhollyInPadding) {
  for (const char* op : {"max_pool", "avg_pool"}) {
    expect_refusal(pool_of({1, 1, 4}, {1, 1, 3}, window_of(2, {{"pad", IntPairs{{0, 2}}}}), op),
                   "pad", {"window 2", "wholly in the padding"});
  }
  // The first and the last window each have a tap in x; the one between steps over it.
  const Attributes stepping_over =
      window_of(2, {{"stride", int64_t{1}}, {"dilation", int64_t{2}}, {"pad", int64_t{2}}});
  expect_refusal(pool_of({1, 1, 1}, {1, 1, 3}, stepping_over), "pad", {"window 1"});
}

TEST(PoolRefusals, Types) {
  Problem problem = pool_of({1, 4, 4}, {1, 4, 2}, window_of(2));
  problem.outputs[0].dtype = DType::f16;
  expect_refusal(problem, "y", {"y is f16", "expected f32"});
  problem.inputs[0] = quantized("x", {1, 4, 4});
  expect_refusal(problem, "y", {"x has a scale but y has none"});
  problem.outputs[0] = quantized("y", {1, 4, 2});
  lay_out(problem.inputs[0], Layout::nchw4);
  expect_refusal(problem, "x", {"blocks of 4"});

  problem = pool_of({1 << 16, 1 << 16, 2}, {1 << 16, 1 << 16, 1}, window_of(2));
  problem.outputs.push_back(tensor("indices", {1 << 16, 1 << 16, 1}, DType::i32));
  expect_refusal(problem, "indices", {"expected i64", "8589934592 elements"});

  problem = pool_of({1, 1, 4}, {1, 1, 2}, window_of(2), "avg_pool");
  problem.inputs[0].dtype = problem.outputs[0].dtype = DType::boolean;
  expect_refusal(problem, "x", {"x is bool"});
}

TEST(PoolRefusals, Gradients) {
  const auto backward = [](const Dims& indices, DType dtype) {
    return problem_of("max_pool_backward",
                      {tensor("dy", {1, 1, 2}, dtype), tensor("indices", indices, DType::i64)},
                      {tensor("dx", {1, 1, 4}, dtype)}, window_of(2));
  };
  expect_refusal(backward({1, 1, 3}, DType::f32), "indices", {"expected [1, 1, 2]"});
  expect_refusal(backward({1, 1, 2}, DType::i32), "dy", {"dy is i32", "in a gradient"});
}

TEST(LrnRefusals, AttributesAndOperands) {
  const auto lrn = [](Attributes attributes, const Dims& shape = {1, 4, 4}) {
    attributes.emplace("size", int64_t{3});
    return pool_of(shape, shape, std::move(attributes), "lrn");
  };
  expect_refusal(lrn({{"size", int64_t{4}}}), "size", {"size is 4", "odd"});
  expect_refusal(lrn({{"k", -1.0}}), "k", {"k is -1", "0 or more"});
  expect_refusal(lrn({{"beta", HUGE_VAL}}), "beta", {"finite"});
  expect_refusal(lrn({}, {4}), "x", {"[4]", "N, C"});
  expect_refusal(problem_of("lrn_backward", {tensor("x", {1, 4}), tensor("dy", {1, 3})},
                            {tensor("dx", {1, 4})}, {{"size", int64_t{3}}}),
                 "dy", {"expected [1, 4]"});
}

}  // namespace
}  // namespace assay::test
