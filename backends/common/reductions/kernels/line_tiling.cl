// How work-items share out the lines of a tensor, where a line is what one result is reduced from.
// line_tiling.hpp is the host's side.
//
// A line is read in vectors of LANES elements. A team of work-items takes turns at its vectors, and
// `width` such teams are interleaved, so that neighbouring items read neighbouring lines. The file
// that includes this one first declares Element, the type that vectors are made of.
//
//   ROWS                   1 if a vector's elements are consecutive in one line
//   COLUMNS                1 if they belong to as many consecutive lines
//   PACKS                  1 if a vector is moved as 32-bit words
//   BATCH                  vectors that an item loads before it uses any
//   TEAM_BITS, WIDTH_BITS  if defined, those members of LineTiling as constants
//   CLUSTER                if defined, a line's parts are so many, and their groups a cluster
//   VIEWS, KEPT_RANK, ALONG_RANK  the operands, and the axes between lines and within one
//   LANES, GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/reductions/kernels/line_tiling.h"

// Unless it is told that half of a compute unit's threads will do, CUDA saves registers by loading
// only a part of a batch at a time.
#define STREAMING_KERNEL \
  RESIDENT_KERNEL(GROUP_SIZE, COLUMNS || sizeof(real) > 4 ? 1 : 1024 / GROUP_SIZE)

#define LINES (COLUMNS ? LANES : 1)  // That one item works on.
#define LINE_OF(lane) (COLUMNS ? (lane) : 0)

DECLARE_VECTOR(Vector, Element, LANES)
// Narrow lanes stay in whole registers until they are used.
#if PACKS
DECLARE_VECTOR(Packed, u32, sizeof(Vector) / 4)
#else
typedef Vector Packed;
#endif
DECLARE_AXES(Kept, KEPT_RANK, VIEWS)
DECLARE_AXES(Along, ALONG_RANK, VIEWS)
#define TILING_PARAMETERS const LineTiling tiling, const Kept kept, const Along along

// An item's share. With ROWS, a line may start and end between aligned vectors. The elements there
// are its edges, and the first members of the team take one each.
typedef struct {
  int team, width, member;
  bool has_line;
  index_t line, part;
  index_t start[VIEWS];  // Of the line.
  index_t head;          // Elements before the first vector.
  index_t first, end;    // Of the item's vectors, which are `team` apart.
  index_t edge;          // A position in the line, or -1.
  const Along* along;
} WorkItem;

#define DECLARE_SCRATCH(type, name) SHARED type name[ALL_REDUCE_SLOTS(ROWS ? 1 : 32)]

FUNCTION WorkItem work_item(const LineTiling* tiling, const Kept* kept, const Along* along) {
#ifdef TEAM_BITS
  const int team_bits = TEAM_BITS, width_bits = ROWS ? 0 : WIDTH_BITS;
#else
  const int team_bits = tiling->team_bits, width_bits = ROWS ? 0 : tiling->width_bits;
#endif
  const int id = local_id();
  WorkItem item;
  item.along = along;
  item.team = 1 << team_bits;
  item.width = 1 << width_bits;
  item.member = id >> width_bits & (item.team - 1);
#ifdef CLUSTER
  item.part = group_id() % CLUSTER;
  const index_t tile = group_id() / CLUSTER;
#else
  item.part = group_id();
  const index_t tile = divmod(&item.part, tiling->tiles);
#endif
  item.line =
      tile * (GROUP_SIZE >> team_bits) + (id >> team_bits & -item.width) + (id & (item.width - 1));
  item.has_line = item.line < tiling->lines;
  UNROLL_FOR(view, VIEWS) item.start[view] = 0;
  Kept_locate(kept, item.has_line ? item.line : 0, item.start);

  // From the offset rather than the address, so that sums keep their order when memory moves.
  item.head = ROWS ? -item.start[0] & (LANES - 1) : 0;
  const index_t vectors = ROWS ? (tiling->length - item.head) / LANES : tiling->length;
  const index_t begin = item.part * tiling->part_vectors;
  item.first = begin + item.member;
  item.end = item.has_line ? begin + index_min(tiling->part_vectors, vectors - begin) : 0;
  item.edge = item.member < item.head ? item.member : vectors * LANES + item.member;
  if (!ROWS || !item.has_line || item.part > 0 || item.edge >= tiling->length) item.edge = -1;
  return item;
}

// Below, `at` is the number of a vector in its line.
FUNCTION index_t position_of(const WorkItem* item, index_t at, int lane) {
  return ROWS ? item->head + at * LANES + lane : at;
}

FUNCTION index_t offset_of(const WorkItem* item, int view, index_t at) {
  index_t offsets[VIEWS] = {0};
  Along_locate(item->along, at, offsets);
  return item->start[view] + item->head + (ROWS && ALONG_RANK == 1 ? at * LANES : offsets[view]);
}

// Past the item's share, every lane is `filler`.
FUNCTION Vector load_vector(GLOBAL const Element* operand, const WorkItem* item, int view,
                            index_t at, const Element filler) {
  union {
    Vector lanes;
    Packed packed;
  } vector;
  UNROLL_FOR(lane, LANES) vector.lanes.lane[lane] = filler;
  Packed packed = vector.packed;
  if (at < item->end) packed = LOAD_VECTOR(Packed, operand + offset_of(item, view, at));
  vector.packed = packed;
  return vector.lanes;
}

FUNCTION Element load_edge(GLOBAL const Element* operand, const WorkItem* item, int view,
                           const Element filler) {
  return item->edge >= 0 ? operand[item->start[view] + item->edge] : filler;
}

FUNCTION void store_vector(GLOBAL Element* operand, const WorkItem* item, int view, index_t at,
                           const Vector vector) {
  if (at < item->end) STORE_VECTOR(Vector, operand + offset_of(item, view, at), vector);
}

FUNCTION void store_edge(GLOBAL Element* operand, const WorkItem* item, int view, Element value) {
  if (item->edge >= 0) operand[item->start[view] + item->edge] = value;
}
