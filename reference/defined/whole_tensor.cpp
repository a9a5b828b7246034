#include "reference/defined/whole_tensor.hpp"

#include <iomanip>
#include <sstream>

#include "reference/defined/rules.hpp"

namespace assay::reference::defined {
namespace {

/// A kernel that makes every allowed rounding scores about 0.75, as a typical error is that of the
/// worst mantissa. This leaves room for the links between errors that the model does not follow.
constexpr double own_limit = 1.25;
/// Rows with like sums round them alike, so a shared error may be near its worst in all of them:
/// 1.73 typical errors for one rounding, and 2.45 for two.
constexpr double shared_limit = 2.5;
/// Where a function saturates, or a small term is lost in a large one, honest roundings lean one
/// way.
constexpr double lean_limit = 0.5;

std::string in_two_digits(double value) {
  std::ostringstream text;
  text << std::setprecision(value < 100 ? 2 : 6) << (value < 100 ? value : std::round(value));
  return text.str();
}

}  // namespace

/// Over the elements that have a typical error, of `score`: the error over that; and of
/// `sharpness`: the value over it, which is the score of a relative error of 1.
template <class Float>
struct WholeTensor<Float>::Sums {
  double count = 0;
  double score = 0, outward_score = 0, score_squares = 0;
  double sharpness = 0, sharpness_squares = 0, score_by_sharpness = 0;
};

template <class Float>
auto WholeTensor<Float>::sums_of(const Array* got, bool may_flush) const -> Sums {
  const int64_t size = std::ssize(typical_.values);
  const DType dtype = tensor_.dtype;
  const double flushed = may_flush && is_float(dtype) ? format_of(dtype).min_normal : 0;
  // One for each piece, so that the total does not depend on the order in which threads finish.
  std::vector<Sums> parts(ceil_div(size, element_grain));
  parallel_blocks(size, [&](int64_t first, int64_t count) {
    Block stored{}, ideal{};
    if (got != nullptr) {
      got->read(first, count, stored.data());
      std::array<double, block_length> room;
      Array best = Array::borrowed(dtype, count, reinterpret_cast<std::byte*>(room.data()));
      std::copy_n(&typical_.values[first], count, ideal.data());
      best.write(0, count, ideal.data());
      best.read(0, count, ideal.data());
    }
    Sums sums = parts[first / element_grain];
    for (int64_t at = 0; at < count; ++at) {
      const Float value = typical_.values[first + at];
      const auto error = static_cast<double>(typical_.errors[first + at]);
      if (error == 0 || !std::isfinite(error + stored[at] + ideal[at])) continue;
      // What even the best result is off by is the output's own rounding, and does not count.
      const Float excess =
          std::max<Float>(std::abs(stored[at] - value) - std::abs(ideal[at] - value), 0);
      const bool is_flushed = stored[at] == 0 && std::abs(value) < flushed;
      const double score = is_flushed ? 0 : std::copysign(excess, stored[at] - value) / error;
      const double sharpness = value / error;
      sums.count += 1;
      sums.score += score;
      sums.outward_score += value < 0 ? -score : score;
      sums.score_squares += score * score;
      sums.sharpness += std::abs(sharpness);
      sums.sharpness_squares += sharpness * sharpness;
      sums.score_by_sharpness += score * sharpness;
    }
    parts[first / element_grain] = sums;
  });
  Sums all;
  for (const Sums& part : parts) {
    for (const auto sum : {&Sums::count, &Sums::score, &Sums::outward_score, &Sums::score_squares,
                           &Sums::sharpness, &Sums::sharpness_squares, &Sums::score_by_sharpness}) {
      all.*sum += part.*sum;
    }
  }
  return all;
}

/// With one draw each limit is an element's margin, and it falls with the root of their number.
template <class Float>
auto WholeTensor<Float>::limits_for(double count) const -> Limits {
  const double shared = std::min(typical_.shared_parts / count, 1.0);
  const auto of = [&](double draws, double least) {
    return least + (margin - least) / std::sqrt(std::min(draws, count));
  };
  const double for_shared = std::max(shared_limit, of(draws_.shared, own_limit));
  return {
      std::hypot(std::sqrt(shared) * for_shared, std::sqrt(1 - shared) * of(draws_.own, own_limit)),
      std::sqrt(shared) * for_shared + of(draws_.own, lean_limit)};
}

/// Of the mean away from zero in which each score counts by its sharpness, as it shows a wrong
/// scale best. Uneven weights leave fewer draws to average.
template <class Float>
double WholeTensor<Float>::weighted_limit(const Sums& sums, int series) const {
  if (sums.sharpness == 0) return infinity;
  const double evenness = sums.sharpness / sums.sharpness_squares * sums.sharpness / sums.count;
  const auto stray = [&](double draws, int trials) {
    return margin / std::sqrt(std::max(std::min(draws, sums.count) * evenness, 1.0) * trials);
  };
  const auto own = [&](int trials) {
    return lean_limit + stray(draws_.own, trials) * (1 - lean_limit / margin);
  };
  // From trial to trial, a few elements may round alike as rows do.
  const double for_own = std::max(own(series), std::min(own(1), shared_limit));
  const double for_shared = std::max(stray(draws_.shared, series), shared_limit);
  const double shared = std::min(typical_.sharp_shared_parts / sums.sharpness, 1.0);
  return std::hypot(std::sqrt(shared) * for_shared, std::sqrt(1 - shared) * for_own);
}

template <class Float>
ScaleError WholeTensor<Float>::scale_error(const Array& got, const Contract& contract,
                                           int series) const {
  const Sums sums = sums_of(&got, contract.flushes_subnormals);
  const ScaleError error{
      sums.score_by_sharpness / sums.sharpness_squares,
      series * weighted_limit(sums, series) * sums.sharpness / sums.sharpness_squares};
  return std::isfinite(error.factor / error.limit) ? error : ScaleError{};
}

template <class Float>
std::string WholeTensor<Float>::fault_of(const Array& got, const Contract& contract) const {
  const Sums sums = sums_of(&got, contract.flushes_subnormals);
  if (sums.count == 0) return {};
  const Limits limits = limits_for(sums.count);
  struct Measure {
    const char* name;
    double value, limit;
  };
  const std::array<Measure, 3> measures{
      {{"root mean square", std::sqrt(sums.score_squares / sums.count), limits.root_mean_square},
       {"mean", std::max(std::abs(sums.score), std::abs(sums.outward_score)) / sums.count,
        limits.mean},
       {"weighted mean", std::abs(sums.score_by_sharpness) / sums.sharpness,
        weighted_limit(sums, 1)}}};
  const auto exceeded =
      std::ranges::find_if(measures, [](const Measure& each) { return each.value > each.limit; });
  if (exceeded == measures.end()) return {};

  // The one factor that fits the errors best, if it accounts for half of their squares.
  const double factor = sums.score_by_sharpness / sums.sharpness_squares;
  const std::string pattern = factor * sums.score_by_sharpness > sums.score_squares / 2
                                  ? concat(" (about ", in_two_digits(100 * std::abs(factor)),
                                           "% too ", factor > 0 ? "large)" : "small)")
                                  : "";
  return concat(tensor_.name, " is wrong as a whole", pattern, ": the ", exceeded->name,
                " of its errors is ", in_two_digits(exceeded->value),
                " typical errors, and at most ", in_two_digits(exceeded->limit), " pass");
}

template <class Float>
double WholeTensor<Float>::resolution() const {
  const Sums sums = sums_of(nullptr, false);
  if (sums.sharpness == 0) return infinity;
  const Limits limits = limits_for(sums.count);
  const double least =
      std::min({limits.root_mean_square / std::sqrt(sums.sharpness_squares / sums.count),
                limits.mean * sums.count / sums.sharpness,
                weighted_limit(sums, 1) * sums.sharpness / sums.sharpness_squares});
  // The output's rounding may hide that much of an error; for whole numbers there is no telling.
  return is_float(tensor_.dtype) ? least + format_of(tensor_.dtype).roundoff : infinity;
}

template class WholeTensor<double>;
template class WholeTensor<Real>;

}  // namespace assay::reference::defined
