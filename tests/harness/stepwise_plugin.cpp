// The reference as a plugin for programs, with flawed algorithms for an f32 `add` of 60 that run
// only when they are asked for by name.
#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>

#include "assay/author_cpu.hpp"
#include "reference/oracle.hpp"

namespace assay::test {
namespace {

/// Gets y, its size, and whether it shares a buffer with an input, as it does only in an arena.
using Flaw = std::function<void(float* y, int64_t count, bool in_arena)>;

void solve(const Problem& problem, const author::Execution& execution) {
  reference::Inputs inputs;
  for (const Tensor& input : problem.inputs) {
    const auto* memory = execution.operands[inputs.size()].pointer<std::byte>();
    reference::gather(input, memory, inputs.emplace_back(input.dtype, input.element_count()));
  }
  const std::vector<reference::Array> outputs = reference::evaluate(problem, inputs);
  for (size_t index = 0; index < outputs.size(); ++index) {
    reference::scatter(problem.outputs[index], outputs[index],
                       execution.operands[inputs.size() + index].pointer<std::byte>());
  }
}

author::Candidate solver(const Problem& problem, Algorithm algorithm, const Flaw& flaw = {}) {
  algorithm.contract.accumulator = DType::f64;
  const author::Plan plan = [=](author::Stream& /*stream*/, const author::Execution& execution) {
    // First, so that a workspace that lies over an input spoils the result.
    if (algorithm.workspace_bytes > 0) {
      std::memset(execution.workspace.pointer(), 0x7f, algorithm.workspace_bytes);
    }
    solve(problem, execution);
    if (!flaw) return;
    const Binding y = execution.operands.back();
    flaw(y.pointer<float>(), problem["y"].element_count(),
         y.buffer == execution.operands[0].buffer);
  };
  return {std::move(algorithm), [=] { return author::Plan(plan); }};
}

std::vector<std::pair<std::string, Flaw>> flaws() {
  return {{"wrong", [](float* y, int64_t, bool) { y[1] += 1; }},
          {"crashes", [](float*, int64_t, bool) { std::raise(SIGSEGV); }},
          {"overruns", [](float* y, int64_t count, bool) { y[count] = 0; }},
          {"loses_nan",
           [](float* y, int64_t count, bool) {
             std::replace_if(
                 y, y + count, [](float value) { return std::isnan(value); }, 0.0F);
           }},
          {"overruns_in_arena",
           [](float* y, int64_t count, bool in_arena) {
             if (in_arena) y[count] = 0;
           }},
          {"wrong_in_arena", [](float* y, int64_t, bool in_arena) { y[1] += in_arena ? 1 : 0; }},
          {"wrong_without_waits", [](float* y, int64_t, bool in_arena) {
             // The harness runs an arena step by step first.
             static int arena_runs = 0;
             if (in_arena && ++arena_runs > 1) y[1] += 1;
           }}};
}

class StepwiseBackend : public author::CpuBackend {
 public:
  std::string name() const override { return "stepwise"; }
  std::string version() const override { return "1"; }

  std::vector<author::Candidate> candidates(const Problem& problem) override {
    if (problem.op == "cast") fail(Status::unsupported, "no casts here");
    std::vector all{
        solver(problem, {.name = "sound", .workspace_bytes = 300, .estimated_seconds = 3})};
    if (problem.op == "matmul") {
      const double seconds = problem["y"].element_count() == 1 ? 9 : 1;
      all.push_back(
          solver(problem, {.name = "blas", .library = "blas 1", .estimated_seconds = seconds}));
      all.push_back(
          solver(problem,
                 {.name = "atomic", .estimated_seconds = 2, .contract = {.deterministic = false}}));
    }
    if (problem.op != "add" || problem["y"].element_count() != flawed_length) return all;
    for (const auto& [name, flaw] : flaws()) {
      all.push_back(solver(problem, {.name = name, .estimated_seconds = 4}, flaw));
    }
    return all;
  }

 private:
  static constexpr int64_t flawed_length = 60;
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::StepwiseBackend)
