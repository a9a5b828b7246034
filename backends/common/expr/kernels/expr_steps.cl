// The statements that a generated program is made of. Each sets one value of `state`, at the Cursor
// `here`, for the work-item's vector number `step`. They are macros because values differ in type.
//
// `packed` says that a view is contiguous along the lanes, and aligned for one access to them all.

#include "backends/common/dialect/faults.cl"
#include "backends/common/dialect/functions.cl"
#include "backends/common/dialect/quantized.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/expr/kernels/expr_cursor.cl"
#include "backends/common/expr/kernels/expr_numbers.cl"
#include "backends/common/expr/kernels/philox.cl"

// `steps` is 1 for what a whole row shares, and `lanes` is 1 for what a whole vector does.
#define DEFINE_VALUE(value, type, steps, lanes) \
  DECLARE_VECTOR(value##_vector, type, lanes)   \
  enum { value##_steps = steps, value##_lanes = lanes };

#define INTEGER(type, number) ((type)state->integers->at[number])
#define NUMBER(number) (state->reals->at[number])
#define SO_FAR(value) (*state->value##_so_far)
#define VECTOR(value) state->value[value##_steps > 1 ? step : 0]
#define AT(value) VECTOR(value).lane[value##_lanes > 1 ? lane : 0]
#define LANE_EXISTS (!RAGGED || lane == 0 || lane < here.lanes)
#define VECTOR_IS_FULL (!RAGGED || here.lanes == LANES)
#define OFFSET(view, packed) (here.at[view] + lane * (packed ? 1 : lane_stride(item, view)))

#define LET(value, expression) \
  UNROLL_FOR(lane, value##_lanes) AT(value) = expression;

#define COUNT(value, view, packed) LET(value, LANE_EXISTS ? OFFSET(view, packed) : 0)

// An item past the last row may have read its index while that row's team wrote over it.
#define CHECKED_INDEX(index, extent) \
  (item->row.lanes > 0 ? checked_index(state->fault, index, extent) : -1)

// A negative `position` is an index that checked_index has refused.
#define TAKE(value, view, packed, operand, position, pitch)                        \
  {                                                                                \
    const int lane = 0;                                                            \
    if (packed && VECTOR_IS_FULL && (position) >= 0) {                             \
      LOAD_IN_STRIP(value##_vector, VECTOR(value),                                 \
                    state->operand + (here.at[view] + (position) * (pitch)))       \
    } else {                                                                       \
      const value##_vector zeros = {{0}};                                          \
      VECTOR(value) = zeros;                                                       \
      UNROLL_FOR(lane, value##_lanes)                                              \
        if (LANE_EXISTS && (position) >= 0) {                                      \
          AT(value) = state->operand[OFFSET(view, packed) + (position) * (pitch)]; \
        }                                                                          \
    }                                                                              \
  }

#define LOAD(value, view, packed, operand) TAKE(value, view, packed, operand, 0, 0)

// Starts a pass that works out anew, from a loaded value, what an earlier one did.
#define REUSE(value) KEEP_PACKED(value##_vector, VECTOR(value))

#if HAS_PTX
#define PREFETCH(view, operand) \
  asm volatile("prefetch.global.L2 [%0];" ::"l"(state->operand + here.at[view]));
#else
#define PREFETCH(view, operand)
#endif

// Four packed lanes share one block.
#define DRAW(value, view, packed, seed, site)                                    \
  {                                                                              \
    PhiloxBlock block;                                                           \
    UNROLL_FOR(lane, value##_lanes) {                                            \
      const index_t element = OFFSET(view, packed);                              \
      if (!packed || lane % 4 == 0) block = random_block(seed, element, site);   \
      AT(value) = uniform_of(block, packed && LANES >= 4 ? lane : (int)element); \
    }                                                                            \
  }

// Where an output lacks an axis, many items have its value. The one at coordinate 0 `owns` it.
#define STORE(value, view, packed, operand, owns, expression)                      \
  if (may_store && owns) {                                                         \
    LET(value, expression)                                                         \
    if (packed && VECTOR_IS_FULL) {                                                \
      STORE_VECTOR(value##_vector, state->operand + here.at[view], VECTOR(value)); \
    } else {                                                                       \
      UNROLL_FOR(lane, value##_lanes)                                              \
        if (LANE_EXISTS) state->operand[OFFSET(view, packed)] = AT(value);         \
    }                                                                              \
  }
#define IS_FIRST(view) (here.at[view] == 0)

// Adds to a total of expr_totals.cl. Only argmax and argmin look at `position`.
#define REDUCE(value, term, position)                                      \
  UNROLL_FOR(lane, ACROSS ? value##_lanes : LANES)                         \
    if (in_row && LANE_EXISTS) {                                           \
      value##_total* const total = &SO_FAR(value).lane[ACROSS ? lane : 0]; \
      *total = value##_merge(*total, value##_term(term, position));        \
    }
