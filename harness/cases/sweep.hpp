// One written case, with its defaults, multiplied out into plain cases.
#pragma once

#include <functional>
#include <string>

#include "harness/cases/node.hpp"

namespace assay::harness {

/// Rejects a case, or `defaults`, that is no map or has an unknown key.
void check_case_keys(const Node& written, std::string_view what);

/// The points of a written case's sweep, and about how many values they have together.
struct Expansion {
  int64_t cases = 1;
  int64_t values = 0;
};
/// Expands nothing. `keys` is the case merged over its defaults.
Expansion expansion_of(const Node& keys);
/// Maps merge recursively; anything else is replaced.
NodePtr merge_nodes(const NodePtr& base, const NodePtr& over);

/// Calls `visit` with the id and the keys of each point of the sweep; the last axis moves fastest.
/// The keys hold no variables. A SpecError from `visit` is passed on with the id added.
void expand_case(const NodePtr& defaults, const NodePtr& written,
                 const std::function<void(const std::string& id, const Node& keys)>& visit);

}  // namespace assay::harness
