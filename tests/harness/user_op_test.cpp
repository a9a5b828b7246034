// Cases whose `reference` defines the op.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"

namespace assay::harness {
namespace {

using ::testing::ElementsAre;

Case defined_case(const std::string& keys) {
  return parse_spec(concat("cases: [{name: c, ", keys, "}]"), "s.yaml").at(0);
}

/// What the case's oracle makes of its stated inputs.
std::vector<double> ideal_output(const Case& defined, size_t output = 0) {
  reference::Inputs inputs;
  for (size_t input = 0; input < defined.problem.inputs.size(); ++input) {
    inputs.push_back(defined.data[input].values.value());
  }
  const auto expected =
      defined.oracle().expect(defined.problem, inputs, reference::DataKind::arbitrary);
  const reference::Array& ideal = expected.at(output).ideal;
  std::vector<double> values(ideal.size());
  for (int64_t index = 0; index < ideal.size(); ++index) values[index] = ideal.real(index);
  return values;
}

TEST(UserOps, ShowThePluginOnlyTheirTensorsAndAttributes) {
  const Case defined = defined_case(R"(op: centre, inputs: {x: {values: [[1, 3], [5, 9]]}},
      attrs: {gain: 2.0, mode: fast}, outputs: {mean: {}},
      reference: {formula: "mean = reduce_mean(x, 1); y = gain * (x - mean) "})");
  EXPECT_EQ(defined.problem.op, "centre");
  EXPECT_EQ(defined.problem.attributes,
            (host::Attributes{{"gain", 2.0}, {"mode", std::string("fast")}}));
  EXPECT_THAT(defined.problem["mean"].shape, ElementsAre(2, 1));
  EXPECT_THAT(ideal_output(defined), ElementsAre(-2, 2, -4, 4));
  EXPECT_THAT(ideal_output(defined, 1), ElementsAre(2, 7));
  EXPECT_EQ(defined.cost().flops, 12);
}

TEST(UserOps, MayBeStepsOverLogicalValues) {
  const Case defined = defined_case(R"(op: gram, attrs: {scale: 0.5, shift: -1},
      inputs: {x: {values: [[1, 2], [3, 4]], strides: [1, 2]}}, reference: {steps: [
        {op: matmul, inputs: {a: {of: x, reshape: [1, 4]}, b: {of: x, reshape: [4, 1]}},
         outputs: {y: t}, attrs: {alpha: scale}},
        {op: expr, inputs: {t: t}, outputs: {y: y}, attrs: {formula: t + shift}}]})");
  EXPECT_TRUE(std::holds_alternative<harness::OpCase>(defined.kind));
  EXPECT_THAT(defined.problem["x"].strides, ElementsAre(1, 2));
  EXPECT_EQ(defined.problem.outputs.size(), 1U);
  EXPECT_THAT(ideal_output(defined), ElementsAre(14));
}

TEST(UserOps, MayHaveAnyName) {
  for (const char* name : {"softmax", "rms_norm", "cumsum", "expr", "program"}) {
    const Case defined = defined_case(concat("op: ", name, R"(, inputs: {v: {values: [1, 3]}},
        attrs: {by: 2}, reference: {formula: by * v})"));
    EXPECT_EQ(find_op(defined.problem), nullptr) << name;
    EXPECT_EQ(defined.problem.attributes, (host::Attributes{{"by", int64_t{2}}}));
    EXPECT_THAT(ideal_output(defined), ElementsAre(2, 6));
  }
}

TEST(UserOps, MayHaveNormsRopeAndLossesOfComputedValuesAsSteps) {
  // [1, 7] turns into [-7, 1], whose norm is [-1.4, 0.2].
  const Case defined = defined_case(R"(op: head, inputs: {x: {values: [[[[1, 7]]]]},
      cos: {values: [[0]]}, sin: {values: [[1]]}, labels: {values: [1], dtype: i64}},
      outputs: {dx: {}}, reference: {steps: [
        {op: rope, inputs: {x: x, cos: cos, sin: sin}, outputs: {y: t}},
        {op: rms_norm, inputs: {x: {of: t, reshape: [1, 2]}}, outputs: {y: n}, attrs: {epsilon: 0}},
        {op: cross_entropy, inputs: {logits: n, labels: labels}, outputs: {y: y}},
        {op: cross_entropy_backward, inputs: {logits: n, labels: labels, dy: y},
         outputs: {dlogits: dx}}]})");
  const double loss = std::log1p(std::exp(-1.6));
  const double slope = loss / (1 + std::exp(1.6));
  EXPECT_THAT(ideal_output(defined), ElementsAre(testing::DoubleNear(loss, 1e-7)));
  EXPECT_THAT(ideal_output(defined, 1),
              ElementsAre(testing::DoubleNear(slope, 1e-7), testing::DoubleNear(-slope, 1e-7)));
}

TEST(UserOps, MayBeStepsOfAProgram) {
  const Case program = defined_case(R"(inputs: {x: [2, 3]}, steps: [
      {op: twice, inputs: {v: x}, outputs: {y: t}, reference: {formula: 2 * v}},
      {op: gram, inputs: {m: {of: t, transpose: [1, 0]}}, outputs: {y: u}, reference: {steps: [
        {op: matmul, inputs: {a: m, b: {of: m, transpose: [1, 0]}}, outputs: {y: y}}]}}])");
  EXPECT_THAT(program.problem["u"].shape, ElementsAre(3, 3));
  EXPECT_EQ(program.cost().flops, 6 + 2 * 3 * 3 * 2);
}

}  // namespace
}  // namespace assay::harness
