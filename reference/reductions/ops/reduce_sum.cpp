// reduce_sum and reduce_mean: floats within the bound of a sum, integers exactly.
#include <memory>

#include "reference/reductions/line_data.hpp"
#include "reference/reductions/line_sum.hpp"

namespace assay::reference {
namespace {

/// Converting the count, a division of 2.5 units in the last place, and a multiplication.
constexpr double mean_roundings = 7;

Expected sum_integer_lines(const Array& x, const Lines& lines, bool is_mean) {
  Array ideal(x.dtype(), lines.count());
  const int64_t divisor = is_mean ? std::max<int64_t>(lines.length(), 1) : 1;
  lines.fold<uint64_t>([&](uint64_t& sum, int64_t index, int64_t) { sum += x.integer(index); },
                       [&](int64_t line, uint64_t wrapped) {
                         const auto sum = static_cast<int64_t>(wrapped);
                         ideal.set_integer(line, floored_quotient(sum, divisor));
                       });
  return {std::move(ideal)};
}

template <class Float>
Expected sum_float_lines(const Problem& problem, const Array& x, const Lines& lines, bool is_mean,
                         DataKind kind) {
  Array ideal(x.dtype(), lines.count());
  const auto sums = std::make_shared<std::vector<LineSum>>(lines.count());
  const auto divisor = static_cast<double>(is_mean ? lines.length() : 1);
  lines.fold<LineAdder<Float>>(
      [&](LineAdder<Float>& adder, int64_t index, int64_t) { adder.add(x.real(index)); },
      [&](int64_t line, const LineAdder<Float>& adder) {
        (*sums)[line] = adder.sum();
        ideal.set_value(line, (*sums)[line].value / divisor);
      });
  const LineSumBound bound(problem, lines, kind);
  return {std::move(ideal), Store(problem["y"]), [=](int64_t line, const Contract& contract) {
            Estimate estimate = bound((*sums)[line], contract);
            estimate.value /= divisor;
            estimate.bound /= divisor;
            if (divisor > 2 && estimate.bound == 0 && std::isfinite(estimate.value)) {
              // A running mean leaves the whole numbers, and rounds at every step.
              estimate.bound = deviations * bound.format().roundoff *
                               ((*sums)[line].spread / std::sqrt(divisor) +
                                std::sqrt(divisor) * std::abs(estimate.value));
            }
            if (is_power_of_two(divisor) && std::abs(estimate.value) >= bound.format().min_normal) {
              return estimate;
            }
            estimate.bound += mean_roundings * bound.format().roundoff *
                              (std::abs(estimate.value) + estimate.bound);
            if (divisor > 1) estimate.bound += 3 * bound.underflow(contract);
            return estimate;
          }};
}

std::vector<Expected> expect_sum(const Problem& problem, const Inputs& inputs, DataKind kind) {
  const Array& x = inputs.front();
  const Lines lines(problem, problem["x"]);
  const bool is_mean = problem.op == "reduce_mean";
  if (!is_float(x.dtype())) return only(sum_integer_lines(x, lines, is_mean));
  return only(with_wide_float(problem, [&]<class Float>(Float) {
    return sum_float_lines<Float>(problem, x, lines, is_mean, kind);
  }));
}

/// Each line's mean is a whole number or just under one, so a floor shows one lost or repeated
/// term.
double term_of_whole_mean(const Tensor& x, const Spot& spot) {
  const double mean = x.dtype == DType::u8 || spot.line % 4 < 2 ? 9 : -9;
  return spot.line % 2 == 1 && spot.position == 0 ? mean - 1 : mean;
}

std::vector<DataSet> line_sum_data_sets(const Problem& problem) {
  const Tensor& x = problem["x"];
  const Lines lines(problem, x);
  const DataSet real{std::string(real_data), DataKind::random, ordinary_values};
  if (!is_float(x.dtype)) {
    return {line_data("exact", DataKind::exact, lines, term_of_whole_mean), real,
            with_edges(real, lines)};
  }
  const FloatFormat format = format_of(x.dtype);
  const auto length = static_cast<double>(lines.length());
  const auto scaled = [&](std::string name, DataKind kind, double scale, bool has_signs) {
    return line_data(std::move(name), kind, lines, [=](const Tensor&, const Spot& spot) {
      const double value = scale * spot.random.real(spot.index);
      return has_signs ? value : std::abs(value);
    });
  };
  std::vector<DataSet> sets = exact_sum_data(lines);
  sets.insert(
      sets.end(),
      {real, scaled("same sign", DataKind::random, std::min(1.0, 0x1p14 / length), false),
       scaled("subnormal", DataKind::arbitrary, format.min_normal, true),
       scaled("huge", DataKind::random, std::min(format.max, 0x1p1000) / (length + 1), true),
       with_edges(real, lines)});
  return sets;
}

double line_sum_bytes(const Problem& problem) {
  return is_float(problem["y"].dtype) ? table_bytes<LineSum>(problem["y"].element_count()) : 0;
}

}  // namespace

void define_reduce_sum(OracleRegistry& registry) {
  registry["reduce_sum"] =
      registry["reduce_mean"] = {line_sum_data_sets, expect_sum, line_sum_bytes};
}

}  // namespace assay::reference
