#include "reference/moves/data.hpp"

#include <algorithm>

#include "reference/data/generate.hpp"
#include "reference/data/index_data.hpp"

namespace assay::reference {
namespace {

using MakeValues = Array (*)(const Tensor&, const Random&);

Array slice_values(const Tensor& tensor, const Random& random) {
  if (!is_float(tensor.dtype)) return random_bits(tensor, random);
  return generate(tensor, [&](int64_t index) { return random.real(index); });
}

Array small_whole_values(const Tensor& tensor, const Random& random) {
  return generate(tensor, [&](int64_t index) { return random.whole(index, 2); });
}

Array positive_values(const Tensor& tensor, const Random& random) {
  const double most = is_float(tensor.dtype) ? 1 : headroom_of(tensor).above;
  return generate(tensor, [&](int64_t index) { return most * std::abs(random.real(index)); });
}

/// Equal segments go with uniform indices, one long segment with one place, and ragged ones, of
/// which many are empty, with the rest.
Array generate_lengths(const Tensor& tensor, int64_t total, IndexPattern pattern,
                       const Random& random) {
  const int64_t count = tensor.element_count();
  const bool equal = pattern == IndexPattern::uniform || !tensor.has_distinct_addresses();
  Dims ends(count, total);
  for (int64_t segment = 0; segment + 1 < count; ++segment) {
    if (equal) {
      ends[segment] = (segment + 1) * (total / count) + std::min(segment + 1, total % count);
    } else if (pattern == IndexPattern::all_equal) {
      ends[segment] = segment < count / 2 ? 0 : total;
    } else {
      const bool empty = random.sign(segment) < 0 && segment % 2 == 1;
      ends[segment] = empty ? ends[segment - 1] : random.below(segment, total + 1);
    }
  }
  std::ranges::sort(ends);
  Array lengths(tensor.dtype, count);
  for (int64_t segment = 0; segment < count; ++segment) {
    lengths.set_integer(segment, ends[segment] - (segment > 0 ? ends[segment - 1] : 0));
  }
  return lengths;
}

struct SliceTrials {
  const Problem& problem;
  Dims extents;

  DataSet operator()(std::string_view name, MakeValues values, IndexPattern pattern,
                     DataKind kind = DataKind::arbitrary) const {
    return {std::string(name), kind,
            [*this, name, values, pattern](const Tensor& input, const Random& random) {
              const Random own = random.fork(name).fork(input.name);
              if (input.name == "index") return generate_indices(input, extents, pattern, own);
              if (input.name != "lengths") return values(input, own);
              return generate_lengths(input, problem["index"].element_count(), pattern, own);
            }};
  }
};

}  // namespace

std::vector<DataSet> data_to_move(const Problem& problem, const Dims& extents) {
  const SliceTrials trial{problem, extents};
  std::vector<DataSet> sets = {trial(real_data, slice_values, IndexPattern::uniform),
                               trial("any bits", random_bits, IndexPattern::any_sign),
                               trial("edges", edge_values, IndexPattern::duplicated)};
  if (!extents.empty()) sets.push_back(trial("one place", random_bits, IndexPattern::all_equal));
  return sets;
}

std::vector<DataSet> data_to_add(const Problem& problem, const Dims& extents) {
  const SliceTrials trial{problem, extents};
  return {trial("exact", small_whole_values, IndexPattern::any_sign, DataKind::exact),
          trial(real_data, slice_values, IndexPattern::uniform),
          trial("duplicates", small_whole_values, IndexPattern::duplicated, DataKind::exact),
          trial("same sign", positive_values, IndexPattern::all_equal),
          trial("edges", edge_values, IndexPattern::any_sign)};
}

}  // namespace assay::reference
