// softmax, for a kernel that subtracts the greatest element, be it the line's or a running one.
#include <memory>

#include "reference/numbers/exponentials.hpp"
#include "reference/reductions/line_data.hpp"
#include "reference/reductions/line_sum.hpp"

namespace assay::reference {
namespace {

// In unit roundoffs. An exponential may be off by 3 units in the last place, which is 6.
constexpr double exponential_error = 6 + 1;  ///< With the multiplication that follows it.
constexpr double division_error = 5 + 1;     ///< A reciprocal and a multiplication.
/// For each unit of the exponent: a subtraction, and a multiplication by a rounded log2(e).
constexpr double exponent_error = 3;

struct SoftmaxLine {
  double peak = -infinity;
  LineSum sum;       ///< Of exp(x - peak).
  double depth = 0;  ///< The mean of peak - x, weighted by the result.
  double ordinary_sum_error = 0;
};

template <class Float>
class Softmax {
 public:
  Softmax(const Problem& problem, const Array& x, DataKind kind)
      : x_(x), lines_(problem, problem["x"]), bound_(problem, lines_, kind), of_(lines_.count()) {}

  /// Also works out what `estimate` needs of each line.
  Array compute(DType dtype) {
    Array ideal(dtype, x_.size());
    const int64_t length = lines_.length();
    if (length == 0) return ideal;
    const bool is_contiguous = length == 1 || lines_.index(0, 1) == 1;
    parallel_for(lines_.count(), ceil_div(element_grain, length), [&](int64_t line, int64_t end) {
      std::vector<double> logits(length);
      std::vector<Float> terms(length);
      for (; line < end; ++line) {
        if (is_contiguous) x_.read(line * length, length, logits.data());
        for (int64_t at = 0; at < length && !is_contiguous; ++at)
          logits[at] = x_.real(lines_.index(line, at));
        of_[line] = normalise(logits, terms);
        if constexpr (std::is_same_v<Float, double>) {
          if (is_contiguous) {
            ideal.write(line * length, length, terms.data());
            continue;
          }
        }
        for (int64_t at = 0; at < length; ++at) ideal.set_value(lines_.index(line, at), terms[at]);
      }
    });
    return ideal;
  }

  Estimate estimate(int64_t index, const Contract& contract) const {
    const SoftmaxLine& line = of_[lines_.line_of(index)];
    Estimate estimate{.value = value(index, line)};
    if (std::isnan(estimate.value)) return estimate;
    estimate.bound = 8 * bound_.underflow(contract);
    if (estimate.value == 0) return estimate;
    // Beside the subtraction, __expf loses 2.35 roundoffs for each unit of its argument.
    const double by_fast_math = contract.fast_math ? 3.35 / exponent_error : 1;
    const Real relative = by_fast_math * term_error(index, line) + sum_error(line, contract);
    estimate.bound += estimate.value * relative * (1 + relative);
    return estimate;
  }

  /// Under the ordinary contract, whose bound only a wider accumulator tightens.
  FastEstimate fast_estimate(int64_t index) const {
    const SoftmaxLine& line = of_[lines_.line_of(index)];
    const auto result = static_cast<double>(value(index, line));
    const double relative = term_error(index, line) + line.ordinary_sum_error;
    return {result, 0, 8 * bound_.format().min_subnormal + result * relative};
  }

 private:
  SoftmaxLine normalise(const std::vector<double>& logits, std::vector<Float>& terms) const {
    SoftmaxLine line;
    for (const double logit : logits) line.peak = logit > line.peak ? logit : line.peak;
    std::ranges::transform(logits, terms.begin(),
                           [peak = line.peak](Float logit) { return logit - peak; });
    exponentials(terms.data(), std::ssize(terms));
    Float sum = 0, squares = 0, depths = 0, fractions = 0;
    const double peak = line.peak;
#pragma omp simd reduction(+ : sum, squares, depths, fractions)
    for (size_t at = 0; at < terms.size(); ++at) {
      const Float term = terms[at], depth = peak - logits[at];
      sum += term;
      squares += term * term;
      depths += term * (depth < 1e5 ? depth : 1e5);
      fractions += term * (1 - term);
    }
    line.sum = {sum, static_cast<double>(sum), 0, static_cast<double>(std::sqrt(squares)),
                fractions == 0};
    line.depth = static_cast<double>(depths / sum);
    line.ordinary_sum_error = static_cast<double>(sum_error(line, {}));
    for (Float& term : terms) term /= sum;
    return line;
  }

  Float value(int64_t index, const SoftmaxLine& line) const {
    return std::exp(Float{x_.real(index)} - line.peak) / static_cast<Float>(line.sum.value);
  }

