// Data sets that are shaped along the lines of a reduction.
#pragma once

#include "reference/generate.hpp"
#include "reference/lines/lines.hpp"

namespace assay::reference {

/// An element's place, and the random draws of the whole input.
struct Spot {
  int64_t index, line, position, length;
  const Random& random;

  /// Draws that are the same along a line, at `line`.
  Random of_lines() const { return Random(random.bits(-1)); }
  /// Whether this is the position that each line singles out for `purpose`: often an end, where
  /// kernels lose elements.
  bool is_singled_out(int purpose) const;
};

/// `value_at` gives each element of every input, as for `generate`.
DataSet line_data(std::string name, DataKind kind, const Lines& lines,
                  std::function<double(const Tensor&, const Spot&)> value_at);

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
