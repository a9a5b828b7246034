// A gather or scatter along an axis, as independent lines. A line has *entries*, each with an index
// and an element of src, and *slots*, which the indices address.
#pragma once

#include <array>
#include <optional>

#include "backends/common/dialect/axes.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend::scatter {

using layout::Role, layout::Reduce, layout::Marks;
using enum layout::Role;
using enum layout::Reduce;
using enum layout::Marks;

struct LineOperand {
  Place place;
  Tensor view;
  bool is_zeros = false;  ///< One pack of zeros, with no stride.
};
using LineOperands = std::array<std::optional<LineOperand>, AT_ACCUMULATOR>;

LineOperand line_operand(const Problem& problem, std::string_view name);
LineOperand zeros_operand(DType dtype);

struct Lines {
  LineOperands operands;
  DType dtype;
  DType index_type;
  Axes across;        ///< From line to line, over the extents of the index.
  int64_t length;     ///< Entries in a line.
  int64_t extent;     ///< Slots in a line.
  Dims steps;         ///< Along a line.
  int64_t lanes = 1;  ///< Strides of data count packs of so many elements.
  bool wide_index = false;

  int64_t count() const { return element_count(across); }
  /// Whether they are large enough for a kernel of their own.
  bool repay_a_build() const { return count() * length >= 1 << 17; }
  Axis entry_axis() const;
  Axis slot_axis() const;
  /// In the order of memory, for items that take one entry, or one slot, each.
  Axes entries() const;
  Axes slots() const;
  /// Whether neighbouring entries in memory belong to lines that share an index.
  bool has_columns() const;
  /// What reading every index and term once, and reading and writing every slot, moves.
  double entry_bytes() const;
  double slot_bytes() const;
};

/// Needs the roles `AT_INDEX`, `AT_SRC` and `AT_Y`.
Lines lines_of(const Planning& planning, LineOperands operands);

/// Adds an axis to a walk over entries, where it lies in memory.
Axes with_entry_axis(Axes axes, Axis added);

/// Packs of neighbouring lines that share an index, where strides and alignment allow.
std::optional<Lines> packed_across(const Lines& lines, int64_t lanes);
/// The widest of those for accumulators of this size, or else the lines as they are.
Lines widest_packs(const Lines& lines, int64_t word_bytes);
/// Packs along each line, of indices too. `length` and `extent` still count elements.
std::optional<Lines> packed_along(const Lines& lines, int64_t lanes);

/// Numbers the slots densely in the order of y. With `by_column`, lines that share an index also
/// share those numbers, and are told apart by `AT_COLUMN`. Returns how many there are.
int64_t number_slots(Lines& lines, bool by_column);

/// Gives a role the operand and strides of another, or with none given, zeros.
void rebind(Lines& lines, Role role, std::optional<Role> from);

}  // namespace assay::backend::scatter
