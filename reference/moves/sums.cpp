#include "reference/moves/sums.hpp"

namespace assay::reference {
namespace {

bool is_flushable(double value, DType dtype) {
  return value != 0 && std::abs(value) < format_of(dtype).min_normal;
}

}  // namespace

void PickedSum::add(const Array& values, int64_t at, const Array* weights, int64_t weight_at) {
  if (!is_float(values.dtype())) {
    const int64_t weight = weights != nullptr ? weights->integer(weight_at) : 1;
    wrapped_ += static_cast<uint64_t>(values.integer(at)) * static_cast<uint64_t>(weight);
    return;
  }
  const double value = values.real(at);
  const double weight = weights != nullptr ? weights->real(weight_at) : 1;
  const Real term = static_cast<Real>(value) * weight;
  // A lone term keeps the sign of its zero.
  sum_ = terms_++ == 0 ? term : sum_ + term;
  weighted_ = weighted_ || weights != nullptr;
  if (std::isfinite(value) && std::isfinite(weight)) size_ += std::abs(term);
  if (is_flushable(value, values.dtype()) ||
      (weights != nullptr && is_flushable(weight, weights->dtype()))) {
    flushable_ += std::abs(term);
  }
}

void PickedSum::store(Array& ideal, int64_t index) const {
  is_float(ideal.dtype()) ? ideal.set_value(index, sum_) : ideal.set_bits(index, wrapped_);
}

/// The worst case of any order: duplicate indices repeat a term, so errors are not independent.
Estimate PickedSum::estimate(DType accumulator, DataKind kind, const Contract& contract) const {
  const FloatFormat format = format_of(accumulator);
  Estimate estimate{.value = sum_};
  if (kind == DataKind::exact && size_ * format.roundoff <= 1) return estimate;

  const auto roundings = static_cast<double>(std::max<int64_t>(terms_ - (weighted_ ? 0 : 1), 0));
  // The second part is the reference's own.
  const double roundoff = format.roundoff * (contract.truncates ? 4 : 1) + 0x1p-63;
  estimate.bound = roundings * roundoff * size_;
  if (weighted_) estimate.bound += static_cast<Real>(format.min_subnormal) * terms_;
  if (contract.flushes_subnormals) {
    estimate.bound += flushable_ + 2 * static_cast<Real>(format.min_normal) * terms_;
    // A flushed factor may meet an infinity.
    if (std::isinf(flushable_)) estimate.also_accepts = AlsoAccepts::nan;
  }
  if (size_ + estimate.bound > format.max) estimate.also_accepts = AlsoAccepts::nan_or_infinity;
  return estimate;
}

}  // namespace assay::reference
