// Element types, the conversions between them, and index arithmetic.

#include "backends/common/dialect/arguments.h"
#include "backends/common/dialect/fp8.cl"

#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)

// These are stored as integers; WIDEN gives the number that one stands for.
typedef u16 f16;
typedef u16 bf16;
typedef u8 f8e4m3;
typedef u8 f8e5m2;
typedef u8 boolean;
// Two of these share a byte. WIDEN reads the low half of what it gets, and NARROW gives one.
typedef u8 i4;
typedef u8 u4;

#define WIDEN(type, stored) PASTE(widen_, type)(stored)
FUNCTION float widen_bf16(u16 bits) { return float_of((u32)bits << 16); }
#define widen_f32(stored) (stored)
#define widen_f64(stored) (stored)
#define widen_i4(stored) (((int)((stored)&15) ^ 8) - 8)
#define widen_u4(stored) ((int)((stored)&15))
#define widen_i8(stored) (stored)
#define widen_u8(stored) (stored)
#define widen_i16(stored) (stored)
#define widen_i32(stored) (stored)
#define widen_i64(stored) (stored)
#define widen_boolean(stored) ((stored) != 0)

// To a float type it rounds to nearest even, and to one of 8 bits it saturates. To an integer it
// truncates and saturates, and NaN gives 0. `value` may be of any arithmetic type, and is evaluated
// several times.
#define NARROW(type, value) PASTE(narrow_, type)(value)
#define SATURATE(type, value, lowest, highest) \
  ((value) != (value)     ? (type)0            \
   : (value) <= (lowest)  ? (type)(lowest)     \
   : (value) >= (highest) ? (type)(highest)    \
                          : (type)(value))
#if HAS_F64
// An inexact result gets an odd last bit, so that rounding it on to fewer bits meets no false tie.
FUNCTION float rounded_to_odd(f64 value) {
  const float nearest = (float)value;
  const u32 bits = bits_of(nearest);
  if (nearest == value || value != value || (bits & 1)) return nearest;
  return float_of((nearest < value) == (value > 0) ? bits + 1 : bits - 1);
}
#define THROUGH_F32(value) (sizeof(value) == 8 ? rounded_to_odd(value) : (float)(value))
#define narrow_f16(value) narrow_f16(THROUGH_F32(value))
#define narrow_bf16(value) narrow_bf16(THROUGH_F32(value))
#define narrow_f8e4m3(value) narrow_f8e4m3(THROUGH_F32(value))
#define narrow_f8e5m2(value) narrow_f8e5m2(THROUGH_F32(value))
#else
#define THROUGH_F32(value) ((float)(value))
#endif
// To an 8-bit float, without saturating.
#define OVERFLOWING(type, value) PASTE(overflowing_, type)(THROUGH_F32(value))
#define narrow_f32(value) ((f32)(value))
#define narrow_f64(value) ((f64)(value))
#define narrow_i4(value) ((i4)(SATURATE(i8, value, -8, 7) & 15))
#define narrow_u4(value) SATURATE(u8, value, 0, 15)
#define narrow_i8(value) SATURATE(i8, value, -128, 127)
#define narrow_u8(value) SATURATE(u8, value, 0, 255)
#define narrow_i16(value) SATURATE(i16, value, -32768, 32767)
#define narrow_i32(value) SATURATE(i32, value, -0x7fffffff - 1, 0x7fffffff)
#define narrow_i64(value) SATURATE(i64, value, -0x7fffffffffffffffL - 1, 0x7fffffffffffffffL)
#define narrow_boolean(value) ((boolean)((value) != 0))

// An index_t that ends a struct, after a member of `type`. Mesa 22 misplaces the elements of an
// array whose struct ends in a gap, so there it fills that.
#ifdef DRIVER_IS_RUSTICL
#define LAST_INDEX(name, type) \
  union {                      \
    index_t name;              \
    type name##_padding;       \
  }
#else
#define LAST_INDEX(name, type) index_t name
#endif

#ifdef __OPENCL_VERSION__
#define ones_in popcount
#else
#define ones_in __popc
#endif

// Unlike fmax, it keeps NaN.
#define RELU(value) ((value) < 0 ? 0 : (value))

FUNCTION index_t index_min(index_t a, index_t b) { return a < b ? a : b; }
FUNCTION index_t ceil_div(index_t extent, index_t step) { return (extent + step - 1) / step; }

// From 0 to `extent` - 1, in one comparison.
FUNCTION bool is_within(index_t at, index_t extent) {
  return sizeof(index_t) == 4 ? (u32)at < (u32)extent : (u64)at < (u64)extent;
}

// Returns *index % divisor, and leaves the quotient in *index, which must not be negative.
FUNCTION index_t divmod(index_t* index, const Divisor divisor) {
  const index_t whole = *index;
  *index = sizeof(index_t) == 4
               ? (index_t)((high_product(whole, divisor.magic) + (u32)whole) >> divisor.shift)
               : whole / divisor.value;
  return whole - *index * divisor.value;
}

// Of this work-item in the whole launch.
#define global_id() ((index_t)group_id() * GROUP_SIZE + local_id())

#define UNROLL_FOR(counter, count) UNROLL for (int counter = 0; counter < (count); ++counter)
