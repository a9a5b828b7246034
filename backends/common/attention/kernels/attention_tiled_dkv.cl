// dk and dv, with a tile of keys for each work-group, which takes all queries that read them.
//
//   MAKES_DK, MAKES_DV  both 1, unless there are too few registers for the sums of both

#include "backends/common/attention/kernels/attention_gradient.cl"

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS)
attention_tiled_dkv(ATTENTION_INPUTS, BUFFER(const f32, lse), BUFFER(const ELEMENT, dy),
                    BUFFER(const f32, deltas), BUFFER(ELEMENT, dk), BUFFER(ELEMENT, dv),
                    const AttentionGradients strides) {
  OPEN_ATTENTION_INPUTS;
  OPEN(const f32, lse);
  OPEN(const ELEMENT, dy);
  OPEN(const f32, deltas);
  OPEN(ELEMENT, dk);
  OPEN(ELEMENT, dv);
  DECLARE_TILE_ROOM(room);
  SHARED QueryTile queries;
  SHARED QueryNumbers numbers;
  SHARED KeyTile keys, outputs;
  const Job job = job_of(&shape, kv_lengths, fault, group_id(), shape.keys, false);
  // Keys past the length are not read, but their gradients are written.
  const int present = span_within(0, job.length - job.first, job.count).end;
  find_keys(&keys, &shape, block_table, fault, &job, job.first, present);
  FOR_EACH_IN_GROUP(at, TILE) {
    const index_t key = job.first + at;
    outputs.k[at] = at < job.count ? row_offset(strides.dk, job.batch, job.key_head, key) : -1;
    outputs.v[at] = at < job.count ? row_offset(strides.dv, job.batch, job.key_head, key) : -1;
  }
  sync_tile();
  HeldRows held_k, held_v;
  hold_rows(&held_k, head_rows(&shape, k, keys.k, shape.k, present), room);
  hold_rows(&held_v, value_rows(&shape, v, keys.v, shape.v, present), room);

  Sums dk_sums, dv_sums;
  FOR_COLUMNS(c, shape.head_size)
    FOR_OWN(i) dk_sums[c][i] = 0;
  FOR_COLUMNS(c, shape.value_size)
    FOR_OWN(i) dv_sums[c][i] = 0;
  const Span band = queries_of_keys(&shape, job.length, job.first, job.first + present - 1);
  const index_t end = present == 0 || shape.heads == 0 ? 0 : band.end * shape.group.value;
  for (index_t first = band.first * shape.group.value; first < end; first += TILE) {
    const int count = index_min(end - first, TILE);
    sync_tile();
    find_queries(&queries, &shape, &job, strides.dy, first, count);
    FOR_EACH_IN_GROUP(at, TILE) {
      const float origin = at < count ? lse[query_offset(&shape, &job, shape.lse, first + at)] : 0;
      numbers.origin[at] = score_origin(origin);
      numbers.delta[at] = at < count ? deltas[delta_offset(&shape, &job, first + at)] : 0;
    }
    sync_tile();
    const Rows q_rows = head_rows(&shape, q, queries.q, shape.q, count);
    const Rows dy_rows = value_rows(&shape, dy, queries.output, strides.dy, count);
    stage_rows(q_rows, room);
    stage_rows(dy_rows, room);
    Pairs weights, gradients;
    dot_products(weights, &held_k, q_rows, room);
    dot_products(gradients, &held_v, dy_rows, room);
    make_gradients(weights, gradients, &shape, scoring, mask, &queries, &numbers, job.first, count,
                   !is_unmasked(&shape, &job, first, count, job.first, OWN_ROWS), false);
    if (MAKES_DV) add_products(dv_sums, weights, dy_rows, room);
    if (MAKES_DK) add_products(dk_sums, gradients, q_rows, room);
  }
  FOR_COLUMNS(c, shape.head_size)
    FOR_OWN(i) dk_sums[c][i] *= scoring.scale;
  if (MAKES_DK) store_rows(head_rows(&shape, dk, outputs.k, strides.dk, job.count), dk_sums, room);
  if (MAKES_DV) store_rows(value_rows(&shape, dv, outputs.v, strides.dv, job.count), dv_sums, room);
}
