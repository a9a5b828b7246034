// Adding a work-item's batch of entries to their slots, with as few atomics as their indices allow.
//
//   BATCH            entries in a batch
//   TALLIES_SHARED   1 if slots are in shared memory, 0 if in global
//   INDEX_BITS       of index_t

#if TALLIES_SHARED
#define TALLY_SPACE SHARED_POINTER
#define atomic_add_real PASTE(atomic_add_shared_, REAL)
#else
#define TALLY_SPACE GLOBAL
#define atomic_add_real PASTE(atomic_add_global_, REAL)
#endif
// PoCL's atomic_add and atomic_max are macros, so nothing can be pasted to those.
#define ATOMIC_ADD_32 atomic_add32
#define ATOMIC_ADD_64 atomic_add64
#define ATOMIC_MAX_32 atomic_max32
#define ATOMIC_MAX_64 atomic_max64
#define UPDATE_WORD(width, word, updated) ATOMIC_UPDATE(width, TALLY_SPACE, word, updated)
typedef PASTE(u, INDEX_BITS) Mark;

FUNCTION void update_value(TALLY_SPACE Word* value, const Word word, const Settings settings) {
  if (picks_best(settings)) {
    PASTE(ATOMIC_MAX_, WORD_BITS)(value, word);
  } else if (TALLIES_SHARED && settings.reduction == MUL) {
    UPDATE_WORD(WORD_BITS, value, joined_words(old, word, settings))
  } else {
#if IS_FLOAT
    atomic_add_real((TALLY_SPACE real*)value, number_of(word));
#else
    PASTE(ATOMIC_ADD_, WORD_BITS)(value, word);
#endif
  }
}

FUNCTION void update_slot(TALLY_SPACE Word* values, TALLY_SPACE Mark* marks, const index_t slot,
                          const Tally tally, const Settings settings) {
#if TALLIES_SHARED && GROUP_SIZE == 1  // A lone item needs no atomics, and meets entries in order.
  if (settings.has_values) values[slot] = joined_words(values[slot], tally.value[0], settings);
  if (settings.marks == NO_MARKS) return;
  marks[slot] = (settings.marks == MARK_LAST ? 0 : marks[slot]) + tally.mark;
#else
  if (settings.has_values) {
#if COLUMNS == 4 && IS_FLOAT  // Offered for sums alone.
    atomic_add4_global_f32((GLOBAL f32*)((GLOBAL Words*)values + slot), number_of(tally.value[0]),
                           number_of(tally.value[1]), number_of(tally.value[2]),
                           number_of(tally.value[3]));
#else
    update_value(values + slot, tally.value[0], settings);
#endif
  }
  if (settings.marks == MARK_LAST) {
    PASTE(ATOMIC_MAX_, INDEX_BITS)(marks + slot, (Mark)tally.mark);
  } else if (settings.marks != NO_MARKS) {
    PASTE(ATOMIC_ADD_, INDEX_BITS)(marks + slot, (Mark)tally.mark);
  }
#endif
}

#if HAS_PTX
DEFINE_SHUFFLE(slot_of_lane, index_t, word_of_lane)
DEFINE_SHUFFLE(tally_across, Tally, word_across)

FUNCTION u32 lanes_where(const u32 condition) {
  u32 count;
  asm volatile(
      "{ .reg .pred p; .reg .b32 m; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 m, p, 0xffffffff; "
      "popc.b32 %0, m; }"
      : "=r"(count)
      : "r"(condition));
  return count;
}

// While the next slot of the warp's first item is popular, all of its entries become one update.
FUNCTION void update_popular_slots(TALLY_SPACE Word* values, TALLY_SPACE Mark* marks,
                                   index_t* slots, const Tally* tallies, const Settings settings) {
  for (;;) {
    index_t next = -1;
    UNROLL for (int entry = 0; entry < BATCH; ++entry) next =
        next > slots[entry] ? next : slots[entry];
    const index_t popular = slot_of_lane(next, 0);
    bool has_it = false;
    UNROLL for (int entry = 0; entry < BATCH; ++entry) has_it |= slots[entry] == popular;
    if (lanes_where(has_it && popular >= 0) < 6) return;

    Tally total = empty_tally(settings);
    UNROLL for (int entry = 0; entry < BATCH; ++entry) {
      if (slots[entry] != popular) continue;
      total = joined_tallies(total, tallies[entry], settings);
      slots[entry] = -1;
    }
    UNROLL for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
      total = joined_tallies(total, tally_across(total, distance), settings);
    }
    if (local_id() % WARP_SIZE == 0) update_slot(values, marks, popular, total, settings);
  }
}
#endif

// An entry whose slot is -1 is left out. Every item of a warp must call this; it spoils both
// arrays.
FUNCTION void update_slots(TALLY_SPACE Word* values, TALLY_SPACE Mark* marks, index_t* slots,
                           Tally* tallies, const Settings settings) {
#if HAS_PTX
  update_popular_slots(values, marks, slots, tallies, settings);
#endif
  UNROLL for (int entry = 0; entry < BATCH; ++entry) {
    const int next = entry + 1 < BATCH ? entry + 1 : entry;
    if (next != entry && slots[next] == slots[entry]) {
      tallies[next] = joined_tallies(tallies[entry], tallies[next], settings);
    } else if (slots[entry] >= 0) {
      update_slot(values, marks, slots[entry], tallies[entry], settings);
    }
  }
}
