// Where the elements of a gather or scatter along an axis lie; lines.hpp is the host's side.
//
//   DTYPE           of all data
//   LANES           elements in a Pack, which is what the offsets of data count
//   RANK            of a Walk
//   ASSIGNS         1 if bits are only moved
//   FIXED_SETTINGS  if defined, the ScatterSettings as constants
//   GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/faults.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/scatter/kernels/scatter.h"

typedef DTYPE Element;
DECLARE_VECTOR(Pack, Element, LANES)
DECLARE_AXES(Walk, RANK, ROLES)

#ifdef FIXED_SETTINGS
#define SETTINGS_OF(line) \
  { FIXED_SETTINGS }
#elif ASSIGNS
#define SETTINGS_OF(line) \
  { line.settings.has_i64_indices, REDUCE_ASSIGN, 1, 0, MARK_LAST }
#else
#define SETTINGS_OF(line) line.settings
#endif

// Every kernel starts with these. A gather reads `y` and writes `src`; a gradient has dy as `y`.
#define LINE_PARAMETERS                                                                \
  BUFFER(const i32, index), BUFFER(Pack, src), BUFFER(const Pack, x), BUFFER(Pack, y), \
      BUFFER(Fault, fault), const LineShape line, const Walk walk
#define OPEN_LINES()      \
  OPEN(const i32, index); \
  OPEN(Pack, src);        \
  OPEN(const Pack, x);    \
  OPEN(Pack, y);          \
  OPEN(Fault, fault);     \
  const ScatterSettings settings = SETTINGS_OF(line)

FUNCTION i64 index_at(GLOBAL const i32* index, const index_t at, const ScatterSettings settings) {
  return settings.has_i64_indices ? ((GLOBAL const i64*)index)[at] : index[at];
}

// As checked_index, but with no branch: an index out of range is left in `bad_index`, which starts
// as 0. One checked_index of that then records the fault for a whole batch.
FUNCTION index_t slot_of(const i64 index, const index_t extent, i64* bad_index) {
  const u64 slot = from_start(index, extent);
  *bad_index = slot < (u64)extent ? *bad_index : index;
  return slot < (u64)extent ? (index_t)slot : -1;
}
