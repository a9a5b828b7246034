// Matmul, convolution and its gradients: known results, adjoints, and the data that tests them.
#include <gmock/gmock.h>

#include <set>

#include "reference/data/generate.hpp"
#include "tests/reference/problems.hpp"

namespace assay::reference {
namespace {

using test::array_of;
using test::make_problem;
using test::quantized;
using test::values_of;
using ::testing::ElementsAre;
using ::testing::IsNan;

struct ConvCase {
  Dims x, w;
  test::Attributes attributes;
};

ConvCase random_conv(const Random& random) {
  int64_t draws = 0;
  const auto between = [&](int64_t low, int64_t high) {
    return low + random.below(draws++, high - low + 1);
  };
  const int64_t groups = between(1, 3);
  const int64_t channels = between(1, 3);
  ConvCase conv{{between(1, 3), groups * channels}, {groups * between(1, 3), channels}};
  Dims stride, dilation, input_dilation, flip;
  IntPairs pad;
  for (int64_t axes = between(1, 3); axes > 0; --axes) {
    conv.x.push_back(between(7, 9));
    conv.w.push_back(between(1, 3));
    stride.push_back(between(1, 3));
    dilation.push_back(between(1, 2));
    input_dilation.push_back(between(1, 2));
    flip.push_back(between(0, 1));
    pad.push_back({between(-1, 3), between(-1, 3)});
  }
  conv.attributes = {{"groups", groups},     {"stride", stride},
                     {"dilation", dilation}, {"input_dilation", input_dilation},
                     {"flip", flip},         {"pad", pad}};
  return conv;
}

Real dot(const Array& left, const Array& right) {
  Real sum = 0;
  for (int64_t index = 0; index < left.size(); ++index)
    sum += left.value(index) * right.value(index);
  return sum;
}

/// <conv(x, w), dy> = <x, dx> = <w, dw>, exactly, on whole numbers.
void check_adjoints(const ConvCase& conv, DType dtype, const Random& random) {
  const Tensor x{"x", dtype, conv.x};
  const Tensor w{"w", dtype, conv.w};
  const Problem forward = make_problem("conv", {x, w}, {{"y", dtype}}, conv.attributes);
  const Tensor dy{"dy", dtype, forward["y"].shape};
  const auto data = [&](const Tensor& tensor) {
    const Random own = random.fork(tensor.name);
    return generate(tensor, [&](int64_t index) { return own.whole(index, 9); });
  };
  const auto dx = evaluate(
      make_problem("conv_backward_data", {dy, w}, {{"dx", dtype, conv.x}}, conv.attributes),
      {data(dy), data(w)});
  const auto dw = evaluate(make_problem("conv_backward_filter", {x, dy},
                                        {{"dw", dtype, conv.w}, {"dbias", dtype}}, conv.attributes),
                           {data(x), data(dy)});
  const Real energy = dot(evaluate(forward, {data(x), data(w)}).front(), data(dy));
  EXPECT_EQ(dot(dx.front(), data(x)), energy) << canonical_text(forward);
  EXPECT_EQ(dot(dw.front(), data(w)), energy) << canonical_text(forward);

  const Tensor bias{"bias", dtype, {conv.w.front()}};
  const auto biased = evaluate(make_problem("conv", {x, w, bias}, {{"y", dtype}}, conv.attributes),
                               {data(x), data(w), data(bias)});
  EXPECT_EQ(dot(dw.back(), data(bias)), dot(biased.front(), data(dy)) - energy);
}

TEST(LargeProducts, HaveFewDistinctRowsButNotWhenTimed) {
  const Problem problem =
      resolve({.op = "matmul",
               .inputs = {{"a", DType::bf16, {16384, 1024}}, {"b", DType::bf16, {1024, 1024}}},
               .outputs = {{"y", DType::bf16, {16384, 1024}}}});
  const reference::Oracle& oracle = reference::oracle_for("matmul");
  const auto sets = oracle.data_sets(problem);
  const auto& real = *std::ranges::find(sets, reference::real_data, &reference::DataSet::name);
  const reference::Random random(1);
  const auto distinct_rows = [](const reference::Array& a) {
    std::set<std::string_view> rows;
    for (int64_t row = 0; row < 16384; ++row)
      rows.emplace(reinterpret_cast<const char*>(a.data()) + row * 2048, 2048);
    return rows.size();
  };
  reference::Inputs inputs{real.make(problem["a"], random), real.make(problem["b"], random)};
  EXPECT_LE(distinct_rows(inputs[0]), 4096);
  EXPECT_EQ(distinct_rows(real.make_for_timing(problem["a"], random)), 16384);

  inputs[0].set_real(9000 * 1024 + 1000, 8);  // Its row no longer has an equal.
  const auto expected = oracle.expect(problem, inputs, real.kind);
  for (const int64_t row : {0, 77, 9000, 16383}) {
    double sum = 0;
    for (int64_t at = 0; at < 1024; ++at)
      sum += inputs[0].real(row * 1024 + at) * inputs[1].real(at * 1024 + 5);
    EXPECT_NEAR(expected[0].estimate(row * 1024 + 5, {}).value, sum, 1e-9);
    EXPECT_EQ(expected[0].ideal.real(row * 1024 + 5), reference::nearest_float(DType::bf16, sum));
  }
}

TEST(Conv, GradientsAreAdjointsOnRandomGeometries) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    check_adjoints(random_conv(Random(seed)), seed % 4 == 0 ? DType::f64 : DType::f32,
                   Random(seed));
  }
}

