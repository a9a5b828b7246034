// From intervals to what the verdict asks of an output.
#pragma once

#include "assay/ops/expr.hpp"
#include "reference/arrays/parallel.hpp"
#include "reference/bounds/bounded.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

std::vector<Expected> expect_graph(const Problem& problem, const expr::Graph& graph,
                                   const Inputs& inputs, DataKind kind);
/// What that holds; see Oracle::working_bytes.
double graph_bytes(const Problem& problem, const expr::Graph& graph);

/// `interval_at(index, contract)` is the element before the one rounding to the output's type.
template <class Float, class IntervalAt>
Expected expect_intervals(const Tensor& output, const IntervalAt& interval_at) {
  Expected expected{Array(output.dtype, output.element_count()), Store(output)};
  expected.ideal.set_each_value(
      [&](int64_t index) -> Float { return interval_at(index, Contract{}).value; });
  // An overflow in the widest of the two types is one in the output, too.
  const Arithmetic<Float> widest(
      precision_of(output.dtype == DType::f64 ? DType::f64 : DType::f32));
  expected.estimate = [interval_at, widest, dtype = output.dtype](int64_t index,
                                                                  const Contract& contract) {
    Estimate estimate = widest.estimate(interval_at(index, contract));
    // Only 0 itself is stored as false, so an open truth needs a bound that reaches past it.
    if (dtype == DType::boolean && estimate.value == 0.5) estimate.bound = 1;
    return estimate;
  };
  return expected;
}

}  // namespace assay::reference
