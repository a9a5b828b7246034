#include "harness/verdict/resolution.hpp"

#include <vector>

namespace assay::harness {
namespace {

using reference::Real;

constexpr int64_t usual_sample = 8;
/// Taken before a trial is given up as coarse.
constexpr int64_t thorough_sample = 1024;

/// A bound is the smallest share of the largest values. This is the largest finite one in the first
/// block of [begin, end) that has any but zeros; -1 if no block does.
int64_t large_element(const reference::Expected& expected, int64_t begin, int64_t end) {
  constexpr int64_t length = 64;
  const bool has_zero_point = is_integer(expected.ideal.dtype()) && expected.estimate;
  std::array<double, length> values;
  int64_t best = -1;
  double largest = 0;
  for (; begin < end && best < 0; begin += length) {
    const int64_t count = std::min(length, end - begin);
    expected.ideal.read(begin, count, values.data());
    for (int64_t at = 0; at < count; ++at) {
      const double zero = has_zero_point ? static_cast<double>(expected.store(begin + at, 0)) : 0;
      const double size = std::abs(values[at] - zero);
      if (size > largest && std::isfinite(size)) {
        largest = size;
        best = begin + at;
      }
    }
  }
  return best;
}

/// To the next value of the type.
Real step_from(DType dtype, Real stored, bool upward) {
  return is_float(dtype) ? reference::gap_beside(dtype, static_cast<double>(stored), upward) : 1;
}

}  // namespace

double Resolution::value() const {
  if (is_blank_) return least_of_blanks_.value_or(0);
  return allows_error_ ? least_ : 0;
}

void Resolution::add_trial(const reference::Expected& expected, const Contract& contract) {
  add_sample(expected, contract, usual_sample);
  if (expected.overall_resolution) least_ = std::min(least_, expected.overall_resolution(contract));
  if (!is_conclusive()) add_sample(expected, contract, thorough_sample);
}

void Resolution::add_to_series(const reference::ScaleError& error, DType dtype) {
  series_.add(error);
  // The output's rounding may hide that much of an error.
  least_ = std::min(least_, series_.limit() + reference::format_of(dtype).roundoff);
}

void Resolution::add_sample(const reference::Expected& expected, const Contract& contract,
                            int64_t count) {
  const int64_t size = expected.ideal.size();
  if (size == 0) return;
  const int64_t stretch = ceil_div(size, count);
  std::vector<int64_t> sample(ceil_div(size, stretch));
  // Only a sparse output makes this search long, and only a huge one is worth threads for that.
  reference::parallel_for(
      std::ssize(sample), reference::grain_for(stretch), [&](int64_t part, int64_t end) {
        for (; part < end; ++part) {
          sample[part] =
              large_element(expected, part * stretch, std::min(size, (part + 1) * stretch));
        }
      });
  for (const int64_t index : sample) {
    if (index < 0) continue;
    is_blank_ = false;
    if (expected.estimate) add_element(expected, contract, index);
  }
  for (int64_t index = 0; index < size && is_blank_ && expected.estimate; index += stretch) {
    add_blank_element(expected, contract, index);
  }
}

/// A sum that cancels to zero may still have a wide bound. That is measured against its largest
/// term, or else against 1.
void Resolution::add_blank_element(const reference::Expected& expected, const Contract& contract,
                                   int64_t index) {
  const reference::Estimate estimate = expected.estimate(index, contract);
  Real width = 0;
  if (estimate.also_accepts == reference::AlsoAccepts::anything) {
    width = reference::infinity;
  } else if (std::isfinite(expected.ideal.real(index)) && estimate.bound > 0) {
    width = expected.store(index, estimate.value + estimate.bound) -
            expected.store(index, estimate.value - estimate.bound);
  }
  constexpr Real only_underflow = 0x1p-100L;
  const Real unit = estimate.largest_term > 0 ? estimate.largest_term : 1;
  const double share = width < only_underflow ? 0 : static_cast<double>(width / 2 / unit);
  least_of_blanks_ = std::min(least_of_blanks_.value_or(share), share);
}

void Resolution::add_element(const reference::Expected& expected, const Contract& contract,
                             int64_t index) {
  const DType dtype = expected.ideal.dtype();
  const reference::Estimate estimate = expected.estimate(index, contract);
  const Real ideal = expected.ideal.value(index);
  const bool may_flush =
      contract.flushes_subnormals && is_float(dtype) &&
      std::abs(estimate.value) - estimate.bound < reference::format_of(dtype).min_normal;
  const bool accepts_anything = estimate.also_accepts == reference::AlsoAccepts::anything;
  // Flushing an exact value is no error of rounding: only that value and zero pass.
  const bool is_exact = estimate.bound == 0;
  allows_error_ |= accepts_anything || !is_exact;
  if (accepts_anything || may_flush) return;
  const Real zero = expected.store(index, 0);
  const Real low = is_exact ? ideal : expected.store(index, estimate.value - estimate.bound);
  const Real high = is_exact ? ideal : expected.store(index, estimate.value + estimate.bound);
  if (!std::isfinite(low) || !std::isfinite(high)) return;

  // The error fails once it rounds to a value past `low` or `high`.
  const Real above = high - ideal + step_from(dtype, high, true) / 2;
  const Real below = ideal - low + step_from(dtype, low, false) / 2;
  least_ = std::min(least_, static_cast<double>(std::max(above, below) / std::abs(ideal - zero)));
  is_within_a_step_ |= high - ideal <= step_from(dtype, ideal, true) &&
                       ideal - low <= step_from(dtype, ideal, false) && (zero < low || zero > high);
}

}  // namespace assay::harness
