// How work-items share out the lines of a tensor, where a line is what one result is reduced from.
// line_tiling.hpp is the host's side.
//
// A line is read in vectors of LANES elements. A team of work-items takes turns at its vectors, and
// `width` such teams are interleaved, so that neighbouring items read neighbouring lines. The file
// that includes this one first declares Element, the type that vectors are made of.
//
//   ROWS                   1 if a vector's elements are consecutive in one line
//   COLUMNS                1 if they belong to as many consecutive lines
//   CROSSED                with COLUMNS, a bit for each view that is contiguous along the lines. An
//                          item then takes square blocks, which it transposes in its registers
//   PACKS                  1 if a vector is moved as 32-bit words
//   BATCH                  vectors that an item loads before it uses any
//   FULL_STEPS             if a share is one batch, the steps that every item has, left unchecked
//   TEAM_BITS, WIDTH_BITS  if defined, those members of LineTiling as constants
//   CLUSTER                if over 1, a line's parts are so many, and their groups a cluster
//   RESIDENTS              if defined, the work-groups to leave registers for
//   VIEWS, KEPT_RANK, ALONG_RANK  the operands, and the axes between lines and within one
//   LANES, GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/cluster.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/reductions/kernels/line_tiling.h"

// Unless it is told that half of a compute unit's threads will do, CUDA saves registers by loading
// only a part of a batch at a time.
#ifdef RESIDENTS
#define STREAMING_KERNEL RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) CLUSTER_SHAPE
#define HOLDING_KERNEL STREAMING_KERNEL
#else
#define STREAMING_KERNEL \
  RESIDENT_KERNEL(GROUP_SIZE, COLUMNS || sizeof(real) > 4 ? 1 : 1024 / GROUP_SIZE) CLUSTER_SHAPE
#define HOLDING_KERNEL KERNEL(GROUP_SIZE)
#endif

#define LINES (COLUMNS ? LANES : 1)  // That one item works on.
#define LINE_OF(lane) (COLUMNS ? (lane) : 0)
#define BLOCK (CROSSED ? LANES : 1)  // Vectors that an item takes in each turn.
#define IS_CROSSED(view) (CROSSED >> (view)&1)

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
  int slot;  // The team's number in the group.
  bool has_line;
  index_t line, part;
  index_t start[VIEWS];  // Of the line.
  index_t head;          // Elements before the first vector.
  index_t first, end;    // Of the item's vectors.
  index_t edge;          // A position in the line, or -1.
  const Kept* kept;
  const Along* along;
} WorkItem;

#define DECLARE_SCRATCH(type, name) SHARED type name[ALL_REDUCE_SLOTS(ROWS ? 1 : 32)]
// From a value of the team's part of a line to that of the whole line, in a cluster.
#define OF_ALL_PARTS(cluster, item, combine, value) \
  CLUSTER_REDUCE(cluster, combine, value, (item)->member, (item)->slot, (GROUP_SIZE >> TEAM_BITS))

FUNCTION WorkItem work_item(const LineTiling* tiling, const Kept* kept, const Along* along) {
#ifdef TEAM_BITS
  const int team_bits = TEAM_BITS, width_bits = ROWS ? 0 : WIDTH_BITS;
#else
  const int team_bits = tiling->team_bits, width_bits = ROWS ? 0 : tiling->width_bits;
#endif
  const int id = local_id();
  WorkItem item;
  item.kept = kept;
  item.along = along;
  item.team = 1 << team_bits;
  item.width = 1 << width_bits;
  item.member = id >> width_bits & (item.team - 1);
#if CLUSTER > 1
  item.part = group_id() % CLUSTER;
  const index_t tile = group_id() / CLUSTER;
#else
  item.part = group_id();
  const index_t tile = divmod(&item.part, tiling->tiles);
#endif
  item.slot = (id >> team_bits & -item.width) + (id & (item.width - 1));
  item.line = tile * (GROUP_SIZE >> team_bits) + item.slot;
  item.has_line = item.line < tiling->lines;
  UNROLL_FOR(view, VIEWS) item.start[view] = 0;
  Kept_locate(kept, item.has_line ? item.line : 0, item.start);

  // From the offset rather than the address, so that sums keep their order when memory moves.
  item.head = ROWS ? -item.start[0] & (LANES - 1) : 0;
  const index_t vectors = ROWS ? (tiling->length - item.head) / LANES : tiling->length;
  const index_t begin = item.part * tiling->part_vectors;
  item.first = begin + item.member * BLOCK;
  item.end = item.has_line ? begin + index_min(tiling->part_vectors, vectors - begin) : 0;
  item.edge = item.member < item.head ? item.member : vectors * LANES + item.member;
  if (!ROWS || !item.has_line || item.part > 0 || item.edge >= tiling->length) item.edge = -1;
  return item;
}

