// The epilogue of a warp's sums, in the fragment layout that mma and wgmma share.
//
//   FRAGMENTS    of 8 columns each, side by side
//   WIDE_STORES  1 if y has 16-bit elements in aligned runs of eight columns
//   Y_RUN        otherwise 2 if it has aligned pairs of columns

#include "backends/common/dialect/group.cl"
#include "backends/common/products/kernels/epilogue.cl"

DECLARE_VECTOR(Chunk, u32, 4)

// Lane i of each four ends with what lanes 0 to 3 had at index i.
FUNCTION void transpose_in_quad(u32* words, u32 lane) {
  UNROLL for (int bit = 1; bit < 4; bit *= 2) {
    UNROLL for (int low = 0; low < 4; ++low) {
      if (low & bit) continue;
      const bool upper = lane & bit;
      const u32 received = word_across(upper ? words[low] : words[low | bit], bit);
      words[low] = upper ? received : words[low];
      words[low | bit] = upper ? words[low | bit] : received;
    }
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
      const index_t column = least(first_column + 8 * (j + i), s->columns - 8) + lane * 2;
      words.lane[i] = finish(s, line, column, sums[j + i][2 * lower]) |
                      (u32)finish(s, line, column + 1, sums[j + i][2 * lower + 1]) << 16;
    }
    transpose_in_quad(words.lane, lane);
    const index_t column = first_column + 8 * (j + lane);
    if (row_exists && column < s->columns) STORE_VECTOR(Chunk, line.y + column, words);
  }
#else
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
    UNROLL for (int i = 0; i < 2; i += Y_RUN) {
      const index_t column = first_column + 8 * j + lane * 2 + i;
      if (!row_exists || column >= s->columns) continue;
      RunY run;
      UNROLL for (int e = 0; e < Y_RUN; ++e) {
        run.lane[e] = finish(s, line, column + e, sums[j][2 * lower + i + e]);
      }
      STORE_VECTOR(RunY, line.y + channel_offset(&s->y, column), run);
    }
  }
#endif
}

// Sixteen consecutive rows, but none from `end_row` on.
FUNCTION void store_fragments(const Shape* s, const Epilogue group, sum_t (*sums)[4],
                              index_t first_row, index_t end_row, index_t first_column) {
  UNROLL for (int lower = 0; lower < 2; ++lower) {
    const index_t row = first_row + (u32)local_id() % 32 / 4 + 8 * lower;
    store_fragment_row(s, at_row(s, group, least(row, s->rows - 1)), row < end_row, sums, lower,
                       first_column);
  }
}
