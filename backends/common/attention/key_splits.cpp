#include "backends/common/attention/key_splits.hpp"

#include <algorithm>

#include "assay_backend_common_kernels.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/attention/kernels/attention_split.h"
}  // namespace layout

KeySplits::KeySplits(const AttentionPlan& plan, int64_t count)
    : plan_(plan),
      count_(count),
      rows_(plan.geometry.batches * plan.geometry.heads * plan.geometry.queries),
      columns_(round_up(plan.geometry.value_size, 32)) {
  if (count == 1) return;
  WorkspaceCursor cursor;
  values_ = cursor.take(rows_ * count * columns_ * 4);
  weights_ = cursor.take(rows_ * count * 8);
  bytes_ = cursor.bytes;
}

bool KeySplits::fits_workspace() const { return bytes_ <= plan_.device.workspace_limit; }

double KeySplits::merge_seconds() const {
  return count_ == 1 ? 0 : estimate_seconds(plan_.device, 0, 1, static_cast<double>(bytes_), 0.5);
}

std::vector<Argument> KeySplits::results(int64_t tile_rows) const {
  const AttentionGeometry& g = plan_.geometry;
  const int64_t rows = g.queries * g.group();
  const layout::AttentionSplit split{.splits = divisor(count_),
                                     .tiles = divisor(ceil_div(rows, tile_rows)),
                                     .key_heads = divisor(g.key_heads),
                                     .rows = divisor(rows),
                                     .has_lse = plan_.problem.find("lse") != nullptr ? 1 : 0};
  return {plan_.place("y"), plan_.place("lse"), values_, weights_,
          struct_bytes(split, plan_.wide_index)};
}

void KeySplits::add_merge(Recipe& recipe) const {
  if (count_ == 1) return;
  const int64_t ways = std::min<int64_t>(count_ > 32  ? 32
                                         : count_ > 8 ? 4
                                                      : 1,
                                         usual_group_size(plan_.device) / 8);
  KernelSource merge = plan_.kernel(kernel_text::attention_merge_cl);
  merge.define({{"WAYS", ways}, {"VALUE", columns_}});
  std::vector<Argument> arguments = results(1);
  arguments.emplace_back(struct_bytes(plan_.shape, plan_.wide_index));
  recipe.launches.push_back(
      launch_per_item(merge, rows_ * columns_ / 4 * ways, plan_.device, arguments));
  recipe.algorithm.workspace_bytes = bytes_;
}

}  // namespace assay::backend
