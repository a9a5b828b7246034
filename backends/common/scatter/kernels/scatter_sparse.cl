// A scatter of a few entries into lines that y already holds. The walk is over entries. Each reads
// all indices of its line, and the last that names a slot is alone in writing it.
// The host defines the macros of scatter_accumulator.cl.

#include "backends/common/scatter/kernels/scatter_accumulator.cl"

KERNEL(GROUP_SIZE) scatter_sparse(LINE_PARAMETERS) {
  OPEN_LINES();
  if (global_id() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, global_id(), at);
  const index_t slot = checked_index(fault, index_at(index, at[AT_INDEX], settings), line.extent);
  if (slot < 0) return;

  Accumulator total = empty_accumulator(settings);
  bool is_last = true;
  i64 bad_index = 0;  // Each entry reports its own.
  _Pragma("unroll 8") for (index_t ahead = ASSIGNS ? 0 : -at[AT_POSITION];
                           ahead < line.length - at[AT_POSITION]; ++ahead) {
    const i64 other = index_at(index, at[AT_INDEX] + ahead * line.steps[AT_INDEX], settings);
    if (slot_of(other, line.extent, &bad_index) != slot) continue;
    is_last = ahead <= 0;
    if (ASSIGNS) continue;
    const Pack term = src[at[AT_SRC] + ahead * line.steps[AT_SRC]];
    total = joined_accumulators(total, accumulator_of(term.lane, 0, settings), settings);
  }
  if (!is_last) return;

  Pack result = src[at[AT_SRC]];
  if (!ASSIGNS) {
    Word word = total.value[0];
    if (settings.include_self) {
      const Pack self = x[at[AT_X] + slot * line.steps[AT_X]];
      word = joined_words(encoded(self.lane[0], settings), word, settings);
    }
    result.lane[0] = result_of(word, total.mark, settings);
  }
  y[at[AT_Y] + slot * line.steps[AT_Y]] = result;
}
