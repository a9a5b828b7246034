// Where a work-item of expr.cl is. The elements form rows: one for each position on the kept axes,
// running along the swept ones. A team of work-items takes a row, or a part of one. A view is any
// linear function of an element's coordinates, such as an operand's offset or the count that draws
// a random number.
//
//   LANES       elements in a vector
//   ACROSS      1 if a vector has an element of each of LANES rows, 0 if it lies along one row
//   RAGGED      1 if the last vector on its axis may be partial
//   REDUCES     0 for a map, which is one row in many parts
//   TURNS       1 for a map in patches; see expr_patches.cl
//   HAS_PARTS   0 if a row has one work-group
//   FIXED_TEAM  the size of a team, or 0 if that is an argument
//   VIEWS, KEPT_RANK, SWEPT_RANK, GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/expr/kernels/expr.h"

DECLARE_AXES(KeptAxes, KEPT_RANK, VIEWS)
DECLARE_AXES(SweptAxes, SWEPT_RANK, VIEWS)

// One vector.
typedef struct {
  index_t at[VIEWS];  // Of the first lane.
  int lanes;          // Those that exist; 0 outside the tensors.
} Cursor;

typedef struct {
  const ExprShape* shape;
  const KeptAxes* kept;
  const SweptAxes* swept;
  int team, member;  // The team's size, and this item's number in it.
  int width, slot;   // The group's count of rows, and this row's number in it.
  index_t row_number, part;
  Cursor row;  // Its start. Past the last row it is that row's, with no lanes.
} WorkItem;

FUNCTION int lanes_from(const ExprShape* shape, index_t vector) {
  return RAGGED ? (int)index_min(LANES, shape->lane_extent - vector * LANES) : LANES;
}

// Neighbouring items take neighbouring vectors, be they of one row or of several.
FUNCTION WorkItem work_item(const ExprShape* shape, const KeptAxes* kept, const SweptAxes* swept) {
  WorkItem item = {shape, kept, swept};
  item.team = FIXED_TEAM ? FIXED_TEAM : shape->team;
  item.width = FIXED_TEAM ? GROUP_SIZE / item.team : shape->width;
  const u32 id = local_id(), run = ACROSS ? item.width : item.team;
  const int inner = id & (run - 1), outer = FIXED_TEAM ? id / run : id >> shape->inner_bits;
  item.member = ACROSS ? outer : inner;
  item.slot = ACROSS ? inner : outer;
  index_t strip = group_id();
  item.part = !REDUCES ? strip : HAS_PARTS ? divmod(&strip, shape->parts) : 0;
  item.row_number = REDUCES ? strip * item.width + item.slot : 0;
  const index_t innermost =
      KeptAxes_locate(kept, REDUCES ? index_min(item.row_number, shape->rows - 1) : 0, item.row.at);
  if (!REDUCES || item.row_number < shape->rows) {
    item.row.lanes = ACROSS ? lanes_from(shape, innermost) : LANES;
  }
  return item;
}

// Past the end of the row it means nothing.
FUNCTION Cursor cursor_at(const WorkItem* item, index_t position) {
  Cursor cursor = item->row;
  const index_t inner = SweptAxes_locate(item->swept, position, cursor.at);
  if (!ACROSS) cursor.lanes = lanes_from(item->shape, inner);
  return cursor;
}

// Tells the compiler that every lane exists.
FUNCTION Cursor as_full(Cursor cursor) {
  cursor.lanes = LANES;
  return cursor;
}

FUNCTION index_t lane_stride(const WorkItem* item, int view) {
  return (ACROSS || TURNS ? KeptAxes_stride(item->kept, view)
                          : SweptAxes_stride(item->swept, view)) /
         LANES;
}
