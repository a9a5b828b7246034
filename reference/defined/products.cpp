#include "reference/defined/products.hpp"

#include "reference/arrays/parallel.hpp"
#include "reference/products/bilinear.hpp"
#include "reference/products/bound.hpp"

namespace assay::reference {
namespace {

/// By Hoeffding's inequality, terms of random signs add up to more than this times the root of
/// their squares under once in 10^10 sums, even if every error is at its bound.
constexpr double random_sign_deviations = 7;

/// Infinite unless the number is surely finite.
template <class Float>
Float radius_of(const Bounded<Float>& x) {
  const Float radius = std::max(x.high - x.value, x.value - x.low);
  return x.may_be_nan || !std::isfinite(radius) ? Float{infinity} : radius;
}

/// A factor as dense numbers.
template <class Scalar>
struct CarriedFactor {
  template <class Float>
  CarriedFactor(const Tensor& tensor, const Intervals<Float>& elements) {
    survey.min_normal = format_of(tensor.dtype).min_normal;
    for (const Bounded<Float>& element : elements) {
      values.push_back(static_cast<Scalar>(element.value));
      radii.push_back(static_cast<Scalar>(radius_of(element)));
      sizes.push_back(std::abs(values.back()) + radii.back());
      const auto size = static_cast<double>(sizes.back());
      is_exact = is_exact && radii.back() == 0;
      survey.has_non_finite |= !std::isfinite(size);
      if (std::isfinite(size)) survey.largest = std::max(survey.largest, size);
      if (size < survey.min_normal) {
        survey.largest_subnormal = std::max(survey.largest_subnormal, size);
      }
    }
  }

  std::vector<Scalar> values, radii, sizes;
  bool is_exact = true;
  Survey survey;
};

template <class Scalar>
class CarriedSums {
 public:
  CarriedSums(Apply<Scalar> apply, int64_t outputs) : apply_(std::move(apply)), outputs_(outputs) {}

  std::vector<Scalar> of(const std::vector<Scalar>& a, const std::vector<Scalar>& b) const {
    std::vector<Scalar> sums(outputs_);
    apply_(a.data(), b.data(), sums.data());
    return sums;
  }
  /// The root of the sum of the terms' squares.
  std::vector<Scalar> spread_of(std::vector<Scalar> a, std::vector<Scalar> b) const {
    for (Scalar& element : a) element *= element;
    for (Scalar& element : b) element *= element;
    std::vector<Scalar> sums = of(a, b);
    for (Scalar& sum : sums) sum = std::sqrt(sum);
    return sums;
  }
  /// Adds the most that the products of one factor's errors and the other's sizes come to.
  void add_errors(const std::vector<Scalar>& a, const std::vector<Scalar>& b, bool random_signs,
                  std::vector<Scalar>& errors) const {
    const std::vector<Scalar> worst = of(a, b);
    const std::vector<Scalar> spread = random_signs ? spread_of(a, b) : worst;
    for (int64_t index = 0; index < outputs_; ++index) {
      errors[index] += std::min<Scalar>(worst[index], random_sign_deviations * spread[index]);
    }
  }

