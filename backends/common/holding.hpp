// How to hold whole lines in the registers of a work-group or a cluster, so that a kernel which
// reduces a line and then goes over it again reads it only once.
#pragma once

#include <vector>

#include "backends/common/recipe.hpp"

namespace assay::backend {

/// A vector is what one access moves. Lines that share their vectors count as one.
struct HeldLines {
  int64_t lines = 0;
  int64_t vectors = 0;             ///< Of a line.
  int64_t vector_bytes = 0;        ///< In memory.
  int64_t held_bytes = 0;          ///< Of the registers that stand for one vector.
  int64_t side_by_side = 1;        ///< Columns: the lines whose vectors are neighbours in memory.
  int64_t block = 1;               ///< An item's vectors are a multiple of this.
  bool has_long_epilogue = false;  ///< Whether each column costs an item much besides its elements.
  bool saves_two_readings = false;
};

struct Hold {
  int64_t team;   ///< The items of one work-group on a line.
  int64_t width;  ///< The lines whose items are interleaved.
  int64_t group_size;
  int64_t steps;      ///< The vectors of an item.
  int64_t parts;      ///< The work-groups on a line, which are a cluster.
  int64_t residents;  ///< The work-groups that a compute unit has registers for.

  bool operator==(const Hold&) const = default;
};

/// For a GPU, the best guess first.
std::vector<Hold> ranked_holds(const HeldLines& held, const DeviceTraits& device);

}  // namespace assay::backend
