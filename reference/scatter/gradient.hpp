// The gradients of scatter_elements.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference::scatter_ops {

std::vector<Expected> expect_gradients(const Problem& problem, const Inputs& inputs, DataKind kind);
/// See Oracle::working_bytes.
double gradient_bytes(const Problem& problem);

}  // namespace assay::reference::scatter_ops
