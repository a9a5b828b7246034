// Generated indices, always in range.
#pragma once

#include <span>

#include "reference/oracle.hpp"

namespace assay::reference {

enum class IndexPattern {
  uniform,     ///< Never negative, as timing needs.
  any_sign,    ///< Uniform from -extent to extent - 1.
  duplicated,  ///< A few places, both ends among them, in both spellings and in short runs.
  all_equal,   ///< One place, in both spellings.
};

/// Element i addresses an axis of extents[i % extents.size()], so that rows of coordinates work.
Array generate_indices(const Tensor& index, std::span<const int64_t> extents, IndexPattern pattern,
                       const Random& random);

inline Array generate_indices(const Tensor& index, int64_t extent, IndexPattern pattern,
                              const Random& random) {
  return generate_indices(index, {&extent, 1}, pattern, random);
}

}  // namespace assay::reference
