#include "reference/products/repeated_rows.hpp"

#include <memory>
#include <unordered_map>

namespace assay::reference {
namespace {

/// A fraction of a second of one core.
constexpr double affordable_terms = 0x1p32;
/// A row that is taken for another is then its equal once in eight trials.
constexpr int64_t least_distinct_rows = 8;

/// How many distinct rows a trial should have; nothing if that would save little, or if a row of
/// the output depends on more than that row of the first factor.
std::optional<int64_t> distinct_rows(const Problem& problem, const Bilinear& form) {
  const Tensor& a = problem[form.a];
  const Tensor& y = problem[form.y];
  const double terms = static_cast<double>(y.element_count()) * static_cast<double>(form.terms);
  const bool has_row_addends =
      problem.find("side") != nullptr ||
      (form.bias_shape.size() == y.shape.size() && form.bias_shape.front() != 1);
  if (!form.keeps_rows || has_row_addends || terms <= affordable_terms ||
      quantization_index(a).extent() != 1 || quantization_index(y).extent() != 1 ||
      !a.has_distinct_addresses()) {
    return std::nullopt;
  }
  const int64_t rows = a.shape.front();
  const auto distinct =
      std::max(least_distinct_rows,
               static_cast<int64_t>(static_cast<double>(rows) * affordable_terms / terms));
  return 2 * distinct <= rows ? std::optional(distinct) : std::nullopt;
}

/// Row i of the result is row `sources[i]` of `from`, which has so many.
Array rows_of(const Array& from, int64_t rows, const Dims& sources) {
  const int64_t width = from.size() / rows;
  const int64_t bytes = width * size_of(from.dtype());
  Array picked(from.dtype(), std::ssize(sources) * width);
  parallel_for(std::ssize(sources), grain_for(4 * bytes), [&](int64_t row, int64_t end) {
    for (; row < end; ++row)
      std::memcpy(picked.data() + row * bytes, from.data() + sources[row] * bytes, bytes);
  });
  return picked;
}

struct RowGroups {
  Dims firsts;    ///< The first row of each group of equal ones.
  Dims group_of;  ///< For each row.
};

RowGroups group_rows(const Array& array, int64_t rows) {
  const int64_t bytes = array.size() / rows * size_of(array.dtype());
  const auto text_of = [&](int64_t row) {
    return std::string_view(reinterpret_cast<const char*>(array.data()) + row * bytes, bytes);
  };
  // A row is taken to be the first that starts as it does, and then compared with that.
  std::unordered_map<std::string_view, int64_t> starts;
  Dims first_like(rows);
  for (int64_t row = 0; row < rows; ++row)
    first_like[row] = starts.try_emplace(text_of(row).substr(0, 512), row).first->second;
  parallel_for(rows, grain_for(4 * bytes), [&](int64_t row, int64_t end) {
    for (; row < end; ++row) {
      if (text_of(row) != text_of(first_like[row])) first_like[row] = row;
    }
  });
  RowGroups groups;
  for (int64_t row = 0; row < rows; ++row) {
    groups.group_of.push_back(first_like[row] == row ? std::ssize(groups.firsts)
                                                     : groups.group_of[first_like[row]]);
    if (first_like[row] == row) groups.firsts.push_back(row);
  }
  return groups;
}

/// The problem on one row of each group.
struct SmallProblem {
  Problem problem;
  Inputs inputs;
  Dims group_of;
  Expected expected;
};

}  // namespace

void repeat_rows(const Problem& problem, const Bilinear& form, std::vector<DataSet>& sets) {
  const std::optional<int64_t> distinct = distinct_rows(problem, form);
  if (!distinct) return;
  for (DataSet& set : sets) {
    set.make_for_timing = set.make;
    set.make = [make = set.make, name = set.name, a = form.a, rows = *distinct](
                   const Tensor& input, const Random& random) {
      if (input.name != a) return make(input, random);
      Tensor few = input;
      few.shape.front() = rows;
      const Random picks = random.fork(name).fork("rows");
      Dims sources(input.shape.front());
      for (int64_t row = 0; row < std::ssize(sources); ++row) sources[row] = picks.below(row, rows);
      return rows_of(make(few, random), rows, sources);
    };
  }
}

Expected expect_distinct_rows(const Problem& problem, Bilinear (*form_of)(const Problem&),
                              const Inputs& inputs, DataKind kind) {
  const Bilinear form = form_of(problem);
  if (!distinct_rows(problem, form)) return expect_sums(problem, form, inputs, kind);
  const size_t a = problem.index_of(form.a);
  const int64_t rows = problem.inputs[a].shape.front();
  RowGroups groups = group_rows(inputs[a], rows);
  const int64_t distinct = std::ssize(groups.firsts);
  if (2 * distinct > rows) return expect_sums(problem, form, inputs, kind);

  const auto small =
      std::make_shared<SmallProblem>(SmallProblem{problem, {}, std::move(groups.group_of)});
  small->problem.inputs[a].shape.front() = small->problem.outputs.front().shape.front() = distinct;
  for (const Array& input : inputs) {
    small->inputs.push_back(
        small->inputs.size() == a
            ? rows_of(input, rows, groups.firsts)
            : Array::borrowed(input.dtype(), input.size(), const_cast<std::byte*>(input.data())));
  }
  small->expected = expect_sums(small->problem, form_of(small->problem), small->inputs, kind);

  Expected expected{rows_of(small->expected.ideal, distinct, small->group_of),
                    small->expected.store};
  const int64_t width = expected.ideal.size() / rows;
  const auto in_small = [small, width, by_width = Divisor(width)](int64_t index) {
    const int64_t row = index / by_width;
    return index + (small->group_of[row] - row) * width;
  };
  if (small->expected.estimate) {
    expected.estimate = [=](int64_t index, const Contract& contract) {
      return small->expected.estimate(in_small(index), contract);
    };
  }
  if (small->expected.fast_estimate) {
    expected.fast_estimate = [=](Indices indices, const Contract& contract,
                                 FastEstimate* estimates) {
      std::array<int64_t, block_length> moved;
      std::ranges::transform(indices, moved.begin(), in_small);
      small->expected.fast_estimate({moved.data(), indices.size()}, contract, estimates);
    };
  }
  return expected;
}

}  // namespace assay::reference
