// How a step refers to a tensor: by its name, or as {of: ..., slice: ..., reshape: ..., ...}.
#pragma once

#include "assay/view.hpp"
#include "harness/cases/node.hpp"

namespace assay::harness {

/// The scalar that names the tensor. Each function throws SpecError.
const Node& viewed_name(const Node& operand);

/// `whole` is the tensor of that name.
host::View read_view(const Node& operand, const host::View& whole);

}  // namespace assay::harness
