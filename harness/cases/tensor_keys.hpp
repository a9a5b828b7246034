// The keys that describe a tensor, one by one. Each function throws SpecError.
#pragma once

#include <string>

#include "assay/tensor.hpp"
#include "harness/cases/node.hpp"

namespace assay::harness {

/// Rejects unknown keys, and keys that exclude each other.
void check_tensor_keys(const Node& keys, const std::string& name);

DType read_dtype(const Node& dtype);
Layout read_layout(const Node& layout);
int64_t read_offset(const Node& offset);
Dims read_strides(const Node& strides, const Tensor& tensor);
/// Applies `scale`, `zero_point` and `quant_axis`. With none of them, `tensor` keeps what it has.
void read_quantization(const Node& keys, Tensor& tensor);

}  // namespace assay::harness
