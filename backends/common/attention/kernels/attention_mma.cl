// Attention on mma.sync, for f16 and bf16 from sm_80.
//
// A work-group keeps a tile of rows in shared memory, and streams the keys and values past it. For
// one query a sequence the tile is a single warp's, and the keys are split to fill the device.
//
//   HEAD, VALUE   the head sizes, rounded up to 32
//   STRIPS        of 16 rows, for each warp
//   TILE_KEYS     a multiple of 16, with 8, 16 or 32 for each warp to fetch
//   STAGES        of the ring, which holds tiles of k and of v in turns
//   IS_SPLIT      1 to leave parts for attention_merge.cl
//   GROUP_SIZE, SHARED_BYTES

#include "backends/common/attention/kernels/attention_keys.cl"
#include "backends/common/attention/kernels/attention_lines.cl"
#include "backends/common/attention/kernels/attention_rows.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/quick_math.cl"

#define TILE_ROWS (GROUP_SIZE / 32 * STRIPS * 16)
#define STAGE_BYTES (TILE_KEYS * PITCH(HEAD > VALUE ? HEAD : VALUE))

// A lane has two rows of each strip.
#define FOR_OWN_ROWS(strip, lower) \
  UNROLL_FOR(strip, STRIPS)        \
    UNROLL_FOR(lower, 2)
#define warp_row() ((u32)local_id() / 32 * STRIPS * 16)
#define own_row(strip, lower) (warp_row() + 16 * (strip) + 8 * (lower) + lane_id() / 4)

DECLARE_VECTOR(Chunk, u32, 4)
DECLARE_VECTOR(Pair, float, 2)
DEFINE_SHUFFLE(offset_of_lane, index_t, word_of_lane)

// What a work-group works on.
typedef struct {
  index_t batch, key_head, first_row, last_row, split, length;
  Span keys;
  Span common_keys;  // Those that every row keeps.
} Work;

FUNCTION Work work_of_group(const AttentionShape* shape, const AttentionSplit* split,
                            GLOBAL const u8* kv_lengths, GLOBAL Fault* fault) {
  Work work;
  work.batch = group_id();
  work.split = IS_SPLIT ? divmod(&work.batch, split->splits) : 0;
  // Late causal rows have the most keys, so they start first.
  work.first_row = (split->tiles.value - 1 - divmod(&work.batch, split->tiles)) * TILE_ROWS;
  work.last_row = index_min(work.first_row + TILE_ROWS, split->rows.value) - 1;
  work.key_head = divmod(&work.batch, split->key_heads);
  work.length = sequence_length(shape, kv_lengths, fault, work.batch);
  const index_t first = row_at(shape, 0, 0, work.first_row).query,
                last = row_at(shape, 0, 0, work.last_row).query;
  work.keys = keys_of_queries(shape, work.length, first, last);
  work.common_keys = keys_of_queries(shape, work.length, last, first);
  if (IS_SPLIT) work.keys = share_of_keys(split, work.keys, work.split, TILE_KEYS);
  return work;
}

// Rows past the edge repeat the last.
FUNCTION Row row_of_tile(const AttentionShape* shape, const Work* work, index_t row) {
  return row_at(shape, work->batch, work->key_head,
                index_min(work->first_row + row, work->last_row));
}

// A warp starts to copy so many lines, which have room for `size` elements and take `columns`. Lane
// l gives the offset of line l, or -1 for zeros.
FUNCTION void fetch_lines(u32 to, GLOBAL const ELEMENT* from, index_t offset, const int lines,
                          const int size, index_t columns) {
  const u32 across = size % 64 == 0 ? 8 : 4, line = lane_id() / across,
            column = lane_id() % across * 8;
  to += line * PITCH(size) + 2 * column;
  UNROLL_FOR(i, lines * across / 32) {
    const index_t start = offset_of_lane(offset, line + 32 / across * i);
    UNROLL_FOR(j, size / 8 / across) {
      copy_async(to + 32 / across * i * PITCH(size) + 16 * across * j,
                 from + start + column + 8 * across * j, 16,
                 start >= 0 && column + 8 * across * j < columns);
    }
  }
}

// Fetches tile after tile into the ring. Keys that no row needs, which may be NaN, become zeros.
typedef struct {
  GLOBAL const ELEMENT *k, *v;
  GLOBAL const u8* block_table;
  GLOBAL Fault* fault;
  index_t key;
  u32 ring, stage;
} Loader;

FUNCTION u32 next_stage(u32 ring, u32 stage) {
  return stage == ring + (STAGES - 1) * STAGE_BYTES ? ring : stage + STAGE_BYTES;
}