TEST(Conv, GradientsAreAdjointsAcrossTilesAndThreads) {
  check_adjoints({{3, 140, 19, 23}, {22, 70, 3, 3}, {{"groups", int64_t{2}}, {"pad", int64_t{1}}}},
                 DType::f32, Random(1));
}

TEST(Conv, FlipsPadsAndFuses) {
  const Problem problem = make_problem("conv",
                                       {{"x", DType::f32, {1, 1, 3}},
                                        {"w", DType::f32, {1, 1, 2}},
                                        {"bias", DType::f32, {1}},
                                        {"side", DType::f32, {1, 1, 3}}},
                                       {{"y"}},
                                       {{"flip", true},
                                        {"pad", IntPairs{{1, 0}}},
                                        {"alpha", 2.0},
                                        {"side_scale", 0.5},
                                        {"activation", std::string("relu")}});
  const Inputs inputs = {array_of(DType::f32, {1, 2, 3}), array_of(DType::f32, {1, 10}),
                         array_of(DType::f32, {-5}), array_of(DType::f32, {2, 4, 6})};
  EXPECT_THAT(values_of(evaluate(problem, inputs).front()), ElementsAre(0, 21, 44));
}

TEST(Conv, PaddingTimesAnInfiniteWeightMayBeNan) {
  const Problem problem =
      make_problem("conv", {{"x", DType::f32, {1, 1, 3}}, {"w", DType::f32, {1, 1, 2}}}, {{"y"}},
                   {{"pad", IntPairs{{1, 1}}}});
  const Inputs inputs = {array_of(DType::f32, {-1, 0, 3}), array_of(DType::f32, {infinity, 2})};
  const auto expected = oracle_for("conv").expect(problem, inputs, DataKind::arbitrary);
  EXPECT_THAT(values_of(expected.front().ideal), ElementsAre(-2, -infinity, IsNan(), infinity));
  const Array all_nan = generate(problem["y"], [](int64_t) { return not_a_number; });
  EXPECT_TRUE(check_element(expected.front(), all_nan, 0, {}).passed);
  EXPECT_FALSE(check_element(expected.front(), all_nan, 1, {}).passed);
  EXPECT_TRUE(check_element(expected.front(), all_nan, 1, {.spreads_non_finite = true}).passed);
}

TEST(Matmul, KeepsMoreBitsThanF64) {
  const Inputs inputs = {array_of(DType::f64, {1, 0x1p-60, -1}), array_of(DType::f64, {1, 1, 1})};
  EXPECT_THAT(values_of(evaluate(test::make_matmul(DType::f64, 1, 1, 3), inputs).front()),
              ElementsAre(0x1p-60));
}

Inputs inputs_of(const Problem& problem, const DataSet& set) {
  Inputs inputs;
  for (const Tensor& input : problem.inputs) inputs.push_back(set.make(input, Random(7)));
  return inputs;
}

TEST(ExactData, StaysInBf16sExactRangeAndCoversEveryTerm) {
  const Problem problem =
      make_problem("conv_backward_filter",
                   {{"x", DType::bf16, {5, 4, 90, 90}}, {"dy", DType::bf16, {5, 6, 90, 90}}},
                   {{"dw", DType::bf16, {6, 4, 1, 1}}});
  std::vector<bool> covered(problem["dy"].element_count());
  for (const DataSet& set : oracle_for(problem.op).data_sets(problem)) {
    if (set.kind != DataKind::exact) continue;
    const Inputs inputs = inputs_of(problem, set);
    for (int64_t index = 0; index < inputs[1].size(); ++index) {
      if (inputs[1].real(index) != 0) covered[index] = true;
    }
    for (const Real sum : values_of(evaluate(problem, inputs).front()))
      EXPECT_LT(std::abs(sum), 256);
  }
  EXPECT_EQ(std::ranges::count(covered, false), 0);
}

TEST(ExactData, HoldsATransformToUnderHalfATerm) {
  const Problem problem = test::make_matmul(DType::f32, 2, 2, 200000);
  const DataSet exact = oracle_for("matmul").data_sets(problem).front();
  const Inputs inputs = inputs_of(problem, exact);
  const auto expected = oracle_for("matmul").expect(problem, inputs, exact.kind);
  EXPECT_EQ(expected.front().estimate(0, {}).bound, 0);
  EXPECT_THAT(expected.front().estimate(0, {.transform = Transform::winograd}).bound,
              ::testing::AllOf(::testing::Gt(0), ::testing::Lt(0.5)));
}

TEST(QuantizedData, NeitherSaturatesNorVanishes) {
  for (const int64_t depth : {3, 64, 5000}) {
    for (const double scale : {0.002, 0.02, 1.0, 8.0}) {
      const Problem problem = make_problem("matmul",
                                           {quantized("a", DType::u8, {16, depth}, 0.05, 3),
                                            quantized("b", DType::i8, {depth, 16}, 0.02)},
                                           {quantized("y", DType::i8, {}, scale, -9)});
      for (const DataSet& set : oracle_for("matmul").data_sets(problem)) {
        if (set.kind != DataKind::exact && set.name != real_data) continue;
        SCOPED_TRACE(concat(set.name, ", depth ", depth, ", scale ", scale));
        const auto y = values_of(evaluate(problem, inputs_of(problem, set)).front());
        EXPECT_LT(std::ranges::count(y, 127) + std::ranges::count(y, -128), 8);
        EXPECT_LT(std::ranges::count(y, -9), 160);
      }
    }
  }
}

}  // namespace
}  // namespace assay::reference
