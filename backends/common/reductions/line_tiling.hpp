// The host's side of line_tiling.cl: how work-items share out the lines of a tensor.
#pragma once

#include <optional>

#include "backends/common/dialect/axes.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {

/// Operands that are walked together. The first one decides the order of the walk.
struct Lines {
  Axes kept;   ///< From one line to the next.
  Axes along;  ///< Within a line.
  /// The first so many views are read or written whole, in elements of one size.
  size_t whole_views = 1;
  int64_t element_bytes = 0;
  int64_t alignment = 0;  ///< The least of those views'.
  bool wide_index = false;
  bool may_cross = false;         ///< Whether the kernel takes CROSSED views.
  int64_t most_column_lanes = 8;  ///< Each keeps a state of its own.

  /// For a kernel that takes CROSSED views, and whose states are large. A CPU gains from neither.
  Lines& crossing(const DeviceTraits& device) {
    may_cross = !device.is_cpu;
    if (may_cross) most_column_lanes = 4;
    return *this;
  }
  /// Whether they are large enough for a kernel of their own.
  bool repays_a_build() const { return element_count(kept) * element_count(along) >= 1 << 20; }
};

/// Along the problem's reduced axes. An operand of a lower rank lacks just those.
Lines lines_of(const Planning& planning, const std::vector<std::string>& operands,
               size_t whole_views);

/// What the elements of one access have in common.
enum class Access {
  strided,  ///< There is only one.
  rows,     ///< They are consecutive in one line.
  columns,  ///< They are at one position of consecutive lines.
};
std::string access_name(Access access);

/// The words are those of line_tiling.cl.
struct LineTiling {
  Lines views;
  Access access = Access::strided;
  int64_t lanes = 1;
  int64_t batch = 1;
  int64_t team = 1;
  int64_t width = 1;
  int64_t parts = 1;
  int64_t group_size = 1;
  int64_t crossed = 0;
  bool is_one_batch = false;  ///< Whether that is all of an item's share.
  bool in_cluster = false;
  int64_t residents = 0;  ///< If not the usual number.
  bool fetches_around = false;
  int64_t edge_vectors = 0;  ///< For a kernel that takes a line's edges as further vectors.

  int64_t lines() const { return element_count(views.kept); }
  int64_t length() const { return element_count(views.along); }
  /// Of one line, at most.
  int64_t vectors() const { return access == Access::rows ? length() / lanes : length(); }
  int64_t block() const { return crossed != 0 ? lanes : 1; }
  int64_t part_vectors() const {
    return round_up(ceil_div(vectors() + edge_vectors, parts), team * block());
  }
  /// The lines that one item takes count as one.
  int64_t teams() const { return access == Access::columns ? lines() / lanes : lines(); }
  /// Whether lines start or end between aligned vectors.
  bool has_edges() const;
  /// Shrinks the batch as far as leaves an item as many. An idle step costs what a busy one does.
  void even_out_batches();
  Knobs knobs() const { return {{"run", team}, {"split", parts}, {"width", width}}; }
};

/// What a kernel that loops over its vectors asks of the arrangement.
struct Streaming {
  int64_t inputs = 1;
  bool splits = true;
  /// Workspace for each part of each line, which the device's limit must allow.
  int64_t part_bytes = 0;
  /// Larger groups for long rows, so that fewer rows are in the cache at a time.
  bool rereads = false;
  /// A running maximum keeps a whole batch widened.
  bool widens = false;
  /// The least that an item has of a part, which repays a second launch.
  int64_t part_vectors = 16;
};

/// What a kernel asks whose items each keep their whole share in registers, as one batch.
struct Holding {
  int64_t element_bytes = 0;  ///< Of registers.
  /// The same for long lines, in a kernel that takes clusters. 0 for one that does not.
  int64_t long_element_bytes = 0;
  bool has_long_epilogue = false;  ///< See holding.hpp.
  /// Small teams then count for more than coalescing does.
  bool combines_often = false;
};

// These give the best guess first, and nothing if the access does not apply.
std::vector<LineTiling> streaming_tilings(const Lines& views, Access access,
                                          const Streaming& streaming, const DeviceTraits& device);
std::vector<LineTiling> holding_tilings(const Lines& views, Access access, const Holding& holding,
                                        const DeviceTraits& device);
/// For a kernel that reduces nothing.
std::vector<LineTiling> mapping_tilings(const Lines& views, Access access,
                                        const DeviceTraits& device);

/// Of a kernel that includes line_tiling.cl, whose TILING_PARAMETERS follow `arguments`.
Launch tiling_launch(const LineTiling& tiling, KernelSource kernel,
                     std::vector<Argument> arguments);

/// For so many bytes of traffic, by how well the tiling coalesces and fills the device.
double tiling_seconds(const LineTiling& tiling, double bytes, const DeviceTraits& device);

}  // namespace assay::backend
