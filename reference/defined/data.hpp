// The trials of a user's op, derived from its definition.
#pragma once

#include "reference/defined/graph.hpp"

namespace assay::reference::defined {

/// A definition that sums has a data set of this name.
inline constexpr std::string_view large_mean_data = "large mean";

std::vector<DataSet> data_sets_of(const Problem& problem,
                                  const std::shared_ptr<const Graph>& graph);

}  // namespace assay::reference::defined
