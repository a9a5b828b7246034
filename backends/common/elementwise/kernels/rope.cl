// Rotary position embedding. A work-item takes LANES pairs, as two vectors, in each of HEADS heads
// of one token, which share their angles. Past the pairs it copies two vectors. The views are x, y,
// and the positions or else the token's number.
//
//   X_TYPE, TABLE_TYPE, POSITION_TYPE, HAS_POSITIONS, INTERLEAVED, LANES, HEADS, GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/faults.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/elementwise/kernels/rope.h"

DECLARE_AXES(Tokens, 3, 3)
DECLARE_VECTOR(Vector, X_TYPE, LANES)
DECLARE_VECTOR(Angles, TABLE_TYPE, LANES)

// Element 0 or 1 of a pair, among an item's two vectors.
#if INTERLEAVED
#define OF_PAIR(vectors, pair, element) \
  (vectors)[(2 * (pair) + (element)) / LANES].lane[(2 * (pair) + (element)) % LANES]
#else
#define OF_PAIR(vectors, pair, element) (vectors)[element].lane[pair]
#endif

KERNEL(GROUP_SIZE)
rope(BUFFER(const X_TYPE, x), BUFFER(const TABLE_TYPE, cosines), BUFFER(const TABLE_TYPE, sines),
     BUFFER(const POSITION_TYPE, positions), BUFFER(X_TYPE, y), BUFFER(Fault, fault),
     const RopeShape shape, const Tokens tokens) {
  OPEN(const X_TYPE, x);
  OPEN(const TABLE_TYPE, cosines);
  OPEN(const TABLE_TYPE, sines);
  OPEN(const POSITION_TYPE, positions);
  OPEN(X_TYPE, y);
  OPEN(Fault, fault);
  index_t token = global_id();
  if (token >= shape.items) return;
  const index_t pair = divmod(&token, shape.pieces) * LANES;
  index_t at[3] = {0, 0, 0};
  Tokens_locate(&tokens, token, at);
  const bool turns = pair < shape.pairs, is_apart = turns && !INTERLEAVED;
  const index_t columns[2] = {is_apart ? pair : 2 * pair,
                              is_apart ? pair + shape.pairs : 2 * pair + LANES};

  Vector vectors[HEADS][2];
  UNROLL_FOR(head, HEADS)
    UNROLL_FOR(part, 2) {
      // The last item of a head may have no second vector, and reads its first again.
      const index_t column = columns[part] < shape.head_size ? columns[part] : columns[0];
      vectors[head][part] =
          LOAD_VECTOR(Vector, x + at[0] + head * shape.x_head + column * shape.x_step);
    }
  const index_t row =
      HAS_POSITIONS ? checked_position(fault, positions[at[2]], shape.table_rows) : at[2];
  if (row < 0) return;

  if (turns) {
    const Angles cos_of =
        LOAD_VECTOR(Angles, cosines + row * shape.cos_row + pair * shape.cos_step);
    const Angles sin_of = LOAD_VECTOR(Angles, sines + row * shape.sin_row + pair * shape.sin_step);
    UNROLL_FOR(head, HEADS)
      UNROLL_FOR(lane, LANES) {
        const real c = WIDEN(TABLE_TYPE, cos_of.lane[lane]),
                   s = WIDEN(TABLE_TYPE, sin_of.lane[lane]);
        const real a = WIDEN(X_TYPE, OF_PAIR(vectors[head], lane, 0));
        const real b = WIDEN(X_TYPE, OF_PAIR(vectors[head], lane, 1));
        OF_PAIR(vectors[head], lane, 0) = NARROW(X_TYPE, a * c - b * s);
        OF_PAIR(vectors[head], lane, 1) = NARROW(X_TYPE, a * s + b * c);
      }
  }
  UNROLL_FOR(head, HEADS)
    UNROLL_FOR(part, 2) {
      if (columns[part] >= shape.head_size) continue;
      STORE_VECTOR(Vector, y + at[1] + head * shape.y_head + columns[part] * shape.y_step,
                   vectors[head][part]);
    }
}
