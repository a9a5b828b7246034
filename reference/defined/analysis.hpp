// What a Graph's structure says of its errors, before there is any data.
#pragma once

#include "reference/defined/builder.hpp"

namespace assay::reference::defined {

/// Adds the outputs, drops what they do not need, and sets the flags at the end of each Node.
Graph finish_graph(Builder& builder, const Problem& problem, const std::vector<Value>& outputs);

/// At least how many independent draws lie behind the errors of an output. A mean over few draws
/// strays further.
struct DrawCounts {
  double own = 1;     ///< Behind the elements' own errors.
  double shared = 1;  ///< Behind those that many elements share.
};
DrawCounts draws_behind(const Graph& graph, int node);

/// The most that the graph does, for telling which contracts make sense.
Combination combination_in(const Graph& graph);

/// Whether a kernel may round intermediates to 16 bits.
bool is_narrow(const Graph& graph);

/// Whether doubles would be too narrow to evaluate the graph in.
bool needs_long_double(const Graph& graph, const Problem& problem);

/// The nodes of the outputs, and of their ranges. No node reads them.
std::vector<int> roots_of(const Graph& graph);
/// Whether `roots` need each node.
std::vector<bool> needed_by(const Graph& graph, const std::vector<int>& roots);

}  // namespace assay::reference::defined
