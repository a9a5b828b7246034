// Stochastic rounding: the numbers that it may give, and whether a whole tensor of them is fair.
#pragma once

#include "assay/ops/expr.hpp"
#include "reference/bounds/bounded.hpp"

namespace assay::reference {

class StochasticRounding {
 public:
  StochasticRounding(const Tensor& output, const expr::Output& rounding, int64_t seed)
      : output_(&output), bits_(rounding.round_bits.value()), site_(rounding.site), seed_(seed) {}

  /// What is stored for `value` with the element's own random number.
  Real operator()(int64_t index, Real value) const;
  /// From the lower neighbour of the interval's low end to the upper one of its high end.
  Bounded<Real> neighbours(const Bounded<Real>& x) const;
  bool can_give(Real stored) const { return with_draw(stored, 0) == stored || std::isnan(stored); }

  /// Of elements that are each a neighbour: their bias, or else that they ignore the seed's draws.
  std::string fault_of(const Array& got,
                       const std::function<Bounded<Real>(int64_t)>& unrounded) const;

 private:
  Real step_at(Real value) const;
  Real with_draw(Real value, Real draw) const;

  const Tensor* output_;
  int bits_;
  uint32_t site_;
  int64_t seed_;
};

}  // namespace assay::reference
