// A few scaled values added up in floating point: conversions, quantized arithmetic, epilogues.
#pragma once

#include <array>
#include <initializer_list>
#include <span>

#include "reference/arrays/operand.hpp"
#include "reference/arrays/parallel.hpp"
#include "reference/bounds/expected.hpp"

namespace assay::reference {

/// value * factors[0] * factors[1] * factors[2] / divisor.
struct Term {
  Real value = 0;
  std::array<double, 3> factors = {1, 1, 1};
  double divisor = 1;
  bool may_be_flushed = false;  ///< The value is a subnormal input.
  /// Whether a kernel must first work the value out from two stored ones.
  enum class Origin { stored, product, quotient } origin = Origin::stored;

  Real scaled() const {
    const Real product = value * factors[0] * factors[1] * factors[2];
    return divisor == 1 ? product : product / divisor;
  }
  /// Whether scaling is free of rounding, in whatever order a kernel does it.
  bool scales_exactly() const;
};

/// An element of an input times `factor`, in steps of `output_scale`.
inline Term term_of(const Operand& operand, int64_t index, double factor, double output_scale) {
  return {operand.centred(index),
          {operand.scale(index), factor, 1},
          output_scale,
          operand.is_subnormal(index)};
}

inline Real total_of(std::span<const Term> terms) {
  Real total = terms.front().scaled();
  for (const Term& term : terms.subspan(1)) total += term.scaled();
  return total;
}

/// The float type that a kernel scales and adds in.
inline DType working_type(const Contract& contract, DType ordinary) {
  return contract.accumulator && is_float(*contract.accumulator) ? *contract.accumulator : ordinary;
}

/// The bound is 0 where no order of the arithmetic rounds, so that ties are checked.
Estimate estimate_scaled_sum(std::span<const Term> terms, DType ordinary, DType output,
                             const Contract& contract);

/// With nothing to multiply, the one extra rounding allowed is through f32 to a 16-bit float.
Estimate estimate_conversion(Real value, DType output);

/// `terms_at(index, output_scale)` returns an array of Terms, and is kept.
template <class TermsAt>
Expected expect_scaled_sum(const Problem& problem, const Tensor& output, Store::Mode mode,
                           const TermsAt& terms_at) {
  const Store store(output, mode);
  Array ideal(output.dtype, output.element_count());
  parallel_each(ideal.size(), [&](int64_t index) {
    const Real total = total_of(terms_at(index, store.scale(index)));
    ideal.set_value(index, store.before_conversion(index, total));
  });
  return {std::move(ideal), store,
          [terms_at, store, ordinary = ordinary_accumulator(problem), dtype = output.dtype](
              int64_t index, const Contract& contract) {
            return estimate_scaled_sum(terms_at(index, store.scale(index)), ordinary, dtype,
                                       contract);
          }};
}

}  // namespace assay::reference
