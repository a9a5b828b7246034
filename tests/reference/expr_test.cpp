// What the reference accepts of a fused expression, and what it does not.
#include <gmock/gmock.h>

#include "harness/verdict/compare.hpp"
#include "reference/data/generate.hpp"
#include "reference/expr/philox.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {
namespace {

using reference::Array;
using reference::Real;

/// A formula over f32 inputs, with the verdict on its one output.
class JudgedFormula {
 public:
  /// With no `values`, the inputs hold the oracle's real data.
  JudgedFormula(const std::string& formula, std::vector<Tensor> inputs,
                reference::Inputs values = {}, DType dtype = DType::f32, int64_t round_bits = -1)
      : inputs_(std::move(values)) {
    problem_ = {.op = "expr",
                .inputs = std::move(inputs),
                .attributes = {{"formula", formula}, {"round_bits", round_bits}}};
    resolve_attributes(*find_op("expr"), problem_);
    problem_.outputs = {{"y", dtype, find_op("expr")->infer_shape(problem_, "y").value_or(Dims{})}};
    problem_ = resolve(problem_);
    const reference::Oracle& oracle = reference::oracle_for("expr");
    const std::vector<reference::DataSet> sets = oracle.data_sets(problem_);
    const auto real = std::ranges::find(sets, reference::real_data, &reference::DataSet::name);
    const auto kind = inputs_.empty() ? real->kind : reference::DataKind::arbitrary;
    while (inputs_.size() < problem_.inputs.size()) {
      inputs_.push_back(real->make(problem_.inputs[inputs_.size()], reference::Random(1)));
    }
    expected_ = oracle.expect(problem_, inputs_, kind);
  }

  const reference::Expected& expected() const { return expected_.front(); }
  float x(int64_t index) const { return static_cast<float>(inputs_.front().real(index)); }

  /// Empty for a pass.
  template <class ResultAt>
  std::string fault(const ResultAt& result_at) const {
    const Array got = reference::generate(problem_.outputs.front(), result_at);
    const int64_t wrong = harness::compare(expected(), got, {}).wrong;
    if (wrong > 0) return concat(wrong, " wrong");
    return expected().overall_fault ? expected().overall_fault(got, {}) : "";
  }
  /// Of a result with one element.
  std::vector<double> accepted_of(std::vector<double> results) const {
    std::erase_if(results,
                  [&](double result) { return !fault([&](int64_t) { return result; }).empty(); });
    return results;
  }

