// The rows of a key head, and their results: whole, or one part for each split of the keys.

#include "backends/common/attention/kernels/attention_mask.cl"
#include "backends/common/attention/kernels/attention_split.h"
#include "backends/common/dialect/vectors.cl"

// A part is weighted values that are not yet divided by their total weight, and that total.
#define ATTENTION_RESULTS                                             \
  BUFFER(ELEMENT, y), BUFFER(float, lse), BUFFER(float, part_values), \
      BUFFER(Weight, part_weights), const AttentionSplit split
#define OPEN_ATTENTION_RESULTS \
  OPEN(ELEMENT, y);            \
  OPEN(float, lse);            \
  OPEN(float, part_values);    \
  OPEN(Weight, part_weights)

// The sum of exp(score - greatest). One logarithm could not stand for both: beside a score of the
// least finite float, the sum would be rounded away.
typedef struct __attribute__((aligned(8))) {
  float greatest, sum;
} Weight;

typedef struct {
  index_t batch, head, query;
} Row;

FUNCTION Row row_at(const AttentionShape* shape, index_t batch, index_t key_head, index_t row) {
  const index_t in_group = divmod(&row, shape->group);
  const Row found = {batch, key_head * shape->group.value + in_group, row};
  return found;
}

#define ROW_OFFSET(strides, row) row_offset(strides, (row).batch, (row).head, (row).query)

// The `index`th split's share of the keys, in whole tiles.
FUNCTION Span share_of_keys(const AttentionSplit* split, const Span keys, index_t index,
                            const int tile) {
  const index_t each = tile * ceil_div(keys.end - keys.first, tile * split->splits.value);
  const index_t start = keys.first + index * each;
  return span_within(start, start + each, keys.end);
}

// Where that split leaves its part of a key head's `row`.
FUNCTION index_t part_index(const AttentionSplit* split, index_t batch, index_t key_head,
                            index_t row, index_t index) {
  return ((batch * split->key_heads.value + key_head) * split->rows.value + row) *
             split->splits.value +
         index;
}

// A row with no key is 0, and its log-sum-exp is -inf.
FUNCTION float normalizer(const Weight weight) { return weight.sum == 0 ? 0 : 1 / weight.sum; }
FUNCTION float log_sum_exp(const Weight weight) { return weight.greatest + log(weight.sum); }
