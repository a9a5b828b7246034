// A gather that keeps each line in shared memory, where scattered reads are cheap.
// The host defines the macros of scatter_team.cl.

#include "backends/common/scatter/kernels/scatter_team.cl"

RESIDENT_KERNEL(GROUP_SIZE, RESIDENT_GROUPS) gather_row(LINE_PARAMETERS, const Teams teams) {
  OPEN_LINES();
  DECLARE_SHARED(memory);
  const Team team = team_of(teams, &line, &walk);
  SHARED_POINTER Element* const row = (SHARED_POINTER Element*)memory + team.shared;

  for (int first = team.member; first < team.slot_packs; first += FILL_PACKS * team.size) {
    Pack packs[FILL_PACKS];
    UNROLL_FOR(each, FILL_PACKS) {
      const int pack = first + each * team.size;
      if (pack < team.slot_packs) packs[each] = y[SLOT_PACK(AT_Y, pack)];
    }
    UNROLL_FOR(each, FILL_PACKS) {
      const int pack = first + each * team.size;
      if (pack < team.slot_packs) ((SHARED_POINTER Pack*)row)[pack] = packs[each];
    }
  }
  sync_group();

  for (index_t first = team.member; first < team.entry_packs; first += PACKS * team.size) {
    i64 indices[BATCH], bad_index = 0;
    load_indices(indices, index, &team, &line, first, settings);
    UNROLL_FOR(each, PACKS) {
      const index_t pack = first + each * team.size;
      if (pack >= team.entry_packs) continue;
      Pack results;
      UNROLL_FOR(lane, LANES) {
        const index_t slot = slot_of(indices[each * LANES + lane], line.extent, &bad_index);
        results.lane[lane] = row[slot < 0 ? 0 : slot];
      }
      src[team.at[AT_SRC] + pack * STEP_OF(line, AT_SRC)] = results;
    }
    checked_index(fault, bad_index, line.extent);
  }
}
