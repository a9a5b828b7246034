// How each step of a user's definition carries the bounds of the steps before it.
#pragma once

#include "assay/program.hpp"
#include "reference/expr/data.hpp"

namespace assay::reference {

struct StepRule {
  enum class Way {
    graph,     ///< The step can be written as an expression.
    products,  ///< Sums of float products.
    move,      ///< Elements keep their intervals, and change places.
    oracle,    ///< Its inputs are exact, so the op's own bound holds.
  };
  Way way = Way::oracle;
  /// The step's problem; for a graph, with the axes that a reduction drops put back.
  Problem problem;
  expr::Graph graph;
  std::vector<size_t> variables;  ///< Of each operand.
  std::vector<bool> is_exact;     ///< Of each input: every right kernel has the same bits there.
};

/// Refuses a step that cannot carry the bounds which reach it.
std::vector<StepRule> rules_of(const host::Program& program);

/// The place of a tensor among the program's variables.
size_t variable_named(const host::Program& program, const std::string& name);

/// What the steps ask of the data of each of the problem's inputs.
std::vector<InputNeeds> needs_of(const Problem& problem, const host::Program& program,
                                 const std::vector<StepRule>& rules);

}  // namespace assay::reference
