// Grouping items by the slot that they go to, so that each slot can be totalled without atomics.
// An algorithm that uses it launches:
//
//   1. if there is an `unsorted`, its own kernel, which writes Keyed{key, item} there for each item
//   2. `launches`
//   3. for each level of a BlockTree, its own kernel that calls total_block()
//   4. its own kernel, which calls total_of() on the span_of() a key
//
// grouping.cl has the types and span_of(), and grouping_total.cl the other two functions.
#pragma once

#include <optional>
#include <vector>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

/// Indices that are the keys as they stand. Those that are negative count from the end.
struct KeyList {
  Place place;
  DType dtype;
  int64_t stride;
};

/// What is to be grouped. Keys are in [0, keys).
struct KeyedItems {
  int64_t items;
  int64_t keys;
  bool wide_index;
  bool keeps_order;  ///< Whether the items of a key must stay in their order.
  std::optional<KeyList> list;
};

/// Whether a list is grouped faster if it need not keep its order.
bool fits_buckets(int64_t items, int64_t keys, const DeviceTraits& device);

struct Grouping {
  std::optional<Place> unsorted;
  Place sorted;  ///< In groups.
  Place starts;  ///< For each group and one more, its first place in `sorted`.
  layout::KeyMap map{};
  std::vector<Launch> launches;
  double seconds = 0;
};

/// Give an item whose index is at fault the key 0, even if there are none.
Grouping group_by_key(const KeyedItems& keyed, WorkspaceCursor& workspace,
                      const DeviceTraits& device);

/// The host's side of the kernels' BlockTree.
struct BlockTree {
  int64_t places;
  int64_t columns;
  int64_t longest;  ///< No key has more places.
  int shift = 7;
  layout::KeyMap map{};
  int64_t team = 1;  ///< Work-items that share the total of a key.

  int levels() const;
  /// Levels count from 1.
  int64_t blocks_at(int level) const { return places >> (level * shift); }
  /// Totals in all levels.
  int64_t total_count() const;
  /// For a kernel that finds so many levels ready.
  Bytes argument(int ready_levels, bool wide_index) const;
};

}  // namespace assay::backend
