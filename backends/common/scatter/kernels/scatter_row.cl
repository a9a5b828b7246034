// A scatter that keeps its slots in shared memory, so that each operand passes once.
// The host defines the macros of scatter_team.cl and scatter_update.cl.

#include "backends/common/scatter/kernels/scatter_team.cl"
#include "backends/common/scatter/kernels/scatter_update.cl"

DECLARE_VECTOR(WordRun, Word, LANES)
DECLARE_VECTOR(MarkRun, Mark, LANES)

RESIDENT_KERNEL(GROUP_SIZE, RESIDENT_GROUPS) scatter_row(LINE_PARAMETERS, const Teams teams) {
  OPEN_LINES();
  DECLARE_SHARED(memory);
  const Team team = team_of(teams, &line, &walk);
  const int group_slots = (GROUP_SIZE >> SIZE_BITS_OF(teams)) * teams.window;
  SHARED_POINTER Word* const values = (SHARED_POINTER Word*)memory;
  SHARED_POINTER Mark* const marks = (SHARED_POINTER Mark*)(values + group_slots);
  SHARED_POINTER WordRun* const value_runs = (SHARED_POINTER WordRun*)(values + team.shared);
  SHARED_POINTER MarkRun* const mark_runs = (SHARED_POINTER MarkRun*)(marks + team.shared);
  const bool starts_with_x = ASSIGNS || settings.include_self;

  for (int first = team.member; first < team.slot_packs; first += FILL_PACKS * team.size) {
    Pack selves[FILL_PACKS] = {{{0}}};
    UNROLL_FOR(each, FILL_PACKS) {
      const int pack = first + each * team.size;
      if (starts_with_x && pack < team.slot_packs) selves[each] = x[SLOT_PACK(AT_X, pack)];
    }
    UNROLL_FOR(each, FILL_PACKS) {
      const int pack = first + each * team.size;
      if (pack >= team.slot_packs) continue;
      WordRun run;
      UNROLL_FOR(lane, LANES) {
        run.lane[lane] =
            starts_with_x ? encoded(selves[each].lane[lane], settings) : neutral_word(settings);
      }
      value_runs[pack] = run;
      const MarkRun unmarked = {{0}};
      if (settings.marks != NO_MARKS) mark_runs[pack] = unmarked;
    }
  }
  sync_group();

  for (index_t done = 0; done < line.length / LANES; done += PACKS * team.size) {
    i64 indices[BATCH];
    load_indices(indices, index, &team, &line, done + team.member, settings);
    Pack terms[PACKS] = {{{0}}};
    UNROLL_FOR(each, PACKS) {
      const index_t pack = done + team.member + each * team.size;
      if (pack < team.entry_packs)
        terms[each] = src[team.at[AT_SRC] + pack * STEP_OF(line, AT_SRC)];
    }
    index_t slots[BATCH], targets[BATCH];
    Accumulator accumulators[BATCH];
    i64 bad_index = 0;
#define PACK_OF(entry) (done + team.member + (entry) / LANES * team.size)
#define POSITION_OF(entry) (PACK_OF(entry) * LANES + (entry) % LANES)
    UNROLL_FOR(entry, BATCH) {
      const index_t slot = slot_of(indices[entry], line.extent, &bad_index) - team.first;
      const bool is_ours = PACK_OF(entry) < team.entry_packs && (Mark)slot < (Mark)teams.window;
      targets[entry] = slots[entry] = is_ours ? team.shared + slot : -1;
      const Element term = terms[entry / LANES].lane[entry % LANES];
      accumulators[entry] = accumulator_of(&term, POSITION_OF(entry), settings);
    }
    if (PACK_OF(0) < team.entry_packs) checked_index(fault, bad_index, line.extent);
    update_slots(values, marks, slots, accumulators, settings);
#if ASSIGNS
    // Each slot's mark now names its last entry so far, which alone writes.
    sync_group();
    UNROLL_FOR(entry, BATCH) {
      if (targets[entry] >= 0 && marks[targets[entry]] == POSITION_OF(entry) + 1) {
        values[targets[entry]] = terms[entry / LANES].lane[entry % LANES];
      }
    }
    sync_group();
#endif
  }
  sync_group();

  for (int pack = team.member; pack < team.slot_packs; pack += team.size) {
    const WordRun run = value_runs[pack];
    MarkRun counts = {{0}};
    if (settings.marks == MARK_COUNT) counts = mark_runs[pack];
    Pack results = {{0}};
    if (!starts_with_x) results = x[SLOT_PACK(AT_X, pack)];
    UNROLL_FOR(lane, LANES) {
      if (!starts_with_x && counts.lane[lane] == 0) continue;
      results.lane[lane] = result_of(run.lane[lane], counts.lane[lane], settings);
    }
    y[SLOT_PACK(AT_Y, pack)] = results;
  }
}
