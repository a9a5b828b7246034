#include "reference/scatter/data.hpp"

#include "reference/data/generate.hpp"
#include "reference/data/index_data.hpp"
#include "reference/scatter/slots.hpp"

namespace assay::reference::scatter_ops {
namespace {

using MakeValues = std::function<Array(const Tensor&, const Random&)>;

template <class Draw>
MakeValues each_drawn(Draw draw) {
  return [draw](const Tensor& input, const Random& random) {
    if (input.dtype == DType::boolean) return random_bits(input, random);
    const bool is_unsigned = input.dtype == DType::u8;
    return generate(input, [&](int64_t index) {
      const double value = draw(random, index);
      return is_unsigned && value < 0 ? 256 + value : value;
    });
  };
}

/// Any lost or repeated term shows. `load` is the usual number of terms in a slot that is hit.
MakeValues whole_values(Reduce reduce, double load) {
  if (reduce == Reduce::mul) {
    return each_drawn([load](const Random& random, int64_t index) {
      const double unit = random.unit(index) * std::max(load, 4.0);
      return unit < 1 ? 3 : unit < 2 ? -2 : -1;
    });
  }
  // Small enough that a long sum stays exact in bf16.
  const int64_t most = load > 256 ? 1 : 3;
  return each_drawn(
      [most](const Random& random, int64_t index) { return random.whole(index, most); });
}

MakeValues real_values(Reduce reduce, DType dtype, double load) {
  if (is_float(dtype) && reduce == Reduce::mul) {
    // Factors so near 1 that no partial product leaves the range.
    const double spread = std::min(0.5, 16 / load);
    return each_drawn([spread](const Random& random, int64_t index) {
      return random.sign(index) * (1 + spread * (2 * random.unit(index) - 1));
    });
  }
  if (is_float(dtype)) {
    return each_drawn([](const Random& random, int64_t index) { return random.real(index); });
  }
  return [reduce](const Tensor& input, const Random& random) {
    Array array = random_bits(input, random);
    parallel_each(array.size(), [&](int64_t index) {
      // Even factors would soon leave nothing but zeros.
      if (reduce == Reduce::mul) array.set_bits(index, array.bits(index) | 1);
    });
    return array;
  };
}

/// Few distinct values, so that there are ties, and slots with one zero or with several.
double tied_value(const Random& random, int64_t index) {
  return random.sign(index) * static_cast<double>(random.below(index, 3));
}

}  // namespace

std::vector<DataSet> data_sets(const Problem& problem) {
  const Geometry geometry(problem);
  const DType dtype = problem.outputs.front().dtype;
  const Reduce reduce = geometry.reduce;
  const auto length = static_cast<double>(geometry.entries[geometry.axis]);
  const double load = 1 + length / static_cast<double>(std::max<int64_t>(geometry.extent(), 1));

  std::vector<DataSet> sets;
  const auto add = [&](std::string name, DataKind kind, IndexPattern pattern, MakeValues values) {
    const auto make = [pattern, values = std::move(values), extent = geometry.extent()](
                          const Tensor& input, const Random& random) {
      const Random own = random.fork(input.name);
      return input.name == "index" ? generate_indices(input, extent, pattern, own)
                                   : values(input, own);
    };
    sets.push_back({std::move(name), kind, make});
  };
  const bool moves = reduce == Reduce::assign && problem.find("dy") == nullptr;
  const bool sums = reduce == Reduce::add || reduce == Reduce::mean || reduce == Reduce::mul;

  add(std::string(real_data), DataKind::random, IndexPattern::uniform,
      real_values(reduce, dtype, load));
  if (sums) add("exact", DataKind::exact, IndexPattern::any_sign, whole_values(reduce, load));
  add("equal indices", sums ? DataKind::exact : DataKind::random, IndexPattern::all_equal,
      sums ? whole_values(reduce, length) : real_values(reduce, dtype, length));
  add("duplicates", DataKind::random, IndexPattern::duplicated, real_values(reduce, dtype, length));
  add("edges", DataKind::arbitrary, IndexPattern::any_sign, moves ? random_bits : edge_values);
  if (moves) return sets;
  add("ties", DataKind::arbitrary, IndexPattern::any_sign, each_drawn(tied_value));
  if (is_float(dtype) && sums && reduce != Reduce::mul) {
    const double least_normal = format_of(dtype).min_normal;
    add("subnormal", DataKind::arbitrary, IndexPattern::uniform,
        each_drawn([least_normal](const Random& random, int64_t index) {
          return least_normal * random.real(index);
        }));
  }
  return sets;
}

}  // namespace assay::reference::scatter_ops
