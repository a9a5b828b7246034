// YAML text, in any of its encodings, as nodes.
#pragma once

#include <string>
#include <vector>

#include "harness/cases/node.hpp"

namespace assay::harness {

/// One node per document, with aliases and merge keys resolved. Throws SpecError.
std::vector<NodePtr> parse_yaml(const std::string& bytes, const std::string& file);

}  // namespace assay::harness