FUNCTION void fetch_tile(const AttentionShape* shape, const Work* work, Loader* loader,
                         const bool of_values) {
  const int size = of_values ? VALUE : HEAD, lines = TILE_KEYS / (GROUP_SIZE / 32);
  const u32 first = (u32)local_id() / 32 * lines;
  const index_t key = loader->key + first + lane_id() % lines;
  KeyRows rows = {-1, -1};
  if (key < work->keys.end)
    rows = key_rows(shape, loader->block_table, loader->fault, work->batch, work->key_head, key);
  fetch_lines(loader->stage + first * PITCH(size), of_values ? loader->v : loader->k,
              of_values ? rows.v : rows.k, lines, size,
              of_values ? shape->value_size : shape->head_size);
  commit_copies();
  loader->stage = next_stage(loader->ring, loader->stage);
  if (of_values) loader->key += TILE_KEYS;
}

// Waits for the next tile, which is of keys or `of_values`, and refills the stage of the last.
FUNCTION u32 take_tile(const AttentionShape* shape, const Work* work, Loader* loader,
                       const bool of_values) {
  wait_for_copies(STAGES - 2);
  sync_group();
  fetch_tile(shape, work, loader, of_values == STAGES % 2);
  return loader->stage;
}

FUNCTION void multiply_keys(float (*scores)[TILE_KEYS / 8][4], u32 queries, u32 keys) {
  queries += warp_row() * PITCH(HEAD) + DOWN_THEN_ACROSS(HEAD);
  keys += ACROSS_THEN_DOWN(HEAD);
  UNROLL_FOR(step, HEAD / 16) {
    u32 a[STRIPS][4], b[4];
    UNROLL_FOR(strip, STRIPS)
      load_matrices(a[strip], queries + strip * 16 * PITCH(HEAD) + 32 * step, false);
    UNROLL_FOR(j, TILE_KEYS / 16) {
      load_matrices(b, keys + j * 16 * PITCH(HEAD) + 32 * step, false);
      FOR_OWN_ROWS(strip, later) mma(scores[strip][2 * j + later], a[strip], b + 2 * later);
    }
  }
}

// The sums of one product lie in a warp just as the next wants its left factor.
FUNCTION void multiply_values(float (*sums)[VALUE / 8][4], float (*weights)[TILE_KEYS / 8][4],
                              u32 values) {
  values += DOWN_THEN_ACROSS(VALUE);
  UNROLL_FOR(step, TILE_KEYS / 16) {
    u32 a[STRIPS][4], b[4];
    UNROLL_FOR(strip, STRIPS)
      UNROLL_FOR(i, 4) {
        const float* pair = weights[strip][2 * step + i / 2] + i % 2 * 2;
        a[strip][i] = ROUND_PAIR(ELEMENT, pair[0], pair[1]);
      }
    UNROLL_FOR(j, VALUE / 16) {
      load_matrices(b, values + step * 16 * PITCH(VALUE) + 32 * j, true);
      FOR_OWN_ROWS(strip, later) mma(sums[strip][2 * j + later], a[strip], b + 2 * later);
    }
  }
}

// This lane's `i`th element of the upper or the `lower` row.
#define IN_ROW(fragments, lower, i) (fragments)[(i) / 2][2 * (lower) + (i) % 2]

FUNCTION void mask_row(const AttentionShape* shape, const Work* work, GLOBAL const u8* mask,
                       const Row row, index_t first_key, float (*scores)[4], const int lower) {
  const Span kept = keys_of_query(shape, work->length, row.query);
  UNROLL_FOR(i, TILE_KEYS / 4) {
    const index_t key = first_key + i / 2 * 8 + lane_id() % 4 * 2 + i % 2;
    IN_ROW(scores, lower, i) =
        is_in_span(kept, key)
            ? masked_score(shape, mask, ROW_OFFSET(shape->mask, row), key, IN_ROW(scores, lower, i))
            : MINUS_INFINITY;
  }
}

FUNCTION float across_lanes(float value, int distance) {
  return float_of(word_across(bits_of(value), distance));
}

// One step of the online softmax: scores become weights. `weight->sum` is of this lane's keys.
FUNCTION void weigh_row(Weight* weight, float (*scores)[4], float (*sums)[4], const int lower) {
  float greatest = weight->greatest;
  UNROLL_FOR(i, TILE_KEYS / 4) greatest = fmax(greatest, IN_ROW(scores, lower, i));
  UNROLL_FOR(i, 2) greatest = fmax(greatest, across_lanes(greatest, 1 << i));
  const float origin = score_origin(greatest),
              decay = quick_exp2((weight->greatest - origin) * LOG2_E);
  weight->greatest = greatest;
  weight->sum *= decay;
  UNROLL_FOR(i, TILE_KEYS / 4) {
    IN_ROW(scores, lower, i) = quick_exp2((IN_ROW(scores, lower, i) - origin) * LOG2_E);
    weight->sum += IN_ROW(scores, lower, i);
  }
  UNROLL_FOR(i, VALUE / 4) IN_ROW(sums, lower, i) *= decay;
}

