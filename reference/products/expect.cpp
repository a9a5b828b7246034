// From sums of products to the expected output: the epilogue, and which bound applies.
#include <memory>
#include <optional>

#include "reference/bounds/scaled_sum.hpp"
#include "reference/products/products.hpp"

namespace assay::reference {
namespace {

/// Stands in for the first factor of a plain sum.
Operand unit_factor() {
  static const Tensor tensor{.shape = {2}, .strides = {0}};
  static const Array array = [] {
    Array one(DType::f32, 1);
    one.set_real(0, 1);
    return one;
  }();
  return {tensor, array};
}

/// Repeated addresses in both factors repeat whole terms, whose rounding errors then add up.
DataKind kind_for(DataKind kind, const Tensor& a, const Tensor& b) {
  const bool repeats = !a.has_distinct_addresses() && !b.has_distinct_addresses();
  return repeats && kind == DataKind::random ? DataKind::arbitrary : kind;
}

class SumModel {
 public:
  SumModel(const Problem& problem, const Bilinear& form, const Inputs& inputs, DataKind kind)
      : y_(problem[form.y]),
        a_(form.a.empty() ? unit_factor() : Operand(problem, inputs, form.a)),
        b_(problem, inputs, form.b),
        epilogue_(problem),
        store_(y_, epilogue_.relu ? Store::Mode::relu : Store::Mode::nearest),
        products_(form, a_, b_, y_.element_count(), kind_for(kind, a_.tensor(), b_.tensor())),
        facts_(products_.facts()),
        a_scale_(a_.tensor().scale()) {
    if (quantization_index(b_.tensor()).extent() != 1) {
      channel_ = axis_index(y_.shape, form.channel_axis);
    }
    if (problem.find("bias") != nullptr) {
      addends_.push_back({{problem, inputs, "bias"}, {form.bias_shape, y_.shape}, 1});
    }
    if (problem.find("side") != nullptr && epilogue_.side_scale != 0) {
      addends_.push_back(
          {{problem, inputs, "side"}, {problem["side"].shape, y_.shape}, epilogue_.side_scale});
    }
    facts_.ordinary = ordinary_accumulator(problem);
    facts_.repeats_factor =
        !a_.tensor().has_distinct_addresses() || !b_.tensor().has_distinct_addresses();
    facts_.operands = b_.tensor().dtype;
    facts_.alpha = std::abs(epilogue_.alpha);
    facts_.addends = static_cast<int>(addends_.size());
  }

  const Store& store() const { return store_; }
  bool wraps() const { return y_.dtype == DType::i32 && !y_.quantization; }

  Array ideal() const {
    Array ideal(y_.dtype, y_.element_count());
    if (fits_double()) {
      parallel_blocks(ideal.size(), [&](int64_t first, int64_t count) {
        Block totals;
        read_totals(first, count, totals.data());
        ideal.write(first, count, totals.data());
      });
      return ideal;
    }
    if (is_float(b_.tensor().dtype)) {
      parallel_each(ideal.size(), [&](int64_t index) {
        const Real total = float_total(index);
        ideal.set_value(index, epilogue_.relu && total < 0 ? 0 : total);
      });
      return ideal;
    }
    parallel_each(ideal.size(), [&](int64_t index) {
      const Real total = total_of(terms_at(index).all());
      if (wraps()) {
        const auto wrapped = static_cast<int32_t>(std::llrint(total));
        ideal.set_integer(index, epilogue_.relu ? std::max(wrapped, 0) : wrapped);
      } else {
        ideal.set_value(index, store_.before_conversion(index, total));
      }
    });
    return ideal;
  }

  Estimate estimate(int64_t index, const Contract& contract) const {
    if (is_float(b_.tensor().dtype)) return estimate_float(index, contract);
    Estimate estimate =
        estimate_scaled_sum(terms_at(index).all(), facts_.ordinary, y_.dtype, contract);
    if (std::abs(products_.sum(index)) >= 0x1p31) estimate.also_accepts = AlsoAccepts::anything;
    return estimate;
  }

  bool can_estimate_fast() const { return is_float(b_.tensor().dtype) && fits_double(); }
  /// `estimate_float` in double, less its allowance for flushed addends and exact data's epilogue.
  void fast_estimate(Indices indices, const Contract& contract,
                     FastEstimate* fast_estimates) const {
    const RoundingBound rounding(facts_, contract);
    const Real transform = transform_bound(facts_, contract);
    const bool is_exact = facts_.kind == DataKind::exact;
    const auto common =
        static_cast<double>(is_exact ? std::min<Real>(transform, 0.49 * facts_.alpha)
                                     : transform + underflow_bound(facts_, contract));
    for (const int64_t index : indices) {
      const double sum = products_.sums().real(index);
      SumSize size{.sum = std::abs(sum), .spread = products_.spread(index)};
      double total = epilogue_.alpha * sum;
      for (const Addend& addend : addends_) {
        const double term = addend.factor * addend.operand.array().real(addend.index(index));
        total += term;
        size.addends += std::abs(term);
      }
      *fast_estimates++ = {total, size.addends * 0x1p-50, (is_exact ? 0 : rounding(size)) + common};
    }
  }

 private:
  struct Addend {
    Operand operand;
    BroadcastIndex index;
    double factor;
  };
  /// The scaled sum, then the addends.
  struct Terms {
    std::array<Term, 3> terms;
    size_t count;
    std::span<const Term> all() const { return {terms.data(), count}; }
  };

