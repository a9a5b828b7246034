#include "reference/scatter/outcome.hpp"

#include <limits>

namespace assay::reference::scatter_ops {
namespace {

/// What so many roundings can compound to, with a margin for the reference's own.
double growth_of(double roundings, const FloatFormat& format) {
  const double first_order = roundings * format.roundoff * (1 + 0x1p-10);
  return first_order * (1 + std::min(first_order, 1.0));
}

}  // namespace

FloatFormat accumulator_of(DType dtype) {
  return format_of(dtype == DType::f64 ? DType::f64 : DType::f32);
}

void Sum::add(double term) {
  value_ += term;
  ++count_;
  if (!std::isfinite(term)) return;
  magnitudes_ += std::abs(term);
  squares_ += static_cast<Real>(term) * term;
  whole_ = whole_ && term == std::trunc(term);
}

Outcome Sum::outcome(const FloatFormat& format, bool is_random) const {
  Outcome outcome{value_};
  if (whole_ && magnitudes_ * format.roundoff <= 1) return outcome;
  const auto count = static_cast<double>(count_);
  const double growth = growth_of(count - 1, format);
  if (count_ > 1 && magnitudes_ * (1 + growth) > format.max)
    outcome.also_accepts = AlsoAccepts::nan_or_infinity;
  if (!std::isfinite(value_)) return outcome;
  Real rounding = growth * magnitudes_;
  if (is_random && count_ > 64) {
    const Real spread = std::sqrt(squares_) + std::abs(value_);
    rounding = std::min(rounding, deviations * std::sqrt(count) * format.roundoff * spread);
  }
  outcome.rounding = static_cast<double>(rounding);
  outcome.underflows = 2 * count;  // Each term and each partial sum may be flushed.
  return outcome;
}

Product::Product(double factor) : count_(1) {
  if (factor == 0 || !std::isfinite(factor)) {
    special_ = factor;
    return;
  }
  ordinary_ = factor;
  (std::abs(factor) > 1 ? greatest_ : least_) = std::abs(factor);
  whole_ = factor == std::trunc(factor);
}

Product Product::operator*(const Product& other) const {
  Product product = *this;
  product.ordinary_ *= other.ordinary_;
  product.greatest_ *= other.greatest_;
  product.least_ *= other.least_;
  product.special_ *= other.special_;
  product.count_ += other.count_;
  product.whole_ = whole_ && other.whole_;
  return product;
}

Outcome Product::outcome(const FloatFormat& format, double more_roundings) const {
  const bool is_exact = whole_ && greatest_ * format.roundoff <= 1;
  const auto count = static_cast<double>(count_);
  const double growth = growth_of((is_exact ? 0 : count - 1) + more_roundings, format);
  const bool may_overflow = greatest_ * (1 + growth) > format.max;
  const bool may_underflow = least_ < format.min_normal * (1 + growth);

  if (special_ != 1) {
    // The other factors may have become the infinity or the zero that makes a NaN of it.
    const bool may_be_nan = special_ == 0 ? may_overflow : may_underflow;
    return {.value = std::signbit(ordinary_) ? -special_ : special_,
            .also_accepts = may_be_nan ? AlsoAccepts::nan : AlsoAccepts::none};
  }
  if (may_overflow && may_underflow)
    return {.value = ordinary_, .also_accepts = AlsoAccepts::anything};
  const Real size = std::min<Real>(std::abs(ordinary_), format.max);
  return {
      .value = ordinary_,
      .rounding = static_cast<double>(growth * size),
      .underflows = may_underflow ? static_cast<double>((count + more_roundings) * greatest_) : 0,
      .also_accepts =
          may_overflow && count_ > 2 ? AlsoAccepts::nan_or_infinity : AlsoAccepts::none};
}

Outcome divided(Outcome outcome, int64_t count, const FloatFormat& format) {
  if (count == 1) return outcome;
  // OpenCL's 2.5 ulps for a division or a reciprocal, one multiplication, and converting the count.
  const double growth = growth_of(7, format);
  outcome.value /= static_cast<Real>(count);
  if (!std::isfinite(outcome.value)) return outcome;
  outcome.rounding = outcome.rounding / static_cast<double>(count) * (1 + growth) +
                     growth * static_cast<double>(std::abs(outcome.value));
  if (outcome.value != 0 || outcome.underflows > 0) outcome.underflows = 6;
  return outcome;
}

Outcomes::Outcomes(const Tensor& output, bool rounds)
    : output_(&output), ideal_(output.dtype, output.element_count()) {
  if (!is_float(output.dtype)) return;
  const int64_t count = ideal_.size();
  const bool is_wide = output.dtype == DType::f64;
  bounds_ = std::make_shared<Bounds>(Bounds{Buffer<Wide>(rounds && is_wide ? count : 0),
                                            Buffer<Narrow>(rounds && !is_wide ? count : 0),
                                            Buffer<uint8_t>(count)});
}

double Outcomes::bytes_for(const Tensor& output, bool rounds) {
  if (!is_float(output.dtype)) return 0;
  const int64_t count = output.element_count();
  const double kept =
      output.dtype == DType::f64 ? table_bytes<Wide>(count) : table_bytes<Narrow>(count);
  return table_bytes<uint8_t>(count) + (rounds ? kept : array_bytes(output));
}

void Outcomes::set(int64_t index, const Outcome& outcome) {
  const auto [value, rounding, underflows, also_accepts] = outcome;
  ideal_.set_value(index, value);
  bounds_->also_accepted[index] = static_cast<uint8_t>(also_accepts);
  if (!bounds_->wide.empty()) bounds_->wide[index] = {value, rounding, underflows};
  if (bounds_->narrow.empty()) return;
  // A finite product stays finite, however far it is past a double's range.
  constexpr Real most = std::numeric_limits<double>::max();
  const Real in_range = std::isfinite(value) ? std::clamp(value, -most, most) : value;
  bounds_->narrow[index] = {static_cast<double>(in_range), RoundedUp(rounding),
                            RoundedUp(underflows)};
}

Outcome Outcomes::Bounds::at(int64_t index) const {
  const auto outcome_of = [&](const auto& kept) {
    return Outcome{kept.value, static_cast<double>(kept.rounding),
                   static_cast<double>(kept.underflows),
                   static_cast<AlsoAccepts>(also_accepted[index])};
  };
  if (!wide.empty()) return outcome_of(wide[index]);
  return outcome_of(narrow.empty() ? Narrow{} : narrow[index]);
}

Expected Outcomes::expected() && {
  if (!bounds_) return {std::move(ideal_)};
  const FloatFormat format = accumulator_of(output_->dtype);
  const auto exact = std::make_shared<const Array>(bounds_->rounds() ? Array() : ideal_);
  return {std::move(ideal_), Store(*output_),
          [bounds = bounds_, exact, format](int64_t index, const Contract& contract) {
            const auto [value, rounding, underflows, also_accepts] = bounds->at(index);
            if (!bounds->rounds()) return Estimate{exact->value(index), 0, also_accepts};
            const Real least =
                contract.flushes_subnormals ? format.min_normal : format.min_subnormal;
            return Estimate{value, rounding + underflows * least, also_accepts};
          }};
}

}  // namespace assay::reference::scatter_ops