// Four lanes trade their pairs, so that each stores 16 bytes. The whole warp calls it.
FUNCTION void store_row(GLOBAL ELEMENT* to, index_t columns, float (*sums)[4], const int lower,
                        float factor) {
  UNROLL_FOR(j, VALUE / 32) {
    Chunk words;
    UNROLL_FOR(i, 4) {
      const float* pair = sums[4 * j + i] + 2 * lower;
      words.lane[i] = ROUND_PAIR(ELEMENT, factor * pair[0], factor * pair[1]);
    }
    transpose_among_lanes(words.lane, 4, 1);
    const index_t column = 32 * j + lane_id() % 4 * 8;
    if (column < columns) STORE_VECTOR(Chunk, to + column, words);
  }
}

KERNEL(GROUP_SIZE) attention_mma(ATTENTION_INPUTS, ATTENTION_RESULTS) {
  OPEN_ATTENTION_INPUTS;
  OPEN_ATTENTION_RESULTS;
  DECLARE_SHARED_MEMORY(memory);
  const Work work = work_of_group(&shape, &split, kv_lengths, fault);
  const u32 queries = shared_address(memory), ring = queries + TILE_ROWS * PITCH(HEAD);
  // Missing rows are zeros: fetched again and again, the last would be a hot spot in the cache.
  const index_t line = warp_row() + lane_id() % (16 * STRIPS);
  const Row fetched = row_of_tile(&shape, &work, line);
  fetch_lines(queries + warp_row() * PITCH(HEAD), q,
              work.first_row + line <= work.last_row ? ROW_OFFSET(shape.q, fetched) : -1,
              16 * STRIPS, HEAD, shape.head_size);
  Loader loader = {k, v, block_table, fault, work.keys.first, ring, ring};
  UNROLL_FOR(stage, STAGES - 1) fetch_tile(&shape, &work, &loader, stage % 2);

  float sums[STRIPS][VALUE / 8][4] = {{{0}}};
  Weight weights[STRIPS][2];
  FOR_OWN_ROWS(strip, lower) {
    weights[strip][lower].greatest = MINUS_INFINITY;
    weights[strip][lower].sum = 0;
  }
  _Pragma("unroll 1") for (index_t key = work.keys.first; key < work.keys.end; key += TILE_KEYS) {
    float scores[STRIPS][TILE_KEYS / 8][4] = {{{0}}};
    multiply_keys(scores, queries, take_tile(&shape, &work, &loader, false));
    const u32 values = take_tile(&shape, &work, &loader, true);
    FOR_OWN_ROWS(strip, lower) UNROLL_FOR(i, TILE_KEYS / 4) {
      IN_ROW(scores[strip], lower, i) = capped_score(scoring, IN_ROW(scores[strip], lower, i));
    }
    if (mask_kind(&shape) != NO_MASK || key < work.common_keys.first ||
        key + TILE_KEYS > work.common_keys.end) {
      FOR_OWN_ROWS(strip, lower) {
        const Row row = row_of_tile(&shape, &work, own_row(strip, lower));
        mask_row(&shape, &work, mask, row, key, scores[strip], lower);
      }
    }
    FOR_OWN_ROWS(strip, lower) weigh_row(&weights[strip][lower], scores[strip], sums[strip], lower);
    multiply_values(sums, scores, values);
  }
  wait_for_copies(0);

  FOR_OWN_ROWS(strip, lower) {
    Weight weight = weights[strip][lower];
    UNROLL_FOR(i, 2) weight.sum += across_lanes(weight.sum, 1 << i);
    const index_t in_head = work.first_row + own_row(strip, lower);
    const bool exists = in_head <= work.last_row, leads = exists && lane_id() % 4 == 0;
    if (IS_SPLIT) {
      const index_t part = part_index(&split, work.batch, work.key_head, in_head, work.split);
      if (leads) part_weights[part] = weight;
      UNROLL_FOR(j, VALUE / 8) {
        const Pair pair = {{sums[strip][j][2 * lower], sums[strip][j][2 * lower + 1]}};
        if (exists)
          STORE_VECTOR(Pair, part_values + part * VALUE + 8 * j + lane_id() % 4 * 2, pair);
      }
    } else {
      const Row row = row_of_tile(&shape, &work, own_row(strip, lower));
      store_row(y + ROW_OFFSET(shape.y, row), exists ? shape.value_size : 0, sums[strip], lower,
                normalizer(weight));
      if (leads && split.has_lse) lse[ROW_OFFSET(shape.lse, row)] = log_sum_exp(weight);
    }
  }
}
