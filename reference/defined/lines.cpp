// Sums, scans, scatters and rankings along lines, on values and their errors.
#include <numeric>
#include <utility>

#include "assay/fault.hpp"
#include "reference/arrays/vector_code.hpp"
#include "reference/bounds/scalar_functions.hpp"
#include "reference/defined/rounding.hpp"

namespace assay::reference::defined {
namespace {

/// What the error of a sum depends on.
template <class Float>
struct Totals {
  Float sum = 0, squares = 0, magnitudes = 0, terms = 0;
  Float variance = 0, shared = 0;
  Float coherent = 0;  ///< The shared errors, added with their signs.
  Float absorbed = 0;  ///< The sum of the terms that are too small to change the total.
  /// Over the terms that equal the one before, as nearly as an addition can tell: their variances,
  /// and the squares of their additions' errors. Equal terms round alike, so that these add up.
  Float repeated_variance = 0, repeated_errors = 0;
};

template <class Float>
Totals<Float> totals_of(const Planes<Float>& x, int64_t length, Float roundoff) {
  Float sum = 0, squares = 0, magnitudes = 0, terms = 0, variance = 0, shared = 0, coherent = 0;
#pragma omp simd reduction(+ : sum, squares, magnitudes, terms, variance, shared, coherent)
  for (int64_t at = 0; at < length; ++at) {
    sum += x.value[at];
    squares += x.value[at] * x.value[at];
    magnitudes += std::abs(x.value[at]);
    terms += x.value[at] != 0 ? 1.0 : 0.0;
    variance += x.variance[at];
    shared += std::abs(x.shared[at]);
    coherent += signed_root(x.shared[at]);
  }
  const Float grain = roundoff * (std::abs(sum) + std::sqrt(squares));
  Float absorbed = 0, repeated_variance = 0, repeated_errors = 0, near = 0, around = 0;
#pragma omp simd reduction(+ : absorbed, repeated_variance, repeated_errors, near, around)
  for (int64_t at = 1; at < length; ++at) {
    const Float size = std::abs(x.value[at]);
    const Float error = size < grain ? size : grain;
    const Float step = std::abs(x.value[at] - x.value[at - 1]);
    const bool is_repeat = (step <= grain / 2) & (size > 0);
    near += is_repeat ? 1.0 : 0.0;
    around += (step <= 2 * grain) & (size > 0) ? 1.0 : 0.0;
    absorbed += size < 2 * grain ? x.value[at] : 0;
    const Float own = x.variance[at];
    repeated_variance += is_repeat & (size >= grain) ? own : 0;
    repeated_errors += is_repeat ? error * error : 0;
  }
  // Terms that are spread smoothly also come near each other, by chance, and do not round alike:
  // a window four times as wide then holds four times as many.
  const Float beyond_chance =
      std::max<Float>(near - around / 4 - 2 * std::sqrt(near), 0) / (0.75 * near + 1);
  return {sum,
          squares,
          magnitudes,
          terms,
          variance,
          shared,
          coherent,
          absorbed,
          beyond_chance * repeated_variance,
          beyond_chance * repeated_errors};
}

ASSAY_VECTOR_CODE Totals<double> line_totals(const Planes<double>& x, int64_t length,
                                             double roundoff) {
  return totals_of(x, length, roundoff);
}
Totals<Real> line_totals(const Planes<Real>& x, int64_t length, Real roundoff) {
  return totals_of(x, length, roundoff);
}

/// Whether a sum's terms are like p * (x - mean), where both factors have errors that the line
/// shares. One of those follows the term's sign and the other does not, so the single sign that a
/// term keeps for both cannot say what cancels.
bool mixes_shared_errors(const Graph& graph, const Node& sum) {
  struct Traits {
    bool follows_a_sum = false, is_shifted = false, mixes = false;
  };
  std::vector<Traits> all(sum.operands.front() + 1);
  for (size_t at = 0; at < all.size(); ++at) {
    const Node& node = graph.nodes[at];
    const auto count = [&](bool Traits::*trait) {
      return std::ranges::count_if(node.operands, [&](int operand) { return all[operand].*trait; });
    };
    Traits& own = all[at];
    own.follows_a_sum = node.kind == Kind::sum || count(&Traits::follows_a_sum) > 0;
    if (node.kind != Kind::map && node.kind != Kind::cast) continue;
    const bool adds = node.function == "add" || node.function == "sub";
    own.is_shifted =
        adds ? own.follows_a_sum : !node.is_nonnegative && count(&Traits::is_shifted) > 0;
    own.mixes = count(&Traits::mixes) > 0 ||
                (node.function == "mul" && count(&Traits::follows_a_sum) == 2 &&
                 count(&Traits::is_shifted) > 0);
  }
  return all.back().mixes;
}

/// `peak` is the greatest magnitude that the sum has had.
template <class Float>
Unrounded<Float> sum_of(const Task<Float>& task, const Totals<Float>& totals, Float peak) {
  const Node& node = task.node;
  Unrounded<Float> result{totals.sum, totals.variance, totals.coherent * totals.coherent,
                          is_open(totals.variance)};
  if (!is_float(node.type)) return result;
  const Accumulation adding(node, task.contract, task.kind, static_cast<double>(totals.terms));
  const bool of_products = task.graph.operand(node, 0).function == "mul";
  // Each term may be scaled, and rounded once more, before it is added.
  result.variance +=
      totals.squares * (narrow_variance(node) + (of_products ? adding.cut_by_squares : 0));
  result.variance += totals.terms * totals.repeated_variance;
  // Where the signs of several sources are mixed up, what is shared is at least independent.
  result.variance += std::max<Float>(totals.shared - result.shared, 0);
  result.variance += adding.own_by_sum * peak * peak + adding.own_by_squares * totals.squares +
                     adding.own_by_magnitudes * totals.magnitudes * totals.magnitudes;
  result.shared += totals.absorbed * totals.absorbed / 4 +
                   totals.terms * totals.repeated_errors / 3 +
                   (adding.shared_by_sum + (of_products ? adding.cut_by_sum : 0)) * peak * peak;
  result.shared = std::copysign(result.shared, totals.coherent == 0 ? totals.sum : totals.coherent);
  result.is_open |= std::isfinite(totals.sum) && totals.magnitudes > format_of(node.type).max;
  return result;
}

/// A NaN that infinities of both signs make is not the data's, and is left open.
template <class Float>
bool makes_nan(Float result, const Float* terms, int64_t count) {
  return std::isnan(result) &&
         std::none_of(terms, terms + count, [](Float x) { return std::isnan(x); });
}

template <class Float>
void store_result(const Rounding<Float>& rounding, const Unrounded<Float>& x,
                  const Planes<Float>& to, int64_t at) {
  if (to.is_exact()) {
    to.value[at] = x.value;
  } else {
    rounding.store(x, to, at);
  }
}

/// Calls `visit(the operand's line, the result's line)`.
template <class Float, class Visit>
void each_line(const Task<Float>& task, const Visit& visit) {
  const int64_t width = task.node.size / task.node.lines;
  for (int64_t first = task.result.first; first < task.result.first + task.count; first += width) {
    visit(task.read(0, first / width * task.node.length), task.result.from(first));
  }
}

template <class Float>
void running_sums(const Task<Float>& task, const Planes<Float>& x,
                  std::vector<Unrounded<Float>>& results) {
  const Float roundoff = is_float(task.node.type) ? format_of(task.node.type).roundoff : 0;
  Totals<Float> totals;
  Float peak = 0;
  bool has_nan = false;
  for (int64_t at = 0; at < task.node.length; ++at) {
    const Float term = x.value[at];
    // An integer sum wraps before it can leave the range of an i64.
    totals.sum = is_float(task.node.type)
                     ? totals.sum + term
                     : wrap_to(task.node.type,
                               static_cast<int64_t>(static_cast<uint64_t>(std::llrint(totals.sum)) +
                                                    std::llrint(term)));
    totals.squares += term * term;
    totals.magnitudes += std::abs(term);
    totals.terms += 1;
    totals.variance += x.variance[at];
    totals.shared += std::abs(x.shared[at]);
    totals.coherent += signed_root(x.shared[at]);
    peak = std::max(peak, std::abs(totals.sum));
    const Float grain = roundoff * peak;
    if (std::abs(term) < 2 * grain) totals.absorbed += term;
    if (at > 0 && term != 0 && std::abs(term - x.value[at - 1]) <= grain / 2) {
      totals.repeated_variance += x.variance[at];
      totals.repeated_errors += std::pow(std::min(std::abs(term), grain), 2);
    }
    has_nan |= std::isnan(term);
    results[at] = sum_of(task, totals, peak);
    results[at].is_open |= std::isnan(totals.sum) && !has_nan;
  }
}

template <class Float>
void running_products(const Task<Float>& task, const Planes<Float>& x,
                      std::vector<Unrounded<Float>>& results) {
  const Node& node = task.node;
  const Float each = is_float(node.type) ? rounding_variance(node.type) : 0;
  const Float lost = is_float(node.type) ? format_of(node.type).min_normal : 0;
  Unrounded<Float> so_far{1};
  for (int64_t at = 0; at < node.length; ++at) {
    const Float factor = x.value[at];
    const Float value = so_far.value * factor;
    const Float shared = std::sqrt(std::abs(so_far.shared)) * std::abs(factor) +
                         std::sqrt(std::abs(x.shared[at])) * std::abs(so_far.value) +
                         std::min(std::abs(value), lost);
    so_far = {is_float(node.type)
                  ? value
                  : wrap_to(node.type,
                            static_cast<int64_t>(static_cast<uint64_t>(std::llrint(so_far.value)) *
                                                 std::llrint(factor))),
              so_far.variance * factor * factor + x.variance[at] * so_far.value * so_far.value +
                  each * value * value,
              std::copysign(shared * shared, value),
              so_far.is_open || is_open(x.variance[at]) ||
                  (is_float(node.type) && std::abs(value) > format_of(node.type).max)};
    results[at] = so_far;
  }
}

/// Elements from here and there, as one line.
template <class Float>
class Line {
 public:
  void clear() {
    for (std::vector<Float>* plane : {&value_, &variance_, &shared_}) plane->clear();
  }
  void add(const Planes<Float>& from, int64_t at) {
    value_.push_back(from.value[at]);
    variance_.push_back(from.is_exact() ? 0 : from.variance[at]);
    shared_.push_back(from.is_exact() ? 0 : from.shared[at]);
  }
  int64_t length() const { return std::ssize(value_); }
  Planes<Float> planes() { return {value_.data(), variance_.data(), shared_.data()}; }

