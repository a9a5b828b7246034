#include "backends/common/expr/passes.hpp"

#include <algorithm>
#include <set>

namespace assay::backend::fused {
namespace {

/// For each step, the reductions that come one after another before its value is known.
std::vector<size_t> reduction_depths(const Program& program) {
  std::vector<size_t> depths;
  for (const Step& step : program.steps) {
    size_t depth = 0;
    for (const int operand : step.operands) depth = std::max(depth, depths[operand]);
    depths.push_back(depth + (step.kind == Step::Kind::reduce ? 1 : 0));
  }
  return depths;
}

}  // namespace

std::vector<Pass> passes_of(const Program& program, const Walk& walk, Passes kind, size_t stage) {
  const std::vector<size_t> depths = reduction_depths(program);
  std::vector<Pass> passes(std::ranges::max(depths) + 1);
  const auto is_made = [&](size_t pass) { return kind != Passes::split || pass == stage; };
  const bool recomputes = kind == Passes::recomputed;
  const bool held = is_held(kind) && !recomputes;

  // From the last step back, so that each runs no sooner than it is wanted.
  std::vector<std::set<size_t>> wanted_in(program.steps.size());
  for (size_t number = program.steps.size(); number-- > 0;) {
    const Step& step = program.steps[number];
    const Variation& varies = walk.steps[number];
    const bool reduces = step.kind == Step::Kind::reduce;
    // What comes from DRAM is asked for at once; what all rows share is cached, and can wait.
    const bool is_early =
        step.kind == Step::Kind::load && ((kind != Passes::held && !recomputes) || varies.by_row);
    std::set<size_t>& runs_in = wanted_in[number];
    if (reduces) {
      passes[depths[number] - 1].totals.push_back(number);
      runs_in.clear();
      if (is_made(depths[number] - 1)) runs_in = {depths[number] - 1};
    } else if (step.kind == Step::Kind::store) {
      if (is_made(passes.size() - 1)) runs_in = {passes.size() - 1};
    } else if (recomputes && is_early && varies.along_row) {
      runs_in.erase(0);
      for (const size_t at : runs_in) passes[at].reused.push_back(number);
      runs_in = {0};
    } else if (!runs_in.empty() && (held || !varies.along_row)) {
      runs_in = {is_early && varies.along_row ? 0 : *runs_in.begin()};
    }
    for (const size_t at : runs_in) {
      Pass& pass = passes[at];
      const bool fetches = step.kind == Step::Kind::load && (is_early || at == 0);
      auto& list = !varies.along_row && !reduces ? pass.per_row
                   : fetches                     ? pass.loads
                                                 : pass.per_vector;
      list.insert(list.begin(), number);
      if (step.kind == Step::Kind::load && !fetches && varies.along_row) {
        passes.front().prefetches.push_back(number);
      }
      for (const int operand : step.operands) wanted_in[operand].insert(at);
    }
  }
  if (kind == Passes::split) passes.resize(stage + 1);
  return passes;
}

int64_t live_bytes(const Program& program, const Walk& walk, const std::vector<Pass>& passes) {
  const auto bytes_of = [&](const auto& steps, int64_t least_each) {
    int64_t bytes = 0;
    for (const size_t step : steps) {
      bytes += std::max<int64_t>(
          4, walk.lanes_of(step) * std::max(program.steps[step].bytes, least_each));
    }
    return bytes;
  };
  int64_t most = 4;
  std::set<size_t> waiting;
  for (auto pass = passes.rbegin(); pass != passes.rend(); ++pass) {
    for (const size_t step : pass->per_vector) {
      for (const int operand : program.steps[step].operands) {
        if (walk.steps[operand].along_row) waiting.insert(operand);
      }
    }
    for (const size_t step : pass->per_vector) waiting.erase(step);
    for (const size_t step : pass->loads) waiting.erase(step);
    // Left to itself, the compiler keeps a value widened once it has been.
    most =
        std::max({most, bytes_of(pass->loads, 1), bytes_of(waiting, pass->reused.empty() ? 4 : 1)});
  }
  return most;
}

}  // namespace assay::backend::fused
