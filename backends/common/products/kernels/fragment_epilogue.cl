// The epilogue of a warp's sums, in the fragment layout that mma and wgmma share.
//
//   FRAGMENTS      of 8 columns each, side by side
//   WIDE_STORES    1 if y has 16-bit floats in aligned runs of eight columns
//   COLUMN_STORES  1 if it has them in aligned runs of four rows
//   ROW_STORES     1 if it has 16-bit or 32-bit floats in rows that are not so aligned
//   Y_RUN          otherwise 2 if it has aligned pairs of columns
//   WIDE_SIDE      1 if the side has 16-bit floats in aligned runs of eight columns
//   WIDE_BIAS      the same for the bias

#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/warp_matrix.cl"
#include "backends/common/products/kernels/epilogue.cl"

DECLARE_VECTOR(Chunk, u32, 4)

// Floats get their fused epilogue in passes of their own, ahead of the stores. Element by element,
// each load would wait for a branch and a store.
#define FUSES_AHEAD (FUSED && !INTEGER)

// This lane's pairs of 16-bit elements in four fragments of a row, by one load and a trade.
FUNCTION Chunk load_pairs(const Shape* s, GLOBAL const void* line, index_t first_column) {
  const index_t column = index_min(first_column + (u32)local_id() % 4 * 8, s->columns - 8);
  Chunk words = LOAD_VECTOR(Chunk, (GLOBAL const u16*)line + column);
  transpose_among_lanes(words.lane, 4, 1);
  return words;
}

#define ROW_SUM(i) sums[(i) / 2][2 * lower + (i) % 2]
#define ADD_OPERAND(type, is_wide, line, stride, scale)                                        \
  UNROLL for (int j = 0; j < FRAGMENTS; j += 4) {                                              \
    Chunk words;                                                                               \
    if (is_wide) words = load_pairs(s, line, first_column + 8 * j);                            \
    UNROLL for (int i = 0; i < 8 && j + i / 2 < FRAGMENTS; ++i) {                              \
      const index_t column = first_column + 8 * (j + i / 2) + (u32)local_id() % 4 * 2 + i % 2; \
      const type stored = is_wide ? (type)(words.lane[i / 2] >> i % 2 * 16)                    \
                                  : line[index_min(column, s->columns - 1) * stride];          \
      ROW_SUM(2 * j + i) += scale * WIDEN(type, stored);                                       \
    }                                                                                          \
  }

// For the upper or the `lower` of this lane's two rows, at `line`. The whole warp calls it.
FUNCTION void fuse_row(const Shape* s, const Epilogue line, sum_t (*sums)[4], const int lower,
                       index_t first_column) {
#if FUSES_AHEAD
  UNROLL_FOR(i, 2 * FRAGMENTS) ROW_SUM(i) *= line.alpha;
  if (s->has_side) ADD_OPERAND(SIDE_TYPE, WIDE_SIDE, line.side, s->side.channel, line.side_scale)
  if (s->has_bias) ADD_OPERAND(BIAS_TYPE, WIDE_BIAS, line.bias, s->bias.channel, 1)
  if (s->relu) {
    UNROLL_FOR(i, 2 * FRAGMENTS) ROW_SUM(i) = RELU(ROW_SUM(i));
  }
#endif
}

// Finds this lane's two `lines` among the 16 from `first_row`, and fuses both.
FUNCTION void start_strip(const Shape* s, const Epilogue group, Epilogue* lines, sum_t (*sums)[4],
                          index_t first_row, index_t first_column) {
  UNROLL_FOR(lower, 2) {
    const index_t row = first_row + (u32)local_id() % 32 / 4 + 8 * lower;
    lines[lower] = at_row(s, group, index_min(row, s->rows - 1));
    fuse_row(s, lines[lower], sums, lower, first_column);
  }
}

// What is left of the epilogue after fuse_row, without the rounding and with it.
#if FUSES_AHEAD
#define sum_value(s, line, column, sum) (sum)
#define finish_sum(s, line, column, sum) NARROW(Y_TYPE, sum)
#else
#define sum_value epilogue_value
#define finish_sum finish
#endif

#if WIDE_STORES || COLUMN_STORES
// This lane's two adjacent elements of the fragment from `column`. Past the edge it repeats the
// last.
FUNCTION u32 finish_pair(const Shape* s, const Epilogue row, index_t column, const sum_t* sums) {
  const index_t own = column + (u32)local_id() % 4 * 2;
  return ROUND_PAIR(Y_TYPE, sum_value(s, row, index_min(own, s->columns - 1), sums[0]),
                    sum_value(s, row, index_min(own + 1, s->columns - 1), sums[1]));
}
#endif

// Two, four or eight bytes, in one predicated instruction, where the compiler would branch.
FUNCTION void store_words_if(bool exists, GLOBAL Y_TYPE* to, const u32* words, const int bytes) {
#define STORE_IF(store)                                                                   \
  asm volatile("{ .reg .pred exists; setp.ne.b32 exists, %0, 0; @exists st.global." store \
               "; }" ::"r"((int)exists),                                                  \
               "l"(to), "r"(words[0]), "r"(words[bytes / 8])                              \
               : "memory")
  if (bytes == 2) STORE_IF("b16 [%1], %2");
  if (bytes == 4) STORE_IF("b32 [%1], %2");
  if (bytes == 8) STORE_IF("v2.b32 [%1], {%2, %3}");
}

