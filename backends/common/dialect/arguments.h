// What argument structs are made of. A `.h` file beside a kernel defines its struct for both sides:
// the host finds it in the namespace `layout`, and fills it in by name. Its fields are all
// index_t (see struct_bytes), all `real` (real_struct_bytes), or all of fixed width (bytes_of).
//
//   INDEX  i32 or i64: wide enough for every offset and count of the launch
//   REAL   f32 or f64: the type that arithmetic is done in
#pragma once

typedef float f32;
#if HAS_F64 || !defined(INDEX)
typedef double f64;
#endif

#ifdef INDEX
typedef INDEX index_t;
typedef REAL real;
#else  // The host.
typedef int32_t i32;
typedef uint64_t u64;
typedef int64_t index_t;
typedef double real;
#endif

// A number to divide by. For 32-bit indices, `magic` and `shift` turn the division into a multiply.
typedef struct {
  index_t value, magic, shift;
} Divisor;
