// What the two kernels of the portable gradient share. With the weights p = exp(score - lse) and
// delta = dy . y, a score's gradient is p * (dy . v - delta). Each kernel makes both again for its
// own tiles, so no sum is shared between work-groups, and the results are deterministic.
//
//   RESIDENTS  the work-groups that a compute unit should hold

#include "backends/common/attention/kernels/attention_tiles.cl"

// Of a query in the workspace of deltas.
FUNCTION index_t delta_offset(const AttentionShape* shape, const Job* job, index_t row) {
  return (job->batch * shape->key_heads + job->key_head) * shape->queries * shape->group.value +
         row;
}

// For each row of a tile of queries; 0 past its end.
typedef struct {
  float origin[TILE], delta[TILE];
} QueryNumbers;

// A vector of a table's entries, for the held rows from `row`.
FUNCTION lanes_t lanes_at(SHARED_POINTER const float* table, int row) {
  lanes_t entries;
  for (int lane = 0; lane < LANES; ++lane) LANE(entries, lane) = table[row + lane];
  return entries;
}

// Turns the products q . k into weights, and the products dy . v into the scores' gradients.
FUNCTION void make_gradients(Pairs weights, Pairs gradients, const AttentionShape* shape,
                             const AttentionScoring scoring, GLOBAL const u8* mask,
                             SHARED_POINTER const QueryTile* queries,
                             SHARED_POINTER const QueryNumbers* numbers, index_t first_key,
                             int count, bool is_masked, const bool streams_keys) {
#define OF_QUERY(table) \
  (streams_keys ? lanes_at(numbers->table, own_row(i)) : (lanes_t)numbers->table[streamed_row(j)])
  make_scores(weights, scoring, count);
  FOR_STREAMED(j, count)
    FOR_OWN(i) {
      gradients[j][i] = (gradients[j][i] - OF_QUERY(delta)) * softcap_slope(scoring, weights[j][i]);
    }
  if (is_masked) mask_pairs(weights, shape, mask, queries, first_key, count, streams_keys);
  FOR_STREAMED(j, count)
    FOR_OWN(i) {
      weights[j][i] = exp_of(weights[j][i] - OF_QUERY(origin));
      gradients[j][i] *= weights[j][i];
    }
}
