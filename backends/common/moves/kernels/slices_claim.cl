// Of the items with one key, strikes out all but the last, in whatever order they arrive.
// `claims` is a cleared table of items counted from 1: by key, or else hashed and at most half
// full.
//
//   USES_ATOMICS64  1 if index_t has 64 bits
//   GROUP_SIZE

#include "backends/common/dialect/atomics.cl"
#include "backends/common/moves/kernels/slices.h"
#include "backends/common/scatter/kernels/grouping.cl"

#if USES_ATOMICS64
typedef u64 Claim;
#define claim_if_free atomic_cas64
#define claim_if_later atomic_max64
#else
typedef u32 Claim;
#define claim_if_free atomic_cas32
#define claim_if_later atomic_max32
#endif

KERNEL(GROUP_SIZE)
slices_claim(BUFFER(Keyed, keyed), BUFFER(Claim, claims), const ClaimShape shape) {
  OPEN(Keyed, keyed);
  OPEN(Claim, claims);
  const index_t item = global_id();
  // An item with a bad index may strike out a good one, but then the output is unspecified.
  if (item >= shape.items) return;

  const index_t key = keyed[item].key;
  const Claim mine = item + 1;
  index_t slot = shape.table_bits == 0
                     ? key
                     : (index_t)((u64)key * 0x9e3779b97f4a7c15UL >> (64 - shape.table_bits));
  while (shape.table_bits > 0) {
    const Claim holder = claim_if_free(claims + slot, (Claim)0, mine);
    if (holder == 0) return;
    if (keyed[holder - 1].key == key) break;
    slot = (slot + 1) & (((index_t)1 << shape.table_bits) - 1);
  }
  const Claim rival = claim_if_later(claims + slot, mine);
  if (rival == 0) return;
  keyed[(rival < mine ? rival : mine) - 1].item = -1;
}
