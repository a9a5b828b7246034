// dq, with a tile of queries for each work-group. It leaves their deltas for
// attention_tiled_dkv.cl.

#include "backends/common/attention/kernels/attention_gradient.cl"

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS)
attention_tiled_dq(ATTENTION_INPUTS, BUFFER(const ELEMENT, y), BUFFER(const f32, lse),
                   BUFFER(const ELEMENT, dy), BUFFER(f32, deltas), BUFFER(ELEMENT, dq),
                   const AttentionGradients strides) {
  OPEN_ATTENTION_INPUTS;
  OPEN(const ELEMENT, y);
  OPEN(const f32, lse);
  OPEN(const ELEMENT, dy);
  OPEN(f32, deltas);
  OPEN(ELEMENT, dq);
  DECLARE_TILE_ROOM(room);
  SHARED QueryTile queries;
  SHARED QueryNumbers numbers;
  SHARED KeyTile keys;
  SHARED index_t dq_rows[TILE];
  const Job job =
      job_of(&shape, kv_lengths, fault, group_id(), shape.queries * shape.group.value, true);
  find_queries(&queries, &shape, &job, strides.dy, job.first, job.count);
  FOR_EACH_IN_GROUP(at, TILE) {
    const index_t row = job.first + at;
    float origin = 0, delta = 0;
    dq_rows[at] = -1;
    if (at < job.count) {
      GLOBAL const ELEMENT* const y_row = y + query_offset(&shape, &job, shape.y, row);
      for (index_t c = 0; c < shape.value_size; ++c) {
        delta += WIDEN(ELEMENT, y_row[c * shape.y.column]) *
                 WIDEN(ELEMENT, dy[queries.output[at] + c * strides.dy.column]);
      }
      deltas[delta_offset(&shape, &job, row)] = delta;
      origin = lse[query_offset(&shape, &job, shape.lse, row)];
      dq_rows[at] = query_offset(&shape, &job, strides.dq, row);
    }
    numbers.origin[at] = score_origin(origin);
    numbers.delta[at] = delta;
  }
  sync_tile();
  HeldRows held_q, held_dy;
  hold_rows(&held_q, head_rows(&shape, q, queries.q, shape.q, job.count), room);
  hold_rows(&held_dy, value_rows(&shape, dy, queries.output, strides.dy, job.count), room);

  Sums sums;
  FOR_COLUMNS(c, shape.head_size)
    FOR_OWN(i) sums[c][i] = 0;
  const Span band = keys_of_queries(&shape, job.length, query_of_row(&shape, job.first),
                                    query_of_row(&shape, job.first + job.count - 1));
  for (index_t first = band.first; first < band.end; first += TILE) {
    const int count = index_min(band.end - first, TILE);
    sync_tile();
    find_keys(&keys, &shape, block_table, fault, &job, first, count);
    sync_tile();
    const Rows k_rows = head_rows(&shape, k, keys.k, shape.k, count);
    const Rows v_rows = value_rows(&shape, v, keys.v, shape.v, count);
    stage_rows(k_rows, room);
    stage_rows(v_rows, room);
    Pairs weights, gradients;
    dot_products(weights, &held_q, k_rows, room);
    dot_products(gradients, &held_dy, v_rows, room);
    make_gradients(weights, gradients, &shape, scoring, mask, &queries, &numbers, first, count,
                   !is_unmasked(&shape, &job, job.first, job.count, first, TILE), true);
    add_products(sums, gradients, k_rows, room);
  }
  FOR_COLUMNS(c, shape.head_size)
    FOR_OWN(i) sums[c][i] *= scoring.scale;
  store_rows(head_rows(&shape, dq, dq_rows, strides.dq, job.count), sums, room);
}
