// The definitions of the gathers and scatters along an axis.
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Tensor element_index(Dims shape) { return tensor("index", std::move(shape), DType::i64); }

Problem scatter_elements_of(const Dims& x, Dims index, Dims src, std::string reduce = "add",
                            DType dtype = DType::f32) {
  return problem_of("scatter_elements",
                    {tensor("x", x, dtype), element_index(std::move(index)),
                     tensor("src", std::move(src), dtype)},
                    {tensor("y", x, dtype)},
                    {{"axis", int64_t{-1}}, {"reduce", std::move(reduce)}});
}

Problem gather_elements_of(Dims x, const Dims& index, int64_t axis) {
  return problem_of("gather_elements", {tensor("x", std::move(x)), element_index(index)},
                    {tensor("y", index)}, {{"axis", axis}});
}

TEST(ScatterElements, TakesAnIndexThatIsSmallerThanSrcAndOnOtherAxesThanX) {
  EXPECT_NO_THROW(resolve(scatter_elements_of({4, 5}, {3, 9}, {6, 10})));
  expect_refusal(scatter_elements_of({4, 5}, {5, 9}, {6, 10}), "index", {"x [4, 5]", "axis 0"});
  expect_refusal(scatter_elements_of({4, 5}, {3, 11}, {6, 10}), "index", {"src [6, 10]", "axis 1"});
  expect_refusal(scatter_elements_of({4, 5}, {3}, {6, 10}), "index", {"rank 1", "expected 2"});
}

TEST(ScatterElements, TakesBoolOnlyToMoveOrCompare) {
  EXPECT_NO_THROW(resolve(scatter_elements_of({4}, {3}, {3}, "max", DType::boolean)));
  expect_refusal(scatter_elements_of({4}, {3}, {3}, "add", DType::boolean), "x", {"bool"});
}

TEST(ScatterElements, RefusesMixedTypesAndScalesInArithmetic) {
  Problem problem = scatter_elements_of({4}, {3}, {3});
  problem.inputs[2].dtype = DType::f16;
  expect_refusal(problem, "src", {"f16", "expected f32"});
  problem.inputs[1].dtype = DType::i16;
  expect_refusal(problem, "index", {"i16", "i32 or i64"});

  problem = scatter_elements_of({4}, {3}, {3}, "add", DType::i8);
  problem.inputs[0] = quantized("x", {4});
  expect_refusal(problem, "x", {"scale"});
}

TEST(ScatterElements, LetsYOverwriteXAlone) {
  Problem problem = scatter_elements_of({4}, {4}, {4});
  problem.outputs[0].alias = "x";
  EXPECT_NO_THROW(resolve(problem));
  problem.outputs[0].alias = "src";
  expect_refusal(problem, "y", {"may alias x"});
}

TEST(ScatterElements, GradientsHaveTheShapesOfTheirInputs) {
  Problem problem = scatter_elements_of({4, 5}, {3, 9}, {6, 10});
  problem.op = "scatter_elements_backward";
  problem.inputs.push_back(tensor("dy", {4, 5}));
  problem.outputs = {tensor("dx", {4, 5}), tensor("dsrc", {6, 10})};
  EXPECT_NO_THROW(resolve(problem));
  problem.inputs.back().shape = {4, 6};
  expect_refusal(problem, "dy", {"[4, 6]", "[4, 5]"});
  problem.outputs.back().shape = {3, 9};
  expect_refusal(problem, "dsrc", {"expected [6, 10]"});
}

TEST(GatherElements, RefusesAnAxisThatXLacks) {
  expect_refusal(gather_elements_of({4, 5}, {4, 2}, 2), "axis", {"-2 to 1"});
}

TEST(GatherElements, CostsOnlyTheElementsOfXThatItReads) {
  EXPECT_EQ(cost_of(resolve(gather_elements_of({4, 1000}, {4, 2}, 1))).bytes, 8 * (4 + 8 + 4));
}

}  // namespace
}  // namespace assay::test
