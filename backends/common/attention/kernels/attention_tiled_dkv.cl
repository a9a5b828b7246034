// dk and dv, with a tile of keys for each work-group, which takes all queries that read them.

#include "backends/common/attention/kernels/attention_gradient.cl"

KERNEL(GROUP_SIZE)
attention_tiled_dkv(ATTENTION_INPUTS, BUFFER(const f32, lse), BUFFER(const ELEMENT, dy),
                    BUFFER(const f32, deltas), BUFFER(ELEMENT, dk), BUFFER(ELEMENT, dv),
                    const AttentionGradients strides) {
  OPEN_ATTENTION_INPUTS;
  OPEN(const f32, lse);
  OPEN(const ELEMENT, dy);
  OPEN(const f32, deltas);
  OPEN(ELEMENT, dk);
  OPEN(ELEMENT, dv);
  SHARED TileRoom room;
  SHARED QueryTile queries;
  SHARED QueryNumbers numbers;
  SHARED KeyTile keys, outputs;
  const Job job = job_of(&shape, kv_lengths, fault, shape.keys, false);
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
  hold_rows(&held_k, tile_rows(k, keys.k, shape.k, shape.head_size, present), &room);
  hold_rows(&held_v, tile_rows(v, keys.v, shape.v, shape.value_size, present), &room);

  Sums dk_sums, dv_sums;
  FOR_COLUMNS(c, shape.head_size) FOR_OWN(i) dk_sums[c][i] = 0;
  FOR_COLUMNS(c, shape.value_size) FOR_OWN(i) dv_sums[c][i] = 0;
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
    const Rows q_rows = tile_rows(q, queries.q, shape.q, shape.head_size, count);
    const Rows dy_rows = tile_rows(dy, queries.output, strides.dy, shape.value_size, count);
    Pairs weights, gradients;
    dot_products(weights, &held_k, q_rows, &room);
    dot_products(gradients, &held_v, dy_rows, &room);
    make_gradients(weights, gradients, &shape, scoring, mask, &queries, &numbers, job.first, count,
                   !is_unmasked(&shape, &job, first, count, job.first, OWN_ROWS), false);
    add_products(dv_sums, weights, dy_rows, &room);
    add_products(dk_sums, gradients, q_rows, &room);
  }
  FOR_COLUMNS(c, shape.head_size) FOR_OWN(i) dk_sums[c][i] *= scoring.scale;
  store_rows(tile_rows(dk, outputs.k, strides.dk, shape.head_size, job.count), dk_sums, &room);
  store_rows(tile_rows(dv, outputs.v, strides.dv, shape.value_size, job.count), dv_sums, &room);
}
