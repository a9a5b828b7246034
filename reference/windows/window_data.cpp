#include "reference/windows/window_data.hpp"

#include "assay/ops/pool.hpp"
#include "reference/data/generate.hpp"
#include "reference/data/scaled_data.hpp"
#include "reference/windows/pool_windows.hpp"

namespace assay::reference {
namespace {

/// `draw(input, random, index)` gives an element less its zero point.
template <class Draw>
DataSet window_set(std::string_view name, DataKind kind, Draw draw) {
  return {std::string(name), kind, [name, draw](const Tensor& input, const Random& random) {
            const Random own = random.fork(name).fork(input.name);
            return generate(input, [&](int64_t index) { return draw(input, own, index); });
          }};
}

DataSet window_edges() {
  return {"edges", DataKind::arbitrary, [](const Tensor& input, const Random& random) {
            return edge_values(input, random.fork("edges").fork(input.name));
          }};
}

/// Whether this element is one of about 1 in `period`, whatever is drawn for its value.
bool is_one_in(const Random& random, int64_t index, int64_t period) {
  return random.below(~index, period) == 0;
}

/// Rare enough that most windows of `taps` elements have none.
double with_non_finite(double value, const Random& random, int64_t index, int64_t taps) {
  if (!is_one_in(random, index, 3 * taps)) return value;
  return random.below(index, 3) == 0 ? not_a_number : random.sign(index) * infinity;
}

std::vector<DataSet> float_sum_sets(int64_t taps) {
  return {window_set("exact", DataKind::exact,
                     [](auto&, const Random& random, int64_t i) { return random.whole(i, 4); }),
          window_set(real_data, DataKind::random,
                     [](auto&, const Random& random, int64_t i) { return random.real(i); }),
          // Large enough that a sum in f16 overflows.
          window_set(
              "same sign", DataKind::random,
              [](auto&, const Random& random, int64_t i) { return 0x1p14 * (1 + random.unit(i)); }),
          window_set("non-finite", DataKind::random,
                     [taps](auto&, const Random& random, int64_t i) {
                       return with_non_finite(random.real(i), random, i, taps);
                     }),
          window_edges()};
}

std::vector<DataSet> maximum_sets(const Problem& problem, int64_t taps) {
  std::vector<DataSet> sets = scaled_data_sets(problem, 1);
  sets.push_back(
      window_set("equal", DataKind::arbitrary, [](auto&, const Random& random, int64_t i) {
        return random.sign(i) * (random.below(i, 4) == 0 ? 1 : 0);  // Zeros of both signs.
      }));
  // Whole windows of the type's lowest value, which padding and a start value must not beat.
  sets.push_back(
      window_set("lowest", DataKind::arbitrary, [taps](auto&, const Random& random, int64_t i) {
        if (!is_one_in(random, i, taps + 1)) return -infinity;
        return with_non_finite(-1 - 8 * random.unit(i), random, i + 1, 1);
      }));
  return sets;
}

/// The winners of a random x, so that windows which overlap share them.
Array random_winners(const Problem& problem, const Random& random, bool some_negative) {
  const Tensor& indices = problem["indices"];
  const int64_t count = problem["dx"].element_count();
  const PoolWindows windows(problem);
  Array array(indices.dtype, indices.element_count());
  parallel_each(array.size(), [&](int64_t window) {
    const int64_t winner = windows.winner(window, [&](int64_t at) { return random.unit(at); });
    array.set_integer(window,
                      some_negative && is_one_in(random, window, 2) ? winner - count : winner);
  });
  return array;
}

}  // namespace

std::vector<DataSet> pool_data_sets(const Problem& problem) {
  const int64_t taps = pool_geometry(problem).taps();
  if (problem.op == "max_pool") return maximum_sets(problem, taps);
  if (!is_float(problem.outputs.front().dtype)) {
    std::vector<DataSet> sets = scaled_data_sets(problem, 1);
    sets.push_back(window_set(
        "extremes", DataKind::arbitrary, [](const Tensor& x, const Random& random, int64_t i) {
          return headroom_of(x).above - static_cast<double>(random.below(i, 3));
        }));
    return sets;
  }
  std::vector<DataSet> sets = float_sum_sets(taps);
  for (DataSet& set : sets) {
    set.make = [&problem, name = set.name, make = set.make](const Tensor& input,
                                                            const Random& random) {
      if (input.name != "indices") return make(input, random);
      return random_winners(problem, random.fork(name), name != real_data);
    };
  }
  return sets;
}

std::vector<DataSet> lrn_data_sets(const Problem& problem) {
  // The sum of squares must weigh about as much as k, or an error in it would not show.
  const double balance = problem.attribute<double>("k") / problem.attribute<double>("alpha");
  const double amplitude =
      std::isnormal(balance) ? std::clamp(std::sqrt(8 * balance), 0x1p-4, 0x1p10) : 1;
  const auto real = [amplitude](const Tensor& input, const Random& random, int64_t i) {
    return random.real(i) * (input.name == "x" ? amplitude : 1);
  };
  const int64_t size = problem.attribute<int64_t>("size");
  std::vector<DataSet> sets = {
      window_set(real_data, DataKind::random, real),
      // A running sum that takes old squares off again loses the small ones.
      window_set("spikes", DataKind::arbitrary,
                 [=](const Tensor& input, const Random& random, int64_t i) {
                   const double factor = is_one_in(random, i, 2 * size) ? 0x1p5 : 0x1p-4;
                   return real(input, random, i) * factor;
                 }),
      window_set("non-finite", DataKind::arbitrary,
                 [=](const Tensor& input, const Random& random, int64_t i) {
                   return with_non_finite(real(input, random, i), random, i, 2 * size);
                 }),
      window_set("zeros", DataKind::arbitrary,
                 [=](const Tensor& input, const Random& random, int64_t i) {
                   return is_one_in(random, i, size) ? real(input, random, i) : 0;
                 })};
  // Where the gradient's products of three overflow or underflow depends on their order.
  if (problem.op == "lrn") sets.push_back(window_edges());
  return sets;
}

}  // namespace assay::reference
