// Items grouped by key; see grouping.hpp.

#include "backends/common/scatter/kernels/grouping.h"

typedef struct __attribute__((aligned(2 * sizeof(index_t)))) {
  index_t key, item;
} Keyed;

// The number of the first block of a level, from 1.
FUNCTION index_t first_block(const BlockTree tree, const int level) {
  index_t first = 0;
  _Pragma("unroll 1") for (int below = 1; below < level; ++below) first +=
      tree.places >> (below * tree.shift);
  return first;
}