  Terms terms_at(int64_t index) const {
    const double scale = store_.scale(index);
    const double b_scale = b_.tensor().scale(channel_(index));
    Terms result{{Term{products_.sum(index), {epilogue_.alpha, a_scale_, b_scale}, scale}}, 1};
    for (const Addend& addend : addends_) {
      result.terms.at(result.count++) =
          term_of(addend.operand, addend.index(index), addend.factor, scale);
    }
    return result;
  }

  /// Whether totals can do without long double: floats up to f32, and integers that cannot wrap.
  bool fits_double() const {
    if (is_float(b_.tensor().dtype)) return facts_.ordinary != DType::f64;
    return wraps() && addends_.empty() && epilogue_.alpha == 1 && a_scale_ == 1 &&
           channel_.extent() == 1 && b_.tensor().scale() == 1 && facts_.terms < 1 << 15;
  }

  /// With the activation.
  void read_totals(int64_t first, int64_t count, double* __restrict totals) const {
    products_.sums().read(first, count, totals);
    for (int64_t at = 0; at < count && epilogue_.alpha != 1; ++at) totals[at] *= epilogue_.alpha;
    for (const Addend& addend : addends_) {
      Block terms;
      addend.index.read(addend.operand.array(), first, count, terms.data());
      for (int64_t at = 0; at < count; ++at) totals[at] += addend.factor * terms[at];
    }
    for (int64_t at = 0; at < count && epilogue_.relu; ++at) totals[at] = std::max(totals[at], 0.0);
  }

  /// The total of `terms_at`, without the scales that floats do not have.
  Real float_total(int64_t index) const {
    Real total = epilogue_.alpha * products_.sum(index);
    for (const Addend& addend : addends_) {
      total += addend.factor * addend.operand.array().value(addend.index(index));
    }
    return total;
  }

  Estimate estimate_float(int64_t index, const Contract& contract) const {
    SumSize size{.sum = std::abs(static_cast<double>(products_.sum(index))),
                 .spread = products_.spread(index)};
    double flushed = 0;
    for (const Addend& addend : addends_) {
      const int64_t source = addend.index(index);
      const double magnitude = std::abs(addend.factor * addend.operand.array().real(source));
      size.addends += magnitude;
      if (contract.flushes_subnormals && addend.operand.is_subnormal(source)) flushed += magnitude;
    }
    Estimate estimate{.value = float_total(index),
                      .also_accepts = also_accepts(index, size, contract),
                      .largest_term = facts_.alpha * facts_.a.largest * facts_.b.largest};
    if (!std::isfinite(estimate.value)) return estimate;

    const Real transform = transform_bound(facts_, contract);
    // Whole numbers stay exact while no partial sum outgrows the type that it is held in.
    const DType partial = partial_sum_type(facts_, contract);
    const bool outgrows =
        size_of(partial) == 2 &&
        (size.sum + size.addends + deviations * size.spread) * format_of(partial).roundoff > 1;
    if (facts_.kind != DataKind::exact || outgrows) {
      estimate.bound = rounding_bound(facts_, size, contract) + underflow_bound(facts_, contract) +
                       transform + flushed;
      return estimate;
    }
    // The sum itself is exact. But partial sums may each be scaled, or start from an addend, and
    // then an inexact factor makes every addition round.
    const Terms terms = terms_at(index);
    const bool scales_exactly = std::ranges::all_of(terms.all(), &Term::scales_exactly);
    const Real summation =
        transform + (scales_exactly ? 0 : rounding_bound(facts_, size, contract));
    estimate.bound = estimate_scaled_sum(terms.all(), facts_.ordinary, y_.dtype, contract).bound +
                     std::min<Real>(summation, 0.49 * facts_.alpha);
    return estimate;
  }

  AlsoAccepts also_accepts(int64_t index, const SumSize& size, const Contract& contract) const {
    if (may_overflow(facts_, size, contract)) return AlsoAccepts::nan_or_infinity;
    if (!facts_.a.has_non_finite && !facts_.b.has_non_finite) return AlsoAccepts::none;
    if (facts_.alpha == 0) return AlsoAccepts::anything;  // BLAS does not read the factors then.
    if (contract.transform != Transform::none) return AlsoAccepts::nan_or_infinity;
    return contract.spreads_non_finite || products_.pads_non_finite(index) ? AlsoAccepts::nan
                                                                           : AlsoAccepts::none;
  }

  const Tensor& y_;
  Operand a_, b_;
  Epilogue epilogue_;
  Store store_;
  Products products_;
  SumFacts facts_;
  double a_scale_;
  AxisIndex channel_;
  std::vector<Addend> addends_;
};

}  // namespace

Expected expect_sums(const Problem& problem, const Bilinear& form, const Inputs& inputs,
                     DataKind kind) {
  const auto model = std::make_shared<const SumModel>(problem, form, inputs, kind);
  if (model->wraps()) return {model->ideal()};
  Expected expected{model->ideal(), model->store(),
                    [model](int64_t index, const Contract& contract) {
                      return model->estimate(index, contract);
                    }};
  if (model->can_estimate_fast()) {
    expected.fast_estimate = [model](Indices indices, const Contract& contract,
                                     FastEstimate* fast_estimates) {
      model->fast_estimate(indices, contract, fast_estimates);
    };
  }
  return expected;
}

}  // namespace assay::reference
