// reduce_max, reduce_min, argmax, argmin and top_k: results that comparisons alone decide.
#include <memory>

#include "reference/lines/line_data.hpp"
#include "reference/scaled_sum.hpp"

namespace assay::reference {
namespace {

/// Whether element `a` is greater than `b`, where NaN is the greatest value.
bool is_above(const Array& x, int64_t a, int64_t b) {
  if (!is_float(x.dtype())) return x.integer(a) > x.integer(b);
  return !(x.real(a) <= x.real(b)) && !std::isnan(x.real(b));
}

struct Champion {
  int64_t index = 0;
  int64_t position = 0;
};

std::vector<Expected> expect_line_extreme(const Problem& problem, const Inputs& inputs,
                                          DataKind /*kind*/) {
  const Array& x = inputs.front();
  const Lines lines(problem, problem["x"]);
  const bool largest = problem.op.ends_with("max");
  const bool gives_position = problem.op.starts_with("arg");
  const auto beats = [&](int64_t index, int64_t best) {
    if (largest || std::isnan(x.real(index))) return is_above(x, index, best);
    return is_above(x, best, index) && !std::isnan(x.real(best));
  };
  Expected expected{Array(problem["y"].dtype, lines.count()), Store(problem["y"])};
  lines.fold<Champion>(
      [&](Champion& best, int64_t index, int64_t position) {
        if (position == 0 || beats(index, best.index)) best = {index, position};
      },
      [&](int64_t line, const Champion& best) {
        expected.ideal.set_bits(line, gives_position ? best.position : x.bits(best.index));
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
    Dims order(lines.length());
    for (int64_t line = begin; line < end; ++line) {
      for (int64_t at = 0; at < lines.length(); ++at) order[at] = lines.index(line, at);
      std::partial_sort(order.begin(), order.begin() + tops.length(), order.end(),
                        [&](int64_t a, int64_t b) {
                          if (a < b) return largest ? !is_above(x, b, a) : !is_above(x, a, b);
                          return largest ? is_above(x, a, b) : is_above(x, b, a);
                        });
      for (int64_t rank = 0; rank < tops.length(); ++rank) {
        positions.set_integer(tops.index(line, rank), lines.position_of(order[rank]));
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

}  // namespace

void define_ordering(OracleRegistry& registry) {
  const auto data_sets = [](const Problem& problem) {
    return ordering_data(problem["x"], Lines(problem, problem["x"]));
  };
  for (const char* op : {"reduce_max", "reduce_min", "argmax", "argmin"}) {
    registry[op] = {data_sets, expect_line_extreme};
  }
  registry["top_k"] = {data_sets, expect_top_k};
}

}  // namespace assay::reference
