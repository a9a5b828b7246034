// The bound of scaled_matmul: that of any sum of products, and what short partial sums and rounded
// weights add to it.
#include <memory>

#include "reference/bounds/scaled_sum.hpp"
#include "reference/products/bound.hpp"
#include "reference/products/scaled/scaled.hpp"
#include "reference/products/scaled/sums.hpp"

namespace assay::reference {
namespace {

/// Taking off the zero and applying both scales, beside what any epilogue does.
constexpr int scaling_roundings = 3;

/// Inputs that share memory are not as their data set made them. And repeated addresses in both
/// factors repeat whole terms, whose rounding errors then add up.
DataKind kind_of_scaled(const Problem& problem, DataKind kind) {
  const auto is_alias = [](const Tensor& input) { return !input.alias.empty(); };
  const bool repeats =
      !problem["a"].has_distinct_addresses() && !problem["b"].has_distinct_addresses();
  return repeats || std::ranges::any_of(problem.inputs, is_alias) ? DataKind::arbitrary : kind;
}

/// What a short sum of the hardware's loses. It cuts each addend to the last place of the largest.
class PartialSumBound {
 public:
  PartialSumBound(const SumFacts& facts, const Contract& contract) {
    if (contract.partial_sum_bits == 0) return;
    const int64_t most = contract.partial_sum_terms == 0 ? facts.terms : contract.partial_sum_terms;
    terms_ = static_cast<double>(std::min(facts.terms, most));
    last_place_ = std::ldexp(2.0, -contract.partial_sum_bits);
    // An instruction of 16 terms or more also cuts the sum that it is given, and its result.
    worst_ = (1.125 * terms_ + 2) * last_place_;
    is_worst_case_ = facts.kind == DataKind::arbitrary;
    if (!is_worst_case_) worst_ *= std::sqrt(static_cast<double>(facts.terms));
  }

  double operator()(const SumSize& size) const {
    const double worst = worst_ * size.spread;
    if (is_worst_case_) return worst;
    // Cuts go toward zero, so they cancel as far as the terms do.
    const double likely = deviations * std::sqrt(terms_) * size.spread + (terms_ + 2) * size.sum;
    return std::min(worst, last_place_ * likely);
  }

  /// Whether whole terms of up to this size, with random signs, are added exactly.
  bool holds(double largest_term) const {
    return std::min(terms_, deviations * std::sqrt(terms_)) * largest_term * last_place_ <= 2;
  }

 private:
  double terms_ = 0, last_place_ = 0, worst_ = 0;
  bool is_worst_case_ = false;
};

class ScaledModel {
 public:
  ScaledModel(const Problem& problem, const Inputs& inputs, DataKind kind)
      : y_(problem["y"]),
        products_(scaled_sums(problem, inputs, kind)),
        facts_{.kind = kind,
               .terms = products_.terms,
               .addends = scaling_roundings + 1,
               .operands = problem["a"].dtype},
        has_zero_(problem.find("b_zero") != nullptr) {
    const auto survey = [&](const char* name, double absent) {
      if (problem.find(name) == nullptr) return Survey{.largest = absent, .least = absent};
      return survey_floats(inputs[problem.index_of(name)]);
    };
    a_ = survey("a", 0);
    a_scale_ = survey("a_scale", 1);
    b_scale_ = survey("b_scale", 1);
    b_zero_ = survey("b_zero", 0);
    if (const DType codes = problem["b"].dtype; is_float(codes)) {
      b_ = survey("b", 0);
    } else {
      b_.largest = std::ldexp(1.0, bits_of(codes));
      weights_ = format_of(facts_.operands);
    }
    b_.largest += b_zero_.largest;
    largest_term_ = a_.largest * a_scale_.largest * products_.largest_weight;
    if (const Tensor* bias = problem.find("bias")) {
      bias_ = &inputs[problem.index_of("bias")];
      bias_index_ = {bias->shape, y_.shape};
      flushed_bias_ = survey("bias", 0).largest_subnormal;
    }
  }

  Array ideal() const {
    Array ideal(y_.dtype, y_.element_count());
    ideal.set_each_real(
        [&](int64_t index) { return saturated(y_.dtype, products_.sums[index] + bias_at(index)); });
    return ideal;
  }

  Estimate estimate(int64_t index, const Contract& contract) const {
    FastEstimate fast;
    fast_estimate({&index, 1}, contract, &fast);
    return {fast.value, fast.bound, also_accepts(fast.value, contract), largest_term_};
  }

