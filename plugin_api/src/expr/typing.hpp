// From terms to nodes: types, shapes and shared subexpressions.
#pragma once

#include "plugin_api/src/expr/syntax.hpp"

namespace assay::expr {

struct Assigned {
  int node;
  Dims shape;  ///< With its own rank.
};

struct TypedText {
  Graph graph;                     ///< Of the whole text, with no outputs yet.
  std::vector<Assigned> assigned;  ///< One for each of Syntax::assignments.

  /// What the text assigns to an output last. Refuses a name that it never assigns.
  const Assigned& result(const Syntax& syntax, std::string_view output) const;
};

TypedText type_text(const Problem& problem, const Syntax& syntax);

}  // namespace assay::expr
