// How a part of a line learns the total of the parts before it. This is a piece of cumsum.cl.
//
// By default a first launch reads everything, and posts each part's total in the workspace.
//
// With LOOKS_BACK the first launch only clears the workspace. A part is one batch: it posts its
// total, and waits for those before it. That counts on work-groups starting in order, as NVIDIA's
// do. Parts form blocks of one for each member of a team, whose last part posts the block's total.
// A part adds the totals of earlier blocks and of its own block's earlier parts, never whichever
// happen to be ready, so the result has the same bits every time.

// Half of a slot is 32 bits of a sum, and half says that they are there. One access moves both.
typedef u64 Slot;
#define SUM_WORDS (sizeof(Sum) / 4)
typedef union {
  Sum sum;
  u32 words[SUM_WORDS];
} SumWords;

// Entries count the parts, and then the blocks.
FUNCTION GLOBAL volatile Slot* slots_of(GLOBAL Slot* slots, const WorkItem* item,
                                        const LineTiling* tiling, const index_t entry) {
  return slots + (entry * tiling->lines + item->line) * LINES * SUM_WORDS;
}

FUNCTION void post_total(GLOBAL Slot* slots, const WorkItem* item, const LineTiling* tiling,
                         const index_t entry, const Sums total) {
  if (!item->has_line || item->member > 0) return;
  UNROLL_FOR(line, LINES) {
    const SumWords value = {total.of[line]};
    UNROLL_FOR(word, SUM_WORDS) {
      slots_of(slots, item, tiling, entry)[line * SUM_WORDS + word] =
          (u64)1 << 32 | value.words[word];
    }
  }
}

// This member's share of the totals of `count` entries.
FUNCTION Sums share_of_totals(GLOBAL Slot* slots, const WorkItem* item, const LineTiling* tiling,
                              const index_t first, const index_t count) {
  Sums sums = no_sums();
  for (index_t at = item->member; item->has_line && at < count; at += item->team) {
    SumWords values[LINES];
    bool is_there;
    do {
      is_there = true;
      UNROLL_FOR(line, LINES)
        UNROLL_FOR(word, SUM_WORDS) {
          const Slot slot = slots_of(slots, item, tiling, first + at)[line * SUM_WORDS + word];
          values[line].words[word] = (u32)slot;
          is_there &= slot >> 32 != 0;
        }
    } while (LOOKS_BACK && !is_there);
    UNROLL_FOR(line, LINES) sums.of[line] += values[line].sum;
  }
  return sums;
}

#if LOOKS_BACK
// The launch has the groups of one part for each block, and each member clears one part's slots.
FUNCTION void clear_slots(GLOBAL Slot* slots, const WorkItem* item, const LineTiling* tiling) {
  const index_t part = item->part * item->team + item->member;
  if (!item->has_line || part >= tiling->parts) return;
  UNROLL_FOR(slot, LINES * SUM_WORDS) {
    slots_of(slots, item, tiling, part)[slot] = 0;
    if (item->member == 0) slots_of(slots, item, tiling, tiling->parts + item->part)[slot] = 0;
  }
}

FUNCTION Sums look_back(GLOBAL Slot* slots, const WorkItem* item, const LineTiling* tiling,
                        const Sums total, SHARED_POINTER Sums* scratch) {
  post_total(slots, item, tiling, item->part, total);
  const index_t block = item->part / item->team, place = item->part % item->team;
  Sums share = share_of_totals(slots, item, tiling, item->part - place, place);
  if (place == item->team - 1) {
    // Before it waits for any block, or the blocks would have to finish one by one.
    share = scan_of(share, item, scratch).total;
    post_total(slots, item, tiling, tiling->parts + block, add_sums(share, total));
    if (item->member > 0) share = no_sums();
  }
  share = add_sums(share, share_of_totals(slots, item, tiling, tiling->parts, block));
  return scan_of(share, item, scratch).total;
}
#endif
