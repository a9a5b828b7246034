// Shapes, costs and refusals of the ops that move or add slices.
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Tensor index_list(std::string name, Dims shape) {
  return tensor(std::move(name), std::move(shape), DType::i64);
}

Problem transpose_of(Dims x, Dims y, Dims perm) {
  return problem_of("transpose", {tensor("x", std::move(x))}, {tensor("y", std::move(y))},
                    {{"perm", std::move(perm)}});
}

Problem extract_of(Dims y, Dims offsets) {
  return problem_of("extract", {tensor("x", {4, 8, 6})}, {tensor("y", std::move(y))},
                    {{"offsets", std::move(offsets)}});
}

Problem insert_of(Dims src, int64_t count, int64_t axis) {
  return problem_of("insert", {tensor("x", {4, 7}), tensor("src", std::move(src))},
                    {tensor("y", {4, 7})},
                    {{"offsets", int64_t{1}}, {"count", count}, {"axis", axis}});
}

Problem gather_of(Dims y, int64_t axis) {
  return problem_of("gather", {tensor("x", {4, 100, 6}), index_list("index", {2, 3})},
                    {tensor("y", std::move(y))}, {{"axis", axis}});
}

Problem scatter_slices_of(Dims index, Dims src, DType dtype = DType::f32) {
  return problem_of("scatter_slices",
                    {tensor("x", {4, 5, 6}, dtype), index_list("index", std::move(index)),
                     tensor("src", std::move(src), dtype)},
                    {tensor("y", {4, 5, 6}, dtype)}, {{"accumulate", true}});
}

Problem segment_sum_of(Tensor weights, DType dtype = DType::f32) {
  return problem_of("sparse_lengths_sum",
                    {tensor("table", {1000, 8}, dtype), index_list("index", {6}),
                     index_list("lengths", {2}), std::move(weights)},
                    {tensor("y", {2, 8}, dtype)});
}

TEST(Transpose, CountsAxesFromEitherEnd) {
  EXPECT_EQ(resolve(transpose_of({2, 3, 5}, {5, 2, 3}, {-1, 0, -2})).attribute<Dims>("perm"),
            (Dims{2, 0, 1}));
  expect_refusal(transpose_of({2, 3, 5}, {3, 5, 2}, {2, 0, 1}), "y", {"expected [5, 2, 3]"});
}

TEST(Transpose, RefusesWhatIsNoPermutation) {
  expect_refusal(transpose_of({2, 2}, {2, 2}, {1, -1}), "perm", {"[1, -1]", "0 to 1 once"});
  expect_refusal(transpose_of({2, 2}, {2, 2}, {0, 2}), "perm", {"[0, 2]"});
  expect_refusal(transpose_of({2, 2}, {2, 2}, {0}), "perm", {"each axis of x [2, 2]"});
}

TEST(Transpose, TakesScalesAlongWithTheirAxis) {
  Problem problem = transpose_of({2, 2}, {2, 2}, {1, 0});
  for (Tensor* operand : {&problem.inputs.front(), &problem.outputs.front()}) {
    operand->dtype = DType::i8;
    operand->quantization = Quantization{{0.5, 0.25}, {0, 0}, 0};
  }
  expect_refusal(problem, "y", {"differ in scale"});
  problem.outputs.front().quantization = Quantization{{0.5, 0.25}, {0, 0}, 1};
  EXPECT_NO_THROW(resolve(problem));
}

TEST(Extract, KeepsItsWindowInsideX) {
  EXPECT_NO_THROW(resolve(extract_of({3, 0, 6}, {1, 8, 0})));
  expect_refusal(extract_of({3, 8, 6}, {2, 0, 0}), "offsets", {"[2, 0, 0]", "along axis 0"});
  expect_refusal(extract_of({1, 1, 1}, {0, -1, 0}), "offsets", {"along axis 1"});
  expect_refusal(extract_of({1, 1, 1}, {0, 0, INT64_MAX}), "offsets", {"along axis 2"});
  expect_refusal(extract_of({3, 8}, {0, 0, 0}), "y", {"rank of x"});
}