 private:
  Problem problem_;
  reference::Inputs inputs_;
  std::vector<reference::Expected> expected_;
};

JudgedFormula judged_on(const std::string& formula, std::initializer_list<Real> x) {
  return {formula, {{"x", DType::f32, {std::ssize(x)}}}, {array_of(DType::f32, x)}};
}

TEST(Philox, GivesTheKnownAnswersOfRandom123) {
  using reference::philox;
  using Block = reference::PhiloxBlock;
  EXPECT_EQ(philox({}, {}), (Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox({~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}),
            (Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
            (Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
  EXPECT_EQ(reference::uniform_draw(7, (int64_t{1} << 34) + 2, 1U << 31), 9090166 * 0x1p-24);
}

TEST(ExprNearTies, AcceptEitherOutcomeAndNothingBetween) {
  using testing::ElementsAre;
  const auto tie = [](const std::string& formula) { return judged_on(formula, {3}); };
  EXPECT_THAT(tie("select(x * 0.1 * 10 > x, 2.0, 8)").accepted_of({1, 2, 5, 8, 9}),
              ElementsAre(2, 8));
  EXPECT_THAT(tie("sign(x * 0.1 * 10 - x) * 4").accepted_of({-4, -1, 0, 2, 4}),
              ElementsAre(-4, 0, 4));
  EXPECT_THAT(tie("cast(x * 0.1 * 10, i32) * 7").accepted_of({14, 15, 21, 28}),
              ElementsAre(14, 21));
  EXPECT_THAT(judged_on("argmax(exp(x))", {0, 2, 1, 2, 0}).accepted_of({0, 1, 2, 3, 4}),
              ElementsAre(1, 3));
  EXPECT_THAT(judged_on("reduce_sum(x * 0.1 * 10 > 3)", {3, 3, 4, 1}).accepted_of({0, 1, 3, 4}),
              ElementsAre(1, 3));
}

TEST(ExprNearTies, LeaveABoolOpenOnlyWhereTheyDecideIt) {
  const auto accepted = [](Real x) {
    return JudgedFormula("exp(x)", {{"x"}}, {array_of(DType::f32, {x})}, DType::boolean)
        .accepted_of({0, 1});
  };
  EXPECT_THAT(accepted(-128), testing::ElementsAre(0, 1));
  EXPECT_THAT(accepted(-20), testing::ElementsAre(1));
}

TEST(ExprNearTies, AreNotExactTiesOrClearCases) {
  using testing::ElementsAre;
  EXPECT_THAT(judged_on("x > 3", {3}).accepted_of({0, 1}), ElementsAre(0));
  EXPECT_THAT(judged_on("x * 0.1 * 10.0001 > x", {3}).accepted_of({0, 1}), ElementsAre(1));
  EXPECT_THAT(judged_on("argmax(x)", {0, 2, 1, 2}).accepted_of({1, 3}), ElementsAre(1));
}

TEST(ExprBounds, TellAnHonestStandardisationFromWrongOnes) {
  constexpr int64_t width = 8192;
  const JudgedFormula judged("d = x - reduce_mean(x, 1); d / sqrt(reduce_mean(d * d, 1) + 1e-5)",
                             {{"x", DType::f32, {1, width}}});
  const auto fault = [&](int64_t summed, float divisor) {
    float sum = 0;
    for (int64_t at = 0; at < summed; ++at) sum += judged.x(at);
    const float mean = sum / width;
    float squares = 0;
    for (int64_t at = 0; at < width; ++at) squares += (judged.x(at) - mean) * (judged.x(at) - mean);
    return judged.fault(
        [&](int64_t at) { return (judged.x(at) - mean) / std::sqrt(squares / divisor + 1e-5F); });
  };
  EXPECT_EQ(fault(width, width), "");
  EXPECT_NE(fault(width - 1, width), "");
  EXPECT_NE(fault(width, width - 1), "");
}

TEST(ExprBounds, AllowForEqualTermsThatRoundAlike) {
  const JudgedFormula judged("reduce_sum(select(x > 0, 0.1, 0))", {{"x", DType::f32, {1 << 18}}});
  float sum = 0;
  for (int64_t at = 0; at < 1 << 18; ++at) sum += judged.x(at) > 0 ? 0.1F : 0;
  EXPECT_EQ(judged.fault([&](int64_t) { return sum; }), "");
}

TEST(ExprData, KeepsFunctionsInTheirDomains) {
  const std::vector<Tensor> inputs{{"x", DType::f32, {500}}, {"v", DType::f32, {500}}};
  const JudgedFormula judged("x / sqrt(0.5 * v + square(x))", inputs);
  EXPECT_THAT(values_of(judged.expected().ideal),
              testing::AllOf(testing::Each(testing::AllOf(testing::Gt(-1), testing::Lt(1))),
                             testing::Contains(testing::Lt(0))));
}

TEST(ExprStochasticRounding, FailsWhatIsBiasedOffTheGridOrDeafToTheSeed) {
  using testing::HasSubstr;
  const JudgedFormula judged("x * 8 + 24", {{"x", DType::f32, {4000}}}, {}, DType::f32, 4);
  const auto real = [&](int64_t at) { return double{judged.x(at) * 8 + 24}; };
  const auto drawn = [&](int64_t seed) {
    return judged.fault([&](int64_t at) {
      return std::floor(real(at) + reference::uniform_draw(seed, at, 1U << 31));
    });
  };
  EXPECT_EQ(drawn(0), "");
  EXPECT_THAT(drawn(1), HasSubstr("the other neighbour"));
  EXPECT_THAT(judged.fault([&](int64_t at) { return std::rint(real(at)); }), HasSubstr("biased"));
  EXPECT_THAT(judged.fault([&](int64_t at) { return std::floor(real(at)); }), HasSubstr("biased"));
  EXPECT_THAT(judged.fault(real), HasSubstr("wrong"));
  EXPECT_THAT(judged.fault([&](int64_t at) { return std::floor(real(at)) + 2; }),
              HasSubstr("wrong"));
}

}  // namespace
}  // namespace assay::test
