// What the data sets for sums of products have in common.
#pragma once

#include <functional>
#include <string_view>

#include "reference/data/generate.hpp"
#include "reference/products/bilinear.hpp"

namespace assay::reference {

struct SumCase {
  SumCase(const Problem& problem, Bilinear bilinear);

  /// How far y moves, in its stored steps, when a sum with this element of `b` moves by 1.
  double steps_per_unit(int64_t b_index) const;
  /// The least and the greatest of those.
  std::pair<double, double> step_range() const;
  /// How many steps y can go from zero, and still show a change of one.
  double room() const;
  /// Whether y is stored as integers that count something other than terms.
  bool is_requantized() const;

  /// A bias or side that moves y by `steps_at(index)` of its stored steps.
  Array addend(const Tensor& input, const std::function<double(int64_t)>& steps_at) const;
  /// Zeros, but for one element of each column, which `value_at(index)` gives.
  Array one_per_column(const Random& random, const std::function<double(int64_t)>& value_at) const;

  using Make = std::function<Array(const SumCase&, const Tensor&, const Random&)>;
  /// Data sets with the same `stream` draw the same numbers. The default is the name.
  DataSet data_set(std::string name, DataKind kind, Make make_a, Make make_b, Make make_addend,
                   std::string_view stream = {}) const;

  Bilinear form;
  Epilogue epilogue;
  const Tensor* a;
  const Tensor* b;
  const Tensor* y;
  AxisIndex b_channel;
};

/// A SumCase::Make from `value_at(random, index)`, which gives an element less its zero point.
template <class ValueAt>
SumCase::Make each_element(ValueAt value_at) {
  return [value_at](const SumCase& /*sum_case*/, const Tensor& input, const Random& random) {
    return generate(input, [&](int64_t index) { return value_at(random, index); });
  };
}

std::vector<DataSet> exact_sum_data(const SumCase& sum_case);
std::vector<DataSet> float_sum_data(const SumCase& sum_case);
std::vector<DataSet> integer_sum_data(const SumCase& sum_case);

}  // namespace assay::reference
