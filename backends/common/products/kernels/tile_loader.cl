// Bringing a slice of an operand, 128 bytes deep, into shared memory and on into mma fragments.
//
//   ZERO_POINTS  1 if either operand has one

#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/warp_matrix.cl"
#include "backends/common/products/kernels/contraction_index.cl"

#define CHUNK_ELEMENTS (16 / (int)sizeof(A_TYPE))
#define SLICE_DEPTH (8 * CHUNK_ELEMENTS)
#define ITEMS_PER_DEPTH (GROUP_SIZE / SLICE_DEPTH)

enum {
  along_depth,  // Chunks are contiguous along the depth, and copied asynchronously.
  along_rows,   // Chunks are rows at one depth, and are transposed as they are read.
  gathered,     // Any strides: chunks are put together from single elements.
};

// One of the two operands, which are alike but for their addresses. A row of `b` is a column of y.
// Every function here is inlined, and all but `elements` are constants.
typedef struct {
  bool is_a;
  int rows, fetch;
  GLOBAL const A_TYPE* elements;
} Factor;

FUNCTION int chunks_per_item(const Factor f) { return f.rows * 8 / GROUP_SIZE; }

FUNCTION Part depth_part(const Shape* s, const Factor f, index_t depth) {
  const Part b_part = {b_depth_offset(s, depth_coordinates(s, depth))};
  return f.is_a ? a_depth_part(s, depth) : b_part;
}

FUNCTION u32 real_zero(const Shape* s, const Factor f) {
  return ZERO_POINTS && f.is_a ? (u8)s->a_zero_point : 0;
}

// The row and depth in the slice of this item's chunk `i`. Unless it gathers, an item stays at one
// depth, so that it decodes one per slice.
FUNCTION u32 chunk_row(const Factor f, int i) {
  const u32 item = local_id();
  return f.fetch == along_depth  ? item / 8 + GROUP_SIZE / 8 * i
         : f.fetch == along_rows ? (item % ITEMS_PER_DEPTH + ITEMS_PER_DEPTH * i) * CHUNK_ELEMENTS
                                 : item % f.rows;
}
FUNCTION u32 chunk_depth(const Factor f, int i) {
  const u32 item = local_id();
  return f.fetch == along_depth  ? item % 8 * CHUNK_ELEMENTS
         : f.fetch == along_rows ? item / ITEMS_PER_DEPTH
                                 : (item / f.rows * chunks_per_item(f) + i) * CHUNK_ELEMENTS;
}

// The swizzles put the eight chunks of each store phase, and of each read, in distinct banks.
FUNCTION u32 chunk_offset(const Factor f, u32 row, u32 depth) {
  if (f.fetch != along_rows) return row * 128 + (depth / CHUNK_ELEMENTS ^ row % 8) * 16;
  const u32 swizzle = sizeof(A_TYPE) == 2 ? depth % 2 * 4 | depth / 2 % 4 : depth % 4 * 2;
  return depth * f.rows * (u32)sizeof(A_TYPE) + (row / CHUNK_ELEMENTS ^ swizzle) * 16;
}

// Past the edge it repeats the last rows, whose sums are never stored.
FUNCTION void locate_rows(const Shape* s, const Factor f, Part* rows, index_t first_row) {
  const index_t last =
      (f.is_a ? s->rows : s->columns) - (f.fetch == along_rows ? CHUNK_ELEMENTS : 1);
  UNROLL for (int i = 0; i < chunks_per_item(f); ++i) {
    const index_t row = least(first_row + chunk_row(f, i), last);
    const Part b_part = {row * s->b.outer};
    rows[i] = f.is_a ? a_row_part(s, row) : b_part;
  }
}

FUNCTION void copy_slice(const Shape* s, const Factor f, const Part* rows, u32 slice, index_t first,
                         index_t end) {
  const index_t own = first + chunk_depth(f, 0);
  const Part depth = depth_part(s, f, own);
  UNROLL for (int i = 0; i < chunks_per_item(f); ++i) {
    const bool exists = own < end && (!f.is_a || is_inside(s, rows[i], depth));
    const u32 to = slice + chunk_offset(f, chunk_row(f, i), chunk_depth(f, 0));
    if (ZERO_POINTS && !exists) {
      const u32 word = real_zero(s, f) * 0x01010101, zeros[4] = {word, word, word, word};
      store_shared_chunk(to, zeros);
    } else {
      copy_chunk(to, f.elements + (exists ? rows[i].offset + depth.offset : 0), exists);
    }
  }
}

DEFINE_SHUFFLE(index_of_lane, index_t, word_of_lane)

// A warp's items differ only in their rows, so each lane decodes one depth for them all.
FUNCTION void gather_slice(const Shape* s, const Factor f, const Part row, u32 slice, index_t first,
                           index_t end) {
  UNROLL for (int i = 0; i < chunks_per_item(f); ++i) {
    const index_t start = first + chunk_depth(f, i);
    const Part own = depth_part(s, f, start + (u32)local_id() % CHUNK_ELEMENTS);
    u32 words[4] = {0};
    UNROLL for (int k = 0; k < CHUNK_ELEMENTS; ++k) {
      Part depth = {index_of_lane(own.offset, k)};
      if (f.is_a) FOR_WINDOW(axis) depth.at[axis] = index_of_lane(own.at[axis], k);
      u32 bits = real_zero(s, f);
      if (start + k < end && (!f.is_a || is_inside(s, row, depth))) {
        GLOBAL const A_TYPE* from = f.elements + (row.offset + depth.offset);
        bits = sizeof(A_TYPE) == 1   ? *(GLOBAL const u8*)from
               : sizeof(A_TYPE) == 2 ? *(GLOBAL const u16*)from
                                     : *(GLOBAL const u32*)from;
      }
      words[k * sizeof(A_TYPE) / 4] |= bits << k * sizeof(A_TYPE) % 4 * 8;
    }
    store_shared_chunk(slice + chunk_offset(f, chunk_row(f, i), chunk_depth(f, i)), words);
  }
}

// Fills `slice` from the depth `first`, with real zeros from `end` on.
FUNCTION void fetch_slice(const Shape* s, const Factor f, const Part* rows, u32 slice,
                          index_t first, index_t end) {
  if (f.fetch == gathered) gather_slice(s, f, rows[0], slice, first, end);
  if (f.fetch != gathered) copy_slice(s, f, rows, slice, first, end);
}

// Sixteen rows of one of the slice's four steps: low rows and high rows at the step's first 16
// bytes, then both at its last 16.
FUNCTION void read_fragment(const Factor f, u32* fragment, u32 slice, u32 row, u32 step) {
  const u32 lane = (u32)local_id() % 32;
  const u32 depth = (2 * step + lane / 16) * CHUNK_ELEMENTS;
  if (f.fetch != along_rows) {
    load_matrices(fragment, slice + chunk_offset(f, row + lane % 16, depth), false);
  } else if (sizeof(A_TYPE) == 2) {
    load_matrices(fragment, slice + chunk_offset(f, row + (lane & 8), depth + lane % 8), true);
  } else {
    UNROLL for (u32 i = 0; i < 4; ++i) {
      const u32 chunk =
          chunk_offset(f, row + i % 2 * 8 + lane / 4, 8 * step + i / 2 * 4 + lane % 4);
      fragment[i] = load_shared_word(slice + chunk + lane / 4 % 4 * 4);
    }
  }
}
