// Bringing a slice of an operand, 128 bytes deep, into shared memory and on into mma fragments.
// It takes any strides and window.
//
//   TILE_M, TILE_N
//   LOADERS                       the work-items that fetch: the first 128 or 256
//   A_ALONG_DEPTH, B_ALONG_DEPTH  which way an operand's neighbouring elements lie
//   A_RUN, B_RUN                  elements that one load brings, that way: 16, 8 or 4 bytes, or 1
//   ZERO_POINTS                   1 if either operand has one

#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/warp_matrix.cl"
#include "backends/common/products/kernels/padding_masks.cl"

#define ELEMENT_BYTES ((int)sizeof(A_TYPE))
#define CHUNK_ELEMENTS (16 / ELEMENT_BYTES)
#define SLICE_DEPTH (8 * CHUNK_ELEMENTS)

// One of the two operands, which are alike but for their addresses. A row of `b` is a column of y.
// Every function here is inlined, so all of this is constant.
typedef struct {
  bool is_a, along_depth;
  int rows, run;
} Operand;
#define OPERAND_A \
  { true, A_ALONG_DEPTH, TILE_M, A_RUN }
#define OPERAND_B \
  { false, B_ALONG_DEPTH, TILE_N, B_RUN }

// A slice keeps its operand's direction: a line is a row's depths, or a depth's rows.
FUNCTION u32 line_bytes(const Operand op) { return op.along_depth ? 128 : op.rows * ELEMENT_BYTES; }

// The swizzles put the chunks of each write, and of each read, in distinct banks. They repeat every
// eight lines, or every four across the depth of wide elements: callers add such steps themselves,
// so that the compiler makes them part of an instruction.
FUNCTION u32 slice_offset(const Operand op, u32 row, u32 depth) {
  const u32 line = op.along_depth ? row : depth;
  const u32 byte = (op.along_depth ? depth : row) * ELEMENT_BYTES;
  const u32 swizzle = op.along_depth && ELEMENT_BYTES < 8 ? line % 8
                      : ELEMENT_BYTES == 2                ? line % 2 * 4 | line / 2 % 4
                                                          : line % 4 * 2;
  return line * line_bytes(op) + byte / 128 * 128 + (byte % 128 ^ swizzle * 16);
}

// No asynchronous copy is under 4 bytes, so such elements are put together into chunks in
// registers.
FUNCTION bool is_gathered(const Operand op) { return op.run * ELEMENT_BYTES < 4; }

// A loader fetches each of its few rows at each of its few depths. So many neighbouring loaders go
// along a line: enough to use whole sectors, and few enough that their rows fit their registers.
FUNCTION int line_loaders(const Operand op) {
  if (op.run == 1) return op.along_depth ? 16 : 32;
  if (op.run < CHUNK_ELEMENTS) return op.along_depth && 2 * op.run == CHUNK_ELEMENTS ? 8 : 16;
  return op.along_depth ? 8 : 2 * ELEMENT_BYTES;
}
FUNCTION int spacing(const Operand op, const bool along_line) {
  return along_line ? line_loaders(op) * op.run : LOADERS / line_loaders(op);
}
FUNCTION u32 own_place(const Operand op, const bool along_line, int i) {
  const u32 item = local_id();
  return (along_line ? item % line_loaders(op) * op.run : item % LOADERS / line_loaders(op)) +
         i * spacing(op, along_line);
}

FUNCTION int own_rows(const Operand op) { return op.rows / spacing(op, !op.along_depth); }
FUNCTION int own_depths(const Operand op) { return SLICE_DEPTH / spacing(op, op.along_depth); }

// A row or a depth, decoded. An element exists if its row and its depth share no bit of `padding`.
typedef struct {
  Part part;
  u32 padding;
} Position;
#define MOST_OWN_ROWS(rows) (16 * (rows) / LOADERS)

// Rows past the edge are zeros. Were they to repeat the last row, a warp's copies from one address
// would go one after another.
#define PAST_THE_EDGE 0x40000000u

