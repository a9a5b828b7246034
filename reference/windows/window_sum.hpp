// Float sums of the form Σ value / divisor: average pooling, and the gradients of both pools.
#pragma once

#include "reference/arrays/operand.hpp"
#include "reference/bounds/scaled_sum.hpp"
#include "reference/reductions/line_sum.hpp"

namespace assay::reference {

/// What the bound on one sum needs to know of its terms.
struct WindowSum {
  Real total = 0;
  Real magnitude = 0;
  Real squares = 0;
  Real undivided = 0;  ///< The magnitude, for a kernel that divides last.
  Real subnormal = 0;  ///< The magnitude of the terms that a kernel may flush.
  int64_t terms = 0;
  bool divides = false;
  bool divides_exactly = true;

  void add(const Operand& operand, int64_t index, int64_t divisor);
  Estimate estimate(DType ordinary, DataKind kind, const Contract& contract) const;
};

/// `each_term(index, add)` calls `add(element of operand, divisor)` for each term, and is kept.
template <class EachTerm>
Expected expect_window_sums(const Problem& problem, const Operand& operand, DataKind kind,
                            const EachTerm& each_term) {
  // Repeated addresses repeat terms, whose rounding errors then add up.
  if (kind == DataKind::random && !operand.tensor().has_distinct_addresses()) {
    kind = DataKind::arbitrary;
  }
  const Tensor& output = problem.outputs.front();
  Array ideal(output.dtype, output.element_count());
  with_wide_float(problem, [&]<class Float>(Float) {
    ideal.set_each_value([&](int64_t index) {
      Float total = 0;
      each_term(index, [&](int64_t element, int64_t divisor) {
        total += operand.array().real(element) / static_cast<Float>(divisor);
      });
      return total;
    });
  });
  return {std::move(ideal), Store(output),
          [=, ordinary = ordinary_accumulator(problem)](int64_t index, const Contract& contract) {
            WindowSum sum;
            each_term(index, [&](int64_t element, int64_t divisor) {
              sum.add(operand, element, divisor);
            });
            return sum.estimate(ordinary, kind, contract);
          }};
}

}  // namespace assay::reference
