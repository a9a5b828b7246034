// softmax, for a kernel that subtracts the greatest element, be it the line's or a running one.
#include <memory>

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
      : x_(x), lines_(problem, problem["x"]), bound_(problem, lines_, kind), of_(lines_.count()) {
    lines_.fold<double>(
        [&](double& peak, int64_t index, int64_t position) {
          if (position == 0 || x.real(index) > peak) peak = x.real(index);
        },
        [&](int64_t line, double peak) { of_[line].peak = peak; });
    struct Sums {
      LineAdder<Float> terms;
      double peak = 0, depths = 0;
    };
    lines_.fold<Sums>(
        [&](Sums& sums, int64_t index, int64_t position) {
          if (position == 0) sums.peak = of_[lines_.line_of(index)].peak;
          const Float depth = Float{sums.peak} - x.real(index);
          const Float term = std::exp(-depth);
          sums.terms.add(term);
          if (term > 0) sums.depths += static_cast<double>(term * depth);
        },
        [&](int64_t line, const Sums& sums) {
          of_[line].sum = sums.terms.sum();
          of_[line].depth = sums.depths / static_cast<double>(of_[line].sum.value);
          of_[line].ordinary_sum_error = static_cast<double>(sum_error(of_[line], {}));
        });
  }

  Float value(int64_t index) const { return value(index, of_[lines_.line_of(index)]); }

  Estimate estimate(int64_t index, const Contract& contract) const {
    const SoftmaxLine& line = of_[lines_.line_of(index)];
    Estimate estimate{.value = value(index, line)};
    if (std::isnan(estimate.value)) return estimate;
    estimate.bound = 8 * bound_.underflow(contract);
    if (estimate.value == 0) return estimate;
    const Real relative = term_error(index, line) + sum_error(line, contract);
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
    const auto softmax = std::make_shared<const Softmax<Float>>(problem, inputs.front(), kind);
    Array ideal(problem["y"].dtype, problem["y"].element_count());
    ideal.set_each_value([&](int64_t index) { return softmax->value(index); });
    Expected expected{std::move(ideal), Store(problem["y"])};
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
                           return table_bytes<SoftmaxLine>(Lines(problem, problem["x"]).count());
                         }};
}

}  // namespace assay::reference
