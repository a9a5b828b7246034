// What argument structs are made of. A `.h` file beside a kernel defines its struct for both sides:
// the host includes it in the namespace `layout`, fills it in by name, and passes `struct_bytes` of
// it. Every field is an index_t, or an array or struct of them, so nothing depends on padding.
//
//   INDEX  i32 or i64: wide enough for every offset and count of the launch
#pragma once

#ifdef INDEX
typedef INDEX index_t;
#else
typedef int64_t index_t;
#endif

// A number to divide by. For 32-bit indices, `magic` and `shift` turn the division into a multiply.
typedef struct {
  index_t value, magic, shift;
} Divisor;
