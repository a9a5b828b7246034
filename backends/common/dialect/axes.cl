// The kernel's side of axes.hpp: from a flat index to an offset in each of several views.

#include "backends/common/dialect/divide.cl"

// Declares the struct `name`, which axes_words fills, and name_locate(&axes, index, offsets),
// which adds each view's offset to offsets[views] and returns the coordinate on the innermost axis.
#define DECLARE_AXES(name, rank, views)                                                      \
  typedef struct {                                                                           \
    Divisor extents[rank];                                                                   \
    index_t strides[views][rank];                                                            \
  } name;                                                                                    \
  FUNCTION index_t name##_locate(const name* axes, index_t index, index_t* offsets) {        \
    index_t innermost = 0;                                                                   \
    _Pragma("unroll") for (int axis = 0; axis < (rank); ++axis) {                            \
      const index_t at = axis == (rank)-1 ? index : take_digit(&index, axes->extents[axis]); \
      if (axis == 0) innermost = at;                                                         \
      _Pragma("unroll") for (int view = 0; view < (views); ++view) {                         \
        offsets[view] += at * axes->strides[view][axis];                                     \
      }                                                                                      \
    }                                                                                        \
    return innermost;                                                                        \
  }
