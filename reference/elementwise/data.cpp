#include "reference/elementwise/data.hpp"

#include <numbers>

#include "reference/data/generate.hpp"
#include "reference/data/scaled_data.hpp"

namespace assay::reference {
namespace {

/// Magnitudes at which a function changes its behaviour, or implementations change their method.
std::vector<double> hard_points(std::string_view op, DType dtype) {
  const FloatFormat stored = format_of(dtype);
  const FloatFormat working = format_of(dtype == DType::f64 ? dtype : DType::f32);
  std::vector<double> points = {0, 0.5, 1, 2, infinity, not_a_number};
  const auto add_range_edges = [&](auto inverse) {
    for (const double edge : {stored.max, stored.min_normal, stored.min_subnormal, working.max,
                              working.min_normal, working.min_subnormal}) {
      points.push_back(inverse(edge));
    }
  };
  if (is_among(op, {"exp", "expm1", "sigmoid", "silu", "tanh"})) {
    add_range_edges([](double edge) { return std::log(edge); });
  }
  if (is_among(op, {"exp2", "sigmoid2", "tanh2"})) {
    add_range_edges([](double edge) { return std::log2(edge); });
  }
  if (is_among(op, {"sigmoid", "sigmoid2", "tanh", "tanh2", "erf", "expm1", "silu"})) {
    // Where a series takes over, where the result reaches 1, and where e^2x overflows.
    points.insert(points.end(), {stored.roundoff, std::sqrt(stored.roundoff), 0.625, 4, 6, 9, 17,
                                 19, 25, 37, 45, 64, 355, 1000});
  } else if (is_among(op, {"mul", "div", "square"})) {
    add_range_edges([](double edge) { return std::sqrt(edge); });
  } else if (is_among(op, {"sin", "cos"})) {
    for (const double turns : {1, 2, 3, 4, 7, 226, 452, 66204}) {
      points.push_back(turns * std::numbers::pi / 2);
    }
    // The last two are the f32 and the f64 that lie nearest to a multiple of pi/2.
    points.insert(points.end(), {0x1p23, 0x1p31, 1e22, stored.max, 16367173 * 0x1p72,
                                 6381956970095103 * 0x1p797});
  } else if (op == "gelu") {
    // Its minimum, where its two forms differ most, its tail, and where x^3 or 2x overflows.
    points.insert(points.end(), {0.7518, 2.7, 4, 5.5, 8.4, 10, 11, 13, 20, 1e4,
                                 std::cbrt(working.max), stored.max});
  } else if (op == "log1p") {
    points.insert(points.end(), {stored.roundoff, std::sqrt(stored.roundoff), working.roundoff,
                                 std::numbers::sqrt2 - 1, stored.max});
  } else if (is_among(op, {"floor", "round"})) {
    // Ties of both parities, the last numbers with a fraction, and the ends of integer types.
    const double all_whole = 0.5 / stored.roundoff;
    points.insert(points.end(), {1.5, 2.5, 3.5, all_whole - 1.5, all_whole - 0.5, all_whole + 1,
                                 0x1p31, 0x1p63, stored.min_subnormal, stored.max});
  } else if (op == "pow") {
    // Above 1 / roundoff every number is even.
    points.insert(points.end(), {1.0 / 3, 1.5, 3, 10, 1 / stored.roundoff, std::log2(stored.max),
                                 std::log2(stored.min_subnormal), stored.max});
  } else if (is_among(op, {"sqrt", "rsqrt", "reciprocal", "log", "log2", "safelog"})) {
    add_range_edges([](double edge) { return edge; });
    points.insert(points.end(), {std::numbers::sqrt2, 1 / stored.min_normal, 1 / stored.max});
  }
  return points;
}

/// Half are the points themselves, and the rest up to two representable numbers beside them.
Array near_hard_points(std::string_view op, const Tensor& input, const Random& random) {
  const std::vector<double> points = hard_points(op, input.dtype);
  const Random beside = random.fork("beside");
  return generate(input, [&](int64_t index) {
    const double point = random.sign(index) * points[random.below(index, std::ssize(points))];
    const auto held = nearest_float(input.dtype, point);
    const int64_t steps = beside.below(index, 4) - 1;
    if (steps <= 0 || !std::isfinite(held)) return held;
    const double side = beside.sign(index);
    return held + side * static_cast<double>(steps) * gap_beside(input.dtype, held, side > 0);
  });
}

/// Up to 2^exponent in magnitude, with as many numbers in each of `binades` binades.
Array spread_floats(std::string_view op, const Tensor& input, const Random& random, int exponent,
                    int binades) {
  const bool positive =
      is_among(op, {"sqrt", "rsqrt", "log", "log2"}) || (op == "pow" && input.name == "a");
  if (op == "pow" && !positive) exponent -= 3;
  const Random binade = random.fork("binade");
  return generate(input, [&](int64_t index) {
    const double value = random.real(index) * power_of_two(exponent - binade.below(index, binades));
    if (op == "log1p" && value <= -1) return 1 / value;
    return positive ? std::abs(value) : value;
  });
}

/// Any bits, cut to a random width, so that quotients are not all 0 and products not all wrapped.
Array integers_of_any_width(const Tensor& input, const Random& random) {
  Array array = random_bits(input, random);
  const Random width = random.fork("width");
  parallel_each(array.size(), [&](int64_t index) {
    array.set_integer(index, array.integer(index) >> width.below(index, 8 * size_of(input.dtype)));
  });
  return array;
}

}  // namespace

std::vector<DataSet> function_data(const Problem& problem) {
  std::vector<DataSet> sets = scaled_data_sets(problem, 1);
  const DType dtype = problem.inputs.front().dtype;
  const std::string_view op = problem.op;
  if (dtype == DType::boolean || is_among(op, {"add", "sub"})) return sets;

  // Those sets are sized for a sum.
  std::erase_if(sets, [](const DataSet& set) { return set.kind == DataKind::random; });
  const auto set_of = [](std::string_view name, DataKind kind, auto make) -> DataSet {
    return {std::string(name), kind, [name, make](const Tensor& input, const Random& random) {
              return make(input, random.fork(name).fork(input.name));
            }};
  };
  const auto spread = [op](int exponent, int binades) {
    return [=](const Tensor& input, const Random& random) {
      return spread_floats(op, input, random, exponent, binades);
    };
  };
  if (is_among(op, {"eq", "ne", "lt", "le", "gt", "ge"})) {
    // Two draws are hardly ever equal. These are, at least in the first element.
    sets.push_back({"equal", DataKind::arbitrary, [](const Tensor& input, const Random& random) {
                      return generate(input, [&](int64_t index) { return random.whole(index, 3); });
                    }});
  }
  if (is_float(dtype)) {
    sets.insert(sets.begin(), set_of(real_data, DataKind::random, spread(3, 6)));
    sets.push_back(set_of("wide", DataKind::arbitrary, spread(dtype == DType::f64 ? 10 : 8, 22)));
    sets.push_back(
        set_of("hard points", DataKind::arbitrary, [op](const Tensor& input, const Random& random) {
          return near_hard_points(op, input, random);
        }));
  } else {
    sets.insert(sets.begin(), set_of(real_data, DataKind::random, integers_of_any_width));
  }
  return sets;
}

}  // namespace assay::reference
