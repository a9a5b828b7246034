// The tiles of the tiled attention kernels, and the masking of their pairs.
//
// The queries that read one key head are counted together, head by head within each query. So a
// tile of keys is read once for its whole group, and a tile of queries has a narrow band.
//
//   ON_CPU or ON_TENSOR_CORES  picks the products, if one is defined

#include "backends/common/attention/kernels/attention_keys.cl"
#ifdef ON_CPU
#include "backends/common/attention/kernels/tile_products_cpu.cl"
#elif defined(ON_TENSOR_CORES)
#include "backends/common/attention/kernels/tile_products_mma.cl"
#else
#include "backends/common/attention/kernels/tile_products.cl"
#endif

#define LANE(vector, lane) ((float*)&(vector))[lane]

// What a work-group works on.
typedef struct {
  index_t batch, key_head, length;
  index_t first;  // Of its held rows.
  int count;
} Job;

// A causal head's last queries take the longest, so they start first.
FUNCTION Job job_of(const AttentionShape* shape, GLOBAL const u8* kv_lengths, GLOBAL Fault* fault,
                    index_t index, index_t rows, const bool last_first) {
  const index_t tiles = ceil_div(rows, OWN_ROWS);
  const index_t head = index / tiles, tile = index % tiles;
  Job job;
  job.batch = head / shape->key_heads;
  job.key_head = head % shape->key_heads;
  job.length = sequence_length(shape, kv_lengths, fault, job.batch);
  job.first = (last_first ? tiles - 1 - tile : tile) * OWN_ROWS;
  job.count = index_min(rows - job.first, OWN_ROWS);
  return job;
}

FUNCTION index_t query_of_row(const AttentionShape* shape, index_t row) {
  divmod(&row, shape->group);
  return row;
}

// The offset of a query's row in an operand.
FUNCTION index_t query_offset(const AttentionShape* shape, const Job* job,
                              const AttentionStrides strides, index_t row) {
  const index_t member = divmod(&row, shape->group);
  return row_offset(strides, job->batch, job->key_head * shape->group.value + member, row);
}

// `output` is where the tile's rows of y, or of dy, lie. The tables cover a whole tile, with -1 and
// no keys past `count`.
typedef struct {
  index_t q[TILE], output[TILE], mask[TILE];
  Span keys[TILE];
} QueryTile;

FUNCTION void find_queries(SHARED_POINTER QueryTile* tile, const AttentionShape* shape,
                           const Job* job, const AttentionStrides output, index_t first,
                           int count) {
  FOR_EACH_IN_GROUP(at, TILE) {
    const bool exists = at < count;
    const index_t row = exists ? first + at : first;
    const Span keys = keys_of_query(shape, job->length, query_of_row(shape, row));
    tile->q[at] = exists ? query_offset(shape, job, shape->q, row) : -1;
    tile->output[at] = exists ? query_offset(shape, job, output, row) : -1;
    tile->mask[at] = query_offset(shape, job, shape->mask, row);
    tile->keys[at].first = keys.first;
    tile->keys[at].end = exists ? keys.end : 0;
  }
}

typedef struct {
  index_t k[TILE], v[TILE];
} KeyTile;

FUNCTION void find_keys(SHARED_POINTER KeyTile* tile, const AttentionShape* shape,
                        GLOBAL const u8* block_table, GLOBAL Fault* fault, const Job* job,
                        index_t first, int count) {
  FOR_EACH_IN_GROUP(at, TILE) {
    KeyRows rows = {-1, -1};
    if (at < count)
      rows = key_rows(shape, block_table, fault, job->batch, job->key_head, first + at);
    tile->k[at] = rows.k;
    tile->v[at] = rows.v;
  }
}

// Whether the band keeps every pair of so many rows of queries and a tile of keys, and nothing
// else masks them.
FUNCTION bool is_unmasked(const AttentionShape* shape, const Job* job, index_t first_row, int rows,
                          index_t first_key, int keys) {
  const Span common = keys_of_queries(shape, job->length, query_of_row(shape, first_row + rows - 1),
                                      query_of_row(shape, first_row));
  return mask_kind(shape) == NO_MASK && first_key >= common.first && first_key + keys <= common.end;
}

// Of a tile of `count` streamed rows, which are the keys or else the queries.
FUNCTION void mask_pairs(Pairs scores, const AttentionShape* shape, GLOBAL const u8* mask,
                         SHARED_POINTER const QueryTile* queries, index_t first_key, int count,
                         const bool streams_keys) {
  FOR_STREAMED(j, count)
    FOR_OWN(i)
      for (int lane = 0; lane < LANES; ++lane) {
        const int query = streams_keys ? own_row(i) + lane : streamed_row(j);
        const index_t key = first_key + (streams_keys ? streamed_row(j) : own_row(i) + lane);
        const bool is_kept = key >= queries->keys[query].first && key < queries->keys[query].end;
        LANE(scores[j][i], lane) =
            is_kept ? masked_score(shape, mask, queries->mask[query], key, LANE(scores[j][i], lane))
                    : MINUS_INFINITY;
      }
}

FUNCTION void make_scores(Pairs products, const AttentionScoring scoring, int count) {
  FOR_STREAMED(j, count)
    FOR_OWN(i) products[j][i] = capped_score(scoring, products[j][i]);
}
