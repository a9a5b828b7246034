// What the kernels share that send rows to slices of a target; slices.hpp is the host's side. They
// move words of several elements, and sums of integers wrap.
//
//   ELEMENT, LANES  what a word is made of
//   WEIGHT          the type of a weight
//   WRAPPING        for integers, the unsigned type of a sum
//   RANK            of the axes within a slice, and of those that a key counts
//   GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/moves/kernels/slices.h"
#include "backends/common/scatter/kernels/grouping.cl"

#ifdef WRAPPING
typedef WRAPPING sum_t;
#define TO_SUM(type, stored) ((sum_t)(stored))
#define FROM_SUM(sum) ((ELEMENT)(sum))
#else
typedef real sum_t;
#define TO_SUM(type, stored) ((sum_t)WIDEN(type, stored))
#define FROM_SUM(sum) NARROW(ELEMENT, sum)
#endif

DECLARE_VECTOR(Word, ELEMENT, LANES)
DECLARE_VECTOR(Total, sum_t, LANES)

FUNCTION Total zero_total(void) {
  const Total zero = {{0}};
  return zero;
}

FUNCTION Total plus_word(Total total, const sum_t weight, const Word word) {
  UNROLL_FOR(lane, LANES) {
    total.lane[lane] += weight * TO_SUM(ELEMENT, word.lane[lane]);
  }
  return total;
}

FUNCTION Word word_of(const Total total) {
  Word word;
  UNROLL_FOR(lane, LANES) word.lane[lane] = FROM_SUM(total.lane[lane]);
  return word;
}

enum { IN_TARGET, IN_START, IN_ROWS };
DECLARE_AXES(SliceAxes, RANK, 3)
#define SLICE_PARAMETERS const SliceShape shape, const SliceAxes within, const SliceAxes keys

FUNCTION index_t row_offset(const SliceShape* shape, GLOBAL const index_t* sources, index_t item) {
  return (shape->has_sources ? sources[item] : item) * shape->row_stride;
}

FUNCTION sum_t weight_of(const SliceShape* shape, GLOBAL const WEIGHT* weights, index_t item) {
  return shape->has_weights ? TO_SUM(WEIGHT, weights[item * shape->weight_stride]) : 1;
}
