// Faults that lie in an op's data, and so are found only while it runs.
#pragma once

#include <cstdint>

#include "assay/error.hpp"

namespace assay {

constexpr bool is_data_fault(Status status) {
  return status == Status::index_out_of_range || status == Status::invalid_lengths;
}

/// `value` is an index, or a length, that is not in [lowest, highest], or that
/// falls between the elements of a window with those ends.
[[noreturn]] inline void fail_on_data(Status fault, int64_t value, int64_t lowest,
                                      int64_t highest) {
  const std::string outside = concat(value, " is outside [", lowest, ", ", highest, "]");
  if (fault == Status::invalid_lengths) fail(fault, "the length ", outside);
  if (lowest > highest) fail(fault, "the index ", value, " addresses an empty axis");
  if (lowest <= value && value <= highest) {
    fail(fault, "the index ", value, " is not in its window, within [", lowest, ", ", highest, "]");
  }
  fail(fault, "the index ", outside);
}

/// Counts a negative index from the end. Throws Status::index_out_of_range.
inline int64_t checked_index(int64_t index, int64_t extent) {
  if (index < -extent || index >= extent) {
    fail_on_data(Status::index_out_of_range, index, -extent, extent - 1);
  }
  return index < 0 ? index + extent : index;
}

}  // namespace assay
