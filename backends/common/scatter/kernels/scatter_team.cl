// A team of work-items that keeps a window of one line's slots in shared memory. Here a Pack is a
// run along the line, and the walk is over lines.
//
//   BATCH            entries that an item loads at a time
//   TEAM_BITS        if defined, Teams::size_bits as a constant, for lines that are contiguous
//   SHARED_BYTES     OpenCL only, where a launch cannot size shared memory
//   RESIDENT_GROUPS  CUDA only: registers must suffice for so many, so that their phases overlap
//   and the macros of scatter_lines.cl

#include "backends/common/scatter/kernels/scatter_lines.cl"

#define PACKS (BATCH / LANES)
#define FILL_PACKS (LANES > 1 ? 4 : 8)

// With constants, the loads of a batch share one address register.
#ifdef TEAM_BITS
#define SIZE_BITS_OF(teams) TEAM_BITS
#define STEP_OF(line, role) 1
#else
#define SIZE_BITS_OF(teams) (teams).size_bits
#define STEP_OF(line, role) (line).steps[role]
#endif

typedef struct {
  index_t at[ROLES];
  int size, member;
  index_t first;        // The window's first slot in the line,
  int shared;           // and in shared memory.
  int slot_packs;       // In the window. Both counts are 0 for a team past the last line.
  index_t entry_packs;  // In the line.
} Team;

#ifdef __OPENCL_VERSION__
#define DECLARE_SHARED(name) SHARED u32 name[SHARED_BYTES / 4] __attribute__((aligned(16)))
#else
#define DECLARE_SHARED(name) extern __shared__ __attribute__((aligned(16))) u32 name[]
#endif

DECLARE_VECTOR(Indices32, i32, LANES)
DECLARE_VECTOR(Indices64, i64, LANES)

FUNCTION Team team_of(const Teams teams, const LineShape* line, const Walk* walk) {
  Team team = {{0}};
  team.size = 1 << SIZE_BITS_OF(teams);
  team.member = local_id() & (team.size - 1);
  const int within_group = local_id() >> SIZE_BITS_OF(teams);
  team.shared = within_group * teams.window;
  index_t number = (index_t)group_id() * (GROUP_SIZE >> SIZE_BITS_OF(teams)) + within_group;
  team.first = divmod(&number, teams.windows) * teams.window;
  if (number < line->items) {
    Walk_locate(walk, number, team.at);
    team.slot_packs = (u32)index_min(teams.window, line->extent - team.first) / LANES;
    team.entry_packs = line->length / LANES;
  }
  return team;
}

// The offset of one of the window's packs in an operand that has slots.
#define SLOT_PACK(role, pack) (team.at[role] + (team.first / LANES + (pack)) * STEP_OF(line, role))

// An item's packs are `first_pack` and those a team's size apart. Past the end, indices are 0.
FUNCTION void load_indices(i64* indices, GLOBAL const i32* index, const Team* team,
                           const LineShape* line, const index_t first_pack,
                           const ScatterSettings settings) {
  UNROLL_FOR(each, PACKS) {
    const index_t pack = first_pack + each * team->size;
    const index_t at = team->at[AT_INDEX] + pack * STEP_OF(*line, AT_INDEX);
    Indices64 wide = {{0}};
    Indices32 narrow = {{0}};
    if (pack < team->entry_packs) {
      if (settings.has_i64_indices) wide = ((GLOBAL const Indices64*)index)[at];
      if (!settings.has_i64_indices) narrow = ((GLOBAL const Indices32*)index)[at];
    }
    UNROLL_FOR(lane, LANES) {
      indices[each * LANES + lane] = settings.has_i64_indices ? wide.lane[lane] : narrow.lane[lane];
    }
  }
}
