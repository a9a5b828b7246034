// Ops that a user defines by steps: any honest way to fuse them passes, and small faults do not.
#include "reference/defined/defined_op.hpp"

#include <gmock/gmock.h>

#include "assay/program.hpp"
#include "harness/verdict/compare.hpp"
#include "reference/data/generate.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {
namespace {

using reference::Array;
using Arrays = std::map<std::string, Array>;

/// The op whose inputs are the program's, and whose output is its tensor `y`.
Problem op_of(const host::Program& program) {
  Problem problem{.op = "mine", .outputs = {program.find("y")->whole.tensor}};
  for (const host::Program::Variable& variable : program.variables) {
    if (variable.role == host::Program::Role::input)
      problem.inputs.push_back(variable.whole.tensor);
  }
  return resolve(problem);
}

/// Runs a program with no views step by step, rounding each tensor to its dtype.
Array run_unfused(const host::Program& program, Arrays tensors) {
  for (const host::Program::Step& step : program.steps) {
    reference::Inputs inputs;
    for (size_t input = 0; input < step.problem.inputs.size(); ++input) {
      inputs.push_back(tensors.at(step.views[input].tensor.name));
    }
    tensors[step.views.back().tensor.name] = reference::evaluate(step.problem, inputs).front();
  }
  return tensors.at("y");
}

/// The names of the trials in which `kernel` is wrong for the op that `definition` defines.
std::vector<std::string> failed_trials(const host::Program& definition,
                                       const std::function<Array(Arrays)>& kernel,
                                       const Contract& contract = {}) {
  const Problem problem = op_of(definition);
  const reference::Oracle oracle = reference::steps_oracle(problem, definition);
  std::vector<std::string> failed;
  for (const reference::DataSet& set : oracle.data_sets(problem)) {
    reference::Inputs inputs;
    Arrays named;
    for (const Tensor& input : problem.inputs) {
      named[input.name] = inputs.emplace_back(set.make(input, reference::Random(3)));
    }
    const auto expected = oracle.expect(problem, inputs, set.kind);
    if (harness::compare(expected.front(), kernel(named), contract).wrong > 0)
      failed.push_back(set.name);
  }
  return failed;
}

bool passes_as(const host::Program& definition, const host::Program& kernel) {
  return failed_trials(definition,
                       [&](Arrays inputs) { return run_unfused(kernel, std::move(inputs)); })
      .empty();
}

host::Program attention_steps(DType dtype, double scale) {
  host::Program program;
  const auto q = program.input({"q", dtype, {24, 32}});
  const auto k = program.input({"k", dtype, {200, 32}});
  const auto v = program.input({"v", dtype, {200, 16}});
  const auto keys = program.apply("keys", "transpose", {{"x", k}}, {{"perm", Dims{1, 0}}});
  const auto scores =
      program.apply("scores", "matmul", {{"a", q}, {"b", keys}}, {{"alpha", scale}});
  program.apply("y", "matmul", {{"a", program.apply("p", "softmax", {{"x", scores}})}, {"b", v}});
  return program;
}

TEST(DefinedBySteps, AllowIntermediatesRoundedToTheirDtypeAndCatchAWrongScale) {
  for (const auto& [dtype, error] : {std::pair{DType::f64, 1e-11},
                                     {DType::f32, 1e-3},
                                     {DType::f16, 0.02},
                                     {DType::bf16, 0.15}}) {
    SCOPED_TRACE(to_string(dtype));
    const host::Program definition = attention_steps(dtype, 0.25);
    EXPECT_TRUE(passes_as(definition, definition));
    EXPECT_FALSE(passes_as(definition, attention_steps(dtype, 0.25 * (1 + error))));
  }
}

TEST(DefinedBySteps, AllowCutFactorsOnlyIfTheContractDeclaresThem) {
  const host::Program definition = attention_steps(DType::f32, 0.25);
  const auto in_tf32 = [&](const Arrays& given) {
    Arrays inputs = given;
    for (auto& [name, array] : inputs) {
      for (int64_t at = 0; at < array.size(); ++at) array.set_bits(at, array.bits(at) >> 13 << 13);
    }
    return run_unfused(definition, inputs);
  };
  EXPECT_THAT(failed_trials(definition, in_tf32), testing::Contains("real"));
  EXPECT_THAT(failed_trials(definition, in_tf32, {.operand_bits = tf32_bits}), testing::IsEmpty());
}

host::Program block_steps(const std::string& activation) {
  host::Program program;
  const auto x = program.input({"x", DType::f16, {2, 4, 10, 10}});
  const auto w = program.input({"w", DType::f16, {6, 4, 3, 3}});
  const auto bias = program.input({"bias", DType::f16, {6}});
  const auto index = program.input({"index", DType::i64, {3}});
  auto t = program.apply("pooled", "avg_pool", {{"x", x}}, {{"window", int64_t{2}}});
  t = program.apply("sums", "conv", {{"x", t}, {"w", w}, {"bias", bias}}, {{"pad", int64_t{1}}});
  t = program.apply("active", activation, {{"x", t}});
  t = program.apply("picked", "gather", {{"x", t}, {"index", index}}, {{"axis", int64_t{1}}});
  t = program.apply("means", "reduce_mean", {{"x", t}}, {{"axes", Dims{2, 3}}});
  program.apply("y", "mul", {{"a", t}, {"b", t}});
  return program;
}

TEST(DefinedBySteps, CarryBoundsThroughEveryKindOfStep) {
  EXPECT_TRUE(passes_as(block_steps("tanh"), block_steps("tanh")));
  EXPECT_FALSE(passes_as(block_steps("tanh"), block_steps("erf")));
}

TEST(DefinedBySteps, ReadThroughViews) {
  host::Program program;
  const auto x = program.input({"x", DType::f32, {2, 3}});
  const auto twice = program.apply("twice", "add", {{"a", x}, {"b", x}});
  program.apply("y", "neg", {{"x", twice.transpose({1, 0}).slice(0, 1, 3)}});
  const Problem problem = op_of(program);
  const reference::Inputs inputs{array_of(DType::f32, {1, 2, 3, 4, 5, 6})};
  const auto expected =
      reference::steps_oracle(problem, program).expect(problem, inputs, reference::DataKind::exact);
  EXPECT_THAT(values_of(expected.front().ideal), testing::ElementsAre(-4, -10, -6, -12));
}

TEST(DefinedBySteps, RefuseAStepThatCannotCarryBounds) {
  host::Program program;
  const auto x = program.input({"x", DType::f32, {1, 5, 4, 4}});
  program.apply("y", "lrn", {{"x", program.apply("t", "exp", {{"x", x}})}}, {{"size", int64_t{3}}});
  EXPECT_THAT([&] { reference::steps_oracle(op_of(program), program); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("step 2 of the reference (lrn)")));
}

}  // namespace
}  // namespace assay::test
