// How work-items share out the lines of a tensor; lines/sweep.hpp is the host's side.
//
// A line is read in slots of LANES elements. `run` items take turns at its slots, and `stride`
// such runs are interleaved, so that neighbouring items read neighbouring lines.
//
//   ROWS     1 if a slot's elements are consecutive in one line
//   COLUMNS  1 if they belong to as many consecutive lines
//   BATCH    slots that an item loads before it uses any
//   Element  the type of the operands that are read or written whole
//   RUN_SHIFT, STRIDE_SHIFT  constants, or else the members of `sweep`
//   VIEWS, KEPT_RANK, ALONG_RANK, GROUP_SIZE

// Unless it is told that half of a compute unit's threads will do, CUDA saves registers by loading
// only a part of a batch at a time.
#define STREAMING_KERNEL \
  RESIDENT_KERNEL(GROUP_SIZE, COLUMNS || sizeof(real) > 4 ? 1 : 1024 / GROUP_SIZE)

#define LINES (COLUMNS ? LANES : 1)  // That one item works on.
#define LINE_OF(lane) (COLUMNS ? (lane) : 0)
#define EACH(counter, count) UNROLL for (int counter = 0; counter < (count); ++counter)

DECLARE_VECTOR(Vector, Element, LANES)
// Narrow lanes stay in whole registers until they are used.
#if LANES >= 8
DECLARE_VECTOR(Packed, u32, sizeof(Vector) / 4)
#else
typedef Vector Packed;
#endif
DECLARE_AXES(Kept, KEPT_RANK, VIEWS)
DECLARE_AXES(Along, ALONG_RANK, VIEWS)

typedef struct {
  index_t lines;   // Counted in vectors, with COLUMNS.
  index_t length;  // Of a line, in elements.
  index_t run_shift, stride_shift;
  index_t parts, part_slots;  // Each part of a line goes to a work-group of its own.
  Divisor tiles;              // Work-groups for each part.
  Kept kept;
  Along along;
} Sweep;

// An item's share. With ROWS, a line may start and end between aligned vectors. The elements there
// are its edges, and the first members of the run take one each.
typedef struct {
  int run, stride, member;
  bool has_line;
  index_t line, part;
  index_t start[VIEWS];  // Of the line.
  index_t head;          // Elements before the first slot.
  index_t first, end;    // Of the item's slots, which are `run` apart.
  index_t edge;          // A position in the line, or -1.
} Seat;

#define DECLARE_SCRATCH(type, name) SHARED type name[ALL_REDUCE_SLOTS(ROWS ? 1 : 32)]
#define OVER_RUN(all_reduce, value, seat, scratch) \
  all_reduce(value, (seat).run, (seat).stride, scratch)

FUNCTION Seat take_seat(const Sweep* sweep) {
  const int item = local_id(), run_shift = RUN_SHIFT;
  const int stride_shift = ROWS ? 0 : STRIDE_SHIFT;
  Seat seat;
  seat.run = 1 << run_shift;
  seat.stride = 1 << stride_shift;
  seat.member = item >> stride_shift & (seat.run - 1);
  seat.part = group_id();
  seat.line = take_digit(&seat.part, sweep->tiles) * (GROUP_SIZE >> run_shift) +
              (item >> run_shift & -seat.stride) + (item & (seat.stride - 1));
  seat.has_line = seat.line < sweep->lines;
  EACH(view, VIEWS) seat.start[view] = 0;
  Kept_locate(&sweep->kept, seat.has_line ? seat.line : 0, seat.start);

  // From the offset rather than the address, so that sums keep their order when memory moves.
  seat.head = ROWS ? -seat.start[0] & (LANES - 1) : 0;
  const index_t slots = ROWS ? (sweep->length - seat.head) / LANES : sweep->length;
  const index_t begin = seat.part * sweep->part_slots;
  seat.first = begin + seat.member;
  seat.end = seat.has_line ? begin + least(sweep->part_slots, slots - begin) : 0;
  seat.edge = seat.member < seat.head ? seat.member : slots * LANES + seat.member;
  if (!ROWS || !seat.has_line || seat.part > 0 || seat.edge >= sweep->length) seat.edge = -1;
  return seat;
}

FUNCTION index_t position_of(const Seat* seat, index_t slot, int lane) {
  return ROWS ? seat->head + slot * LANES + lane : slot;
}

FUNCTION index_t slot_offset(const Sweep* sweep, const Seat* seat, int view, index_t slot) {
  index_t offsets[VIEWS] = {0};
  Along_locate(&sweep->along, slot, offsets);
  return seat->start[view] + seat->head + (ROWS && ALONG_RANK == 1 ? slot * LANES : offsets[view]);
}

// Past the item's share, every lane is `filler`.
FUNCTION Vector load_slot(GLOBAL const Element* operand, const Sweep* sweep, const Seat* seat,
                          int view, index_t slot, const Element filler) {
  union {
    Vector lanes;
    Packed packed;
  } vector;
  EACH(lane, LANES) vector.lanes.lane[lane] = filler;
  Packed packed = vector.packed;
  if (slot < seat->end)
    packed = LOAD_VECTOR(Packed, operand + slot_offset(sweep, seat, view, slot));
  vector.packed = packed;
  return vector.lanes;
}

FUNCTION Element load_edge(GLOBAL const Element* operand, const Seat* seat, int view,
                           const Element filler) {
  return seat->edge >= 0 ? operand[seat->start[view] + seat->edge] : filler;
}

FUNCTION void store_slot(GLOBAL Element* operand, const Sweep* sweep, const Seat* seat, int view,
                         index_t slot, const Vector vector) {
  if (slot < seat->end)
    STORE_VECTOR(Vector, operand + slot_offset(sweep, seat, view, slot), vector);
}

FUNCTION void store_edge(GLOBAL Element* operand, const Seat* seat, int view, const Element value) {
  if (seat->edge >= 0) operand[seat->start[view] + seat->edge] = value;
}
