// The algorithms that group entries by slot, and so need no atomics on data.
#include <algorithm>

#include "backends/common/scatter/algorithms.hpp"
#include "backends/common/scatter/grouping.hpp"

namespace assay::backend::scatter {
namespace {

/// Of a total. With MARK_TIES, each lane has a count beside its value.
int64_t lane_bytes(const Lines& lines, const Reduction& reduction) {
  return reduction.word_bytes(lines.dtype) * (reduction.marks == MARK_TIES ? 2 : 1);
}

/// Groups the entries and totals the blocks, for the passes that follow.
class SortedPasses {
 public:
  SortedPasses(const Lines& lines, const Reduction& reduction, int block_shift,
               const DeviceTraits& device)
      : lines_(widest_packs(lines, lane_bytes(lines, reduction))),
        reduction_(reduction),
        device_(device) {
    const int64_t keys = number_slots(lines_, true);
    Axes keyed;
    for (const Axis& axis : lines_.across) {
      (axis.strides[AT_INDEX] == 0 && axis.extent > 0 ? columns_ : keyed).push_back(axis);
    }
    entries_ = with_entry_axis(keyed, lines_.entry_axis());
    const bool totals = reduction.reduce != REDUCE_ASSIGN;
    tree_ = {element_count(entries_), element_count(columns_), totals ? lines.length : 0,
             block_shift};

    WorkspaceCursor workspace;
    grouping_ = group_by_key(tree_.places, keys, lines.wide_index, workspace, device);
    const int64_t most_accumulator_bytes = lines_.lanes * lane_bytes(lines, reduction) + 12;
    blocks_ = workspace.take(tree_.total_count() * most_accumulator_bytes);
    recipe_.algorithm.workspace_bytes = workspace.bytes;

    add_keys();
    recipe_.launches.insert(recipe_.launches.end(), grouping_.launches.begin(),
                            grouping_.launches.end());
    recipe_.algorithm.estimated_seconds += grouping_.seconds;
    for (int level = 1; level <= tree_.levels(); ++level) {
      add("total_blocks", lines_, reduction_, columns_by(tree_.blocks_at(level)), level - 1, 0);
    }
  }

  const Lines& lines() const { return lines_; }

  /// `lines` may differ from lines() in its operands.
  void total_slots(const Lines& lines, const Reduction& reduction) {
    add("total_slots", lines, reduction, slots_of(lines), tree_.levels(),
        term_bytes() + lines.slot_bytes());
  }

  void share_among_ties() {
    const Place dsrc = place_of(lines_, AT_DSRC);
    add("share_in_slots", lines_, reduction_, slots_of(lines_), tree_.levels(),
        2 * term_bytes() + 1.5 * lines_.slot_bytes(), {place_of(lines_, AT_DX), dsrc});
    const int64_t block = int64_t{1} << tree_.shift;
    // Bad indices may crowd a slot beyond a line's length, but then the results do not count.
    if (lines_.length <= block) return;
    add("share_in_crowds", lines_, reduction_, columns_by(ceil_div(tree_.places, block)),
        tree_.levels(), 0, {dsrc});
  }

  void multiply_others() {
    add("multiply_others", lines_, reduction_, columns_by(tree_.places), tree_.levels(),
        4 * term_bytes(), {place_of(lines_, AT_DSRC)});
  }

  const Recipe& recipe() const { return recipe_; }

 private:
  void add_keys() {
    Lines any_type = lines_;  // So that one build serves all.
    any_type.dtype = DType::u8;
    any_type.lanes = 1;
    recipe_.launches.push_back(line_launch({"key_entries", kernel_text::scatter_keys_cl}, any_type,
                                           {}, entries_, device_, {grouping_.unsorted}));
    recipe_.algorithm.estimated_seconds +=
        estimate_seconds(device_, 0, 1, 16 * static_cast<double>(tree_.places), 0.8);
  }

  static Axes slots_of(const Lines& lines) {
    Axes walk = lines.slots();
    for (Axis& axis : walk) {
      // An entry's number has these.
      if (axis.strides[AT_COLUMN] == 0) axis.strides[AT_SRC] = axis.strides[AT_DSRC] = 0;
    }
    return walk;
  }

  Axes columns_by(int64_t positions) const {
    Axes walk = columns_;
    walk.push_back({positions, Dims(ROLES, 0)});
    walk.back().strides[AT_POSITION] = 1;
    return walk;
  }

  /// A term on its own costs a whole sector.
  double term_bytes() const {
    const int64_t each = lines_.has_columns() ? lines_.lanes * size_of(lines_.dtype) : 32;
    return static_cast<double>(tree_.places * (8 + tree_.columns * each));
  }

  void add(const char* entry, const Lines& lines, const Reduction& reduction, const Axes& walk,
           int ready_levels, double bytes, std::vector<Argument> arguments = {}) {
    const bool counts_ties = reduction.marks == MARK_TIES;
    const LineKernel kernel{
        entry,
        counts_ties ? kernel_text::scatter_ties_cl : kernel_text::scatter_sorted_cl,
        {},
        bytes > 0};
    Axes entries = entries_;
    for (Axis& axis : entries) axis.strides[AT_SRC] *= reads_zeros(lines) ? 0 : 1;
    arguments.insert(arguments.begin(),
                     {walk_argument(lines, entries), grouping_.sorted, grouping_.starts, blocks_,
                      tree_.argument(ready_levels, lines.wide_index)});
    recipe_.launches.push_back(line_launch(kernel, lines, reduction, walk, device_, arguments));
    recipe_.algorithm.estimated_seconds += estimate_seconds(device_, 0, 1, bytes, 0.88);
  }

  static bool reads_zeros(const Lines& lines) {
    const std::optional<LineOperand>& src = lines.operands[AT_SRC];
    return src && src->is_zeros;
  }

  Lines lines_;
  Reduction reduction_;
  const DeviceTraits& device_;
  Axes columns_;
  Axes entries_;
  BlockTree tree_{};
  Grouping grouping_;
  Place blocks_;
  Recipe recipe_{{.name = "sorted"}};
};

}  // namespace

Recipe sorted_scatter(const Lines& lines, const Reduction& reduction, const DeviceTraits& device) {
  SortedPasses passes(lines, reduction, 7, device);
  passes.total_slots(passes.lines(), reduction);
  return passes.recipe();
}

Recipe sorted_best_gradient(const Lines& lines, Reduction reduction, const DeviceTraits& device) {
  reduction.marks = MARK_TIES;
  SortedPasses passes(lines, reduction, 7, device);
  passes.share_among_ties();
  return passes.recipe();
}

Recipe sorted_product_gradient(const Lines& lines, const Reduction& reduction,
                               const DeviceTraits& device) {
  // Small blocks, since every entry walks its slot's tree.
  SortedPasses passes(lines, reduction, 4, device);
  passes.multiply_others();

  // dx is itself a scatter onto dy: of the factors, or where x takes no part, of zeros.
  Lines onto_dy = passes.lines();
  rebind(onto_dy, AT_X, AT_Y);
  rebind(onto_dy, AT_Y, AT_DX);
  if (!reduction.include_self) rebind(onto_dy, AT_SRC, std::nullopt);
  passes.total_slots(onto_dy,
                     reduction_of(reduction.include_self ? REDUCE_MUL : REDUCE_ASSIGN, true));
  return passes.recipe();
}

}  // namespace assay::backend::scatter
