// The results of attention and of its gradient, with their bounds.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference::attention {

std::vector<Expected> expect_forward(const Problem& problem, const Inputs& inputs, DataKind kind);
std::vector<Expected> expect_backward(const Problem& problem, const Inputs& inputs, DataKind kind);

/// For Oracle::working_bytes.
double forward_bytes(const Problem& problem);
double backward_bytes(const Problem& problem);

}  // namespace assay::reference::attention
