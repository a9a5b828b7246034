// The epilogue of a warp's sums, in the fragment layout that mma and wgmma share.
//
//   FRAGMENTS      of 8 columns each, side by side
//   WIDE_STORES    1 if y has 16-bit floats in aligned runs of eight columns
//   COLUMN_STORES  1 if it has them in aligned runs of four rows
//   Y_RUN          otherwise 2 if it has aligned pairs of columns

#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/warp_matrix.cl"
#include "backends/common/products/kernels/epilogue.cl"

DECLARE_VECTOR(Chunk, u32, 4)

#if WIDE_STORES || COLUMN_STORES
// This lane's two adjacent elements of the fragment from `column`. Past the edge it repeats the
// last.
FUNCTION u32 finish_pair(const Shape* s, const Epilogue row, index_t column, const sum_t* sums) {
  const index_t own = column + (u32)local_id() % 4 * 2;
  return ROUND_PAIR(Y_TYPE, epilogue_value(s, row, index_min(own, s->columns - 1), sums[0]),
                    epilogue_value(s, row, index_min(own + 1, s->columns - 1), sums[1]));
}
#endif

// One or two words, in one predicated instruction, where the compiler would branch.
FUNCTION void store_words_if(bool exists, GLOBAL Y_TYPE* to, const u32* words, const int count) {
#define STORE_IF(store)                                                                   \
  asm volatile("{ .reg .pred exists; setp.ne.b32 exists, %0, 0; @exists st.global." store \
               "; }" ::"r"((int)exists),                                                  \
               "l"(to), "r"(words[0]), "r"(words[count - 1])                              \
               : "memory")
  if (count == 1) STORE_IF("b32 [%1], %2");
  if (count == 2) STORE_IF("v2.b32 [%1], {%2, %3}");
}

FUNCTION void store_if(bool exists, GLOBAL Y_TYPE* to, const RunY run) {
  union {
    RunY run;
    u32 words[2];
  } bits = {run};
  if (sizeof(RunY) == 4 || sizeof(RunY) == 8) {
    store_words_if(exists, to, bits.words, sizeof(RunY) / 4);
  } else if (exists) {
    STORE_VECTOR(RunY, to, run);
  }
}

// The upper or the `lower` of this lane's two rows, which is at `line`. The whole warp calls it.
FUNCTION void store_fragment_row(const Shape* s, const Epilogue line, bool row_exists,
                                 sum_t (*sums)[4], const int lower, index_t first_column) {
  const u32 lane = (u32)local_id() % 4;
#if WIDE_STORES
  // Four lanes trade their pairs, so that each stores 16 bytes and the four fill whole sectors.
  UNROLL for (int j = 0; j < FRAGMENTS; j += 4) {
    Chunk words;
    UNROLL for (int i = 0; i < 4; ++i) {
      words.lane[i] = finish_pair(s, line, first_column + 8 * (j + i), sums[j + i] + 2 * lower);
    }
    transpose_in_quad(words.lane, lane);
    const index_t column = first_column + 8 * (j + lane);
    if (row_exists && column < s->columns) STORE_VECTOR(Chunk, line.y + column, words);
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
        run.lane[e] = finish(s, line, column + e, sums[j][2 * lower + i + e]);
      }
      GLOBAL Y_TYPE* const to =
          INTEGER ? line.y + channel_offset(&s->y, column) : first + step * stride;
      store_if(step < room, to, run);
    }
  }
#endif
}

// Sixteen consecutive rows, but none from `end_row` on.
FUNCTION void store_fragments(const Shape* s, const Epilogue group, sum_t (*sums)[4],
                              index_t first_row, index_t end_row, index_t first_column) {
  const u32 lane = (u32)local_id() % 32;
  Epilogue lines[2];
  UNROLL for (int lower = 0; lower < 2; ++lower) lines[lower] =
      at_row(s, group, index_min(first_row + lane / 4 + 8 * lower, s->rows - 1));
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
    store_words_if(row < end_row && column < s->columns, first + column * s->y.channel, words, 2);
  }
#else
  UNROLL for (int lower = 0; lower < 2; ++lower) {
    store_fragment_row(s, lines[lower], first_row + lane / 4 + 8 * lower < end_row, sums, lower,
                       first_column);
  }
#endif
}
