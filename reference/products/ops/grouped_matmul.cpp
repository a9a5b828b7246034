// grouped_matmul: for given offsets, sums of products like any other.
#include "assay/fault.hpp"
#include "reference/products/data.hpp"
#include "reference/products/gemm.hpp"
#include "reference/products/repeated_rows.hpp"

namespace assay::reference {
namespace {

/// Each group's end. Throws for one that is before the last, or past the rows.
Dims checked_ends(const Problem& problem, const Inputs& inputs) {
  const Array& offsets = inputs[problem.index_of("offsets")];
  const int64_t rows = problem["a"].shape[0];
  Dims ends;
  for (int64_t group = 0; group < offsets.size(); ++group) {
    const int64_t start = ends.empty() ? 0 : ends.back();
    const int64_t end = ends.emplace_back(offsets.integer(group));
    if (end < start || end > rows) fail_on_data(Status::invalid_lengths, end, start, rows);
  }
  return ends;
}

/// The number of groups, for a row past the last end.
int64_t group_of_row(const Dims& ends, int64_t row) {
  return std::ranges::upper_bound(ends, row) - ends.begin();
}

struct GroupedProduct {
  Dims ends;
  int64_t n, k;

  template <class Scalar>
  void operator()(const Scalar* a, const Scalar* b, Scalar* y) const {
    constexpr int64_t tile = 256;
    std::vector<Gemm<Scalar>> tasks;
    for (int64_t group = 0, row = 0; group < std::ssize(ends); row = ends[group++]) {
      for (; row < ends[group]; row += tile) {
        for (int64_t column = 0; column < n; column += tile) {
          tasks.push_back({std::min(tile, ends[group] - row), std::min(tile, n - column), k,
                           a + row * k, k, b + group * k * n + column, n, y + row * n + column, n});
        }
      }
    }
    parallel_for(std::ssize(tasks), grain_for(64 * std::min(n, tile) * k + 256),
                 [&](int64_t task, int64_t end) {
                   for (; task < end; ++task) multiply_add(tasks[task]);
                 });
  }
};

/// What data sets need of the form: all that the offsets do not change.
Bilinear grouped_factors(const Problem& problem) {
  const Dims& b = problem["b"].shape;
  const int64_t k = b[1];
  const int64_t n = b[2];
  return {.a = "a",
          .b = "b",
          .y = "y",
          .columns = b[0] * n,
          .terms = k,
          .b_index = [=](int64_t column,
                         int64_t term) { return (column / n * k + term) * n + column % n; },
          .column_of_b = [=](int64_t index) { return index / (k * n) * n + index % n; },
          .a_depth = {1, k},
          .b_depth = {n, k}};
}

Expected expect_groups(const Problem& problem, const Inputs& inputs, const Dims& ends,
                       DataKind kind) {
  const int64_t n = problem["y"].shape[1];
  Bilinear form = grouped_factors(problem);
  form.columns += n;  // With no weights, for the rows past the last end.
  form.column_of = [&ends, n](int64_t index) {
    return group_of_row(ends, index / n) * n + index % n;
  };
  form.set_apply(GroupedProduct{ends, n, form.terms});
  return expect_sums(problem, form, inputs, kind);
}

std::optional<int64_t> distinct_grouped_rows(const Problem& problem) {
  const Dims& b = problem["b"].shape;
  return affordable_rows(problem["a"], problem["y"], b[1], b[0] + 1);
}

std::vector<Expected> expect_grouped(const Problem& problem, const Inputs& inputs, DataKind kind) {
  Dims ends = checked_ends(problem, inputs);
  if (!distinct_grouped_rows(problem)) return only(expect_groups(problem, inputs, ends, kind));
  Dims kinds(problem["a"].shape[0]);
  for (int64_t row = 0; row < std::ssize(kinds); ++row) kinds[row] = group_of_row(ends, row);
  const RowGroups equal = group_rows(inputs[problem.index_of("a")], std::ssize(kinds), kinds);
  for (int64_t& end : ends)
    end = std::ranges::lower_bound(equal.firsts, end) - equal.firsts.begin();
  return only(expect_by_groups(problem, inputs, "a", equal, [&](Problem& small, Inputs& few) {
    return expect_groups(small, few, ends, kind);
  }));
}

/// How the rows are shared out.
enum class Routing {
  full,    ///< Every row has a group, and groups differ in size by a factor of up to three.
  sparse,  ///< A third of the groups are empty, and some rows are past the last end.
  tiles,   ///< Ends lie on multiples of 16 to 128, or next to one.
  lumped,  ///< One group has all the rows but the last.
};

Array draw_offsets(const Tensor& offsets, int64_t rows, Routing routing, const Random& random) {
  const int64_t groups = offsets.element_count();
  std::vector<double> shares;
  double total = 0;
  for (int64_t group = 0; group < groups; ++group) {
    const bool is_empty = routing == Routing::sparse && group != random.below(-1, groups) &&
                          random.fork("empty").below(group, 3) == 0;
    shares.push_back(total += is_empty ? 0 : 0.5 + random.unit(group));
  }
  const int64_t used = routing == Routing::sparse ? rows - (rows + 2) / 5 : rows;
  Array ends(offsets.dtype, groups);
  for (int64_t group = 0, start = 0; group < groups; ++group) {
    int64_t end = std::llround(static_cast<double>(used) * shares[group] / total);
    if (routing == Routing::tiles) {
      const int64_t tile = int64_t{16} << random.fork("tile").below(group, 4);
      end = (end + tile / 2) / tile * tile + random.fork("beside").below(group, 3) - 1;
    } else if (routing == Routing::lumped) {
      end = group < random.below(-1, groups) ? 0 : rows - 1;
    }
    start = std::clamp(end, start, rows);
    ends.set_integer(group, start);
  }
  return ends;
}

DataSet with_offsets(DataSet set, int64_t rows, Routing routing) {
  set.make = [make = set.make, name = set.name, rows, routing](const Tensor& input,
                                                               const Random& random) {
    if (input.name != "offsets") return make(input, random);
    return draw_offsets(input, rows, routing, random.fork(name).fork(input.name));
  };
  return set;
}

std::vector<DataSet> grouped_data(const Problem& problem) {
  const int64_t m = problem["a"].shape[0];
  std::vector<DataSet> sets = sum_data_sets(problem, grouped_factors(problem));
  DataSet exact = sets.front();
  for (DataSet& set : sets) {
    // A NaN past the last end, or in the matrix of an empty group, must reach nothing.
    set = with_offsets(set, m, set.name == "non-finite" ? Routing::sparse : Routing::full);
  }
  for (const auto& [name, routing] : {std::pair{"empty groups", Routing::sparse},
                                      {"tile edges", Routing::tiles},
                                      {"one group", Routing::lumped}}) {
    exact.name = name;
    sets.push_back(with_offsets(exact, m, routing));
  }
  if (const auto rows = distinct_grouped_rows(problem)) repeat_rows(sets, {"a"}, *rows);
  return sets;
}

}  // namespace

void define_grouped_matmul(OracleRegistry& registry) {
  registry["grouped_matmul"] = {grouped_data, expect_grouped, sum_working_bytes};
}

}  // namespace assay::reference
