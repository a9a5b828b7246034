// The order in which a kernel visits a program's elements, and what each step varies with.
#pragma once

#include <algorithm>
#include <vector>

#include "backends/common/dialect/axes.hpp"
#include "backends/common/expr/program.hpp"

namespace assay::backend::fused {

struct Variation {
  bool by_row = false;
  bool along_row = false;  ///< If not, the step is run once for a row.
  bool by_lane = false;
  bool packed = false;  ///< Its view's lanes are one aligned access.
};

/// See expr_cursor.cl.
struct Walk {
  Axes kept, swept;  ///< Counting elements.
  bool across = false;
  int64_t lanes = 1;
  int64_t vector_bytes = 4;      ///< Of the widest operand that is contiguous along the lanes.
  std::vector<Variation> steps;  ///< For each of the program's.
  bool has_patches = false;      ///< See patches.hpp.
  std::vector<size_t> turned;    ///< The views that pass through shared memory.
  int64_t turned_bytes = 0;      ///< Of an element of each.

  const Axis& lane_axis() const { return (across ? kept : swept).front(); }
  Axes kept_vectors() const { return across ? in_vectors(kept, lanes) : kept; }
  Axes swept_vectors() const { return across ? swept : in_vectors(swept, lanes); }
  int64_t rows() const { return element_count(kept_vectors()); }
  int64_t row_vectors() const { return element_count(swept_vectors()); }
  /// Of a row whose own lanes all exist: how many come before the first partial one.
  int64_t full_vectors() const {
    return across || lane_axis().extent % lanes == 0 ? row_vectors() : lane_axis().extent / lanes;
  }
  bool turns(size_t view) const { return std::ranges::count(turned, view) > 0; }
  int64_t lanes_of(size_t step) const { return steps[step].by_lane ? lanes : 1; }
};

/// Sets `lanes` and `vector_bytes`, from the axes.
void choose_lanes(Walk& walk, const Program& program, const DeviceTraits& device);
/// Sets `steps`, from the rest.
void find_variation(Walk& walk, const Program& program);

/// One element at a time, along the rows.
Walk scalar_walk(const Program& program);
/// In the widest vectors that are aligned, along the axis on which the largest operand is densest.
Walk vector_walk(const Program& program, const DeviceTraits& device);

/// Of the views whose neighbouring elements lie far apart.
double scattered_bytes(const Program& program, const Walk& walk);
/// What one visit to every element moves, of the views that have this use.
double bytes_moved(const Program& program, View::Use use);

}  // namespace assay::backend::fused
