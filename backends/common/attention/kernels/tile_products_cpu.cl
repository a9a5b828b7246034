// The products of tile_rows.cl for a CPU, in OpenCL C only. A work-group is one item. Its held rows
// lie along the lanes of its vectors, so a softmax needs no sum across lanes, and a streamed
// element is broadcast straight from memory.
//
//   LANES, OWN_VECTORS
//   STEP  vectors of sums for each of OWN_VECTORS that stay in registers; it divides TILE

#include "backends/common/attention/kernels/tile_rows.cl"

#define TILE 64
#define OWN_ROWS (OWN_VECTORS * LANES)
#define FULL_WIDTH 256
// Not a power of two, so that a column does not fall in a few sets of the cache.
#define ROW_PITCH (FULL_WIDTH + 16)
#define VECTOR(name) PASTE(name, LANES)

typedef VECTOR(float) lanes_t;
typedef lanes_t Pairs[TILE][OWN_VECTORS];
typedef lanes_t Sums[FULL_WIDTH][OWN_VECTORS];
typedef struct {
  Sums columns;
} HeldRows;

typedef struct __attribute__((aligned(64))) {
  float rows[2][TILE * ROW_PITCH];  // By Rows::of_values.
} TileRoom;

#define DECLARE_TILE_ROOM STATIC_TILE_ROOM
#define own_row(i) (LANES * (i))
#define streamed_row(j) (j)
#define IN_STEPS(count) (((count) + STEP - 1) / STEP * STEP)
#define FOR_STREAMED(j, count) for (int j = 0; j < IN_STEPS(count); ++j)
#define FOR_COLUMNS(c, width) for (int c = 0; c < IN_STEPS(width); ++c)
#define is_first_in_row() true
#define sync_tile()
#define greatest_of_row(values, room)
#define total_of_row(values, room)

// Within 2 ulp, and 0 below the normal numbers. The driver's own takes several times as long.
FUNCTION lanes_t exp_of(const lanes_t x) {
  const lanes_t any = x * LOG2_E;
  const lanes_t exponent = any < -127.0f ? -127.0f : any > 128.0f ? 128.0f : any;
  // The last bits of this sum are the biased exponent of the nearest power of two.
  const float shift = 0x1.8p23f + 127;
  const lanes_t shifted = exponent + shift;
  const lanes_t rest = (exponent - (shifted - shift)) * LN_2;
  lanes_t series = 1.0f / 5040;
  series = series * rest + 1.0f / 720;
  series = series * rest + 1.0f / 120;
  series = series * rest + 1.0f / 24;
  series = series * rest + 1.0f / 6;
  series = series * rest + 1.0f / 2;
  series = series * rest + 1.0f;
  series = series * rest + 1.0f;
  return series * VECTOR(as_float)(VECTOR(as_uint)(shifted) << 23);
}

// LANES adjacent elements, at any alignment.
#define load_lanes_f32(from) VECTOR(vload)(0, from)
#define load_lanes_f16(from) VECTOR(vload_half)(0, (GLOBAL const half*)(from))
#define load_lanes_bf16(from) VECTOR(as_float)(VECTOR(convert_uint)(VECTOR(vload)(0, from)) << 16)
#define store_lanes_f32(values, to) VECTOR(vstore)(values, 0, to)
#define store_lanes_f16(values, to) PASTE(VECTOR(vstore_half), _rte)(values, 0, (GLOBAL half*)(to))
FUNCTION void store_lanes_bf16(const lanes_t values, GLOBAL u16* to) {
  const VECTOR(uint) bits = VECTOR(as_uint)(values);
  const VECTOR(uint) rounded = (bits + 0x7fffu + (bits >> 16 & 1u)) >> 16;
  VECTOR(vstore)(VECTOR(convert_ushort)(values != values ? 0x7fffu : rounded), 0, to);
}

FUNCTION int width_in_vectors(const Rows* rows, int row) {
  return rows->stride == 1 && rows->offsets[row] >= 0 ? rows->width / LANES * LANES : 0;
}

// As floats, with zeros up to whole steps.
FUNCTION void stage_rows(const Rows rows, SHARED_POINTER TileRoom* room) {
  FOR_STREAMED(row, rows.count) {
    SHARED_POINTER float* const to = room->rows[rows.of_values] + row * ROW_PITCH;
    const bool exists = row < rows.count;
    const int whole = exists ? width_in_vectors(&rows, row) : 0;
    GLOBAL const ELEMENT* const from = rows.data + (whole > 0 ? rows.offsets[row] : 0);
    for (int c = 0; c < whole; c += LANES) {
      *(SHARED_POINTER lanes_t*)(to + c) = PASTE(load_lanes_, ELEMENT)(from + c);
    }
    for (int c = whole; c < IN_STEPS(rows.width); ++c)
      to[c] = exists ? element_of(&rows, row, c) : 0;
  }
}

