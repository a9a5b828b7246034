// Where a work-item of expr.cl is. The elements form rows: one for each position on the kept axes,
// running along the swept ones. A view is any linear function of an element's coordinates, such as
// an operand's offset or the count that draws a random number.
//
//   VIEWS, KEPT_RANK, SWEPT_RANK, INTEGERS, REALS   the sizes of the arguments
//   LANES   elements in a vector
//   ACROSS  1 if a vector has an element of each of LANES rows, 0 if it lies along one row
//   REDUCES 0 for a map, which has one row
//   RAGGED  1 if the last vector on its axis may be partial

DECLARE_AXES(KeptAxes, KEPT_RANK, VIEWS)
DECLARE_AXES(SweptAxes, SWEPT_RANK, VIEWS)

// The axes count vectors, and so do `rows` and `row_vectors`.
typedef struct {
  i64 integers[INTEGERS];
  real reals[REALS];
  index_t rows, row_vectors, row_elements;
  index_t full_vectors;  // Those at the start of a row that are not partial.
  index_t lane_extent;   // In elements, of the axis that vectors lie along.
  index_t team;          // Work-items of one group on a row: a power of two.
  index_t width;         // Rows in a group: GROUP_SIZE / team.
  index_t inner_bits;    // The logarithm of whichever of those two counts neighbouring items.
  index_t partial_count;
  Divisor parts;  // Groups on a row.
  KeptAxes kept;
  SweptAxes swept;
} Arguments;

#define INTEGER(type, number) ((type)arguments->integers[number])
#define NUMBER(number) (arguments->reals[number])

typedef struct {
  index_t at[VIEWS];  // Of the first lane.
  int lanes;          // Those that exist; 0 outside the tensors.
} Place;

FUNCTION int lanes_from(const Arguments* arguments, index_t vector) {
  return RAGGED ? (int)least(LANES, arguments->lane_extent - vector * LANES) : LANES;
}

FUNCTION Place place_of_row(const Arguments* arguments, index_t row) {
  Place place = {{0}, 0};
  if (!REDUCES || row < arguments->rows) {
    const index_t inner = KeptAxes_locate(&arguments->kept, row, place.at);
    place.lanes = ACROSS ? lanes_from(arguments, inner) : LANES;
  }
  return place;
}

// `position` must be inside the row.
FUNCTION Place place_in_row(const Arguments* arguments, Place place, index_t position,
                            bool is_full) {
  const index_t inner = SweptAxes_locate(&arguments->swept, position, place.at);
  place.lanes = is_full ? LANES : ACROSS ? place.lanes : lanes_from(arguments, inner);
  return place;
}

FUNCTION index_t lane_stride(const Arguments* arguments, int view) {
  return (ACROSS ? arguments->kept.strides[view][0] : arguments->swept.strides[view][0]) / LANES;
}
