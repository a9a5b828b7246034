#include "reference/products/repeated_rows.hpp"

#include <memory>
#include <unordered_map>

namespace assay::reference {
namespace {

/// A fraction of a second of one core.
constexpr double affordable_terms = 0x1p32;
/// A row that is taken for another is then its equal once in eight trials.
constexpr int64_t least_distinct_rows = 8;

/// The problem on one row of each group.
struct SmallProblem {
  Problem problem;
  Inputs inputs;
  Dims group_of;
  Expected expected;
};

}  // namespace

std::optional<int64_t> affordable_rows(const Tensor& a, const Tensor& y, int64_t terms,
                                       int64_t kinds) {
  const double work = static_cast<double>(y.element_count()) * static_cast<double>(terms);
  if (work <= affordable_terms || !a.has_distinct_addresses()) return std::nullopt;
  const int64_t rows = a.shape.front() / kinds;
  const auto distinct =
      std::max(least_distinct_rows,
               static_cast<int64_t>(static_cast<double>(rows) * affordable_terms / work));
  return 2 * distinct <= rows ? std::optional(distinct) : std::nullopt;
}

void repeat_rows(std::vector<DataSet>& sets, const std::vector<std::string>& inputs,
                 int64_t distinct) {
  for (DataSet& set : sets) {
    set.make_for_timing = set.make;
    set.make = [make = set.make, name = set.name, inputs, distinct](const Tensor& input,
                                                                    const Random& random) {
      if (std::ranges::count(inputs, input.name) == 0) return make(input, random);
      Tensor few = input;
      few.shape.front() = distinct;
      const Random picks = random.fork(name).fork("rows");
      Dims sources(input.shape.front());
      for (int64_t row = 0; row < std::ssize(sources); ++row) {
        sources[row] = picks.below(row, distinct);
      }
      return rows_of(make(few, random), distinct, sources);
    };
  }
}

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

RowGroups group_rows(const Array& array, int64_t rows, const Dims& kinds) {
  const int64_t bytes = array.size() / rows * size_of(array.dtype());
  const auto key_of = [&](int64_t row) {
    const auto* const start = reinterpret_cast<const char*>(array.data()) + row * bytes;
    return std::pair(kinds.empty() ? 0 : kinds[row], std::string_view(start, bytes));
  };
  const auto for_each_row = [&](const auto& visit) {
    parallel_for(rows, grain_for(4 * bytes), [&](int64_t row, int64_t end) {
      for (; row < end; ++row) visit(row);
    });
  };
  // A row is taken to be the first with its hash, and then compared with that.
  std::vector<uint64_t> hashes(rows);
  for_each_row([&](int64_t row) {
    const auto [kind, text] = key_of(row);
    hashes[row] = std::hash<std::string_view>()(text) + kind;
  });
  std::unordered_map<uint64_t, int64_t> firsts;
  Dims first_like(rows);
  for (int64_t row = 0; row < rows; ++row)
    first_like[row] = firsts.try_emplace(hashes[row], row).first->second;
  for_each_row([&](int64_t row) {
    if (key_of(row) != key_of(first_like[row])) first_like[row] = row;
  });
  RowGroups groups;
  for (int64_t row = 0; row < rows; ++row) {
    groups.group_of.push_back(first_like[row] == row ? std::ssize(groups.firsts)
                                                     : groups.group_of[first_like[row]]);
    if (first_like[row] == row) groups.firsts.push_back(row);
  }
  return groups;
}

Expected expect_by_groups(const Problem& problem, const Inputs& inputs, std::string_view a,
                          const RowGroups& groups, const ExpectFirsts& expect) {
  const size_t factor = problem.index_of(a);
  const int64_t rows = std::ssize(groups.group_of);
  const int64_t distinct = std::ssize(groups.firsts);
  const auto small = std::make_shared<SmallProblem>(SmallProblem{problem, {}, groups.group_of});
  small->problem.inputs[factor].shape.front() = distinct;
  small->problem.outputs.front().shape.front() = distinct;
  for (const Array& input : inputs) {
    small->inputs.push_back(
        small->inputs.size() == factor && distinct < rows
            ? rows_of(input, rows, groups.firsts)
            : Array::borrowed(input.dtype(), input.size(), const_cast<std::byte*>(input.data())));
  }
  small->expected = expect(small->problem, small->inputs);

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
  if (small->expected.overall_fault) {
    expected.overall_fault = [=, firsts = groups.firsts](const Array& got,
                                                         const Contract& contract) {
      return small->expected.overall_fault(rows_of(got, rows, firsts), contract);
    };
    expected.overall_resolution = small->expected.overall_resolution;
  }
  return expected;
}

}  // namespace assay::reference
