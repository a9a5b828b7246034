// Data sets that are shaped along the lines of a reduction.
#pragma once

#include "reference/data/generate.hpp"
#include "reference/reductions/lines.hpp"

namespace assay::reference {

/// An element's place, and the random draws of the whole input.
struct Spot {
  int64_t index, line, position, length;
  const Random& random;

  /// Draws that are the same along a line, at `line`.
  Random of_lines() const { return Random(random.bits(-1)); }
  /// Whether this is the position that each line singles out for `purpose`: often an end, where
  /// kernels lose elements.
  bool is_singled_out(int purpose) const {
    const Random draws(random.bits(-2 - purpose));
    const int64_t drawn = draws.below(line, length);
    const int64_t from_end = drawn % 3;
    switch (draws.bits(line) & 3) {
      case 0: return position == from_end;
      case 1: return position == length - 1 - from_end;
      default: return position == drawn;
    }
  }
};

/// `value_at(input, spot)` gives each element of every input, as for `generate`.
template <class ValueAt>
DataSet line_data(std::string name, DataKind kind, const Lines& lines, ValueAt value_at) {
  return {std::move(name), kind, [lines, value_at](const Tensor& input, const Random& of_case) {
            const Random random = of_case.fork(input.name);
            return generate(input, [&](int64_t index) -> double {
              return value_at(input, Spot{index, lines.line_of(index), lines.position_of(index),
                                          lines.length(), random});
            });
          }};
}

/// `base`, with one or two of the type's edge values in most lines.
DataSet with_edges(DataSet base, const Lines& lines);

/// Small whole numbers, most of them in pairs that cancel, so that even a bf16 sum shows one lost
/// term. Lines that are too long for exact f32 sums are thinned, over several sets.
std::vector<DataSet> exact_sum_data(const Lines& lines);

/// For ops that compare elements.
std::vector<DataSet> ordering_data(const Tensor& x, const Lines& lines);

/// Full mantissas with random signs, or any integer of the type.
Array ordinary_values(const Tensor& input, const Random& random);

}  // namespace assay::reference
