// The `values`, `file` and `range` of a tensor.
#pragma once

#include <optional>
#include <vector>

#include "harness/cases/node.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

/// The size of the files that a written case names outright, not through a variable. Reads none.
int64_t bytes_of_named_files(const Node& case_keys);

enum class Side { input, output };

/// The nesting of `values`, or the shape in `file`; nothing if the tensor has neither.
std::optional<Dims> shape_of_stated_data(const Node& keys);

/// Fills in `data.values` or `data.range`. Throws SpecError.
void read_stated_data(const Node& keys, const Tensor& tensor, Side side, OperandData& data);

/// Refuses input values that differ where strides or aliases give them one address.
void check_shared_addresses(const Problem& problem, const std::vector<OperandData>& data);

}  // namespace assay::harness
