// From a flat index to an offset in each of several views; axes.hpp is the host's side.

#include "backends/common/dialect/numbers.cl"

// Declares the struct `name`, an argument that axes_bytes() fills, and two functions:
//   name_locate(&axes, index, offsets)  adds each view's offset to offsets[views], and returns the
//                                       coordinate on the innermost axis
//   name_stride(&axes, view)            the view's stride on that axis
// The strides are one flat array because Mesa's rusticl missizes an argument with a nested one.
#define DECLARE_AXES(name, rank, views)                                                  \
  typedef struct {                                                                       \
    Divisor extents[rank];                                                               \
    index_t strides[(views) * (rank)];                                                   \
  } name;                                                                                \
  FUNCTION index_t name##_stride(const name* axes, int view) {                           \
    return axes->strides[view * (rank)];                                                 \
  }                                                                                      \
  FUNCTION index_t name##_locate(const name* axes, index_t index, index_t* offsets) {    \
    index_t innermost = 0;                                                               \
    _Pragma("unroll") for (int axis = 0; axis < (rank); ++axis) {                        \
      const index_t at = axis == (rank)-1 ? index : divmod(&index, axes->extents[axis]); \
      if (axis == 0) innermost = at;                                                     \
      _Pragma("unroll") for (int view = 0; view < (views); ++view) {                     \
        offsets[view] += at * axes->strides[view * (rank) + axis];                       \
      }                                                                                  \
    }                                                                                    \
    return innermost;                                                                    \
  }
