// Sharing each sequence's keys among work-groups: the host's side of kernels/attention_rows.cl.
#pragma once

#include "backends/common/attention/plan.hpp"

namespace assay::backend {

class KeySplits {
 public:
  /// With a `count` of 1 there is no workspace, and nothing to merge.
  KeySplits(const AttentionPlan& plan, int64_t count);

  bool fits_workspace() const;
  double merge_seconds() const;
  /// For ATTENTION_RESULTS, in a kernel whose tiles have so many rows.
  std::vector<Argument> results(int64_t tile_rows) const;
  /// Gives `recipe` the workspace, and the launch that joins the parts.
  void add_merge(Recipe& recipe) const;

 private:
  const AttentionPlan& plan_;
  int64_t count_, rows_, columns_;
  Place values_, weights_;
  uint64_t bytes_ = 0;
};

}  // namespace assay::backend
