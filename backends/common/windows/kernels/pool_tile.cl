// What both planar pooling kernels have compiled in.
//
//   TAPS_, STRIDE_, DILATION_ and PAD_, each for H and W
//   ROWS, COLUMNS  a work-item's windows; COLUMNS * STRIDE_W elements are whole vectors of x
//   LANES          elements in a vector of x, which is all inside a row or all outside

#include "backends/common/dialect/vectors.cl"

#define REACH_H ((TAPS_H - 1) * DILATION_H)
#define REACH_W ((TAPS_W - 1) * DILATION_W)

DECLARE_VECTOR(Elements, X_TYPE, LANES)
