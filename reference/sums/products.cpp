#include "reference/sums/products.hpp"

#include <mutex>

#include "reference/parallel.hpp"

namespace assay::reference {
namespace {

template <class Scalar, class ValueAt>
Buffer<Scalar> tabulate(int64_t count, const ValueAt& value_at) {
  Buffer<Scalar> values(count);
  parallel_each(count, [&](int64_t index) { values[index] = value_at(index); });
  return values;
}

/// For each column of `b`, how many of its elements satisfy `test`.
template <class Test>
Buffer<int64_t> count_in_columns(const Bilinear& form, const Array& b, const Test& test) {
  Buffer<int64_t> counts(form.columns);
  parallel_for(form.columns, grain_for(64 * form.terms), [&](int64_t begin, int64_t end) {
    for (int64_t column = begin; column < end; ++column) {
      int64_t count = 0;
      for (int64_t term = 0; term < form.terms; ++term) {
        count += test(b.real(form.b_index(column, term))) ? 1 : 0;
      }
      counts[column] = count;
    }
  });
  return counts;
}

/// 0 for NaN.
double sign_of(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

}  // namespace

Products::Products(const Bilinear& form, const Operand& a, const Operand& b, int64_t outputs,
                   DataKind kind)
    : wide_(b.tensor().dtype == DType::f64),
      facts_{.kind = kind, .terms = form.terms, .dense_terms = form.terms} {
  if (is_float(b.tensor().dtype)) {
    facts_.a = survey_floats(a.array());
    facts_.b = survey_floats(b.array());
    if (facts_.b.has_zero) {
      facts_.terms = std::ranges::max(
          count_in_columns(form, b.array(), [](double value) { return value != 0; }));
    }
  }
  if (wide_) {
    wide_sums_ = Buffer<long double>(outputs);
    compute(form, form.apply_wide, a, b, wide_sums_, wide_spreads_);
  } else {
    sums_ = Buffer<double>(outputs);
    compute(form, form.apply, a, b, sums_, spreads_);
  }
}

double Products::spread(int64_t index) const {
  if (spreads_.empty() && wide_spreads_.empty()) {
    return std::sqrt(static_cast<double>(facts_.terms)) * facts_.a.largest * facts_.b.largest;
  }
  return wide_ ? static_cast<double>(wide_spreads_[index]) : spreads_[index];
}

template <class Scalar>
void Products::compute(const Bilinear& form, const Apply<Scalar>& apply, const Operand& a,
                       const Operand& b, Buffer<Scalar>& sums, Buffer<Scalar>& spreads) {
  if (sums.empty() || a.array().size() == 0 || b.array().size() == 0) return;
  const auto centred = [](const Operand& factor, int64_t index) {
    return factor.array().real(index) - static_cast<double>(factor.zero_point(index));
  };
  auto left = tabulate<Scalar>(a.array().size(), [&](int64_t index) { return centred(a, index); });
  // `apply` multiplies weights by padding, so a non-finite one goes in as its sign for now.
  auto right = tabulate<Scalar>(b.array().size(), [&](int64_t index) {
    const double value = centred(b, index);
    return std::isfinite(value) ? value : sign_of(value);
  });
  apply(left.data(), right.data(), sums.data());
  if (!is_float(b.tensor().dtype)) return;

  const bool squared = facts_.kind == DataKind::random;
  if (facts_.kind != DataKind::exact) {
    for (Buffer<Scalar>* factor : {&left, &right}) {
      parallel_each(std::ssize(*factor), [values = factor->data(), squared](int64_t index) {
        const Scalar magnitude = std::isfinite(values[index]) ? std::abs(values[index]) : 0;
        values[index] = squared ? magnitude * magnitude : magnitude;
      });
    }
    spreads = Buffer<Scalar>(sums.size());
    apply(left.data(), right.data(), spreads.data());
  }
  left = Buffer<Scalar>();
  right = Buffer<Scalar>();

  std::mutex merging;
  const auto common_spread = static_cast<Scalar>(spreads.empty() ? spread(0) : 0);
  parallel_for(std::ssize(sums), 4 * element_grain, [&](int64_t begin, int64_t end) {
    Scalar largest = 0;
    for (int64_t index = begin; index < end; ++index) {
      if (squared) spreads[index] = std::sqrt(spreads[index]);
      const Scalar size = std::isfinite(sums[index]) ? std::abs(sums[index]) : 0;
      largest = std::max(largest, size + (spreads.empty() ? common_spread : spreads[index]));
    }
    const std::scoped_lock lock(merging);
    facts_.largest_size = std::max<Real>(facts_.largest_size, largest);
  });
  if (facts_.b.has_non_finite) add_non_finite_weights(form, apply, a.array(), b.array(), sums);
}

/// Counts each output's terms with a non-finite weight, and again with their signs. The counts
/// agree only if all are infinities of one sign; otherwise the output is NaN.
template <class Scalar>
void Products::add_non_finite_weights(const Bilinear& form, const Apply<Scalar>& apply,
                                      const Array& a, const Array& b, Buffer<Scalar>& sums) {
  const auto count_with = [&](auto of_a, auto of_b) {
    const auto left = tabulate<Scalar>(a.size(), [&](int64_t i) { return of_a(a.real(i)); });
    const auto right = tabulate<Scalar>(
        b.size(), [&](int64_t i) { return std::isfinite(b.real(i)) ? 0 : of_b(b.real(i)); });
    Buffer<Scalar> counts(sums.size());
    apply(left.data(), right.data(), counts.data());
    return counts;
  };
  const auto one = [](double /*value*/) { return 1.0; };
  const Buffer<Scalar> all = count_with(one, one);
  const Buffer<Scalar> net = count_with(sign_of, sign_of);
  const auto in_column = count_in_columns(form, b, [](double v) { return !std::isfinite(v); });
  padded_ = Buffer<uint8_t>(sums.size());
  parallel_each(std::ssize(sums), [&](int64_t index) {
    padded_[index] = all[index] < static_cast<Scalar>(in_column[form.column_of(index)]) ? 1 : 0;
    if (all[index] == 0) return;
    sums[index] += std::abs(net[index]) == all[index] ? net[index] * infinity : not_a_number;
  });
}

}  // namespace assay::reference
