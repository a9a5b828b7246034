// The six reductions of `expr`. DEFINE_TOTALS(value, op, type) gives a value the type value_total,
// and the functions value_start, _term, _merge and _result. `type` is the operand's: real, i32 or
// i64.

#include "backends/common/dialect/functions.cl"
#include "backends/common/dialect/group.cl"

#define LOWEST_real ((real)float_of(0xff800000u))
#define HIGHEST_real ((real)float_of(0x7f800000u))
#define LOWEST_i32 (-0x7fffffff - 1)
#define HIGHEST_i32 0x7fffffff
#define LOWEST_i64 (-0x7fffffffffffffffL - 1)
#define HIGHEST_i64 0x7fffffffffffffffL

#define SUM_real(a, b) ((a) + (b))
#define SUM_i32(a, b) integer_add(i32, a, b)
#define SUM_i64(a, b) integer_add(i64, a, b)
#define MEAN_real(sum, count) ((sum) / (real)(count))
#define MEAN_i64(sum, count) ((sum) / (count) - ((sum) % (count) < 0))

#define DEFINE_FOLD(value, type, start, merged, result)                    \
  typedef type value##_total;                                              \
  FUNCTION type value##_start(void) { return start; }                      \
  FUNCTION type value##_term(type term, index_t position) { return term; } \
  FUNCTION type value##_merge(type a, type b) { return merged; }           \
  FUNCTION type value##_result(type total, index_t count) { return result; }

// NaN beats every number, and of equals the first wins.
#define DEFINE_SEARCH(value, type, start, beats)                                     \
  typedef struct {                                                                   \
    type best;                                                                       \
    LAST_INDEX(position, type);                                                      \
  } value##_total;                                                                   \
  FUNCTION value##_total value##_term(type term, index_t position) {                 \
    const value##_total total = {term, position};                                    \
    return total;                                                                    \
  }                                                                                  \
  FUNCTION value##_total value##_start(void) {                                       \
    return value##_term(start, PASTE(HIGHEST_, INDEX));                              \
  }                                                                                  \
  FUNCTION value##_total value##_merge(value##_total a, value##_total b) {           \
    const bool a_holds = a.best beats b.best || a.best != a.best;                    \
    const bool b_holds = b.best beats a.best || b.best != b.best;                    \
    const bool a_wins = a_holds == b_holds ? a.position < b.position : a_holds;      \
    return value##_term(a_wins ? a.best : b.best, a_wins ? a.position : b.position); \
  }                                                                                  \
  FUNCTION i64 value##_result(value##_total total, index_t count) { return total.position; }

#define DEFINE_reduce_sum(value, type) DEFINE_FOLD(value, type, 0, SUM_##type(a, b), total)
#define DEFINE_reduce_mean(value, type) \
  DEFINE_FOLD(value, type, 0, SUM_##type(a, b), MEAN_##type(total, count))
#define DEFINE_reduce_max(value, type) \
  DEFINE_FOLD(value, type, LOWEST_##type, a > b || a != a ? a : b, total)
#define DEFINE_reduce_min(value, type) \
  DEFINE_FOLD(value, type, HIGHEST_##type, a < b || a != a ? a : b, total)
#define DEFINE_argmax(value, type) DEFINE_SEARCH(value, type, LOWEST_##type, >)
#define DEFINE_argmin(value, type) DEFINE_SEARCH(value, type, HIGHEST_##type, <)

// An item has a total for each row that its vectors touch, and a team merges them all at once.
#define DEFINE_TOTALS(value, op, type)                                                        \
  DEFINE_##op(value, type);                                                                   \
  typedef struct {                                                                            \
    value##_total lane[value##_lanes];                                                        \
  } value##_totals;                                                                           \
  FUNCTION value##_totals value##_merge_lanes(value##_totals a, value##_totals b) {           \
    UNROLL_FOR(lane, value##_lanes) a.lane[lane] = value##_merge(a.lane[lane], b.lane[lane]); \
    return a;                                                                                 \
  }                                                                                           \
  DEFINE_ALL_REDUCE(value##_of_team, value##_totals, value##_merge_lanes)