 private:
  Apply<Scalar> apply_;
  int64_t outputs_;
};

template <class Float, class Scalar>
Intervals<Float> carry_in(const Apply<Scalar>& apply, const Bilinear& form, const Problem& step,
                          const std::vector<Intervals<Float>>& inputs,
                          const std::vector<bool>& has_own_signs, const Contract& contract,
                          DataKind kind) {
  const Tensor& y = step.outputs.front();
  const CarriedFactor<Scalar> a(step[form.a], inputs[step.index_of(form.a)]);
  const CarriedFactor<Scalar> b(step[form.b], inputs[step.index_of(form.b)]);
  const CarriedSums<Scalar> sums(apply, y.element_count());
  const std::vector<Scalar> values = sums.of(a.values, b.values);
  const std::vector<Scalar> spreads =
      kind == DataKind::random ? sums.spread_of(a.sizes, b.sizes) : sums.of(a.sizes, b.sizes);
  std::vector<Scalar> errors(values.size());
  if (!a.is_exact) sums.add_errors(a.radii, b.sizes, has_own_signs[step.index_of(form.b)], errors);
  if (!b.is_exact) sums.add_errors(a.sizes, b.radii, has_own_signs[step.index_of(form.a)], errors);

  const Epilogue epilogue(step);
  std::vector<std::tuple<const Intervals<Float>*, BroadcastIndex, double>> addends;
  if (step.find("bias") != nullptr) {
    addends.emplace_back(&inputs[step.index_of("bias")], BroadcastIndex(form.bias_shape, y.shape),
                         1);
  }
  if (step.find("side") != nullptr && epilogue.side_scale != 0) {
    addends.emplace_back(&inputs[step.index_of("side")],
                         BroadcastIndex(step["side"].shape, y.shape), epilogue.side_scale);
  }
  SumFacts facts{kind,
                 ordinary_accumulator(step),
                 std::abs(epilogue.alpha),
                 form.terms,
                 form.terms,
                 static_cast<int>(addends.size()),
                 a.survey,
                 b.survey};
  for (size_t index = 0; index < values.size(); ++index) {
    const Real size = std::abs(values[index]) + spreads[index];
    if (std::isfinite(size)) facts.largest_size = std::max(facts.largest_size, size);
  }
  const Real everywhere = underflow_bound(facts, contract) + transform_bound(facts, contract);
  // Padding, or a transform, may spread a factor that is not finite.
  const bool spreads_nan = (a.survey.has_non_finite || b.survey.has_non_finite) &&
                           (step.op != "matmul" || contract.spreads_non_finite);
  const Arithmetic<Float> arithmetic(precision_of(facts.ordinary, contract));

  Intervals<Float> results(values.size());
  parallel_each(y.element_count(), [&](int64_t index) {
    SumSize size{static_cast<double>(std::abs(values[index]) + errors[index]),
                 static_cast<double>(spreads[index])};
    Float value = epilogue.alpha * values[index];
    auto radius = static_cast<Float>(facts.alpha * errors[index] + everywhere);
    for (const auto& [elements, source, factor] : addends) {
      const Bounded<Float>& addend = (*elements)[source(index)];
      value += factor * addend.value;
      radius += std::abs(factor) * radius_of(addend);
      size.addends += static_cast<double>(std::abs(factor * addend.value));
    }
    radius += rounding_bound(facts, size, contract);
    Bounded<Float> sum{value, value - radius, value + radius};
    if (spreads_nan || !std::isfinite(radius + size.spread) ||
        may_overflow(facts, size, contract)) {
      sum = {value, -infinity, infinity, true};
    }
    results[index] = arithmetic.widened(epilogue.relu ? arithmetic.relu(sum) : sum, 0, 0);
  });
  return results;
}

}  // namespace

template <class Float>
Intervals<Float> carry_through_products(const Problem& step,
                                        const std::vector<Intervals<Float>>& inputs,
                                        const std::vector<bool>& has_own_signs,
                                        const Contract& contract, DataKind kind) {
  const Bilinear form = oracle_for(step.op).bilinear(step);
  if constexpr (std::is_same_v<Float, Real>) {
    if (ordinary_accumulator(step) == DType::f64) {
      return carry_in(form.apply_wide, form, step, inputs, has_own_signs, contract, kind);
    }
  }
  return carry_in(form.apply, form, step, inputs, has_own_signs, contract, kind);
}

template Intervals<double> carry_through_products(const Problem&,
                                                  const std::vector<Intervals<double>>&,
                                                  const std::vector<bool>&, const Contract&,
                                                  DataKind);
template Intervals<Real> carry_through_products(const Problem&, const std::vector<Intervals<Real>>&,
                                                const std::vector<bool>&, const Contract&,
                                                DataKind);

}  // namespace assay::reference
