// How the rows of a walk are dealt out to work-groups and work-items.
#pragma once

#include <optional>
#include <vector>

#include "backends/common/expr/passes.hpp"

namespace assay::backend::fused {

/// The words are those of expr.cl.
struct Tile {
  int64_t team = 1;
  int64_t width = 1;
  int64_t steps = 1;
  int64_t parts = 1;  ///< With reductions, they are a cluster unless the passes are `split`.
  Passes passes = Passes::reread;
  size_t stage = 0;       ///< Of `split` passes, the one that this launch makes.
  int64_t residents = 0;  ///< Work-groups to leave registers for, if not the usual number.

  int64_t group_size() const { return team * width; }
  int64_t groups(const Walk& walk) const { return ceil_div(walk.rows(), width) * parts; }
  bool operator==(const Tile&) const = default;
};

/// For a program that reduces nothing.
Tile map_tile(const Walk& walk, int64_t steps, const DeviceTraits& device);
/// Takes any scalar walk.
Tile general_tile(const Program& program, const Walk& walk, const DeviceTraits& device);
/// For one launch, the best guess first.
std::vector<Tile> fast_tiles(const Program& program, const Walk& walk, const DeviceTraits& device);
/// For a launch for each pass, if the rows are too few to fill the device.
std::optional<Tile> split_tile(const Program& program, const Walk& walk,
                               const DeviceTraits& device);

/// At least the size of the kernel's `Partial`: the totals of one item.
int64_t partial_bytes(const Program& program, const Walk& walk);
/// The passes that visit the elements.
int64_t sweep_count(const Program& program, const Walk& walk);

}  // namespace assay::backend::fused
