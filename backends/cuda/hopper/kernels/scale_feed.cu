// Scales that change along the sums travel with the slices. Two warps copy them some slices ahead,
// whatever their type and strides, and put them beside each stage as the words that consumers use.
// A consumer's own loads would wait behind all that TMA has asked for.
//
//   PARTS       of a slice, each of which has its own scales
//   FEED_LINES  words for each part, a multiple of 64
//   FEED_AHEAD  slices whose copies are under way, a power of two

#include "backends/common/products/kernels/block_values.cl"
#include "backends/cuda/hopper/kernels/roles.cu"

constexpr int feed_bytes = PARTS * FEED_LINES * 4;

// The words follow the barriers, and the copies follow the words.
FUNCTION u32 fed_word(const Pipeline& pipeline, int part, int line) {
  return pipeline.barriers + (pipeline.barrier_bytes + 15) / 16 * 16 + pipeline.index * feed_bytes +
         (part * FEED_LINES + line) * 4;
}

// The scales or the zeros of one row of `a`, or of one column of `b`.
struct FedLine {
  const u8* start;
  Divisor block_depth;
  index_t stride, format;
  float absent;
  bool is_needed = true;  // Lanes that copy from one address take turns, so none does in vain.

  static FUNCTION FedLine of_row(const BlockValues& values, index_t row) {
    return from(values, block_offset(&values.blocks, row, 0), values.blocks.columns,
                values.blocks.column_stride);
  }
  static FUNCTION FedLine of_column(const BlockValues& values, index_t column) {
    return from(values, block_offset(&values.blocks, 0, column), values.blocks.rows,
                values.blocks.row_stride);
  }

  // The least that can be copied is an aligned word, of which a number may be either half.
  FUNCTION void copy(u32 to, index_t depth) const {
    if (format == no_values || !is_needed) return;
    copy_async(to, (const void*)(address(depth) & (format == f32_values ? ~0ull : ~3ull)), 4, true);
  }
  FUNCTION float read(u32 from, index_t depth) const {
    if (format == no_values) return absent;
    const u32 shift = format == f32_values ? 0 : (u32)address(depth) % 4 * 8;
    return decode_value(format, load_shared_word(from) >> shift);
  }

 private:
  static FUNCTION FedLine from(const BlockValues& values, index_t offset, Divisor block_depth,
                               index_t stride) {
    const index_t format = values.blocks.format;
    return {values.data + (i64)offset * (format == f32_values ? 4 : 2), block_depth, stride, format,
            values.absent};
  }
  FUNCTION u64 address(index_t depth) const {
    divmod(&depth, block_depth);
    return (u64)start + (u64)(depth * stride) * (format == f32_values ? 4 : 2);
  }
};

// A thread makes every 64th word, each by `word_of` from the numbers that its lines have.
template <int SliceDepth, int Words, int Numbers, class WordOf>
FUNCTION void feed_scales(const Shape* s, int first, int end,
                          const FedLine (&lines)[Words][Numbers], Pipeline& pipeline,
                          WordOf word_of) {
  const u32 own = threadIdx.x % 64;
  const u32 copies = fed_word(Pipeline(pipeline.start, STAGES), 0, own);
  const auto depth_of = [&](int slice, int part) {
    return index_min((index_t)slice * SliceDepth + part * (SliceDepth / PARTS), s->depth - 1);
  };
  _Pragma("unroll 1") for (int slice = first - FEED_AHEAD; slice < end; ++slice) {
    // The copies for a slice take the place of those that have just been read.
    const auto place = [&](int part, int word, int number) {
      return copies + (u32)slice % FEED_AHEAD * Numbers * feed_bytes + number * feed_bytes +
             (part * FEED_LINES + 64 * word) * 4;
    };
    if (slice >= first) {
      wait_for_copies(FEED_AHEAD - 1);
      u32 words[PARTS][Words];
      UNROLL_FOR(i, PARTS * Words) {
        const int part = i / Words, word = i % Words;
        float numbers[Numbers];
        UNROLL_FOR(j, Numbers) {
          numbers[j] = lines[word][j].read(place(part, word, j), depth_of(slice, part));
        }
        words[part][word] = word_of(numbers);
      }
      pipeline.wait_until_empty();
      UNROLL_FOR(i, PARTS * Words) {
        asm volatile(
            "st.shared.b32 [%0], %1;" ::"r"(fed_word(pipeline, i / Words, own + i % Words * 64)),
            "r"(words[i / Words][i % Words])
            : "memory");
      }
      barrier_arrive(pipeline.full());
      pipeline.advance();
    }
    if (slice + FEED_AHEAD < end) {
      UNROLL_FOR(i, PARTS * Words * Numbers) {
        const int part = i / (Words * Numbers), word = i / Numbers % Words, j = i % Numbers;
        lines[word][j].copy(place(part, word, j), depth_of(slice + FEED_AHEAD, part));
      }
    }
    commit_copies();
  }
}
