// Telling with one AND that an element of `a` is padding. Where rows or depths take only a few
// adjacent positions on each axis, each position is a bit, and the other index has the bits of
// those that it puts in the padding.
//
//   PADDING  which of the two has few positions; any_padding needs `is_inside` as well

#include "backends/common/products/kernels/contraction_index.cl"

enum { no_padding, few_taps, few_outputs, any_padding };
#define AXIS_BITS 10
#define PAST_THE_END 0x80000000u

FUNCTION u32 padding_bits(const Shape* s, const Part part, const bool is_row) {
  u32 bits = 0;
  if (PADDING != few_taps && PADDING != few_outputs) return bits;
  FOR_WINDOW(axis) {
    const WindowAxis window = s->window[axis];
    const index_t at = part.at[axis] + (PADDING == few_taps ? 0
                                        : is_row            ? window.pad
                                                            : -window.pad);
    if (is_row == (PADDING == few_outputs)) {
      bits |= 1u << axis * AXIS_BITS << at;
    } else {
      const int first = at > 0 ? 0 : index_min(-at, AXIS_BITS);
      const int end = at > window.input ? 0 : index_min(window.input - at, AXIS_BITS);
      bits |= ((1u << first) - 1 | (1u << AXIS_BITS) - (1u << end)) << axis * AXIS_BITS;
    }
  }
  return bits;
}
