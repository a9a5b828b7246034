// Attention for any problem, in f32 arithmetic. A work-group holds a tile of queries, and takes the
// keys a tile at a time, with an online softmax.
//
//   IS_SPLIT  1 to leave parts for attention_merge.cl; not on a CPU

#include "backends/common/attention/kernels/attention_rows.cl"
#include "backends/common/attention/kernels/attention_tiles.cl"

KERNEL(GROUP_SIZE)
attention_tiled(ATTENTION_INPUTS, ATTENTION_RESULTS) {
  OPEN_ATTENTION_INPUTS;
  OPEN_ATTENTION_RESULTS;
  DECLARE_TILE_ROOM(room);
  SHARED QueryTile queries;
  SHARED KeyTile keys;
  index_t tile = group_id();
  const index_t own_split = IS_SPLIT ? divmod(&tile, split.splits) : 0;
  const Job job = job_of(&shape, kv_lengths, fault, tile, shape.queries * shape.group.value, true);
  find_queries(&queries, &shape, &job, shape.y, job.first, job.count);
  sync_tile();
  HeldRows held;
  hold_rows(&held, head_rows(&shape, q, queries.q, shape.q, job.count), room);

  Sums sums;
  lanes_t greatest[OWN_VECTORS], total[OWN_VECTORS];
  FOR_COLUMNS(c, shape.value_size)
    FOR_OWN(i) sums[c][i] = 0;
  FOR_OWN(i) {
    greatest[i] = MINUS_INFINITY;
    total[i] = 0;
  }
  Span band = keys_of_queries(&shape, job.length, query_of_row(&shape, job.first),
                              query_of_row(&shape, job.first + job.count - 1));
  if (IS_SPLIT) band = share_of_keys(&split, band, own_split, TILE);
  for (index_t first = band.first; first < band.end; first += TILE) {
    const int count = index_min(band.end - first, TILE);
    sync_tile();
    find_keys(&keys, &shape, block_table, fault, &job, first, count);
    sync_tile();
    Pairs scores;
    const Rows k_rows = head_rows(&shape, k, keys.k, shape.k, count);
    stage_rows(k_rows, room);
    dot_products(scores, &held, k_rows, room);
    make_scores(scores, scoring, count);
    if (!is_unmasked(&shape, &job, job.first, job.count, first, TILE)) {
      mask_pairs(scores, &shape, mask, &queries, first, count, true);
    }

    lanes_t raised[OWN_VECTORS], origin[OWN_VECTORS], shrink[OWN_VECTORS];
    FOR_OWN(i) raised[i] = greatest[i];
    FOR_STREAMED(j, count)
      FOR_OWN(i) raised[i] = scores[j][i] > raised[i] ? scores[j][i] : raised[i];
    greatest_of_row(raised, room);
    FOR_OWN(i) {
      origin[i] = score_origin(raised[i]);
      shrink[i] = exp_of(greatest[i] - origin[i]);
      greatest[i] = raised[i];
      total[i] *= shrink[i];
    }
    FOR_COLUMNS(c, shape.value_size)
      FOR_OWN(i) sums[c][i] *= shrink[i];
    FOR_STREAMED(j, count)
      FOR_OWN(i) {
        scores[j][i] = exp_of(scores[j][i] - origin[i]);
        total[i] += scores[j][i];
      }
    const Rows v_rows = value_rows(&shape, v, keys.v, shape.v, count);
    stage_rows(v_rows, room);
    add_products(sums, scores, v_rows, room);
  }

  total_of_row(total, room);
#if IS_SPLIT
  const index_t width = (shape.value_size + 31) / 32 * 32;
  FOR_OWN(i) {
    if (own_row(i) >= job.count) continue;
    const index_t part =
        part_index(&split, job.batch, job.key_head, job.first + own_row(i), own_split);
    const Weight weight = {greatest[i], total[i]};
    if (is_first_in_row()) part_weights[part] = weight;
    FOR_COLUMNS(c, width) {
      if (own_column(c) < width) part_values[part * width + own_column(c)] = sums[c][i];
    }
  }
#else
  lanes_t share[OWN_VECTORS];
  FOR_OWN(i) share[i] = total[i] == 0.0f ? 0.0f : 1.0f / total[i];
  FOR_COLUMNS(c, shape.value_size)
    FOR_OWN(i) sums[c][i] *= share[i];
  store_rows(value_rows(&shape, y, queries.output, shape.y, job.count), sums, room);
  if (split.has_lse && is_first_in_row()) {
    FOR_OWN(i)
      for (int lane = 0; lane < LANES && own_row(i) + lane < job.count; ++lane) {
        lse[query_offset(&shape, &job, shape.lse, job.first + own_row(i) + lane)] =
            LANE(greatest[i], lane) + log(LANE(total[i], lane));
      }
  }
#endif
}
