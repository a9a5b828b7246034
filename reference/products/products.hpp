// The sums of products of one trial, and their sizes, from repeated calls of Bilinear::apply.
#pragma once

#include "reference/numbers/rounded_up.hpp"
#include "reference/products/bilinear.hpp"
#include "reference/products/bound.hpp"

namespace assay::reference {

/// In double, in long double for f64 factors, and in float where that is exact.
class Products {
 public:
  Products(const Bilinear& form, const Operand& a, const Operand& b, int64_t outputs,
           DataKind kind);

  /// Of the factors less their zero points, before any scale.
  Real sum(int64_t index) const { return wide_ ? wide_sums_[index] : sums_.real(index); }
  /// All of them, unless the factors are f64.
  const Array& sums() const { return sums_; }
  /// See SumSize. For float factors.
  double spread(int64_t index) const {
    return spreads_.empty() ? common_spread_ : static_cast<double>(spreads_[index]);
  }
  /// Whether the output has fewer terms than its column has non-finite weights: a kernel that
  /// multiplies those by padding gets NaN.
  bool pads_non_finite(int64_t index) const {
    return !non_finite_.empty() && non_finite_[index].is_padded;
  }
  const SumFacts& facts() const { return facts_; }

 private:
  /// What non-finite weights do to an output. With both signs it is NaN.
  struct NonFinite {
    bool has_positive : 1;
    bool has_negative : 1;
    bool is_padded : 1;
  };

  void compute_sums(const Bilinear& form, const Operand& a, const Operand& b);
  void compute_spreads(const Bilinear& form, const Array& a, const Array& b);
  Real largest_size() const;
  template <class Count>
  void find_non_finite_weights(const Bilinear& form, const Apply<Count>& apply, const Array& a,
                               const Array& b);
  void add_non_finite_weights();

  int64_t outputs_;
  bool wide_;
  SumFacts facts_;
  Array sums_;
  Buffer<long double> wide_sums_;
  Buffer<RoundedUp> spreads_;
  double common_spread_ = 0;  ///< Stands for all, on exact data.
  Buffer<NonFinite> non_finite_;
};

}  // namespace assay::reference
