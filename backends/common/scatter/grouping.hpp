// Grouping items by the slot that they go to, so that each slot can be totalled without atomics, in
// the same order on every run. An algorithm that uses it launches:
//
//   1. its own kernel, which writes Keyed{key, item} for each item to `unsorted`
//   2. `launches`
//   3. for each level of a BlockTree, its own kernel that calls total_block()
//   4. its own kernel, which calls total_of(starts[key], starts[key + 1])
//
// grouping.cl has the types, and grouping_total.cl those two functions.
#pragma once

#include <vector>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

struct Grouping {
  Place unsorted;
  Place sorted;  ///< By key, and within a key in the order of `unsorted`.
  Place starts;  ///< For each key and one more, its first place in `sorted`.
  std::vector<Launch> launches;
  double seconds = 0;
};

/// Keys are in [0, keys). Give an item whose index is at fault the key 0, even if there are none.
Grouping group_by_key(int64_t items, int64_t keys, bool wide_index, WorkspaceCursor& workspace,
                      const DeviceTraits& device);

/// The host's side of the kernels' BlockTree.
struct BlockTree {
  int64_t places;
  int64_t columns;
  int64_t longest;  ///< No key has more places.
  int shift = 7;

  int levels() const;
  /// Levels count from 1.
  int64_t blocks_at(int level) const { return places >> (level * shift); }
  /// Totals in all levels.
  int64_t total_count() const;
  /// For a kernel that finds so many levels ready.
  Bytes argument(int ready_levels, bool wide_index) const;
};

}  // namespace assay::backend
