// One written case, with its defaults, multiplied out into plain cases.
#pragma once

#include <functional>
#include <string>

#include "harness/spec/node.hpp"

namespace assay::harness {

/// Rejects a case, or `defaults`, that is no map or has an unknown key.
void check_case_keys(const Node& written, std::string_view what);

/// Calls `visit` with the id and the keys of each point of the sweep; the last axis moves fastest.
/// The keys hold no variables. A SpecError from `visit` is passed on with the id added.
void expand_case(const NodePtr& defaults, const NodePtr& written,
                 const std::function<void(const std::string& id, const Node& keys)>& visit);

}  // namespace assay::harness
