// Indices that do not count from the end, such as labels and the positions of tokens.
#pragma once

#include "assay/fault.hpp"

namespace assay::reference {

/// Throws Status::index_out_of_range.
inline void check_position(int64_t position, int64_t extent) {
  if (position >= 0 && position < extent) return;
  fail_on_data(Status::index_out_of_range, position, 0, extent - 1);
}

}  // namespace assay::reference
