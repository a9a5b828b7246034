#include "reference/defined/defined_op.hpp"

#include "reference/defined/steps.hpp"
#include "reference/expr/by_contract.hpp"
#include "reference/expr/evaluation.hpp"
#include "reference/expr/expect.hpp"

namespace assay::reference {
namespace {

template <class Float>
std::vector<Expected> expect_steps(const Problem& problem,
                                   const std::shared_ptr<const Definition>& definition,
                                   const Inputs& inputs, DataKind kind) {
  const auto outputs = std::make_shared<const ByContract<std::vector<Intervals<Float>>>>(
      [&problem, &inputs, definition, kind](const Contract& contract) {
        return run_steps<Float>(problem, *definition, inputs, contract, kind);
      });
  (*outputs)[{}];  // A bad index is found here, outside any thread.
  std::vector<Expected> expected;
  for (size_t place = 0; place < problem.outputs.size(); ++place) {
    expected.push_back(expect_intervals<Float>(
        problem.outputs[place], [outputs, place](int64_t index, const Contract& contract) {
          return (*outputs)[contract][place][index];
        }));
  }
  return expected;
}

/// Indices, lengths and quantized data are valid only as the op that reads them makes them.
void leave_to_reader(const Definition& definition, const Tensor& input,
                     std::vector<DataSet>& sets) {
  const size_t variable = variable_named(definition.program, input.name);
  for (const StepRule& rule : definition.rules) {
    const auto operand = std::ranges::find(rule.variables, variable) - rule.variables.begin();
    if (rule.way == StepRule::Way::graph || operand >= std::ssize(rule.problem.inputs)) continue;
    const Tensor& read = rule.problem.inputs[operand];
    if (read.element_count() != input.element_count()) continue;
    const std::vector<DataSet> own = oracle_for(rule.problem.op).data_sets(rule.problem);
    const DataSet& real = *std::ranges::find(own, real_data, &DataSet::name);
    for (DataSet& set : sets) {
      set.make = [&read, name = input.name, valid = real.make, others = set.make](
                     const Tensor& tensor, const Random& random) {
        return tensor.name == name ? valid(read, random) : others(tensor, random);
      };
    }
    return;
  }
}

bool holds_wide_values(const Definition& definition) {
  return std::ranges::any_of(
             definition.program.variables,
             [](const auto& named) { return size_of(named.whole.tensor.dtype) == 8; }) ||
         std::ranges::any_of(definition.rules,
                             [](const StepRule& rule) { return needs_long_double(rule.graph); });
}

}  // namespace

Oracle formula_oracle(const Problem& problem, std::string_view formula) {
  const expr::Graph graph = expr::graph_of(problem, formula);
  return {[graph](const Problem& own) { return expression_data(own, needs_of(own, graph)); },
          [graph](const Problem& own, const Inputs& inputs, DataKind kind) {
            return expect_graph(own, graph, inputs, kind);
          },
          [graph](const Problem& own) { return graph_bytes(own, graph); }, nullptr,
          combination_of(graph)};
}

Oracle steps_oracle(const Problem& problem, const host::Program& program) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    const Tensor& defined = program.variables[variable_named(program, tensor.name)].whole.tensor;
    if (defined.shape == tensor.shape && defined.dtype == tensor.dtype) continue;
    refuse(tensor.name, tensor.name, " is ", tensor.dtype, tensor.shape,
           ", but in the reference's steps it is ", defined.dtype, defined.shape);
  }
  Combination combination = Combination::none;
  for (const host::Program::Step& step : program.steps) {
    combination = std::max(combination, combination_of(step.problem));
  }
  const auto definition =
      std::make_shared<const Definition>(Definition{program, rules_of(program)});
  return {[definition](const Problem& own) {
            std::vector<DataSet> sets =
                expression_data(own, needs_of(own, definition->program, definition->rules));
            for (const Tensor& input : own.inputs) {
              if (!is_float(input.dtype)) leave_to_reader(*definition, input, sets);
            }
            return sets;
          },
          [definition](const Problem& own, const Inputs& inputs, DataKind kind) {
            return holds_wide_values(*definition)
                       ? expect_steps<Real>(own, definition, inputs, kind)
                       : expect_steps<double>(own, definition, inputs, kind);
          },
          [definition](const Problem& own) {
            return steps_bytes(
                own, *definition,
                holds_wide_values(*definition) ? sizeof(Bounded<Real>) : sizeof(Bounded<double>));
          },
          nullptr, combination};
}

Dims formula_shape(const Problem& problem, std::string_view formula, std::string_view output) {
  return expr::shape_of(problem, formula, output);
}

}  // namespace assay::reference
