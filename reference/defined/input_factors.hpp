// Products whose factors are inputs, or multiples of them, so that a trial can choose the result.
#pragma once

#include "reference/defined/draws.hpp"

namespace assay::reference::defined {

/// Whether it is a matrix product with terms, and that factor is such an input.
bool has_input_factor(const Graph& graph, const Node& product, size_t factor);

/// The value of a factor's element, or nothing to leave it as it is.
using FactorValue = std::function<std::optional<double>(int64_t element)>;

/// If the factor comes from `input`, sets `array` so that it has about those values.
void set_factor(const Graph& graph, int factor, const FactorValue& value_at, int input,
                const Draws& draws, Array& array);

}  // namespace assay::reference::defined
