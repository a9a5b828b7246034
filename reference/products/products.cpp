#include "reference/products/products.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include "reference/data/generate.hpp"

namespace assay::reference {
namespace {

/// `convert(value, index)` of each element.
template <class Scalar, class Convert>
Buffer<Scalar> converted_factor(const Array& array, const Convert& convert) {
  Buffer<Scalar> table(array.size());
  parallel_blocks(array.size(), [&](int64_t first, int64_t count) {
    Block values;
    array.read(first, count, values.data());
    Scalar* __restrict to = &table[first];
    const Convert local = convert;
    for (int64_t at = 0; at < count; ++at)
      to[at] = static_cast<Scalar>(local(values[at], first + at));
  });
  return table;
}

template <class Scalar>
Scalar* elements_of(Array& array) {
  return reinterpret_cast<Scalar*>(array.data());
}

/// For each column of `b`, how many of its elements satisfy `test`.
template <class Test>
Buffer<int64_t> count_in_columns(const Bilinear& form, const Array& b, const Test& test) {
  Buffer<int64_t> counts(form.columns);
  parallel_blocks(b.size(), [&](int64_t first, int64_t count) {
    Block values;
    b.read(first, count, values.data());
    int64_t column = 0;
    int64_t found = 0;
    const auto flush = [&] {
      if (found > 0) std::atomic_ref(counts[column]) += std::exchange(found, 0);
    };
    for (int64_t at = 0; at < count; ++at) {
      if (!test(values[at])) continue;
      const int64_t own = form.column_of_b(first + at);
      if (own != column) flush();
      column = own;
      ++found;
    }
    flush();
  });
  return counts;
}

/// 0 for NaN.
double sign_of(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// `apply` multiplies weights by padding, so a non-finite one goes in as its sign for now.
double finite_weight(double value) { return std::isfinite(value) ? value : sign_of(value); }

template <class Scalar>
Buffer<Scalar> centred_factor(const Operand& factor, bool is_weights) {
  if (quantization_index(factor.tensor()).extent() != 1) {
    return converted_factor<Scalar>(factor.array(), [&](double value, int64_t index) {
      return value - static_cast<double>(factor.zero_point(index));
    });
  }
  const auto zero = static_cast<double>(factor.zero_point(0));
  return converted_factor<Scalar>(factor.array(), [=](double value, int64_t /*index*/) {
    return (is_weights ? finite_weight(value) : value) - zero;
  });
}

template <class Scalar>
void apply_centred(const Apply<Scalar>& apply, const Operand& a, const Operand& b, Scalar* sums) {
  apply(centred_factor<Scalar>(a, false).data(), centred_factor<Scalar>(b, true).data(), sums);
}

/// Finite magnitudes times `scale`, or their squares.
template <class Scalar>
Buffer<Scalar> factor_sizes(const Array& factor, double scale, bool squared) {
  using Exact = std::common_type_t<Scalar, double>;
  return converted_factor<Scalar>(factor, [=](double value, int64_t /*index*/) {
    const Exact magnitude = std::isfinite(value) ? std::abs(value) * scale : 0;
    return squared ? magnitude * magnitude : magnitude;
  });
}

/// Whether, scaled up to 2^20, squares of two such factors multiply to normal floats.
bool has_narrow_range(const Survey& factor) { return factor.largest <= factor.least * 0x1p40; }

}  // namespace

Products::Products(const Bilinear& form, const Operand& a, const Operand& b, int64_t outputs,
                   DataKind kind)
    : outputs_(outputs),
      wide_(b.tensor().dtype == DType::f64),
      facts_{.kind = kind, .terms = form.terms, .dense_terms = form.terms} {
  const bool has_floats = is_float(b.tensor().dtype);
  if (has_floats) {
    facts_.a = survey_floats(a.array());
    facts_.b = survey_floats(b.array());
    if (facts_.b.has_zero) {
      facts_.terms = std::ranges::max(
          count_in_columns(form, b.array(), [](double value) { return value != 0; }));
    }
  }
  common_spread_ =
      std::sqrt(static_cast<double>(facts_.terms)) * facts_.a.largest * facts_.b.largest;
  const bool has_float_terms =
      has_floats && outputs > 0 && a.array().size() > 0 && b.array().size() > 0;
  // These two pass through larger tables than they keep, so they come before the sums take room.
  if (has_float_terms && facts_.b.has_non_finite) {
    if (form.terms <= 1 << 24) {
      find_non_finite_weights(form, form.apply_narrow, a.array(), b.array());
    } else {
      find_non_finite_weights(form, form.apply, a.array(), b.array());
    }
  }
  if (has_float_terms && kind != DataKind::exact) compute_spreads(form, a.array(), b.array());
  compute_sums(form, a, b);
  if (has_float_terms) facts_.largest_size = largest_size();
  add_non_finite_weights();
}

void Products::compute_sums(const Bilinear& form, const Operand& a, const Operand& b) {
  const auto largest = [](const Operand& factor, const Survey& survey) {
    if (!is_float(factor.tensor().dtype)) return 255.0;  // Bytes, less a zero point.
    return survey.has_fraction || survey.has_non_finite ? infinity : std::max(survey.largest, 1.0);
  };
  const bool float_is_exact =
      static_cast<double>(facts_.terms + 1) * largest(a, facts_.a) * largest(b, facts_.b) <= 0x1p24;
  if (wide_) {
    wide_sums_ = Buffer<long double>(outputs_);
  } else {
    sums_ = Array(float_is_exact ? DType::f32 : DType::f64, outputs_);
  }
  if (outputs_ == 0 || a.array().size() == 0 || b.array().size() == 0) return;
  if (wide_) return apply_centred(form.apply_wide, a, b, wide_sums_.data());
  if (float_is_exact) return apply_centred(form.apply_narrow, a, b, elements_of<float>(sums_));
  apply_centred(form.apply, a, b, elements_of<double>(sums_));
}

void Products::compute_spreads(const Bilinear& form, const Array& a, const Array& b) {
  const bool squared = facts_.kind == DataKind::random;
  const auto compute = [&]<class Scalar>(const Apply<Scalar>& apply, double a_scale,
                                         double b_scale) {
    Buffer<Scalar> sizes(outputs_);
    apply(factor_sizes<Scalar>(a, a_scale, squared).data(),
          factor_sizes<Scalar>(b, b_scale, squared).data(), sizes.data());
    spreads_ = Buffer<RoundedUp>(outputs_);
    const double unit = 1 / (a_scale * b_scale);
    parallel_each(outputs_, [&](int64_t index) {
      const std::common_type_t<Scalar, double> size = sizes[index];
      spreads_[index] = RoundedUp(static_cast<double>(squared ? std::sqrt(size) : size) * unit);
    });
  };
  if (wide_) return compute(form.apply_wide, 1, 1);
  // Q only sizes a statistical bound, so a float's digits are plenty. S must be rigorous.
  const bool floats_suffice =
      squared && has_narrow_range(facts_.a) && has_narrow_range(facts_.b) && form.terms <= 1 << 24;
  if (!floats_suffice) return compute(form.apply, 1, 1);
  const auto scale_of = [](const Survey& factor) {
    return factor.largest == 0 ? 1 : 0x1p19 / power_of_two_below(factor.largest);
  };
  compute(form.apply_narrow, scale_of(facts_.a), scale_of(facts_.b));
}

Real Products::largest_size() const {
  const auto size_of_sum = [](auto sum) { return std::isfinite(sum) ? std::abs(sum) : 0; };
  Real all = 0;
  std::mutex merging;
  parallel_for(outputs_, 4 * element_grain, [&](int64_t begin, int64_t end) {
    Real largest_wide = 0;
    for (; wide_ && begin < end; ++begin) {
      largest_wide = std::max(largest_wide, size_of_sum(wide_sums_[begin]) + spread(begin));
    }
    double largest = 0;
    for (Block sums; begin < end; begin += block_length) {
      const int64_t count = std::min(block_length, end - begin);
      sums_.read(begin, count, sums.data());
      for (int64_t at = 0; at < count; ++at) {
        largest = std::max(largest, size_of_sum(sums[at]) + spread(begin + at));
      }
    }
    const std::scoped_lock lock(merging);
    all = std::max<Real>({all, largest_wide, largest});
  });
  return all;
}

/// Counts each output's terms with a non-finite weight, and again with their signs. The counts
/// agree only if all are infinities of one sign; otherwise the output is NaN.
template <class Count>
void Products::find_non_finite_weights(const Bilinear& form, const Apply<Count>& apply,
                                       const Array& a, const Array& b) {
  const auto count_with = [&](auto weigh) {
    const auto left =
        converted_factor<Count>(a, [=](double value, int64_t) { return weigh(value); });
    const auto right = converted_factor<Count>(
        b, [=](double value, int64_t) { return std::isfinite(value) ? 0 : weigh(value); });
    Buffer<Count> counts(outputs_);
    apply(left.data(), right.data(), counts.data());
    return counts;
  };
  const Buffer<Count> all = count_with([](double /*value*/) { return 1.0; });
  const Buffer<Count> net = count_with([](double value) { return sign_of(value); });
  const auto in_column = count_in_columns(form, b, [](double v) { return !std::isfinite(v); });
  non_finite_ = Buffer<NonFinite>(outputs_);
  parallel_each(outputs_, [&](int64_t index) {
    non_finite_[index] = {
        .has_positive = net[index] != -all[index],
        .has_negative = net[index] != all[index],
        .is_padded = all[index] < static_cast<Count>(in_column[form.column_of(index)])};
  });
}

void Products::add_non_finite_weights() {
  parallel_each(std::ssize(non_finite_), [&](int64_t index) {
    const NonFinite found = non_finite_[index];
    if (!found.has_positive && !found.has_negative) return;
    const double term = (found.has_positive ? infinity : 0) - (found.has_negative ? infinity : 0);
    if (wide_) {
      wide_sums_[index] += term;
    } else {
      sums_.set_real(index, sums_.real(index) + term);
    }
  });
}

}  // namespace assay::reference
