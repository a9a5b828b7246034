// The steps from a list of indices to finished slices, from which an algorithm is put together.
#pragma once

#include "backends/common/moves/slices.hpp"

namespace assay::backend {

/// Adds the launches that check the operand `lengths` against `index`, and returns the place of
/// each segment's start and of the end.
Place start_segments(const Problem& problem, bool wide_index, WorkspaceCursor& workspace,
                     Recipe& recipe, const DeviceTraits& device);

class SliceRecipe {
 public:
  /// If the problem has `lengths`, the first step checks them.
  SliceRecipe(std::string name, const Planning& planning, SliceOperands operands);

  /// Whether `add_atomically` can serve a problem that writes this type.
  static bool has_atomics_for(DType dtype) { return dtype == DType::f32 || dtype == DType::f64; }

  // Each of these ends the recipe.

  /// Of the items with one key, the last is stored. Other slices are left as they are.
  Recipe store_last();
  /// Onto what the target holds.
  Recipe add_atomically();
  /// Writes every slice, in the same order of summation on every run.
  Recipe add_sorted();
  /// The same in any order, or nothing if that is no faster.
  std::optional<Recipe> add_binned();
  /// As `add_sorted`, where the keys are the segments and so are in order already.
  Recipe add_by_segment();

 private:
  void add_grouped(bool keeps_order);
  void locate(const Place& keyed, bool into_segments);
  void dot_for_weights(const Place& keyed);
  /// Without `keyed`, it locates the items itself.
  void put(const std::optional<Place>& keyed, bool adds);
  void total(const Place& sorted, const Place& starts, const layout::KeyMap& map = {});

  Place take_indices(int64_t count) { return workspace_.take(count * index_size(wide_index_)); }
  /// A launch with so many work-items, which moves so many bytes.
  void launch(const KernelSource& kernel, int64_t work_items, double bytes,
              std::vector<Argument> arguments);
  Recipe finished();

  const Planning& planning_;
  const Problem& problem_ = planning_.problem;
  const DeviceTraits& device_ = planning_.device;
  int64_t items_;
  bool wide_index_;
  Slices slices_;
  WorkspaceCursor workspace_;
  Recipe recipe_;
  int64_t segments_ = 0;
  Place segment_starts_;
  Place sources_;
};

/// The wait of a work-item that loads an index and then its row, so many times over.
double seconds_of_round_trips(const DeviceTraits& device, int64_t trips);

}  // namespace assay::backend
