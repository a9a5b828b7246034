// Packing a slice of a factor into a panel, a square of LANES x LANES elements at a time.
// The panel of `a` is [row][depth], and that of `b` is [block of columns][depth][column].
//
//   TILE_M, TILE_N, TILE_K  the most that a tile has: whole blocks, and whole vectors
//   VECTOR                  the SIMD type of sum_t, and LANES its length

#include "backends/common/products/kernels/epilogue.cl"

#define BLOCK_M 6  // 6 x 2 vectors of sums, and three of operands, fit 16 registers.
#define BLOCK_N (2 * LANES)
#define ALWAYS_UNROLL _Pragma("unroll")
#define NEVER_UNROLL _Pragma("unroll 1")

// LANES adjacent elements, at any alignment, as a VECTOR.
#define LOAD_LANES(type, from) PASTE(load_, type)(from)
#define load_stored(from) PASTE(vload, LANES)(0, from)
#define load_f64(from) load_stored(from)
#define load_f32(from) load_stored(from)
#define load_f16(from) PASTE(vload_half, LANES)(0, (__global const half*)(from))
#define load_bf16(from) PASTE(as_float, LANES)(PASTE(convert_uint, LANES)(load_stored(from)) << 16)
#define load_i8(from) PASTE(convert_int, LANES)(load_stored(from))
#define load_u8(from) load_i8(from)

// LANES consecutive rows, columns or depths of a factor.
typedef struct {
  Part parts[LANES];
  bool is_run;  // They are adjacent in memory, and if both ends are inside `a` then all are.
} Span;

// Those of one side of a slice. No side is longer than TILE_M.
typedef struct {
  Span of[TILE_M / LANES];
  int count, runs;
} Spans;

enum { ROWS_OF_A, DEPTHS_OF_A, COLUMNS_OF_B, DEPTHS_OF_B };

FUNCTION Part part_of(const Shape* s, const int side, index_t index) {
  if (side == ROWS_OF_A) return a_row_part(s, index);
  if (side == DEPTHS_OF_A) return a_depth_part(s, index);
  const Part part = {side == COLUMNS_OF_B ? index * s->b.outer
                                          : b_depth_offset(s, depth_coordinates(s, index))};
  return part;
}

// They fill whole blocks. Past `length` they repeat the last index, whose products are not stored.
FUNCTION void find_spans(const Shape* s, Spans* spans, const int side, index_t first, int length) {
  const int block = side == ROWS_OF_A ? BLOCK_M : side == COLUMNS_OF_B ? BLOCK_N : 1;
  spans->count = ceil_div(ceil_div(length, block) * block, LANES);
  spans->runs = 0;
  for (int number = 0; number < spans->count; ++number) {
    Part* const parts = spans->of[number].parts;
    bool is_run = true;
    NEVER_UNROLL for (int lane = 0; lane < LANES; ++lane) {
      parts[lane] = part_of(s, side, first + index_min(number * LANES + lane, length - 1));
      if (lane == 0) continue;
      is_run &= parts[lane].offset == parts[lane - 1].offset + 1;
      FOR_WINDOW(axis) is_run &= parts[lane].at[axis] >= parts[lane - 1].at[axis];
    }
    spans->of[number].is_run = is_run;
    spans->runs += is_run;
  }
}

// One of the two factors. Every function here is inlined, so `is_a` is a constant.
typedef struct {
  bool is_a;
  __global const A_TYPE* a;
  __global const B_TYPE* b;
  const VECTOR* b_zero_points;  // For each span of columns.
} Factor;

// The elements as they are stored, with the zero point for padding.
FUNCTION VECTOR fetch_span(const Shape* s, const Factor f, const Span* along, const Part across) {
  const Part* const parts = along->parts;
  const index_t start = across.offset + parts[0].offset;
  if (along->is_run && !f.is_a) return LOAD_LANES(B_TYPE, f.b + start);
  if (along->is_run && (is_inside(s, across, parts[0]) & is_inside(s, across, parts[LANES - 1]))) {
    return LOAD_LANES(A_TYPE, f.a + start);
  }
  sum_t values[LANES];
  NEVER_UNROLL for (int lane = 0; lane < LANES; ++lane) {
    const index_t offset = across.offset + parts[lane].offset;
    values[lane] = !f.is_a                             ? WIDEN(B_TYPE, f.b[offset])
                   : is_inside(s, across, parts[lane]) ? WIDEN(A_TYPE, f.a[offset])
                                                       : (sum_t)s->a_zero_point;
  }
  return load_stored(values);
}

// Each round deals out the even and the odd elements, which moves one bit from column to row.
FUNCTION void transpose_square(__local VECTOR* lines, const int pitch) {
  VECTOR square[LANES], dealt[LANES];
  ALWAYS_UNROLL for (int i = 0; i < LANES; ++i) square[i] = lines[i * pitch];
  ALWAYS_UNROLL for (int bit = 1; bit < LANES; bit *= 2) {
    ALWAYS_UNROLL for (int i = 0; i < LANES / 2; ++i) {
      dealt[i] = (VECTOR)(square[2 * i].even, square[2 * i + 1].even);
      dealt[i + LANES / 2] = (VECTOR)(square[2 * i].odd, square[2 * i + 1].odd);
    }
    ALWAYS_UNROLL for (int i = 0; i < LANES; ++i) square[i] = dealt[i];
  }
  ALWAYS_UNROLL for (int i = 0; i < LANES; ++i) lines[i * pitch] = square[i];
}

// `lines` are the rows of `a` or the columns of `b`. It reads along the side that has more runs.
FUNCTION void pack(const Shape* s, const Factor f, const Spans* lines, const Spans* depths,
                   __local VECTOR* panel) {
  const int lead = depths->runs * lines->count - lines->runs * depths->count;
  const bool along_depth = lead == 0 ? f.is_a : lead > 0;
  const Spans* const along = along_depth ? depths : lines;
  const Spans* const across = along_depth ? lines : depths;
  const int pitch = f.is_a ? TILE_K / LANES : 2;
  for (int outer = 0; outer < across->count; ++outer) {
    for (int inner = 0; inner < along->count; ++inner) {
      const int line = along_depth ? outer : inner, depth = along_depth ? inner : outer;
      __local VECTOR* const square =
          panel +
          (f.is_a ? line * TILE_K + depth : line / 2 * 2 * TILE_K + depth * BLOCK_N + line % 2);
      NEVER_UNROLL for (int i = 0; i < LANES; ++i) {
        square[i * pitch] = fetch_span(s, f, along->of + inner, across->of[outer].parts[i]);
      }
      if (along_depth != f.is_a) transpose_square(square, pitch);
      for (int i = 0; INTEGER && i < LANES; ++i) {
        square[i * pitch] -= f.is_a ? (VECTOR)((sum_t)s->a_zero_point) : f.b_zero_points[line];
      }
    }
  }
}