  void fast_estimate(Indices indices, const Contract& contract, FastEstimate* estimates) const {
    const RoundingBound rounding(facts_, contract);
    const PartialSumBound partial(facts_, contract);
    const double underflow = underflow_of(contract);
    const double exact_reach = partial.holds(a_.largest * b_.largest) ? exact_up_to(contract) : -1;
    const double common_spread = std::sqrt(static_cast<double>(facts_.terms)) * largest_term_;
    for (const int64_t index : indices) {
      const double sum = products_.sums[index];
      const double bias = bias_at(index);
      const SumSize size{
          .sum = std::abs(sum),
          .spread = facts_.kind == DataKind::exact ? common_spread : products_.spreads[index],
          .addends = std::abs(bias)};
      const bool is_exact = size.sum + size.addends + deviations * size.spread <= exact_reach;
      double bound = is_exact ? 0 : rounding(size) + partial(size) + underflow;
      if (!products_.weight_errors.empty()) bound += products_.weight_errors[index];
      *estimates++ = {sum + bias, 0, std::isfinite(sum + bias) ? bound : 0};
    }
  }

 private:
  double bias_at(int64_t index) const {
    return bias_ == nullptr ? 0 : bias_->real(bias_index_(index));
  }

  /// Exact data is whole multiples of the least scales, and so are all its sums up to this size.
  double exact_up_to(const Contract& contract) const {
    if (facts_.kind != DataKind::exact || !products_.weight_errors.empty()) return -1;
    return std::min(1.0, a_scale_.least * b_scale_.least) /
           format_of(partial_sum_type(facts_, contract)).roundoff;
  }

  /// The most that a part of a term, or of a sum of terms, may yet be multiplied by.
  double magnification() const {
    double all = static_cast<double>(facts_.terms + scaling_roundings);
    for (const Survey* part : {&a_, &a_scale_, &b_, &b_scale_}) all *= std::max(part->largest, 1.0);
    return all;
  }

  double underflow_of(const Contract& contract) const {
    const FloatFormat sums = format_of(working_type(contract, DType::f32));
    const bool flushes = contract.flushes_subnormals;
    double bound = 4 * (flushes ? sums.min_normal : sums.min_subnormal) * magnification();
    if (const DType partial = partial_sum_type(facts_, contract); size_of(partial) == 2) {
      bound += 8 * format_of(partial).min_subnormal * std::max(a_scale_.largest, 1.0) *
               std::max(b_scale_.largest, 1.0);
    }
    if (!flushes) return bound;
    const double rows = a_.largest * a_scale_.largest;
    const double lost_of_rows =
        a_.largest_subnormal * a_scale_.largest + a_.largest * a_scale_.largest_subnormal;
    const double lost_of_weights =
        (b_.largest_subnormal + b_zero_.largest_subnormal) * b_scale_.largest +
        b_.largest * b_scale_.largest_subnormal + (weights_ ? 2 * weights_->min_normal : 0);
    return bound + flushed_bias_ +
           static_cast<double>(facts_.terms) *
               (lost_of_rows * products_.largest_weight + rows * lost_of_weights);
  }

  AlsoAccepts also_accepts(double value, const Contract& contract) const {
    const double weight = b_.largest * std::max(b_scale_.largest, 1.0);
    if (magnification() > format_of(partial_sum_type(facts_, contract)).max ||
        (weights_ && weight > weights_->max)) {
      return AlsoAccepts::nan_or_infinity;
    }
    // An infinity that meets a sum of terms gives another result than one that meets each term.
    const bool has_odd_scale = a_scale_.has_non_finite || b_scale_.has_non_finite;
    if (!std::isfinite(value) && (has_odd_scale || has_zero_)) return AlsoAccepts::nan_or_infinity;
    const bool has_odd_factor = a_.has_non_finite || b_.has_non_finite || has_odd_scale;
    return contract.spreads_non_finite && has_odd_factor ? AlsoAccepts::nan : AlsoAccepts::none;
  }

  const Tensor& y_;
  ScaledSums products_;
  SumFacts facts_;
  bool has_zero_;
  Survey a_, a_scale_, b_, b_scale_, b_zero_;  ///< The largest of `b` counts the zero's too.
  std::optional<FloatFormat> weights_;         ///< What scaled integers may be rounded to.
  double largest_term_ = 0;
  const Array* bias_ = nullptr;
  BroadcastIndex bias_index_;
  double flushed_bias_ = 0;
};

}  // namespace

Expected expect_scaled_product(const Problem& problem, const Inputs& inputs, DataKind kind) {
  const auto model =
      std::make_shared<const ScaledModel>(problem, inputs, kind_of_scaled(problem, kind));
  return {
      .ideal = model->ideal(),
      .store = Store(problem["y"]),
      .estimate = [model](int64_t index,
                          const Contract& contract) { return model->estimate(index, contract); },
      .fast_estimate =
          [model](Indices indices, const Contract& contract, FastEstimate* estimates) {
            model->fast_estimate(indices, contract, estimates);
          }};
}

}  // namespace assay::reference
