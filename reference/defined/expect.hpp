// From a definition's values and typical errors to what the verdict asks of its outputs.
#pragma once

#include "reference/defined/graph.hpp"

namespace assay::reference::defined {

/// `series` counts the trials that are judged together with this one, and this one.
std::vector<Expected> expect_outputs(const Problem& problem,
                                     const std::shared_ptr<const Graph>& graph,
                                     const Inputs& inputs, DataKind kind, int series = 1);
/// What that holds; see Oracle::working_bytes.
double working_bytes(const Problem& problem, const Graph& graph);

}  // namespace assay::reference::defined
