// Strict f32 products from six bf16 products.
//
// An f32 number is exactly the sum of three bf16 numbers, its planes, each rounded to nearest from
// what the ones before leave: x = x0 + x1 + x2, with |x1| <= 2^-8 |x| and |x2| <= 2^-17 |x|. Of the
// nine products of two numbers' planes, the three least come to at most u = 2^-24 of the whole,
// and are left out.
//
// Tensor cores truncate, which loses up to 2u of the sum at each step. So they only sum a few
// terms, with the small products first, and that partial sum joins the total by an ordinary
// addition. A lone term is so within 3u, and the error grows with the number of terms no faster
// than in f32.
//
//   FRAGMENTS  of 8 columns each, side by side in a warp

#include "backends/common/products/kernels/tile_loader.cl"

// bf16 has f32's exponents, so the low planes of tiny numbers would underflow. Both factors are
// scaled until even the least subnormal is a normal number, and each partial sum is scaled back.
#define PLANE_SCALE 0x1p24f
#define PARTIAL_SUM_SCALE 0x1p-48f

// The planes that product 0 to 5 takes, from the least product to the greatest.
#define PLANE_PRODUCTS 6
FUNCTION int a_plane(int product) { return product == 0 ? 2 : product == 2 || product == 3; }
FUNCTION int b_plane(int product) { return product == 1 ? 2 : product == 2 || product == 4; }

// Sixteen rows of one half of a slice, as a bf16 fragment of each plane. The depths are out of
// order, but alike in both operands.
FUNCTION void read_planes(const Operand op, u32 (*planes)[4], u32 slice, u32 row, u32 half_slice) {
  u32 fragments[2][4];
  UNROLL for (int i = 0; i < 2; ++i)
      read_fragment(op, fragments[i], slice, row, 2 * half_slice + i);
  UNROLL for (int i = 0; i < 4; ++i) {
    f32 low = float_of(fragments[0][i]) * PLANE_SCALE,
        high = float_of(fragments[1][i]) * PLANE_SCALE;
    UNROLL for (int plane = 0; plane < 3; ++plane) {
      asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(planes[plane][i]) : "f"(high), "f"(low));
      low -= float_of(planes[plane][i] << 16);
      high -= float_of(planes[plane][i] & 0xffff0000);
    }
  }
}

FUNCTION void add_partial_sums(f32 (*sums)[4], f32 (*partial)[4]) {
  UNROLL for (int i = 0; i < 4 * FRAGMENTS; ++i) sums[i / 4][i % 4] =
      fma(partial[i / 4][i % 4], PARTIAL_SUM_SCALE, sums[i / 4][i % 4]);
}

// An infinity has no planes, and the scales make factors over 2^104 and partial sums over 2^80
// overflow. Each of these leaves a sum that is not finite, so a lane with such a sum makes all its
// sums again with ordinary multiply-adds. `sums` is a warp's 16 rows, as store_fragments takes
// them.
FUNCTION void redo_if_not_finite(const Shape* s, const Tile tile, GLOBAL const f32* a,
                                 GLOBAL const f32* b, f32 (*sums)[4], index_t first_row,
                                 index_t first_column) {
  f32 zero = 0;
  UNROLL for (int i = 0; i < 4 * FRAGMENTS; ++i) zero += 0 * sums[i / 4][i % 4];
  if (zero == 0) return;

  const u32 lane = (u32)local_id() % 32;
  Part rows[2];
  UNROLL for (int i = 0; i < 2; ++i) rows[i] =
      a_row_part(s, index_min(first_row + 8 * i + lane / 4, s->rows - 1));
  UNROLL for (int i = 0; i < 4 * FRAGMENTS; ++i) sums[i / 4][i % 4] = 0;
  a += group_offset(s, &s->a, tile.group);
  b += group_offset(s, &s->b, tile.group);
  _Pragma("unroll 1") for (index_t depth = tile.depth_begin; depth < tile.depth_end; ++depth) {
    const Part tap = a_depth_part(s, depth);
    const index_t b_depth = b_depth_offset(s, depth_coordinates(s, depth));
    f32 left[2];
    UNROLL for (int i = 0; i < 2; ++i) left[i] =
        is_inside(s, rows[i], tap) ? a[rows[i].offset + tap.offset] : 0;
    UNROLL for (int j = 0; j < 2 * FRAGMENTS; ++j) {
      const index_t column =
          index_min(first_column + j / 2 * 8 + lane % 4 * 2 + j % 2, s->columns - 1);
      const f32 right = b[column * s->b.outer + b_depth];
      UNROLL for (int i = 0; i < 2; ++i) sums[j / 2][2 * i + j % 2] += left[i] * right;
    }
  }
}
