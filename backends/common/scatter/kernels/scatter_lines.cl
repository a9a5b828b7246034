// Where the elements of a gather or scatter along an axis lie; scatter/lines.hpp is the host's
// side.
//
//   DTYPE           of all data
//   LANES           elements in a Pack, which is what the offsets of data count
//   RANK            of a Walk
//   ASSIGNS         1 if bits are only moved
//   FIXED_SETTINGS  if defined, the Settings as constants

enum { AT_INDEX, AT_SRC, AT_DSRC, AT_X, AT_Y, AT_DX, AT_TALLY, AT_COLUMN, AT_POSITION, ROLES };
enum { ASSIGN, ADD, MUL, MEAN, MIN, MAX };
// What a slot records beside its value.
enum { NO_MARKS, MARK_COUNT, MARK_LAST, MARK_TIES };

typedef DTYPE Element;
DECLARE_VECTOR(Pack, Element, LANES)
DECLARE_AXES(Walk, RANK, ROLES)

typedef struct {
  index_t has_i64_indices, reduction, include_self, has_values, marks;
} Settings;

typedef struct {
  index_t items;   // Of the walk.
  index_t length;  // Entries in a line.
  index_t extent;  // Slots in a line.
  index_t steps[ROLES];
  Settings settings;
} Line;

#ifdef FIXED_SETTINGS
#define SETTINGS_OF(line) \
  { FIXED_SETTINGS }
#elif ASSIGNS
#define SETTINGS_OF(line) \
  { line.settings.has_i64_indices, ASSIGN, 1, 0, MARK_LAST }
#else
#define SETTINGS_OF(line) line.settings
#endif

// Every kernel starts with these. A gather reads `y` and writes `src`; a gradient has dy as `y`.
#define LINE_PARAMETERS                                                                \
  BUFFER(const i32, index), BUFFER(Pack, src), BUFFER(const Pack, x), BUFFER(Pack, y), \
      BUFFER(Fault, fault), const Line line, const Walk walk
#define OPEN_LINES()      \
  OPEN(const i32, index); \
  OPEN(Pack, src);        \
  OPEN(const Pack, x);    \
  OPEN(Pack, y);          \
  OPEN(Fault, fault);     \
  const Settings settings = SETTINGS_OF(line)

FUNCTION i64 index_at(GLOBAL const i32* index, const index_t at, const Settings settings) {
  return settings.has_i64_indices ? ((GLOBAL const i64*)index)[at] : index[at];
}

// As checked_index, but with no branch: an index out of range is left in `stray`, which starts as
// 0. One checked_index of that then records the fault for a whole batch.
FUNCTION index_t slot_of(const i64 index, const index_t extent, i64* stray) {
  const u64 slot = (u64)index + (u64)(index < 0 ? extent : 0);
  *stray = slot < (u64)extent ? *stray : index;
  return slot < (u64)extent ? (index_t)slot : -1;
}
