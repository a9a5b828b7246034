// Steps that carry the errors of computed values: pools, scatters and strided views.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"

namespace assay::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The case's keys, with `steps` after one that computes t = -x.
harness::Case after_negation(const std::string& keys, const std::string& steps) {
  return harness::parse_spec(
             "cases:\n  - {name: mine, op: mine, " + keys +
                 ", reference: {steps: [{op: mul, inputs: {a: x, b: minus}, outputs: {y: t}}, " +
                 steps + "]}}",
             "mine.yaml")
      .front();
}

std::string inputs_with(const std::string& x, const std::string& others = "") {
  return "inputs: {x: {values: " + x + "}, minus: {values: -1}" + others + "}";
}

/// The ideal values on the stated inputs, with NaN for each that may be anything.
std::vector<double> settled_values(const harness::Case& spec_case) {
  reference::Inputs inputs;
  for (size_t at = 0; at < spec_case.problem.inputs.size(); ++at)
    inputs.push_back(spec_case.data[at].values.value());
  const auto all =
      spec_case.oracle().expect(spec_case.problem, inputs, reference::DataKind::arbitrary);
  std::vector<double> values;
  for (int64_t at = 0; at < all[0].ideal.size(); ++at) {
    const bool is_open = all[0].estimate(at, {}).also_accepts == reference::AlsoAccepts::anything;
    values.push_back(is_open ? std::nan("") : all[0].ideal.real(at));
  }
  return values;
}

const auto no_number = testing::IsNan();

TEST(ComputedValues, ArePooled) {
  const auto pooled = [](const std::string& op, const std::string& attributes) {
    return settled_values(after_negation(
        inputs_with("[[[6, 3, 12, 9, 24, 6]]]"),
        "{op: " + op + ", inputs: {x: t}, outputs: {y: y}, attrs: {" + attributes + "}}"));
  };
  const std::string edges = "window: 3, stride: 2, pad: 1, ceil_mode: true";
  EXPECT_THAT(pooled("max_pool", edges), ElementsAre(-3, -3, -6, -6));
  EXPECT_THAT(pooled("max_pool", "window: 2, stride: 1, dilation: 3"), ElementsAre(-6, -3, -6));
  EXPECT_THAT(pooled("avg_pool", "window: 3"), ElementsAre(-7, -13));
  EXPECT_THAT(pooled("avg_pool", edges), ElementsAre(-3, -8, -13, -3));
  EXPECT_THAT(pooled("avg_pool", edges + ", count_pad: false"), ElementsAre(-4.5, -8, -13, -6));
}

TEST(ComputedValues, AreScattered) {
  const auto scattered = [](const std::string& reduce) {
    return settled_values(after_negation(
        inputs_with("[[1, 2, 4], [8, 16, 32]]", ", at: {values: [[2, -1], [0, 1]], dtype: i64}"),
        "{op: scatter_elements, inputs: {x: x, index: at, src: t}, outputs: {y: y}, "
        "attrs: {axis: 1, reduce: " +
            reduce + "}}"));
  };
  EXPECT_THAT(scattered("assign"), ElementsAre(1, 2, -2, -8, -16, 32));
  EXPECT_THAT(scattered("add"), ElementsAre(1, 2, 1, 0, 0, 32));
}

TEST(ComputedValues, LeaveOpenOnlyWhatANearTieMayScatterTo) {
  const harness::Case routing = after_negation(
      "dtype: bf16, " + inputs_with("[[1, 1.0078125, 5, 6, 7], [2, 1, 5, 6, 7]]"),
      "{op: top_k, inputs: {x: t}, outputs: {values: best, indices: at}, attrs: {k: 1}}, "
      "{op: scatter_elements, inputs: {x: x, index: at, src: best}, outputs: {y: y}, "
      "attrs: {axis: 1}}");
  EXPECT_THAT(settled_values(routing), ElementsAre(no_number, no_number, 5, 6, 7, 2, -1, 5, 6, 7));
}

TEST(ComputedValues, AreReadThroughAnyStrides) {
  const auto viewed = [](const std::string& strided) {
    return settled_values(after_negation(
        inputs_with("[[1, 2, 3], [4, 5, 6]]"),
        "{op: copy, inputs: {x: {of: t, strided: " + strided + "}}, outputs: {y: y}}"));
  };
  EXPECT_THAT(viewed("{shape: [2, 2], strides: [4, 0], offset: 1}"), ElementsAre(-2, -2, -6, -6));
  EXPECT_THAT([&] { viewed("{shape: [2], strides: [4], offset: 2}"); },
              testing::ThrowsMessage<std::exception>(HasSubstr("7 elements, but t has only 6")));
}

TEST(NaN, MayReachOnePixelFurtherInA16BitConvolutionOfOddChannels) {
  const auto convolved = [](const std::string& dtype, const std::string& x, const std::string& w) {
    return settled_values(
        after_negation("dtype: " + dtype + ", " + inputs_with(x, ", w: {values: " + w + "}"),
                       "{op: conv, inputs: {x: t, w: w}, outputs: {y: y}}"));
  };
  const std::string row = "[1, 2, 3, .nan]";
  EXPECT_THAT(convolved("bf16", "[[" + row + "]]", "[[[1]]]"),
              ElementsAre(-1, -2, no_number, no_number));
  EXPECT_THAT(convolved("f32", "[[" + row + "]]", "[[[1]]]"), ElementsAre(-1, -2, -3, no_number));
  EXPECT_THAT(convolved("bf16", "[[" + row + ", " + row + "]]", "[[[1], [1]]]"),
              ElementsAre(-2, -4, -6, no_number));
}

}  // namespace
}  // namespace assay::test