FUNCTION void store_if(bool exists, GLOBAL Y_TYPE* to, const RunY run) {
  union {
    RunY run;
    u32 words[2];
  } bits = {run};
  if (sizeof(RunY) >= 2 && sizeof(RunY) <= 8) {
    store_words_if(exists, to, bits.words, sizeof(RunY));
  } else if (exists) {
    STORE_VECTOR(RunY, to, run);
  }
}

// The upper or the `lower` of this lane's two rows, after fuse_row. The whole warp calls it.
FUNCTION void store_fragment_row(const Shape* s, const Epilogue line, bool row_exists,
                                 sum_t (*sums)[4], const int lower, index_t first_column) {
  const u32 lane = (u32)local_id() % 4;
#if WIDE_STORES
  // Four lanes trade their pairs, so that each stores 16 bytes and the four fill whole sectors.
  UNROLL for (int j = 0; j < FRAGMENTS; j += 4) {
    Chunk words = {{0}};
    UNROLL for (int i = 0; i < 4 && j + i < FRAGMENTS; ++i) {
      words.lane[i] = finish_pair(s, line, first_column + 8 * (j + i), sums[j + i] + 2 * lower);
    }
    transpose_among_lanes(words.lane, 4, 1);
    const index_t column = first_column + 8 * (j + lane);
    const bool in_tile = j + 4 <= FRAGMENTS || j + lane < FRAGMENTS;
    if (row_exists && in_tile && column < s->columns) STORE_VECTOR(Chunk, line.y + column, words);
  }
#else
  const index_t own = first_column + lane * 2, room = row_exists ? s->columns - own : 0;
  const i64 stride = Y_RUN > 1 ? 1 : s->y.channel;
  GLOBAL Y_TYPE* first = line.y + own * stride;
  asm("" : "+l"(first));  // Or the compiler would make each address from its parts.
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
    UNROLL for (int i = 0; i < 2; i += Y_RUN) {
      const int step = 8 * j + i;
      const index_t column = index_min(own + step, s->columns - Y_RUN);
      RunY run;
      UNROLL for (int e = 0; e < Y_RUN; ++e) {
        run.lane[e] = finish_sum(s, line, column + e, sums[j][2 * lower + i + e]);
      }
      GLOBAL Y_TYPE* const to =
          INTEGER ? line.y + channel_offset(&s->y, column) : first + step * stride;
      store_if(step < room, to, run);
    }
  }
#endif
}

DEFINE_SHUFFLE(offset_of_lane, index_t, word_of_lane)

// Sixteen consecutive rows, but none from `end_row` on.
FUNCTION void store_fragments(const Shape* s, const Epilogue group, sum_t (*sums)[4],
                              index_t first_row, index_t end_row, index_t first_column) {
  const u32 lane = (u32)local_id() % 32;
  Epilogue lines[2];
  start_strip(s, group, lines, sums, first_row, first_column);
#if COLUMN_STORES
  // Transposed, and traded between pairs of lanes, four lanes have a column: one whole sector.
  const bool is_odd = lane % 2;
  const index_t row = first_row + (is_odd ? 8 : 0) + (lane & 2) * 2;
  GLOBAL Y_TYPE* const first = at_row(s, group, index_min(row, s->rows - 1)).y;
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
    u32 halves[2];
    UNROLL for (int lower = 0; lower < 2; ++lower) halves[lower] =
        transposed_matrix(finish_pair(s, lines[lower], first_column + 8 * j, sums[j] + 2 * lower));
    const u32 received = word_across(is_odd ? halves[0] : halves[1], 1);
    const index_t column = first_column + 8 * j + lane / 4;
    const u32 words[2] = {is_odd ? received : halves[0], is_odd ? halves[1] : received};
    store_words_if(is_stored(s, row, end_row) && column < s->columns, first + column * s->y.channel,
                   words, 8);
  }
#elif ROW_STORES
  // Parts of sectors are slow to write. Transposed, the warp has 32 adjacent columns of one row.
  const index_t column = first_column + lane / 8 * 8 + lane % 4 * 2 + lane / 4 % 2;
  UNROLL_FOR(lower, 2) {
    index_t offsets[8];
    UNROLL_FOR(row, 8) offsets[row] = offset_of_lane(lines[lower].y - group.y, 4 * row) + column;
    UNROLL for (int j = 0; j < FRAGMENTS; j += 4) {
      u32 words[8] = {0};
      UNROLL for (int i = 0; i < 8 && j + i / 2 < FRAGMENTS; ++i) {
        const union {
          Y_TYPE element;
          u32 word;
        } bits = {finish_sum(s, group, 0, sums[j + i / 2][2 * lower + i % 2])};
        words[i] = bits.word;
      }
      transpose_among_lanes(words, 8, 4);
      const bool has_column = j + lane / 8 < FRAGMENTS && column + 8 * j < s->columns;
      UNROLL_FOR(row, 8) {
        store_words_if(has_column && is_stored(s, first_row + 8 * lower + row, end_row),
                       group.y + offsets[row] + 8 * j, words + row, sizeof(Y_TYPE));
      }
    }
  }
#else
  UNROLL for (int lower = 0; lower < 2; ++lower) {
    store_fragment_row(s, lines[lower], is_stored(s, first_row + lane / 4 + 8 * lower, end_row),
                       sums, lower, first_column);
  }
#endif
}