  /// Relative, as is the next.
  double term_error(int64_t index, const SoftmaxLine& line) const {
    // A running sum is rescaled each time the greatest element changes, which on data in random
    // order happens about ln K times.
    const auto length = static_cast<uint64_t>(lines_.length());
    const uint64_t records = bound_.errors_are_independent() ? 2 * std::bit_width(length) : length;
    // One exponential in each term, and two in a numerator that is rescaled.
    const auto exponentials = static_cast<double>(std::min(records, length - 1) + 3);
    const double depths = line.peak - x_.real(index) + line.depth;
    return (exponential_error * exponentials + exponent_error * depths + division_error) *
           bound_.format().roundoff;
  }
  Real sum_error(const SoftmaxLine& line, const Contract& contract) const {
    return bound_(line.sum, contract).bound / line.sum.value;
  }

  const Array& x_;
  Lines lines_;
  LineSumBound bound_;
  std::vector<SoftmaxLine> of_;
};

std::vector<Expected> expect_softmax(const Problem& problem, const Inputs& inputs, DataKind kind) {
  return only(with_wide_float(problem, [&]<class Float>(Float) {
    const auto softmax = std::make_shared<Softmax<Float>>(problem, inputs.front(), kind);
    Expected expected{softmax->compute(problem["y"].dtype), Store(problem["y"])};
    expected.estimate = [softmax](int64_t index, const Contract& contract) {
      return softmax->estimate(index, contract);
    };
    expected.fast_estimate = [softmax](Indices indices, const Contract& contract,
                                       FastEstimate* fast_estimates) {
      std::ranges::transform(indices, fast_estimates, [&](int64_t index) {
        return contract.accumulator ? FastEstimate::of(softmax->estimate(index, contract))
                                    : softmax->fast_estimate(index);
      });
    };
    return expected;
  }));
}

constexpr double logit_range = 4;

double ordinary_logit(const Spot& spot) { return logit_range * spot.random.real(spot.index); }

/// A few elements share the whole weight, so that the loss of one shows in any type.
constexpr auto peaked_logit = [](const Tensor& /*x*/, const Spot& spot) {
  const bool is_peak = spot.position == 0 || spot.position == spot.length - 1 ||
                       spot.is_singled_out(0) || spot.is_singled_out(1) ||
                       spot.random.below(spot.index, spot.length) < 4;
  return spot.random.real(spot.index) - (is_peak ? 0 : 200);
};

/// Scattered elements, and the start, the end or all of a line.
constexpr auto masked_logit = [](const Tensor& /*x*/, const Spot& spot) {
  const Random of_lines = spot.of_lines();
  const int64_t position =
      of_lines.sign(spot.line) > 0 ? spot.position : spot.length - 1 - spot.position;
  const bool is_masked = position < of_lines.below(spot.line, spot.length * 9 / 8 + 1) ||
                         spot.random.bits(spot.index) % 8 < 2;
  return is_masked ? -infinity : ordinary_logit(spot);
};

std::vector<DataSet> softmax_data_sets(const Problem& problem) {
  const Lines lines(problem, problem["x"]);
  const DataSet real{
      std::string(real_data), DataKind::random, [](const Tensor& x, const Random& random) {
        return generate(x, [&](int64_t index) { return logit_range * random.real(index); });
      }};
  return {real, line_data("peaks", DataKind::random, lines, peaked_logit),
          line_data("masked", DataKind::random, lines, masked_logit),
          // exp(x) alone would overflow, or be 0 all along the line.
          line_data("shifted", DataKind::arbitrary, lines,
                    [](const Tensor&, const Spot& spot) {
                      return ordinary_logit(spot) + (spot.line % 2 == 0 ? -800 : 800);
                    }),
          // Each element is a new maximum, and the first results are subnormal in f32.
          line_data("rising", DataKind::arbitrary, lines,
                    [](const Tensor&, const Spot& spot) {
                      return 110 *
                             (static_cast<double>(spot.position) + spot.random.unit(spot.index)) /
                             static_cast<double>(spot.length);
                    }),
          with_edges(real, lines)};
}

}  // namespace

void define_softmax(OracleRegistry& registry) {
  registry["softmax"] = {softmax_data_sets, expect_softmax, [](const Problem& problem) {
                           const Lines lines(problem, problem["x"]);
                           return table_bytes<SoftmaxLine>(lines.count()) +
                                  1.5 * table_bytes<Real>(lines.length()) *
                                      static_cast<double>(std::min(usable_cores(), lines.count()));
                         }};
}

}  // namespace assay::reference
