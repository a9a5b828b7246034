#include "reference/products/bilinear.hpp"

#include <algorithm>

#include "reference/products/data.hpp"
#include "reference/products/repeated_rows.hpp"

namespace assay::reference {
namespace {

/// Nothing if a row of the output depends on more than that row of the first factor.
std::optional<int64_t> distinct_rows(const Problem& problem, const Bilinear& form) {
  const Tensor& a = problem[form.a];
  const Tensor& y = problem[form.y];
  const bool has_row_addends =
      problem.find("side") != nullptr ||
      (form.bias_shape.size() == y.shape.size() && form.bias_shape.front() != 1);
  if (!form.keeps_rows || has_row_addends || quantization_index(a).extent() != 1 ||
      quantization_index(y).extent() != 1) {
    return std::nullopt;
  }
  return affordable_rows(a, y, form.terms);
}

Expected expect_distinct_rows(const Problem& problem, Bilinear (*form_of)(const Problem&),
                              const Inputs& inputs, DataKind kind) {
  const Bilinear form = form_of(problem);
  if (!distinct_rows(problem, form)) return expect_sums(problem, form, inputs, kind);
  const int64_t rows = problem[form.a].shape.front();
  const RowGroups groups = group_rows(inputs[problem.index_of(form.a)], rows);
  if (2 * std::ssize(groups.firsts) > rows) return expect_sums(problem, form, inputs, kind);
  return expect_by_groups(problem, inputs, form.a, groups, [&](Problem& small, Inputs& few) {
    return expect_sums(small, form_of(small), few, kind);
  });
}

}  // namespace

Epilogue::Epilogue(const Problem& problem) {
  if (problem.attributes.contains("alpha")) alpha = problem.attribute<double>("alpha");
  if (problem.attributes.contains("side_scale")) {
    side_scale = problem.attribute<double>("side_scale");
  }
  if (problem.attributes.contains("activation")) {
    relu = problem.attribute<std::string>("activation") == "relu";
  }
}

std::vector<DataSet> sum_data_sets(const Problem& problem, const Bilinear& form) {
  const SumCase sum_case(problem, form);
  std::vector<DataSet> sets = exact_sum_data(sum_case);
  const auto others = is_float(sum_case.b->dtype) ? float_sum_data : integer_sum_data;
  for (DataSet& set : others(sum_case)) sets.push_back(std::move(set));

  // A side that is not to be read holds NaN, unless its memory is another input's too.
  const Tensor* side = problem.find("side");
  if (side == nullptr || sum_case.epilogue.side_scale != 0 || !is_float(side->dtype) ||
      std::ranges::any_of(problem.inputs, [&](const Tensor& input) {
        return input.alias == side->name || input.name == side->alias;
      })) {
    return sets;
  }
  for (DataSet& set : sets) {
    set.make = [side, make = set.make](const Tensor& input, const Random& random) {
      if (input.name != side->name) return make(input, random);
      return generate(input, [](int64_t /*index*/) { return not_a_number; });
    };
  }
  return sets;
}

/// A widened copy of the factors; for each output its sum and spread, and what counts non-finite
/// weights; and the tables of exact data.
double sum_working_bytes(const Problem& problem) {
  const bool is_wide = ordinary_accumulator(problem) == DType::f64;
  const bool has_spreads = is_float(problem.inputs.front().dtype);
  double bytes = 0;
  int64_t longest_axis = 0;
  for (const Tensor& input : problem.inputs) {
    bytes += (is_wide ? 16 : 8) * static_cast<double>(input.element_count());
    for (const int64_t extent : input.shape) longest_axis = std::max(longest_axis, extent);
  }
  for (const Tensor& output : problem.outputs) {
    bytes += (is_wide ? 21 : has_spreads ? 13 : 8) * static_cast<double>(output.element_count());
  }
  return bytes + 17 * static_cast<double>(longest_axis);
}

Oracle bilinear_oracle(Bilinear (*form_of)(const Problem&)) {
  return {[form_of](const Problem& problem) {
            const Bilinear form = form_of(problem);
            std::vector<DataSet> sets = sum_data_sets(problem, form);
            if (const auto rows = distinct_rows(problem, form)) repeat_rows(sets, {form.a}, *rows);
            return sets;
          },
          [form_of](const Problem& problem, const Inputs& inputs, DataKind kind) {
            return only(expect_distinct_rows(problem, form_of, inputs, kind));
          },
          sum_working_bytes, form_of};
}

}  // namespace assay::reference