 private:
  std::vector<Float> value_, variance_, shared_;
};

/// The greatest or the least of a line, with the widest error among those that may take its place.
template <class Float>
Unrounded<Float> extreme_term(const Planes<Float>& x, int64_t length, Float sign) {
  const auto total = [&](int64_t at) { return x.variance[at] + std::abs(x.shared[at]); };
  int64_t best = 0;
  for (int64_t at = 1; at < length; ++at) {
    if (sign * x.value[at] > sign * x.value[best] || std::isnan(x.value[at])) best = at;
  }
  Float widest = total(best);
  for (int64_t at = 0; at < length; ++at) {
    const Float gap = x.value[at] - x.value[best];
    if (gap * gap < margin * margin * (total(at) + total(best)))
      widest = std::max(widest, total(at));
  }
  const bool open = std::any_of(x.variance, x.variance + length, is_open<Float>);
  return {x.value[best], 0, std::copysign(widest, x.value[best]), open};
}

/// Of one slot of a scatter, from its terms in their order.
template <class Float>
Unrounded<Float> slot_result(const Task<Float>& task, const Planes<Float>& x, int64_t length) {
  const Node& node = task.node;
  const int64_t last = length - 1;
  if (node.function == "assign" || length == 1) {
    return {x.value[last], x.variance[last], x.shared[last], is_open(x.variance[last])};
  }
  if (node.function != "add")
    return extreme_term<Float>(x, length, node.function == "amax" ? 1 : -1);
  const Totals<Float> totals =
      line_totals(x, length, is_float(node.type) ? format_of(node.type).roundoff : 0);
  Unrounded<Float> sum = sum_of(task, totals, std::abs(totals.sum));
  if (!is_float(node.type)) sum.value = wrap_to(node.type, std::llrint(sum.value));
  // Atomic additions round every partial sum to the tensor's type. That passes for as many as a
  // token has experts, and not for a long sum.
  constexpr Float short_sum = 8;
  sum.variance += std::clamp<Float>(totals.terms - 2, 0, short_sum) * narrow_variance(node) *
                  std::max(totals.squares, totals.sum * totals.sum);
  sum.is_open |= makes_nan(sum.value, x.value, length);
  return sum;
}

/// Of a line, with any NaN as the result.
template <class Float>
Float extreme_of(const Float* values, int64_t length, Float sign) {
  Float best = -infinity, nans = 0;
#pragma omp simd reduction(max : best) reduction(+ : nans)
  for (int64_t at = 0; at < length; ++at) {
    best = sign * values[at] > best ? sign * values[at] : best;
    nans += std::isnan(values[at]) ? 1.0 : 0.0;
  }
  return nans > 0 ? not_a_number : sign * best;
}
ASSAY_VECTOR_CODE double line_extreme(const double* values, int64_t length, double sign) {
  return extreme_of(values, length, sign);
}
Real line_extreme(const Real* values, int64_t length, Real sign) {
  return extreme_of(values, length, sign);
}

/// Each of the first elements has the errors of all its rivals: those that it may change places
/// with.
template <class Float>
void rank_line(const Node& node, const Planes<Float>& x, const Planes<Float>& to, Dims& order) {
  const int64_t count = node.size / node.lines;
  // To argmin a NaN is least; to everything else, greatest.
  const bool nan_leads = node.descends || !node.ties_open;
  const auto key = [&](int64_t at) {
    const bool is_nan = std::isnan(x.value[at]);
    return std::tuple(is_nan != nan_leads,
                      is_nan          ? 0
                      : node.descends ? -x.value[at]
                                      : x.value[at],
                      at);
  };
  order.resize(node.length);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::partial_sort(order, order.begin() + count, {}, key);
  const bool gives_values = node.function == "values";
  for (int64_t place = 0; place < count; ++place) {
    to.value[place] = gives_values ? x.value[order[place]] : static_cast<Float>(order[place]);
  }
  if (to.is_exact()) return;

  const auto total = [&](int64_t at) { return x.variance[at] + std::abs(x.shared[at]); };
  const auto are_rivals = [&](int64_t a, int64_t b) {
    const Float gap = x.value[a] - x.value[b];
    if (x.value[a] == x.value[b] || (std::isnan(x.value[a]) && std::isnan(x.value[b]))) {
      return node.ties_open || total(a) + total(b) > 0;
    }
    return gap * gap < margin * margin * (total(a) + total(b));
  };
  const bool open = std::any_of(x.variance, x.variance + node.length, is_open<Float>);
  const auto outsiders = std::remove_if(order.begin() + count, order.end(), [&](int64_t at) {
    return !are_rivals(at, order[count - 1]);
  });
  for (int64_t place = 0; place < count; ++place) {
    const int64_t own = order[place];
    Float widest = 0;
    for (auto rival = order.begin(); rival != outsiders; ++rival) {
      if (*rival != own && !are_rivals(own, *rival)) continue;
      widest = std::max(widest,
                        gives_values ? total(*rival) : Float((*rival - own) * (*rival - own)) / 4);
    }
    // The greatest of several errors leans one way.
    to.variance[place] = open ? infinity : 0;
    to.shared[place] =
        open || !std::isfinite(to.value[place]) ? 0 : std::copysign(widest, to.value[place]);
  }
}

}  // namespace

template <class Float>
void compute_sum(const Task<Float>& task) {
  const Node& node = task.node;
  const Rounding<Float> rounding(node, task.contract);
  const auto scale = static_cast<Float>(node.constant);
  const Float roundoff =
      is_float(node.type) ? Accumulation(node, task.contract, task.kind, 0).roundoff : 0;
  const bool never_cancels = mixes_shared_errors(task.graph, node);
  each_line(task, [&](const Planes<Float>& x, const Planes<Float>& to) {
    Totals<Float> totals = line_totals(x, node.length, roundoff);
    if (never_cancels) {
      Float all = 0;
      for (int64_t at = 0; at < node.length; ++at) all += std::sqrt(std::abs(x.shared[at]));
      totals.coherent = std::copysign(all, totals.coherent);
    }
    Unrounded<Float> sum = sum_of(task, totals, std::abs(totals.sum));
    sum = {sum.value * scale, sum.variance * scale * scale, sum.shared * scale * scale,
           sum.is_open || makes_nan(sum.value, x.value, node.length)};
    if (!is_float(node.type)) {
      uint64_t bits = 0;
      for (int64_t at = 0; at < node.length; ++at) bits += static_cast<int64_t>(x.value[at]);
      const int64_t divisor = scale == 1 ? 1 : std::max<int64_t>(node.length, 1);
      sum.value = floored_quotient(wrap_to(node.type, static_cast<int64_t>(bits)), divisor);
      if (divisor > 1 && sum.shared != 0) sum.shared = std::abs(sum.shared) + 1;
    }
    store_result(rounding, sum, to, 0);
  });
}

template <class Float>
void compute_scan(const Task<Float>& task) {
  const Node& node = task.node;
  const Rounding<Float> rounding(node, task.contract);
  std::vector<Unrounded<Float>> results(node.length);
  each_line(task, [&](const Planes<Float>& x, const Planes<Float>& to) {
    (node.function == "add" ? running_sums<Float> : running_products<Float>)(task, x, results);
    Unrounded<Float> before{Float(node.function == "mul")};
    for (int64_t at = 0; at < node.length; ++at) {
      Unrounded<Float> result = node.exclusive ? before : results[at];
      // An exclusive sum may be an inclusive one less its own term.
      if (node.exclusive && node.function == "add") {
        const bool is_finite = std::isfinite(results[at].value);
        result = {before.value, is_finite ? results[at].variance : before.variance,
                  is_finite ? results[at].shared : before.shared,
                  !is_finite && std::isfinite(before.value) ? true : results[at].is_open};
      }
      before = results[at];
      // All later results of a line have an earlier one's error.
      result.shared = join_shared(result.shared,
                                  std::copysign(std::exchange(result.variance, 0), result.value));
      store_result(rounding, result, to, at);
    }
  });
}

template <class Float>
void compute_scatter(const Task<Float>& task) {
  const Node& node = task.node;
  const Planes<Float>& indices = task.operands[1];
  // Each slot's terms are a list, which runs from `first` through `next` in their order.
  Dims first(node.size, -1), next(task.graph.operand(node, 1).size);
  std::vector<bool> is_contested(node.size);
  for (int64_t term = std::ssize(next); term-- > 0;) {
    const int64_t start = node.window.source_of(term);
    const int64_t position = checked_index(static_cast<int64_t>(indices.value[term]), node.length);
    next[term] = std::exchange(first[start + position * node.inner], term);
    if (indices.is_exact()) continue;
    // An index that rounding decides counts as off by half its jump, and may land anywhere in that.
    const Float jump = 2 * std::sqrt(indices.variance[term] + std::abs(indices.shared[term]));
    const auto reach = static_cast<int64_t>(std::ceil(std::min<Float>(jump, node.length)));
    const int64_t end = std::min(position + reach + 1, node.length);
    for (int64_t at = std::max<int64_t>(position - reach, 0); reach > 0 && at < end; ++at) {
      is_contested[start + at * node.inner] = true;
    }
  }
  const Rounding<Float> rounding(node, task.contract);
  Line<Float> line;
  for (int64_t slot = 0; slot < node.size; ++slot) {
    line.clear();
    if (!node.exclusive || first[slot] < 0) line.add(task.operands[0], slot);
    for (int64_t term = first[slot]; term >= 0; term = next[term]) line.add(task.operands[2], term);
    Unrounded<Float> result = slot_result(task, line.planes(), line.length());
    result.is_open |= is_contested[slot];
    store_result(rounding, result, task.result, slot);
  }
}

template <class Float>
void compute_rank(const Task<Float>& task) {
  const Node& node = task.node;
  Dims order;
  each_line(task, [&](const Planes<Float>& x, const Planes<Float>& to) {
    if (!to.is_exact() || node.function != "values" || node.ties_open)
      return rank_line(node, x, to, order);
    to.value[0] = line_extreme(x.value, node.length, node.descends ? 1 : -1);
  });
}

template void compute_sum(const Task<double>&);
template void compute_sum(const Task<Real>&);
template void compute_scan(const Task<double>&);
template void compute_scan(const Task<Real>&);
template void compute_scatter(const Task<double>&);
template void compute_scatter(const Task<Real>&);
template void compute_rank(const Task<double>&);
template void compute_rank(const Task<Real>&);

}  // namespace assay::reference::defined
