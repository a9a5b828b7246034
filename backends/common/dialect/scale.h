// How a quantized tensor's integers map to steps of the output's scale; see quantized.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  i32 zero_point, pre_shift, multiplier, post_shift;
} Scale_fixed;

typedef struct {
  f32 factor;
  i32 zero_point;
} Scale_f32;

#if HAS_F64 || !defined(INDEX)
typedef struct {
  f64 factor;
  i32 zero_point, padding;
} Scale_f64;
#endif

enum { FRACTION_BITS = 5 };  // Of a step, in fixed point.
