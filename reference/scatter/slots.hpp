// Which elements of src go to which element of x, in a gather or scatter along an axis.
#pragma once

#include <functional>
#include <span>

#include "reference/oracle.hpp"

namespace assay::reference::scatter_ops {

enum class Reduce { assign, add, mul, mean, min, max };

/// One view of all four ops: a gather is a scatter backwards, and its gradient a scatter-add.
struct Geometry {
  explicit Geometry(const Problem& problem);

  Dims slots;    ///< The shape that the indices address. Rank 0 becomes rank 1.
  Dims entries;  ///< The shape of the index,
  Dims sources;  ///< and that of src, of which it covers a corner.
  int axis;
  Reduce reduce = Reduce::add;
  bool include_self = true;

  int64_t extent() const { return slots[axis]; }
  /// How many lines `for_each_slot` works on at a time,
  int64_t lines_at_once() const;
  /// and what sorting their entries takes.
  double sorting_bytes() const;
};

/// Row-major indices of elements of src, ascending.
using Sources = std::span<const int64_t>;

/// Visits every slot once, from several threads. Throws Status::index_out_of_range.
void for_each_slot(const Geometry& geometry, const Array& index,
                   const std::function<void(int64_t slot, Sources)>& visit);

}  // namespace assay::reference::scatter_ops