FUNCTION void locate_rows(const Shape* s, const Operand op, Position* rows, index_t first_row) {
  UNROLL for (int i = 0; i < (is_gathered(op) ? 1 : own_rows(op)); ++i) {
    const index_t row = first_row + (is_gathered(op) ? (u32)local_id() % op.rows
                                                     : own_place(op, !op.along_depth, i));
    const Part b_part = {row * s->b.outer};
    rows[i].part = op.is_a ? a_row_part(s, row) : b_part;
    rows[i].padding = (op.is_a ? padding_bits(s, rows[i].part, true) : 0) | PAST_THE_END |
                      (row < (op.is_a ? s->rows : s->columns) ? 0 : PAST_THE_EDGE);
  }
}

FUNCTION Position locate_depth(const Shape* s, const Operand op, index_t depth, index_t end) {
  const Part b_part = {b_depth_offset(s, depth_coordinates(s, depth))};
  Position position;
  position.part = op.is_a ? a_depth_part(s, depth) : b_part;
  position.padding = (op.is_a ? padding_bits(s, position.part, false) : 0) | PAST_THE_EDGE |
                     (depth < end ? 0 : PAST_THE_END);
  return position;
}

DEFINE_SHUFFLE(index_of_lane, index_t, word_of_lane)

// A window makes decoding dear, so where a warp needs many depths, each lane decodes one for all.
FUNCTION Position depth_of_lane(const Operand op, const Position own, int lane) {
  Position position = {{index_of_lane(own.part.offset, lane)}, word_of_lane(own.padding, lane)};
  if (op.is_a && PADDING == any_padding) {
    FOR_WINDOW(axis) position.part.at[axis] = index_of_lane(own.part.at[axis], lane);
  }
  return position;
}

FUNCTION bool element_exists(const Shape* s, const Operand op, const Position row,
                             const Position depth) {
  return (row.padding & depth.padding) == 0 &&
         (!op.is_a || PADDING != any_padding || is_inside(s, row.part, depth.part));
}

FUNCTION u32 real_zero(const Shape* s, const Operand op) {
  return ZERO_POINTS && op.is_a ? (u8)s->a_zero_point : 0;
}

// In one instruction. Left to itself, the compiler widens each part of the offset, and takes five.
FUNCTION GLOBAL const A_TYPE* address_of(GLOBAL const A_TYPE* elements, index_t offset) {
  if (sizeof(index_t) == 8) return elements + offset;
  u64 address;
  asm("mad.wide.s32 %0, %1, %2, %3;"
      : "=l"(address)
      : "r"((i32)offset), "r"(ELEMENT_BYTES), "l"(elements));
  return (GLOBAL const A_TYPE*)address;
}

// This loader's `k`th depth of the slice from `first`.
FUNCTION Position own_depth(const Shape* s, const Operand op, index_t first, index_t end, int k) {
  const u32 own = own_place(op, op.along_depth, k);
  if (WINDOW_AXES == 0 || own_depths(op) <= 2 || SLICE_DEPTH > 32)
    return locate_depth(s, op, first + own, end);
  return depth_of_lane(op, locate_depth(s, op, first + (u32)local_id() % 32, end), own);
}

// And the place in a slice of its `i`th row at that depth.
FUNCTION u32 own_offset(const Operand op, int i, int k) {
  const u32 along = own_place(op, true, op.along_depth ? k : i), line = own_place(op, false, 0);
  return slice_offset(op, op.along_depth ? line : along, op.along_depth ? along : line) +
         (op.along_depth ? i : k) * spacing(op, false) * line_bytes(op);
}

FUNCTION void copy_slice(const Shape* s, const Operand op, GLOBAL const A_TYPE* elements,
                         const Position* rows, u32 slice, index_t first, index_t end) {
  UNROLL for (int k = 0; k < own_depths(op); ++k) {
    const Position depth = own_depth(s, op, first, end, k);
    UNROLL for (int i = 0; i < own_rows(op); ++i) {
      const bool exists = element_exists(s, op, rows[i], depth);
      const u32 to = slice + own_offset(op, i, k);
      if (ZERO_POINTS && !exists) {
        const u32 word = real_zero(s, op) * 0x01010101, zeros[4] = {word, word, word, word};
        store_shared_chunk(to, zeros);
      } else {
        copy_async(to, address_of(elements, rows[i].part.offset + depth.part.offset),
                   op.run * ELEMENT_BYTES, exists);
      }
    }
  }
}