TEST(Extract, CutsNoChannelBlock) {
  Problem problem = extract_of({4, 4, 6}, {0, 2, 0});
  lay_out(problem.inputs.front(), Layout::nchw4);
  expect_refusal(problem, "offsets", {"block of 4 channels"});
}

TEST(Insert, KeepsEveryCopyInsideX) {
  EXPECT_EQ(resolve(insert_of({3, 2}, 3, -1)).attribute<int64_t>("axis"), 1);
  expect_refusal(insert_of({3, 2}, 4, 1), "offsets", {"4 times src [3, 2]", "along axis 1"});
  expect_refusal(insert_of({3, 2}, INT64_MAX, 1), "offsets", {"along axis 1"});
  expect_refusal(insert_of({3, 2}, -1, 1), "count", {"-1"});
  expect_refusal(insert_of({3, 2}, 1, 2), "axis", {"-2 to 1"});
}

TEST(Insert, OverwritesXAlone) {
  Problem problem = insert_of({3, 2}, 1, 0);
  problem.outputs.front().alias = "x";
  EXPECT_EQ(cost_of(resolve(problem)).bytes, 2 * 6 * 4);
  problem.inputs.back().alias = "x";
  expect_refusal(problem, "y", {"may not share memory with src"});
}

TEST(Gather, PutsTheIndexInPlaceOfTheAxis) {
  EXPECT_EQ(cost_of(resolve(gather_of({4, 2, 3, 6}, -2))).bytes, 2 * 144 * 4 + 6 * 8);
  expect_refusal(gather_of({4, 2, 3, 6}, 0), "y", {"expected [2, 3, 100, 6]"});
  expect_refusal(gather_of({4, 2, 3, 6}, 3), "axis", {"-3 to 2"});
}

TEST(Gather, RefusesOtherTypes) {
  Problem problem = gather_of({4, 2, 3, 6}, 1);
  problem.inputs.back().dtype = DType::i16;
  expect_refusal(problem, "index", {"i16", "i32 or i64"});
  problem.outputs.front().dtype = DType::f16;
  expect_refusal(problem, "y", {"f16", "use cast"});
}

TEST(ScatterSlices, NeedsASliceForEachRow) {
  EXPECT_NO_THROW(resolve(scatter_slices_of({7, 2}, {7, 6})));
  expect_refusal(scatter_slices_of({7, 1}, {7, 6}), "src", {"expected [7, 5, 6]"});
  expect_refusal(scatter_slices_of({7, 4}, {7}), "index", {"R at most 3"});
  expect_refusal(scatter_slices_of({7}, {7, 5, 6}), "index", {"[M, R]"});
  expect_refusal(scatter_slices_of({7, 2}, {7, 6}, DType::boolean), "x", {"bool", "accumulate"});
}

TEST(SparseLengthsSum, CostsOnlyTheRowsThatItReads) {
  const Cost cost = cost_of(resolve(segment_sum_of(tensor("weights", {6}))));
  EXPECT_EQ(cost.flops, 2 * 6 * 8);
  EXPECT_EQ(cost.bytes, (6 * 8 + 6 + 2 * 8) * 4 + (6 + 2) * 8);
}

TEST(SparseLengthsSum, TakesAWeightForEachIndex) {
  EXPECT_NO_THROW(resolve(segment_sum_of(tensor("weights", {6}), DType::f16)));
  expect_refusal(segment_sum_of(tensor("weights", {2})), "weights", {"[2]", "expected [6]"});
  expect_refusal(segment_sum_of(tensor("weights", {6}), DType::f64), "weights", {"expected f64"});
}

TEST(SparseLengthsSum, HasAGradientOnlyForFloats) {
  Problem problem = segment_sum_of(tensor("weights", {6}, DType::i32), DType::i32);
  EXPECT_NO_THROW(resolve(problem));
  problem.op += "_backward";
  problem.inputs.push_back(tensor("dy", {2, 8}, DType::i32));
  problem.outputs = {tensor("dtable", {1000, 8}, DType::i32)};
  expect_refusal(problem, "table", {"i32", "expects floats"});
}

}  // namespace
}  // namespace assay::test
