// Which of a program's steps each pass over a row runs.
#pragma once

#include <vector>

#include "backends/common/expr/walk.hpp"

namespace assay::backend::fused {

/// Numbers of steps, in the lists of expr.cl.
struct Pass {
  std::vector<size_t> per_row, loads, per_vector, totals;
  std::vector<size_t> prefetches;  ///< Loads that a later pass makes.
  std::vector<size_t> reused;      ///< Loads of an earlier pass, that this one starts from again.
};

enum class Passes {
  held,        ///< Every value is worked out once, and stays in registers while it is needed.
  preloaded,   ///< The same, and what all rows share is loaded at once too.
  recomputed,  ///< What is loaded stays in registers, and each pass works out the rest again.
  reread,      ///< Each pass works out again what it needs of each element.
  split,       ///< As `reread`, but each pass is a launch, which takes earlier totals from the
               ///< workspace.
};

inline bool is_held(Passes kind) {
  return kind == Passes::held || kind == Passes::preloaded || kind == Passes::recomputed;
}

/// With `split`, those of the launch that makes pass number `stage`.
std::vector<Pass> passes_of(const Program& program, const Walk& walk, Passes kind,
                            size_t stage = 0);

/// The most that an item keeps in registers for each of its vectors: loads in flight, or values
/// that wait for a later pass.
int64_t live_bytes(const Program& program, const Walk& walk, const std::vector<Pass>& passes);

}  // namespace assay::backend::fused
