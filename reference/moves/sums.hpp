// Outputs whose elements each sum a list of terms that indices pick.
#pragma once

#include "reference/arrays/parallel.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

/// One element's sum, and what its bound needs to know. Integers wrap.
class PickedSum {
 public:
  /// Without `weights`, the term is the value itself.
  void add(const Array& values, int64_t at, const Array* weights = nullptr, int64_t weight_at = 0);

  void store(Array& ideal, int64_t index) const;
  Estimate estimate(DType accumulator, DataKind kind, const Contract& contract) const;

 private:
  uint64_t wrapped_ = 0;
  Real sum_ = 0;
  Real size_ = 0;       ///< The sum of the finite terms' magnitudes.
  Real flushable_ = 0;  ///< The same of the terms that have a subnormal factor.
  int64_t terms_ = 0;
  bool weighted_ = false;
};

/// `sum_at(index)` gives an element's PickedSum, and lives as long as the result.
template <class SumAt>
Expected expect_picked_sums(const Tensor& output, DataKind kind, SumAt sum_at) {
  Array ideal(output.dtype, output.element_count());
  parallel_each(ideal.size(), [&](int64_t index) { sum_at(index).store(ideal, index); });
  if (!is_float(output.dtype)) return {std::move(ideal)};
  const DType ordinary = output.dtype == DType::f64 ? DType::f64 : DType::f32;
  return {std::move(ideal), Store(output),
          [sum_at = std::move(sum_at), ordinary, kind](int64_t index, const Contract& contract) {
            return sum_at(index).estimate(
                contract.accumulator == DType::f64 ? DType::f64 : ordinary, kind, contract);
          }};
}

}  // namespace assay::reference
