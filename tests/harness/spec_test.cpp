// What spec files mean.
#include <gmock/gmock.h>

#include <cmath>

#include "assay/files.hpp"
#include "harness/cases/load.hpp"
#include "tests/support/paths.hpp"

namespace assay::harness {
namespace {

using ::testing::ElementsAre;

Case one_case(const std::string& keys) {
  return parse_spec(concat("cases: [{name: c, ", keys, "}]"), "s.yaml").at(0);
}

std::vector<std::string> ids_of(const std::string& text) {
  std::vector<std::string> ids;
  for (const Case& parsed : parse_spec(text, "s.yaml")) ids.push_back(parsed.id);
  return ids;
}

TEST(Sweeps, IdsHaveSortedKeysAsWrittenAndNoTags) {
  EXPECT_THAT(ids_of(R"(
    cases:
    - name: c
      op: conv
      inputs: {x: [$n, 1, 4, 4], w: [1, 1, 1, 1]}
      sweep:
        stride: [1, [1, 2]]
        size: [{$n: 1}, {$n: 8, dtype: f16, tags: [large]}])"),
              ElementsAre("c[$n=1,stride=1]", "c[$n=8,dtype=f16,stride=1]", "c[$n=1,stride=[1,2]]",
                          "c[$n=8,dtype=f16,stride=[1,2]]"));
}

TEST(Sweeps, CountIsTheAttributeOfInsertAndNotTheCaseKey) {
  const Case swept = one_case(
      "count: 5, op: insert, inputs: {x: [6], src: [2]}, attrs: {offsets: 0}, sweep: {count: [3]}");
  EXPECT_EQ(swept.count, 5);
  EXPECT_EQ(swept.problem.attribute<int64_t>("count"), 3);
  EXPECT_THROW(one_case("count: 0, op: relu, inputs: {x: [1]}"), SpecError);
}

TEST(Sweeps, AListOfMapsIsOneAxis) {
  const auto cases = parse_spec(R"(
    cases:
    - {name: c, op: add, inputs: {a: $s, b: [$n]}, sweep: [{$s: [2, $n], $n: 3}, {$s: [], $n: 5}]})",
                                "s.yaml");
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0].problem["y"].shape, (Dims{2, 3}));
  EXPECT_EQ(cases[1].problem["y"].shape, Dims{5});
}

TEST(Sweeps, WinOverTheCaseWhichWinsOverDefaults) {
  const Case merged = parse_spec(R"(
    defaults:
      {op: conv, dtype: f64, tags: [a], attrs: {pad: 1, stride: 3}, inputs: {x: {offset: 2}}}
    cases:
    - name: c
      dtype: f16
      tags: [b]
      inputs: {x: [1, 1, 9], w: [1, 1, 1]}
      attrs: {stride: 2, alpha: 1e-5}
      sweep: {dtype: [bf16]})",
                                 "s.yaml")
                          .at(0);
  EXPECT_EQ(merged.problem["y"].dtype, DType::bf16);
  EXPECT_EQ(merged.problem["y"].shape, (Dims{1, 1, 6}));
  EXPECT_EQ(merged.problem.attribute<double>("alpha"), 1e-5);
  EXPECT_EQ(merged.data[0].offset, 2);
  EXPECT_THAT(merged.tags, ElementsAre("b"));
}

TEST(Yaml, AnchorsMergeKeysAndDocuments) {
  const auto cases = parse_spec(R"(
cases:
- &base {name: one, op: add, inputs: {a: &shape [2, 3], b: *shape}}
- {name: two, <<: *base, dtype: f16}
---
cases: [{name: three, op: copy, inputs: {x: [1]}}]
)",
                                "s.yaml");
  ASSERT_EQ(cases.size(), 3);
  EXPECT_EQ(cases[1].id, "two");
  EXPECT_EQ(cases[1].problem["b"].shape, (Dims{2, 3}));
  EXPECT_EQ(to_string(cases[2].position), "s.yaml:6:9");
}

TEST(Attributes, ListsOfBoolsAndPairs) {
  const Problem problem = one_case(R"(op: conv, inputs: {x: [1, 1, 4, 4], w: [1, 1, 2, 2]},
    attrs: {flip: [true, false], pad: [[1, 0], [-1, 2]]})")
                              .problem;
  EXPECT_EQ(problem.attribute<Dims>("flip"), (Dims{1, 0}));
  EXPECT_EQ(problem.attribute<IntPairs>("pad"), (IntPairs{{1, 0}, {-1, 2}}));
}

TEST(Operands, FollowTheDefinitionsOrderAndTheFirstInputsType) {
  const Problem problem = one_case(R"(op: conv, layout: nhwc,
    inputs: {w: {shape: [2, 3, 1, 1], layout: nchw}, x: {shape: [1, 3, 4, 5], dtype: f16}})")
                              .problem;
  EXPECT_EQ(problem.inputs[0].name, "x");
  EXPECT_EQ(problem["w"].dtype, DType::f16);
  EXPECT_EQ(problem["w"].strides, (Dims{3, 1, 1, 1}));
  EXPECT_EQ(problem["y"].strides, (Dims{40, 1, 10, 2}));
}

