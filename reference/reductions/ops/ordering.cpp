// reduce_max, reduce_min, argmax, argmin and top_k: results that comparisons alone decide.
#include <memory>
#include <mutex>

#include "reference/bounds/scaled_sum.hpp"
#include "reference/reductions/line_data.hpp"

namespace assay::reference {
namespace {

constexpr int64_t nan_rank = std::numeric_limits<int64_t>::max();

/// A whole number that orders as the element does. NaN is the greatest, and the zeros are equal.
int64_t rank_of(const Array& x, int64_t index) {
  if (!is_float(x.dtype())) return x.integer(index);
  const double value = x.real(index);
  const auto magnitude = std::bit_cast<int64_t>(std::abs(value));
  const int64_t negative = std::bit_cast<int64_t>(value) >> 63;
  return std::isnan(value) ? nan_rank : (magnitude ^ negative) - negative;
}

struct Contender {
  int64_t rank = std::numeric_limits<int64_t>::min();
  int64_t position = std::numeric_limits<int64_t>::max();

  bool beats(const Contender& other) const {
    return rank > other.rank || (rank == other.rank && position < other.position);
  }
  void yield_to(const Contender& other) {
    if (other.beats(*this)) *this = other;
  }
};

/// Calls `finish(line, winner)`. Where lines are too few to fill the cores, they share each one.
template <class RankAt, class Finish>
void find_winners(const Lines& lines, const RankAt& rank_at, const Finish& finish) {
  const auto step = [&](Contender& best, int64_t index, int64_t position) {
    best.yield_to({rank_at(index), position});
  };
  if (lines.count() >= usable_cores() || lines.length() <= element_grain) {
    return lines.fold<Contender>(step, finish);
  }
  std::mutex merging;
  for (int64_t line = 0; line < lines.count(); ++line) {
    Contender winner;
    parallel_for(lines.length(), element_grain, [&](int64_t begin, int64_t end) {
      Contender best;
      for (int64_t at = begin; at < end; ++at) step(best, lines.index(line, at), at);
      const std::scoped_lock lock(merging);
      winner.yield_to(best);
    });
    finish(line, winner);
  }
}

std::vector<Expected> expect_line_extreme(const Problem& problem, const Inputs& inputs,
                                          DataKind /*kind*/) {
  const Array& x = inputs.front();
  const Lines lines(problem, problem["x"]);
  const bool largest = problem.op.ends_with("max");
  const bool gives_position = problem.op.starts_with("arg");
  Expected expected{Array(problem["y"].dtype, lines.count()), Store(problem["y"])};
  find_winners(
      lines,
      [&](int64_t index) {
        const int64_t rank = rank_of(x, index);
        return largest || (rank == nan_rank && is_float(x.dtype())) ? rank : ~rank;
      },
      [&](int64_t line, const Contender& best) {
        expected.ideal.set_bits(
            line, gives_position ? best.position : x.bits(lines.index(line, best.position)));
      });
  // With an estimate, the sign of a zero and a NaN's payload do not count.
  if (is_float(expected.ideal.dtype())) {
    expected.estimate = [ideal = expected.ideal](int64_t line, const Contract&) {
      return Estimate{.value = ideal.value(line)};
    };
  }
  return only(std::move(expected));
}

/// For each element of the outputs, the position in its line of x.
Array top_positions(const Problem& problem, const Array& x, const Lines& lines, const Lines& tops) {
  Array positions(problem["indices"].dtype, problem["indices"].element_count());
  const bool largest = problem.attribute<bool>("largest");
  parallel_for(lines.count(), grain_for(16 * lines.length()), [&](int64_t begin, int64_t end) {
    std::vector<Contender> order(lines.length());
    for (int64_t line = begin; line < end; ++line) {
      for (int64_t at = 0; at < lines.length(); ++at) {
        const int64_t rank = rank_of(x, lines.index(line, at));
        order[at] = {largest ? rank : ~rank, at};
      }
      std::partial_sort(order.begin(), order.begin() + tops.length(), order.end(),
                        [](const Contender& a, const Contender& b) { return a.beats(b); });
      for (int64_t place = 0; place < tops.length(); ++place) {
        positions.set_integer(tops.index(line, place), order[place].position);
      }
    }
  });
  return positions;
}

std::vector<Expected> expect_top_k(const Problem& problem, const Inputs& inputs,
                                   DataKind /*kind*/) {
  const Operand x(problem, inputs, "x");
  const Tensor& values = problem["values"];
  const Lines lines(problem, x.tensor());
  const Lines tops(problem, values);
  const auto positions = std::make_shared<Array>(top_positions(problem, x.array(), lines, tops));
  const auto source = [=](int64_t index) {
    return lines.index(tops.line_of(index), positions->integer(index));
  };

  std::vector<Expected> expected(2);
  const size_t first = problem.outputs.front().name == "values" ? 0 : 1;
  expected[1 - first].ideal = *positions;
  if (values.dtype == x.tensor().dtype && values.quantization == x.tensor().quantization) {
    Array& moved = expected[first].ideal = Array(values.dtype, values.element_count());
    parallel_each(moved.size(),
                  [&](int64_t index) { moved.set_bits(index, x.array().bits(source(index))); });
  } else {
    expected[first] =
        expect_scaled_sum(problem, values, Store::Mode::nearest, [=](int64_t index, double scale) {
          return std::array{term_of(x, source(index), 1, scale)};
        });
  }
  return expected;
}

double line_extreme_bytes(const Problem& problem) {
  return is_float(problem["y"].dtype) ? array_bytes(problem["y"]) : 0;
}

/// Each thread sorts a line.
double top_k_bytes(const Problem& problem) {
  const Lines lines(problem, problem["x"]);
  return array_bytes(problem["indices"]) +
         table_bytes<Contender>(std::min(lines.count(), usable_cores()) * lines.length());
}

}  // namespace

void define_ordering(OracleRegistry& registry) {
  const auto data_sets = [](const Problem& problem) {
    return ordering_data(problem["x"], Lines(problem, problem["x"]));
  };
  for (const char* op : {"reduce_max", "reduce_min", "argmax", "argmin"}) {
    registry[op] = {data_sets, expect_line_extreme, line_extreme_bytes};
  }
  registry["top_k"] = {data_sets, expect_top_k, top_k_bytes};
}

}  // namespace assay::reference
