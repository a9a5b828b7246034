// Which keys a query keeps, and with what score.

#include "backends/common/attention/kernels/attention_inputs.cl"

#define MINUS_INFINITY float_of(0xff800000u)
#define LOG2_E 1.4426950408889634f
#define LN_2 0.6931471805599453f

// Within [0, length], and `first` is never past `end`.
typedef struct {
  index_t first, end;
} Span;

FUNCTION Span span_within(index_t first, index_t end, index_t length) {
  Span span;
  span.end = end < 0 ? 0 : index_min(end, length);
  span.first = first < 0 ? 0 : index_min(first, span.end);
  return span;
}

FUNCTION bool is_in_span(const Span span, index_t at) { return at >= span.first && at < span.end; }

// Query i has its diagonal at key i plus this.
FUNCTION index_t diagonal_shift(const AttentionShape* shape, index_t length) {
  return shape->bottom_right ? length - shape->queries : 0;
}

// The keys that `causal` and `window` leave to any of the queries from `first` to `last`,
// inclusive. With the two swapped, it gives the keys that all of them keep: tiles within those need
// no test.
FUNCTION Span keys_of_queries(const AttentionShape* shape, index_t length, index_t first,
                              index_t last) {
  const index_t shift = diagonal_shift(shape, length);
  return span_within(first + shift - shape->left, last + shift + shape->right + 1, length);
}

FUNCTION Span keys_of_query(const AttentionShape* shape, index_t length, index_t query) {
  return keys_of_queries(shape, length, query, query);
}

// The other way round, for keys below the length.
FUNCTION Span queries_of_keys(const AttentionShape* shape, index_t length, index_t first,
                              index_t last) {
  const index_t shift = diagonal_shift(shape, length);
  return span_within(first - shift - shape->right, last - shift + shape->left + 1, shape->queries);
}

// From the product of a query and a key to their score, before any mask. The scale may be 0 or
// negative, so the greatest product need not have the greatest score. Like the next, this is a
// macro so that it takes a CPU's vectors too.
#define capped_score(scoring, product)                                             \
  (has_softcap(scoring)                                                            \
       ? (scoring).softcap * tanh((product) * (scoring).scale / (scoring).softcap) \
       : (product) * (scoring).scale)

// The derivative of capped_score by the scaled product, from its result.
#define softcap_slope(scoring, capped)                                                 \
  (has_softcap(scoring)                                                                \
       ? (1.0f - (capped) / (scoring).softcap) * (1.0f + (capped) / (scoring).softcap) \
       : 1.0f)

// Applies the mask operand, for a query and a key that exist. `mask_row` is the query's row_offset
// in it. Models mask with the least finite float, which overflows if it is multiplied by LOG2_E:
// subtract the row's maximum from these scores first.
FUNCTION float masked_score(const AttentionShape* shape, GLOBAL const u8* mask, index_t mask_row,
                            index_t key, float score) {
  const index_t at = mask_row + key * shape->mask.column;
  if (mask_kind(shape) == NO_MASK) return score;
  if (mask_kind(shape) == BOOL_MASK) return mask[at] ? score : MINUS_INFINITY;
  if (mask_kind(shape) == F32_MASK) return score + ((GLOBAL const f32*)mask)[at];
  return score + WIDEN(ELEMENT, ((GLOBAL const ELEMENT*)mask)[at]);
}

// What to subtract from scores whose maximum, or log-sum-exp, is `greatest`. With no key so far
// that is -inf, and the difference would be NaN.
#define score_origin(greatest) ((greatest) == MINUS_INFINITY ? 0.0f : (greatest))
