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

/// A step as a case of its own. Where it reads an input of the program that no step has changed,
/// it has that input's range or fixed values.
Case step_with_limits(const Case& program, size_t index);

}  // namespace assay::harness
