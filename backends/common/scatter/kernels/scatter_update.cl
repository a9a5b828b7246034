// Adding a work-item's batch of entries to their slots, with as few atomics as their indices allow.
//
//   BATCH                entries in a batch
//   ACCUMULATORS_SHARED  1 if slots are in shared memory, 0 if in global
//   INDEX_BITS           of index_t
//   USES_ATOMICS64       1 if 64-bit words or marks are updated; else no code for them is built
//   HALF                 if defined, a 64-bit maximum takes two launches with 32-bit atomics: one
//                        for the high half, which is 1, and then one for the low half
//   and the macros of scatter_accumulator.cl

#include "backends/common/dialect/group.cl"
#include "backends/common/scatter/kernels/scatter_accumulator.cl"

#if ACCUMULATORS_SHARED
#define ACCUMULATOR_SPACE SHARED_POINTER
#define atomic_add_real PASTE(atomic_add_shared_, REAL)
#else
#define ACCUMULATOR_SPACE GLOBAL
#define atomic_add_real PASTE(atomic_add_global_, REAL)
#endif
// PoCL's atomic_add and atomic_max are macros, so nothing can be pasted to those.
#define ATOMIC_ADD_32 atomic_add32
#define ATOMIC_ADD_64 atomic_add64
#define ATOMIC_MAX_32 atomic_max32
#define ATOMIC_MAX_64 atomic_max64
#define UPDATE_WORD(width, word, updated) ATOMIC_UPDATE(width, ACCUMULATOR_SPACE, word, updated)
typedef PASTE(u, INDEX_BITS) Mark;

FUNCTION void update_value(ACCUMULATOR_SPACE Word* value, const Word word,
                           const ScatterSettings settings) {
#ifdef HALF
  GLOBAL u32* const halves = (GLOBAL u32*)value;
  const u32 high = word >> 32;
  // The low half of a beaten word must not take part in the second launch.
  if (HALF == 1 && atomic_max32(halves + 1, high) < high) atomic_xchg(halves, 0);
  if (HALF == 0 && halves[1] == high) atomic_max32(halves, (u32)word);
#elif WORD_BITS == 32 || USES_ATOMICS64
  if (picks_best(settings)) {
    PASTE(ATOMIC_MAX_, WORD_BITS)(value, word);
  } else if (ACCUMULATORS_SHARED && settings.reduction == REDUCE_MUL) {
    UPDATE_WORD(WORD_BITS, value, joined_words(old, word, settings))
  } else {
#if IS_FLOAT
    atomic_add_real((ACCUMULATOR_SPACE real*)value, number_of(word));
#else
    PASTE(ATOMIC_ADD_, WORD_BITS)(value, word);
#endif
  }
#endif
}

FUNCTION void update_slot(ACCUMULATOR_SPACE Word* values, ACCUMULATOR_SPACE Mark* marks,
                          const index_t slot, const Accumulator accumulator,
                          const ScatterSettings settings) {
#if ACCUMULATORS_SHARED && GROUP_SIZE == 1
  // A lone item needs no atomics, and meets entries in order.
  if (settings.has_values)
    values[slot] = joined_words(values[slot], accumulator.value[0], settings);
  if (settings.marks == NO_MARKS) return;
  marks[slot] = (settings.marks == MARK_LAST ? 0 : marks[slot]) + accumulator.mark;
#else
  if (settings.has_values) {
#if COLUMNS == 4 && IS_FLOAT  // Offered for sums alone.
    atomic_add4_global_f32((GLOBAL f32*)((GLOBAL Words*)values + slot),
                           number_of(accumulator.value[0]), number_of(accumulator.value[1]),
                           number_of(accumulator.value[2]), number_of(accumulator.value[3]));
#else
    update_value(values + slot, accumulator.value[0], settings);
#endif
  }
#if INDEX_BITS == 32 || USES_ATOMICS64
  if (settings.marks == MARK_LAST) {
    PASTE(ATOMIC_MAX_, INDEX_BITS)(marks + slot, (Mark)accumulator.mark);
  } else if (settings.marks != NO_MARKS) {
    PASTE(ATOMIC_ADD_, INDEX_BITS)(marks + slot, (Mark)accumulator.mark);
  }
#endif
#endif
}

#if HAS_PTX
DEFINE_SHUFFLE(slot_of_lane, index_t, word_of_lane)
DEFINE_SHUFFLE(accumulator_across, Accumulator, word_across)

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
FUNCTION void update_popular_slots(ACCUMULATOR_SPACE Word* values, ACCUMULATOR_SPACE Mark* marks,
                                   index_t* slots, const Accumulator* accumulators,
                                   const ScatterSettings settings) {
  for (;;) {
    index_t next = -1;
    UNROLL_FOR(entry, BATCH) next = next > slots[entry] ? next : slots[entry];
    const index_t popular = slot_of_lane(next, 0);
    bool has_it = false;
    UNROLL_FOR(entry, BATCH) has_it |= slots[entry] == popular;
    if (lanes_where(has_it && popular >= 0) < 6) return;

    Accumulator total = empty_accumulator(settings);
    UNROLL_FOR(entry, BATCH) {
      if (slots[entry] != popular) continue;
      total = joined_accumulators(total, accumulators[entry], settings);
      slots[entry] = -1;
    }
    UNROLL for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
      total = joined_accumulators(total, accumulator_across(total, distance), settings);
    }
    if (local_id() % WARP_SIZE == 0) update_slot(values, marks, popular, total, settings);
  }
}
#endif

// An entry whose slot is -1 is left out. Every item of a warp must call this; it spoils both
// arrays.
FUNCTION void update_slots(ACCUMULATOR_SPACE Word* values, ACCUMULATOR_SPACE Mark* marks,
                           index_t* slots, Accumulator* accumulators,
                           const ScatterSettings settings) {
#if HAS_PTX
  update_popular_slots(values, marks, slots, accumulators, settings);
#endif
  UNROLL_FOR(entry, BATCH) {
    const int next = entry + 1 < BATCH ? entry + 1 : entry;
    if (next != entry && slots[next] == slots[entry]) {
      accumulators[next] = joined_accumulators(accumulators[entry], accumulators[next], settings);
    } else if (slots[entry] >= 0) {
      update_slot(values, marks, slots[entry], accumulators[entry], settings);
    }
  }
}