FUNCTION void hold_rows(HeldRows* held, const Rows rows, SHARED_POINTER TileRoom* room) {
  stage_rows(rows, room);
  for (int c = 0; c < rows.width; ++c) {
    FOR_OWN(i) held->columns[c][i] = 0;
    for (int row = 0; row < rows.count; ++row) {
      ((float*)held->columns[c])[row] = room->rows[rows.of_values][row * ROW_PITCH + c];
    }
  }
}

// results[n] is the sum over k of numbers[n * n_pitch + k * k_pitch] * vectors[k], for STEP of n.
FUNCTION void multiply_step(lanes_t (*results)[OWN_VECTORS], const bool adds,
                            SHARED_POINTER const float* numbers, const int n_pitch,
                            const int k_pitch, const lanes_t* vectors, int depth) {
  lanes_t block[STEP][OWN_VECTORS];
  UNROLL_FOR(n, STEP)
    FOR_OWN(i) block[n][i] = adds ? results[n][i] : 0.0f;
  for (int k = 0; k < depth; ++k) {
    UNROLL_FOR(n, STEP)
      FOR_OWN(i) {
        block[n][i] += numbers[n * n_pitch + k * k_pitch] * vectors[k * OWN_VECTORS + i];
      }
  }
  UNROLL_FOR(n, STEP)
    FOR_OWN(i) results[n][i] = block[n][i];
}

// With few held rows, reading a tile takes as long as its products. So those fetch the next tile
// meanwhile, in the hope that its rows lie as these do. A wrong guess costs only time.
FUNCTION void fetch_ahead(const Rows* rows, int first, int end) {
#ifdef __clang__
  if (OWN_VECTORS > 1 || rows->count < TILE) return;
  const size_t tile_bytes = (size_t)(rows->offsets[1] - rows->offsets[0]) * TILE * sizeof(ELEMENT);
  for (int row = first; row < end; ++row) {
    const size_t start = (size_t)(rows->data + rows->offsets[row]) + tile_bytes;
    for (int at = 0; at < rows->width * sizeof(ELEMENT); at += 64) {
      __builtin_prefetch((const void*)(start + at), 0, 2);
    }
  }
#endif
}

FUNCTION void dot_products(Pairs pairs, const HeldRows* held, const Rows streamed,
                           SHARED_POINTER TileRoom* room) {
  for (int j = 0; j < streamed.count; j += STEP) {
    fetch_ahead(&streamed, j, j + STEP);
    multiply_step(pairs + j, false, room->rows[streamed.of_values] + j * ROW_PITCH, ROW_PITCH, 1,
                  held->columns[0], streamed.width);
  }
}

FUNCTION void add_products(Sums sums, Pairs weights, const Rows streamed,
                           SHARED_POINTER TileRoom* room) {
  for (int c = 0; c < streamed.width; c += STEP) {
    const int padded = IN_STEPS(streamed.width);
    fetch_ahead(&streamed, c * TILE / padded, (c + STEP) * TILE / padded);
    multiply_step(sums + c, true, room->rows[streamed.of_values] + c, 1, ROW_PITCH, weights[0],
                  streamed.count);
  }
}

FUNCTION void store_rows(const Rows rows, Sums sums, SHARED_POINTER TileRoom* room) {
  for (int c = 0; c < rows.width; ++c) {
    for (int row = 0; row < rows.count; ++row)
      room->rows[rows.of_values][row * ROW_PITCH + c] = ((float*)sums[c])[row];
  }
  for (int row = 0; row < rows.count; ++row) {
    SHARED_POINTER const float* const from = room->rows[rows.of_values] + row * ROW_PITCH;
    GLOBAL ELEMENT* const to = rows.data + rows.offsets[row];
    const int whole = width_in_vectors(&rows, row);
    for (int c = 0; c < whole; c += LANES) {
      PASTE(store_lanes_, ELEMENT)(*(SHARED_POINTER const lanes_t*)(from + c), to + c);
    }
    for (int c = whole; c < rows.width; ++c) to[c * rows.stride] = NARROW(ELEMENT, from[c]);
  }
}
