// Recipes that send rows to slices of a target: target[key] gets weight * rows[source], for each of
// a list of items. scatter_slices, sparse_lengths_sum and its gradient differ in where the keys and
// sources come from.
#pragma once

#include "backends/common/moves/words.hpp"
#include "backends/common/planner.hpp"
#include "backends/common/scatter/grouping.hpp"

namespace assay::backend {

/// The names of a problem's operands, by their part.
struct SliceOperands {
  std::string target;
  std::string rows;
  int key_axes = 1;              ///< How many of the target's first axes a key counts.
  std::string start;             ///< What totals are added to; if empty, zeros.
  bool single_elements = false;  ///< Whether a word must be one element.
};

/// Their common geometry, as slices.cl takes it.
class Slices {
 public:
  Slices(const Planning& planning, SliceOperands operands, bool wide_index);

  Place place(const std::string& name) const;
  int64_t key_count() const { return element_count(keys_); }
  int64_t words() const { return element_count(within_.axes); }
  int64_t lanes() const { return within_.lanes; }
  double slice_bytes() const { return static_cast<double>(words() * within_.bytes); }
  /// What fetching one row moves. A word with no neighbour costs DRAM's least access.
  double row_traffic() const {
    const bool is_scattered = within_.axes.front().strides.back() > 1;
    return is_scattered ? 64 * static_cast<double>(words()) : slice_bytes();
  }
  bool has_scattered_target() const {
    return words() > 1 && within_.axes.front().strides.front() > 1;
  }
  /// Of PutOrder.
  int64_t band() const;
  /// Of one element's sum.
  int64_t sum_bytes() const;

  /// One that includes slices.cl. Its words are numbers if it `adds`, or else bits.
  KernelSource kernel(const KernelFile& file, bool adds) const;
  /// For slices_key.cl: its macros, and its argument for an index into the operand `indexed`.
  void define_list(KernelSource& kernel) const;
  layout::LocateShape list_shape(const std::string& indexed) const;
  /// `first`, and then the SLICE_PARAMETERS for so many words.
  std::vector<Argument> arguments(std::vector<Argument> first, int64_t count,
                                  bool has_sources) const;

  const SliceOperands& operands() const { return operands_; }

 private:
  size_t rank() const { return within_.axes.size() + keys_.size() == 2 ? 1 : ASSAY_MAX_RANK; }

  const Planning& planning_;
  SliceOperands operands_;
  bool wide_index_;
  WordAxes within_;
  Axes keys_;
  int64_t row_stride_ = 0;
};

}  // namespace assay::backend