TEST(Operands, AlignmentFollowsTheOffset) {
  const Problem problem =
      one_case("op: add, inputs: {a: {shape: [4], offset: 6}, b: {shape: [4], offset: 512}}")
          .problem;
  EXPECT_EQ(problem["a"].alignment, 8);
  EXPECT_EQ(problem["b"].alignment, 256);
  EXPECT_EQ(problem["y"].alignment, 256);
}

TEST(Operands, AnAliasTakesItsTargetsView) {
  const Case aliased = one_case(R"(op: add, outputs: {y: {alias: a}},
    inputs: {a: {alias: b}, b: {shape: [2, 3], strides: [1, 4], offset: 5}})");
  for (size_t index = 0; index < 3; ++index) {
    EXPECT_EQ(aliased.problem.operand(index).strides, (Dims{1, 4}));
    EXPECT_EQ(aliased.data[index].offset, 5);
  }
  EXPECT_EQ(aliased.problem["y"].alias, "b");
}

TEST(Operands, QuantizationIsStatedOrSuggested) {
  const Problem problem = one_case(R"(op: conv, dtype: i8, outputs: {y: {scale: 4}}, inputs: {
    x: {shape: [1, 1, 3], scale: 0.5, zero_point: -3}, bias: [2],
    w: {shape: [2, 1, 1], scale: [1, 2], zero_point: 1, quant_axis: -3}})")
                              .problem;
  EXPECT_EQ(problem["w"].quantization, (Quantization{{1, 2}, {1, 1}, 0}));
  EXPECT_EQ(problem["bias"].dtype, DType::i32);
  EXPECT_EQ(problem["bias"].scale(1), 1);
  EXPECT_EQ(problem["y"].dtype, DType::i8);
  EXPECT_EQ(problem["y"].scale(), 4);
}

TEST(Values, AreRoundedToTheDtypeAndMayGiveTheShape) {
  const Case stated = one_case(
      "op: add, dtype: f16, inputs: {a: {values: [[2049, -.inf], [.nan, -0]]}, b: {shape: [], "
      "range: [-2, 3]}}");
  EXPECT_EQ(stated.problem["a"].shape, (Dims{2, 2}));
  const reference::Array& values = stated.data[0].values.value();
  EXPECT_EQ(values.real(0), 2048);
  EXPECT_EQ(values.real(1), -INFINITY);
  EXPECT_TRUE(std::isnan(values.real(2)));
  EXPECT_TRUE(std::signbit(values.real(3)));
  EXPECT_EQ(stated.data[1].range.value().high, 3);
  EXPECT_FALSE(stated.data[2].values);
}

TEST(Values, IntegersKeepAll64Bits) {
  const Case stated =
      one_case("op: copy, dtype: i64, inputs: {x: {values: [9223372036854775807]}}");
  EXPECT_EQ(stated.data[0].values.value().integer(0), INT64_MAX);
}

TEST(ProgramSpecs, InheritNoOpAndTakeTypesFromTheirSteps) {
  const Case program = parse_spec(R"(
    defaults: {op: conv, attrs: {pad: 1}, dtype: i8, layout: nhwc}
    cases:
    - name: c
      inputs: {x: {shape: [1, 4, 3, 3], scale: 0.5}, w: {shape: [2, 4, 1, 1], scale: 0.25}, b: [2], i: [5]}
      steps:
      - {op: conv, inputs: {x: x, w: w, bias: b}, outputs: {y: t}}
      - {op: gather, inputs: {x: t, index: i}, outputs: {y: u}}
      outputs: {t: {scale: 2}})",
                                  "s.yaml")
                           .at(0);
  EXPECT_EQ(program.problem["b"].dtype, DType::i32);
  EXPECT_EQ(program.problem["b"].scale(), 0.125);
  EXPECT_EQ(program.problem["i"].dtype, DType::i64);
  EXPECT_THAT(program.problem["u"].shape, ElementsAre(5, 2, 3, 3));
  EXPECT_EQ(program.operations()[1].problem["x"].scale(), 2);
  EXPECT_TRUE(has_layout(program.problem["t"], Layout::nhwc));
}

TEST(SpecManual, EveryExampleLoads) {
  const std::string page = read_file(test::source_path("docs/spec-format.md"));
  const std::string_view fence = "```yaml\n";
  size_t examples = 0;
  for (size_t start = 0; (start = page.find(fence, start)) != std::string::npos; ++examples) {
    start += fence.size();
    EXPECT_FALSE(ids_of(page.substr(start, page.find("```", start) - start)).empty());
  }
  EXPECT_GT(examples, 0);
}

}  // namespace
}  // namespace assay::harness
