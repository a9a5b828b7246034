// Taking neighbouring elements as one wide word, so that a kernel needs no tail and no lanes.
#pragma once

#include "backends/common/dialect/axes.hpp"

namespace assay::backend {

/// Axes whose extents and strides count words.
struct WordAxes {
  Axes axes;
  int64_t lanes = 1;  ///< Elements per word.
  int64_t bytes = 1;  ///< Per word: a power of two, up to 16.
};

/// The widest words that a view for each of `tensors` allows. Further views, such as indices, must
/// not change within a word, and keep their own units. Words also divide `other_strides`.
WordAxes in_words(Axes axes, const Views& tensors, const Dims& other_strides = {});

/// Defines ELEMENT and LANES for a word of plain bits.
void define_bit_words(KernelSource& kernel, int64_t bytes);

}  // namespace assay::backend
