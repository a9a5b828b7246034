// The epilogue of a warp's 16 rows of sums, in the fragment layout that mma and wgmma share.
//
//   WIDE_STORES  1 if y has 16-bit elements in aligned runs of eight columns

// Lane i of each four ends with what lanes 0 to 3 had at index i.
FUNCTION void transpose_in_quad(u32 (&words)[4], int lane) {
  UNROLL for (int bit = 1; bit < 4; bit *= 2) {
    UNROLL for (int low = 0; low < 4; ++low) {
      if (low & bit) continue;
      const bool upper = lane & bit;
      const u32 received = __shfl_xor_sync(~0u, upper ? words[low] : words[low | bit], bit);
      words[low] = upper ? received : words[low];
      words[low | bit] = upper ? words[low | bit] : received;
    }
  }
}

template <int Fragments>
FUNCTION void store_fragments(const Shape* s, const Epilogue group,
                              const sum_t (&sums)[Fragments][4], index_t first_row,
                              index_t first_column) {
  const int lane = threadIdx.x % 32;
  UNROLL for (int half = 0; half < 2; ++half) {
    const index_t row = first_row + lane / 4 + 8 * half;
    const bool row_exists = row < s->rows;
    const Epilogue line = at_row(s, group, least(row, s->rows - 1));
#if WIDE_STORES
    // Four lanes trade their pairs, so that each stores 16 bytes and the four fill whole sectors.
    UNROLL for (int j = 0; j < Fragments; j += 4) {
      u32 words[4];
      UNROLL for (int i = 0; i < 4; ++i) {
        const index_t column = least(first_column + 8 * (j + i), s->columns - 8) + lane % 4 * 2;
        words[i] = finish(s, line, column, sums[j + i][2 * half]) |
                   (u32)finish(s, line, column + 1, sums[j + i][2 * half + 1]) << 16;
      }
      transpose_in_quad(words, lane);
      const index_t column = first_column + 8 * (j + lane % 4);
      if (row_exists && column < s->columns) {
        *(uint4*)(line.y + column) = make_uint4(words[0], words[1], words[2], words[3]);
      }
    }
#else
    UNROLL for (int j = 0; j < Fragments; ++j) {
      UNROLL for (int i = 0; i < 2; ++i) {
        const index_t column = first_column + 8 * j + lane % 4 * 2 + i;
        if (row_exists && column < s->columns) store(s, line, column, sums[j][2 * half + i]);
      }
    }
#endif
  }
}
