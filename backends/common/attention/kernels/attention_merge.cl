// Joins the parts that the splits of the keys have left for each row. WAYS work-items share the
// parts of four columns.
//
//   WAYS, GROUP_SIZE
//   VALUE  the columns of a part, a multiple of 32

#include "backends/common/attention/kernels/attention_rows.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/quick_math.cl"

#define NEIGHBOURS 8  // Work-items that read 128 adjacent bytes.

DECLARE_VECTOR(Four, float, 4)
typedef struct {
  Weight weight;
  float values[4];
} Part;

FUNCTION Part merged(const Part a, const Part b) {
  Part both;
  both.weight.greatest = fmax(a.weight.greatest, b.weight.greatest);
  const float origin = score_origin(both.weight.greatest);
  const float of_a = quick_exp2((a.weight.greatest - origin) * LOG2_E),
              of_b = quick_exp2((b.weight.greatest - origin) * LOG2_E);
  both.weight.sum = of_a * a.weight.sum + of_b * b.weight.sum;
  UNROLL_FOR(i, 4) both.values[i] = of_a * a.values[i] + of_b * b.values[i];
  return both;
}
DEFINE_ALL_REDUCE(merged_ways, Part, merged)

KERNEL(GROUP_SIZE) attention_merge(ATTENTION_RESULTS, const AttentionShape shape) {
  OPEN_ATTENTION_RESULTS;
  SHARED Part scratch[ALL_REDUCE_SLOTS(NEIGHBOURS)];
  const index_t way = (u32)local_id() / NEIGHBOURS % WAYS, team = global_id() / (NEIGHBOURS * WAYS);
  const index_t column = team % (VALUE / 32) * 32 + (u32)local_id() % NEIGHBOURS * 4;
  index_t flat = team / (VALUE / 32);
  const bool exists = flat < shape.batches * shape.heads * shape.queries;

  Part total = {{MINUS_INFINITY, 0}, {0}};
  const index_t first = flat * split.splits.value, end = exists ? first + split.splits.value : 0;
  _Pragma("unroll 4") for (index_t at = first + way; at < end; at += WAYS) {
    const Four values = LOAD_VECTOR(Four, part_values + at * VALUE + column);
    Part part = {part_weights[at]};
    UNROLL_FOR(i, 4) part.values[i] = values.lane[i];
    total = merged(total, part);
  }
  total = merged_ways(total, WAYS, NEIGHBOURS, scratch);
  if (!exists || way > 0 || column >= shape.value_size) return;

  const index_t in_head = divmod(&flat, split.rows), key_head = divmod(&flat, split.key_heads);
  const Row row = row_at(&shape, flat, key_head, in_head);
  UNROLL_FOR(i, 4) {
    if (column + i >= shape.value_size) continue;
    y[ROW_OFFSET(shape.y, row) + (column + i) * shape.y.column] =
        NARROW(ELEMENT, total.values[i] * normalizer(total.weight));
  }
  if (split.has_lse && column == 0) lse[ROW_OFFSET(shape.lse, row)] = log_sum_exp(total.weight);
}