// Below, `at` is the number of a vector in its line.
FUNCTION index_t vector_of_step(const WorkItem* item, index_t first, int step) {
  return first + step / BLOCK * BLOCK * item->team + step % BLOCK;
}

FUNCTION index_t position_of(const WorkItem* item, index_t at, int lane) {
  return ROWS ? item->head + at * LANES + lane : at;
}

// Whether an element is in one of the item's vectors.
FUNCTION bool is_in_share(const WorkItem* item, index_t position) {
  if (position < item->head) return false;
  const index_t at = ROWS ? (position - item->head) / LANES : position;
  return at >= item->first && at < item->end &&
         ((at - item->first) & (BLOCK * item->team - 1)) < BLOCK;
}

FUNCTION index_t offset_of(const WorkItem* item, int view, index_t at) {
  index_t offsets[VIEWS] = {0};
  Along_locate(item->along, at, offsets);
  return item->start[view] + item->head + (ROWS && ALONG_RANK == 1 ? at * LANES : offsets[view]);
}

// Of one of the LINES that the item works on.
FUNCTION index_t line_start(const WorkItem* item, int view, int line) {
  return item->start[view] + line * (Kept_stride(item->kept, view) / LINES);
}

// In a crossed view, a block has a vector for each line instead.
FUNCTION index_t access_offset(const WorkItem* item, int view, index_t at, int step) {
  if (!IS_CROSSED(view)) return offset_of(item, view, at);
  return line_start(item, view, step % BLOCK) + at - step % BLOCK;
}

FUNCTION Vector load_if(const bool is_there, GLOBAL const Element* address, const Element filler) {
  union {
    Vector lanes;
    Packed packed;
  } vector;
  UNROLL_FOR(lane, LANES) vector.lanes.lane[lane] = filler;
  Packed packed = vector.packed;
  if (is_there) LOAD_IN_STRIP(Packed, packed, address)
  vector.packed = packed;
  return vector.lanes;
}

// Past the item's share, every lane is `filler`.
FUNCTION Vector load_vector(GLOBAL const Element* operand, const WorkItem* item, int view,
                            index_t at, const Element filler) {
  return load_if(at < item->end, operand + offset_of(item, view, at), filler);
}

FUNCTION Element load_edge(GLOBAL const Element* operand, const WorkItem* item, int view,
                           const Element filler) {
  return item->edge >= 0 ? operand[item->start[view] + item->edge] : filler;
}

FUNCTION void store_vector(GLOBAL Element* operand, const WorkItem* item, int view, index_t at,
                           const Vector vector) {
  if (at < item->end) STORE_VECTOR(Vector, operand + offset_of(item, view, at), vector);
}

FUNCTION void transpose_block(Vector* block) {
  UNROLL_FOR(step, BLOCK)
    UNROLL_FOR(lane, step) {
      const Element own = block[step].lane[lane];
      block[step].lane[lane] = block[lane].lane[step];
      block[lane].lane[step] = own;
    }
}

// A kernel that takes CROSSED views moves whole batches, with these two.
FUNCTION void load_vectors(GLOBAL const Element* operand, const WorkItem* item, int view,
                           index_t first, const Element filler, Vector* batch) {
  UNROLL_FOR(step, BATCH) {
    const index_t at = vector_of_step(item, first, step);
    const bool is_there = step < FULL_STEPS || at < item->end;
    if (FULL_STEPS == 0) {
      batch[step] = load_if(is_there, operand + access_offset(item, view, at, step), filler);
      continue;
    }
    // NVIDIA's assembler would put off a load with a check until those without have been used.
    const index_t nearest = is_there ? at : first + step % BLOCK;
    const Vector loaded = load_if(true, operand + access_offset(item, view, nearest, step), filler);
    batch[step] = is_there ? loaded : load_if(false, operand, filler);
  }
  if (IS_CROSSED(view))
    UNROLL_FOR(block, BATCH / BLOCK) transpose_block(batch + block * BLOCK);
}

// An item that has a line calls it for each step in turn. Each block is stored once it is complete,
// which frees its registers, and is spoilt.
FUNCTION void store_step(GLOBAL Element* operand, const WorkItem* item, int view, index_t first,
                         const int last, Vector* batch) {
  if (last % BLOCK != BLOCK - 1) return;
  if (IS_CROSSED(view)) transpose_block(batch + last + 1 - BLOCK);
  UNROLL for (int step = last + 1 - BLOCK; step <= last; ++step) {
    const index_t at = vector_of_step(item, first, step);
    if (step < FULL_STEPS || at < item->end)
      STORE_VECTOR(Vector, operand + access_offset(item, view, at, step), batch[step]);
  }
}

FUNCTION void store_edge(GLOBAL Element* operand, const WorkItem* item, int view, Element value) {
  if (item->edge >= 0) operand[item->start[view] + item->edge] = value;
}
