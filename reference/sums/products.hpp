// The sums of products of one trial, and their sizes, from repeated calls of Bilinear::apply.
#pragma once

#include "reference/sums/bilinear.hpp"
#include "reference/sums/bound.hpp"

namespace assay::reference {

/// In double, or in long double for f64 factors.
class Products {
 public:
  Products(const Bilinear& form, const Operand& a, const Operand& b, int64_t outputs,
           DataKind kind);

  /// Of the factors less their zero points, before any scale.
  Real sum(int64_t index) const { return wide_ ? wide_sums_[index] : sums_[index]; }
  /// See SumSize. For float factors.
  double spread(int64_t index) const;
  /// Whether the output has fewer terms than its column has non-finite weights: a kernel that
  /// multiplies those by padding gets NaN.
  bool pads_non_finite(int64_t index) const { return !padded_.empty() && padded_[index] != 0; }
  const SumFacts& facts() const { return facts_; }

 private:
  template <class Scalar>
  void compute(const Bilinear& form, const Apply<Scalar>& apply, const Operand& a, const Operand& b,
               Buffer<Scalar>& sums, Buffer<Scalar>& spreads);
  template <class Scalar>
  void add_non_finite_weights(const Bilinear& form, const Apply<Scalar>& apply, const Array& a,
                              const Array& b, Buffer<Scalar>& sums);

  bool wide_;
  SumFacts facts_;
  Buffer<double> sums_, spreads_;
  Buffer<long double> wide_sums_, wide_spreads_;
  Buffer<uint8_t> padded_;
};

}  // namespace assay::reference
