// softmax_backward and softmax_cross_entropy_backward.
#include <memory>

#include "assay/fault.hpp"
#include "reference/data/index_data.hpp"
#include "reference/reductions/line_data.hpp"
#include "reference/reductions/line_sum.hpp"

namespace assay::reference {
namespace {

/// y is positive, and adds up to about 1 along a line.
DataSet gradient_real_data(const Lines& lines) {
  const double scale = std::min(1.0, 2 / static_cast<double>(lines.length()));
  return {std::string(real_data), DataKind::random, [=](const Tensor& input, const Random& random) {
            if (input.name != "y") return ordinary_values(input, random);
            return generate(input,
                            [&](int64_t index) { return scale * std::abs(random.real(index)); });
          }};
}

/// The bound also serves a kernel that multiplies out: y * dy - y * sum.
template <class Float>
Expected expect_softmax_backward(const Problem& problem, const Inputs& inputs, DataKind kind) {
  const Array& y = inputs[problem.index_of("y")];
  const Array& dy = inputs[problem.index_of("dy")];
  const Lines lines(problem, problem["y"]);
  const auto sums = std::make_shared<std::vector<LineSum>>(lines.count());
  lines.fold<LineAdder<Float>>(
      [&](LineAdder<Float>& adder, int64_t index, int64_t) {
        adder.add(Float{y.real(index)} * dy.real(index));
      },
      [&](int64_t line, const LineAdder<Float>& adder) { (*sums)[line] = adder.sum(); });
  const auto value_at = [&y, &dy](int64_t index, const LineSum& sum) {
    return y.real(index) * (dy.real(index) - static_cast<Float>(sum.value));
  };
  Array ideal(y.dtype(), y.size());
  parallel_each(ideal.size(), [&](int64_t index) {
    ideal.set_value(index, value_at(index, (*sums)[lines.line_of(index)]));
  });

  const LineSumBound bound(problem, lines, kind);
  const auto estimate_at = [=, &y, &dy](int64_t index, const Contract& contract) {
    const LineSum& line = (*sums)[lines.line_of(index)];
    const Estimate sum = bound(line, contract);
    const Real weight = std::abs(y.real(index));
    const Real size = std::abs(dy.real(index)) + std::abs(sum.value) + sum.bound;
    const Real underflow = bound.underflow(contract);
    const Real error =
        sum.bound + 2 * bound.format().roundoff * size + underflow * (lines.length() + 1);
    Estimate estimate{value_at(index, line), weight * error + 3 * underflow, sum.also_accepts};
    // Multiplied out, an infinite y * dy may meet an infinite y * sum.
    const Real term = weight * std::abs(dy.real(index));
    if (std::isinf(weight) || (std::isfinite(dy.real(index)) && term > bound.format().max)) {
      estimate.also_accepts = std::max(estimate.also_accepts, AlsoAccepts::nan);
    }
    if (std::isfinite(size) && size * std::max<Real>(weight, 1) > bound.format().max) {
      estimate.also_accepts = AlsoAccepts::nan_or_infinity;
    }
    return estimate;
  };
  return {std::move(ideal), Store(problem["dx"]), estimate_at};
}

std::vector<DataSet> softmax_backward_data_sets(const Problem& problem) {
  const Lines lines(problem, problem["y"]);
  std::vector<DataSet> sets = exact_sum_data(lines);
  for (DataSet& set : sets) {
    set.make = [terms = set.make](const Tensor& input, const Random& random) {
      return input.name == "y" ? generate(input, [](int64_t) { return 1.0; })
                               : terms(input, random);
    };
  }
  const DataSet real = gradient_real_data(lines);
  sets.insert(sets.end(), {real, with_edges(real, lines)});
  return sets;
}

/// One subtraction is correctly rounded, also by way of f32; see elementwise.cpp.
std::vector<Expected> expect_cross_entropy_backward(const Problem& problem, const Inputs& inputs,
                                                    DataKind /*kind*/) {
  const Array& labels = inputs[problem.index_of("labels")];
  const int64_t classes = problem["y"].shape[1];
  Array ideal = inputs[problem.index_of("y")];
  for (int64_t row = 0; row < labels.size(); ++row) {
    const int64_t index = row * classes + checked_index(labels.integer(row), classes);
    ideal.set_real(index, ideal.real(index) - 1);
  }
  auto estimate_at = [kept = ideal](int64_t index, const Contract&) {
    return Estimate{.value = kept.value(index)};
  };
  return only({std::move(ideal), Store(problem["dx"]), std::move(estimate_at)});
}

std::vector<DataSet> cross_entropy_data_sets(const Problem& problem) {
  const Lines lines(problem, problem["y"]);
  const auto with_labels = [&](DataSet set, IndexPattern pattern) {
    set.make = [pattern, classes = lines.length(), make = set.make](const Tensor& input,
                                                                    const Random& random) {
      return input.name == "y" ? make(input, random)
                               : generate_indices(input, classes, pattern, random.fork("labels"));
    };
    return set;
  };
  return {with_labels(gradient_real_data(lines), IndexPattern::uniform),
          with_labels({"any bits", DataKind::arbitrary, random_bits}, IndexPattern::any_sign),
          with_labels({"edges", DataKind::arbitrary, edge_values}, IndexPattern::duplicated)};
}

}  // namespace

void define_softmax_gradients(OracleRegistry& registry) {
  registry["softmax_backward"] = {
      softmax_backward_data_sets,
      [](const Problem& problem, const Inputs& inputs, DataKind kind) {
        return only(with_wide_float(problem, [&]<class Float>(Float) {
          return expect_softmax_backward<Float>(problem, inputs, kind);
        }));
      },
      [](const Problem& problem) {
        return table_bytes<LineSum>(Lines(problem, problem["y"]).count());
      }};
  registry["softmax_cross_entropy_backward"] = {
      cross_entropy_data_sets, expect_cross_entropy_backward,
      [](const Problem& problem) { return array_bytes(problem["dx"]); }};
}

}  // namespace assay::reference
