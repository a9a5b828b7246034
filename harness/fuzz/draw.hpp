// Random valid cases, each a few mutations away from a given one.
#pragma once

#include <atomic>
#include <map>
#include <string>
#include <vector>

#include "harness/fuzz/draft.hpp"

namespace assay::harness {

enum class Draws {
  awkward,        ///< Small, and made to find faults.
  with_formulas,  ///< The same, but half of the `expr` cases start from a random formula.
  realistic,      ///< As models have them, to find what is slow.
};

class Drawer {
 public:
  /// `origins` must outlive the drawer; a program stands for its steps.
  Drawer(const std::vector<Case>& origins, uint64_t seed, Draws draws);

  /// The case "fuzz/OP/SEED/NUMBER". It depends on those and the origins alone. Any thread may
  /// call it.
  Case draw(uint64_t number);

  int64_t mutations_tried() const { return tried_; }
  int64_t mutations_kept() const { return kept_; }

 private:
  struct Origin {
    /// One, or in realistic draws all that one sweep makes with an op of their own.
    std::vector<const Case*> cases;
    uint64_t key;  ///< Of its id.
  };

  std::vector<Origin> origins_;
  std::map<std::string, std::vector<Origin>> origins_by_op_;
  uint64_t seed_;
  Draws draws_;
  std::atomic<int64_t> tried_ = 0;
  std::atomic<int64_t> kept_ = 0;
};

}  // namespace assay::harness
