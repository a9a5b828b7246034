// The values that a program's inputs start from.
#pragma once

#include "harness/cases/case.hpp"
#include "harness/checks/program/tensor_memory.hpp"

namespace assay::harness {

/// Stated values and ranges, and elsewhere data that is valid for every step that reads it.
TensorMemory draw_program_inputs(const Case& program, const reference::Random& random);

/// In the order of the case's inputs.
reference::Inputs starting_values(const Case& program, const TensorMemory& memory);

/// Whether the tensor is an input that states neither values nor a range.
bool is_generated(const Case& program, const host::View& view);

/// A float, or a quantized byte: a tensor that holds activations or weights, never indices.
bool holds_reals(const Tensor& tensor);

}  // namespace assay::harness
