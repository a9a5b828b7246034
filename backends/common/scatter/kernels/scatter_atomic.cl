// A scatter through atomics on accumulators in global memory: start_slots, update_by_entries, and
// then finish_slots, unless the values are y itself. The host defines the macros of
// scatter_update.cl.

#include "backends/common/scatter/kernels/scatter_update.cl"

#define ACCUMULATOR_PARAMETERS BUFFER(Words, values), BUFFER(Mark, marks)
#define OPEN_ACCUMULATORS() \
  OPEN(Words, values);      \
  OPEN(Mark, marks)

// The walk is over slots.
KERNEL(GROUP_SIZE) start_slots(LINE_PARAMETERS, ACCUMULATOR_PARAMETERS) {
  OPEN_LINES();
  OPEN_ACCUMULATORS();
  if (global_id() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, global_id(), at);
  if (settings.marks != NO_MARKS) marks[at[AT_ACCUMULATOR]] = 0;
  if (!settings.has_values) return;
  Pack self = {{0}};
  if (settings.include_self) self = x[at[AT_X]];
  Words words;
  UNROLL_FOR(lane, COLUMNS) {
    words.lane[lane] =
        settings.include_self ? encoded(self.lane[lane], settings) : neutral_word(settings);
  }
  values[at[AT_ACCUMULATOR]] = words;
}

// Terms pass through the cache once, and must not push the accumulators out of it.
FUNCTION Pack read_once(GLOBAL const Pack* term) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(Pack) == 16) {
    const int4 bits = __ldcs((const int4*)term);
    Pack pack;
    memcpy(&pack, &bits, sizeof(pack));
    return pack;
  }
#endif
  return *term;
}

// The walk is over the first entries of batches, whose others follow `spacing` apart in the line.
KERNEL(GROUP_SIZE)
update_by_entries(LINE_PARAMETERS, ACCUMULATOR_PARAMETERS, const index_t spacing) {
  OPEN_LINES();
  OPEN_ACCUMULATORS();
  index_t at[ROLES] = {0};
  Walk_locate(&walk, index_min(global_id(), line.items - 1), at);
  const index_t left = global_id() < line.items ? line.length - at[AT_POSITION] : 0;

  i64 indices[BATCH] = {0}, bad_index = 0;
  Pack terms[BATCH] = {{{0}}};
  UNROLL_FOR(entry, BATCH) {
    const index_t ahead = entry * spacing;
    if (ahead >= left) continue;
    indices[entry] = index_at(index, at[AT_INDEX] + ahead * line.steps[AT_INDEX], settings);
    if (settings.has_values || settings.marks == MARK_TIES) {
      terms[entry] = read_once(src + (at[AT_SRC] + ahead * line.steps[AT_SRC]));
    }
  }
  index_t slots[BATCH];
  Accumulator accumulators[BATCH];
  UNROLL_FOR(entry, BATCH) {
    const index_t ahead = entry * spacing;
    const index_t slot = ahead < left ? slot_of(indices[entry], line.extent, &bad_index) : -1;
    slots[entry] = slot < 0 ? -1 : at[AT_ACCUMULATOR] + slot * line.steps[AT_ACCUMULATOR];
    accumulators[entry] = accumulator_of(terms[entry].lane, at[AT_POSITION] + ahead, settings);
    if (settings.marks == MARK_TIES && slot >= 0) {
      const Number term = widened(terms[entry].lane[0]);
      const Number best = decoded(values[slots[entry]].lane[0], settings);
      if (term != best && best == best) slots[entry] = -1;
    }
  }
  if (left > 0) checked_index(fault, bad_index, line.extent);
  update_slots((GLOBAL Word*)values, marks, slots, accumulators, settings);
}

// The walk is over slots.
KERNEL(GROUP_SIZE) finish_slots(LINE_PARAMETERS, ACCUMULATOR_PARAMETERS) {
  OPEN_LINES();
  OPEN_ACCUMULATORS();
  if (global_id() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, global_id(), at);
  const index_t mark = settings.marks == NO_MARKS ? 0 : marks[at[AT_ACCUMULATOR]];
  Pack results;
  if (settings.marks != NO_MARKS && mark == 0) {
    results = x[at[AT_X]];
  } else if (settings.marks == MARK_LAST) {
    results = src[at[AT_SRC] + (mark - 1) * line.steps[AT_SRC]];
  } else {
    const Words words = values[at[AT_ACCUMULATOR]];
    UNROLL_FOR(lane, COLUMNS) {
      results.lane[lane] = result_of(words.lane[lane], mark, settings);
    }
  }
  y[at[AT_Y]] = results;
}