// A loader has one row, and a warp's loaders have the same depths.
FUNCTION void gather_slice(const Shape* s, const Operand op, GLOBAL const A_TYPE* elements,
                           const Position row, u32 slice, index_t first, index_t end) {
  const u32 item = local_id();
  const int chunks = op.rows * 8 / LOADERS;
  UNROLL for (int i = 0; i < chunks; ++i) {
    const u32 start = (item / op.rows * chunks + i) * CHUNK_ELEMENTS;
    const Position of_lane = locate_depth(s, op, first + start + item % CHUNK_ELEMENTS, end);
    u32 words[4] = {0};
    UNROLL for (int k = 0; k < CHUNK_ELEMENTS; ++k) {
      Position depth = of_lane;
      if (op.is_a && WINDOW_AXES > 0) {
        depth = depth_of_lane(op, of_lane, k);
      } else {
        depth.part.offset = index_of_lane(of_lane.part.offset, k);
        depth.padding = PAST_THE_EDGE | (first + start + k < end ? 0 : PAST_THE_END);
      }
      u32 bits = real_zero(s, op);
      if (element_exists(s, op, row, depth)) {
        GLOBAL const A_TYPE* from = elements + (row.part.offset + depth.part.offset);
        bits = ELEMENT_BYTES == 1 ? *(GLOBAL const u8*)from : *(GLOBAL const u16*)from;
      }
      words[k * ELEMENT_BYTES / 4] |= bits << k * ELEMENT_BYTES % 4 * 8;
    }
    store_shared_chunk(slice + slice_offset(op, item % op.rows, start), words);
  }
}

// Fills `slice` from the depth `first`, with real zeros from `end` on.
FUNCTION void fetch_slice(const Shape* s, const Operand op, GLOBAL const A_TYPE* elements,
                          const Position* rows, u32 slice, index_t first, index_t end) {
  // A gather is too dear to spend on a slice that will not be used.
  if (is_gathered(op) && first < end) gather_slice(s, op, elements, rows[0], slice, first, end);
  if (!is_gathered(op)) copy_slice(s, op, elements, rows, slice, first, end);
}

// Sixteen rows of one of the slice's four steps, in quarters: low or high rows, at the step's first
// or last 16 bytes. `mma` takes all of `a`'s in adjacent registers, and each half of `b`'s.
FUNCTION u32 quarter_row(const Operand op, u32 quarter) {
  return 8 * (op.is_a ? quarter % 2 : quarter / 2);
}
FUNCTION u32 quarter_chunk(const Operand op, u32 quarter) {
  return op.is_a ? quarter / 2 : quarter % 2;
}

FUNCTION void read_fragment(const Operand op, factor_t* fragment, u32 slice, u32 row, u32 step) {
  const u32 lane = (u32)local_id() % 32;
#if MMA_F64
  UNROLL for (u32 i = 0; i < 2; ++i) {
    const u32 from =
        op.along_depth
            ? slice_offset(op, lane / 4, 4 * step + lane % 4) + (row + 8 * i) * 128
            : slice_offset(op, row + 8 * i + lane / 4, lane % 4) + 4 * step * line_bytes(op);
    fragment[op.is_a ? i : 2 * i] = load_shared_f64(slice + from);
  }
#else
  const u32 own_row = quarter_row(op, lane / 8),
            depth = (2 * step + quarter_chunk(op, lane / 8)) * CHUNK_ELEMENTS;
  if (op.along_depth) {
    load_matrices(fragment, slice + slice_offset(op, own_row + lane % 8, depth) + row * 128, false);
  } else if (ELEMENT_BYTES == 2) {
    load_matrices(
        fragment,
        slice + slice_offset(op, row + own_row, depth % 16 + lane % 8) + 16 * step * line_bytes(op),
        true);
  } else {
    UNROLL for (u32 i = 0; i < 4; ++i) {
      fragment[i] =
          load_shared_word(slice + slice_offset(op, row + quarter_row(op, i) + lane / 4, lane % 4) +
                           (8 * step + 4 * quarter_chunk(op, i)) * line_bytes(op));
    }
  }
#endif
}
