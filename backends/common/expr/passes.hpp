// Which of a program's steps each pass over a row runs.
#pragma once

#include <vector>

#include "backends/common/expr/walk.hpp"

namespace assay::backend::fused {

/// Numbers of steps, in the lists of expr.cl.
struct Pass {
  std::vector<size_t> per_row, loads, per_vector, totals;
  std::vector<size_t> prefetches;  ///< Loads that a later pass makes.
};

enum class Passes {
  held,        ///< Every value is worked out once, and stays in registers while it is needed.
  preloaded,   ///< The same, and what all rows share is loaded at once too.
  reread,      ///< Each pass works out again what it needs of each element.
  totals,      ///< Only the reductions, for the first of two launches.
  from_totals  ///< Only the rest, for the second.
};

inline bool is_held(Passes kind) { return kind == Passes::held || kind == Passes::preloaded; }

std::vector<Pass> passes_of(const Program& program, const Walk& walk, Passes kind);

/// The most that an item keeps in registers for each of its vectors: loads in flight, or values
/// that wait for a later pass.
int64_t live_bytes(const Program& program, const Walk& walk, const std::vector<Pass>& passes);

}  // namespace assay::backend::fused
