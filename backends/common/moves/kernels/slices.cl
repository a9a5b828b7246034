// What the kernels share that send rows to slices of a target: the kernel's side of slices.hpp.
//
//   RANK  of the axes within a slice, and of those that a key counts

enum { IN_TARGET, IN_START, IN_ROWS };
DECLARE_AXES(SliceAxes, RANK, 3)

typedef struct {
  index_t count;  // Of work-items' words.
  index_t row_stride, weight_stride;
  index_t has_sources, has_weights, has_start, in_place;
  Divisor words;  // In a slice.
  SliceAxes within, keys;
} SliceShape;

FUNCTION index_t row_offset(const SliceShape* shape, GLOBAL const index_t* sources, index_t item) {
  return (shape->has_sources ? sources[item] : item) * shape->row_stride;
}

FUNCTION sum_t weight_of(const SliceShape* shape, GLOBAL const WEIGHT* weights, index_t item) {
  return shape->has_weights ? TO_SUM(WEIGHT, weights[item * shape->weight_stride]) : 1;
}
