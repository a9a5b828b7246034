#include "reference/defined/built_in.hpp"

#include "reference/defined/analysis.hpp"
#include "reference/defined/data.hpp"
#include "reference/defined/expect.hpp"

namespace assay::reference::defined {
namespace {

std::shared_ptr<const Graph> lower_built_in(const BuiltIn& op, const Problem& problem) {
  Builder builder(!op.rounds_as.empty());
  const DType working = ordinary_accumulator(problem);
  builder.set_types(working, op.rounds_as.empty() ? working : problem[op.rounds_as].dtype);
  std::vector<Value> inputs;
  for (const Tensor& input : problem.inputs) {
    inputs.push_back(builder.input(static_cast<int>(inputs.size()), input));
  }
  return std::make_shared<const Graph>(
      finish_graph(builder, problem, op.add(builder, problem, inputs)));
}

}  // namespace

Oracle oracle_of(const BuiltIn& op) {
  const auto data_sets = [op](const Problem& problem) {
    std::vector<DataSet> sets = data_sets_of(problem, lower_built_in(op, problem));
    if (!op.make) return sets;
    for (DataSet& set : sets) {
      set.make = [&problem, own = op.make, name = set.name, derived = set.make](
                     const Tensor& input, const Random& random) {
        std::optional<Array> made = own(problem, input, name, random.fork(name));
        return made ? std::move(*made) : derived(input, random);
      };
    }
    return sets;
  };
  const auto expect = [op](const Problem& problem, const Inputs& inputs, DataKind kind) {
    if (op.check) op.check(problem, inputs);
    return expect_outputs(problem, lower_built_in(op, problem), inputs, kind);
  };
  return {data_sets, expect, [op](const Problem& problem) {
            return working_bytes(problem, *lower_built_in(op, problem));
          }};
}

}  // namespace assay::reference::defined
