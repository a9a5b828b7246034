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

/// See scatter_best.cl.
bool compares_pairs(const Lines& lines, const Reduction& reduction, const DeviceTraits& device) {
  return reduction.marks == MARK_TIES && is_float(lines.dtype) && size_of(lines.dtype) == 2 &&
         device.runtime == Runtime::cuda && device.compute_capability >= 90;
}

/// How many work-items share a slot: enough to fill the device, or to keep terms that are read
/// twice in the cache.
int64_t team_for(const Lines& lines, const Reduction& reduction, const DeviceTraits& device) {
  // A team makes the top of the tree longer, which each factor of a product's gradient walks alone.
  const bool has_warps = device.runtime == Runtime::cuda || device.takes_ptx;
  if (reduction.reduce == REDUCE_ASSIGN || reduction.reduce == REDUCE_MUL || !has_warps) return 1;
  // What is left of a warp should read 128 bytes of a long row, or a sector of a short one.
  const int64_t packs = lines.has_columns() ? lines.across.front().extent : 1;
  const int64_t most = packs >= 16 ? 4 : packs > 2 ? 8 : 16;
  const int64_t terms = lines.length / std::max<int64_t>(lines.extent, 1);
  if (reduction.marks == MARK_TIES) return power_below(std::min(terms / 3, most));
  const int64_t filling =
      (lines.lanes * size_of(lines.dtype) == 16 ? 8192 : 3072) * int64_t{device.compute_units};
  const int64_t slots = std::max<int64_t>(lines.count() * lines.extent, 1);
  return power_below(std::min({terms / 5, most, ceil_div(filling, slots)}));
}

/// Groups the entries and totals the blocks, for the passes that follow.
class SortedPasses {
 public:
  SortedPasses(const Lines& lines, const Reduction& reduction, int block_shift, bool keeps_order,
               const DeviceTraits& device)
      : lines_(widest_packs(
            lines, compares_pairs(lines, reduction, device) ? 4 : lane_bytes(lines, reduction))),
        reduction_(reduction),
        device_(device) {
    const int64_t keys = number_slots(lines_, true);
    Axes keyed;
    for (const Axis& axis : lines_.across) {
      (axis.strides[AT_INDEX] == 0 && axis.extent > 0 ? columns_ : keyed).push_back(axis);
    }
    entries_ = with_entry_axis(keyed, lines_.entry_axis());
    has_one_list_ = keyed.empty();
    KeyedItems items{.items = element_count(entries_),
                     .keys = keys,
                     .wide_index = lines.wide_index,
                     .keeps_order = keeps_order};
    if (has_one_list_)
      items.list = {place_of(lines, AT_INDEX), lines.index_type, lines.steps[AT_INDEX]};
    gains_by_any_order_ = fits_buckets(items.items, keys, device);
    WorkspaceCursor workspace;
    grouping_ = group_by_key(items, workspace, device);

    const bool totals = reduction.reduce != REDUCE_ASSIGN;
    tree_ = {.places = items.items,
             .columns = element_count(columns_),
             .longest = totals ? lines.length : 0,
             .shift = block_shift,
             .map = grouping_.map,
             .team = team_for(lines_, reduction, device)};
    const int64_t most_accumulator_bytes = lines_.lanes * lane_bytes(lines, reduction) + 12;
    blocks_ = workspace.take(tree_.total_count() * most_accumulator_bytes);
    recipe_.algorithm.workspace_bytes = workspace.bytes;

    if (grouping_.unsorted) add_keys(*grouping_.unsorted);
    recipe_.launches.insert(recipe_.launches.end(), grouping_.launches.begin(),
                            grouping_.launches.end());
    recipe_.algorithm.estimated_seconds += grouping_.seconds;
    for (int level = 1; level <= tree_.levels(); ++level) {
      add("total_blocks", lines_, reduction_, columns_by(tree_.blocks_at(level)), level - 1, 0);
    }
  }

  const Lines& lines() const { return lines_; }
  bool gains_by_any_order() const { return gains_by_any_order_; }

  /// `lines` may differ from lines() in its operands.
  void total_slots(const Lines& lines, const Reduction& reduction) {
    add("total_slots", lines, reduction, slots_of(lines), tree_.levels(),
        term_bytes() + lines.slot_bytes(), {}, tree_.team);
  }

  void share_among_ties() {
    const int64_t block = int64_t{1} << tree_.shift;
    // Bad indices may crowd a slot beyond a line's length, but then the results do not count.
    const Axes crowds =
        columns_by(lines_.length > block * tree_.team ? ceil_div(tree_.places, block) : 0);
    add("share_among_ties", lines_, reduction_, slots_of(lines_), tree_.levels(),
        2 * term_bytes() + 1.5 * lines_.slot_bytes(),
        {place_of(lines_, AT_DX), place_of(lines_, AT_DSRC), walk_argument(lines_, crowds),
         index_bytes(element_count(crowds), lines_.wide_index)},
        tree_.team);
    Launch& launch = recipe_.launches.back();
    launch.groups += ceil_div(element_count(crowds), launch.group_size / tree_.team);
    // The second reading waits for the first, as a launch would.
    recipe_.algorithm.estimated_seconds += estimate_seconds(device_, 0, 1, 0, 1);
  }

  void multiply_others() {
    add("multiply_others", lines_, reduction_, columns_by(tree_.places), tree_.levels(),
        4 * term_bytes(), {place_of(lines_, AT_DSRC)});
  }

  const Recipe& recipe() const { return recipe_; }

 private:
  void add_keys(const Place& unsorted) {
    Lines any_type = lines_;  // So that one build serves all.
    any_type.dtype = DType::u8;
    any_type.lanes = 1;
    recipe_.launches.push_back(line_launch({"key_entries", kernel_text::scatter_keys_cl}, any_type,
                                           {}, entries_, device_, {unsorted}));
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

  /// A term on its own costs a whole sector, and a short row the start of another.
  double term_bytes() const {
    const Axes slots = lines_.slots();
    const bool reads_rows = lines_.has_columns() && slots.front().strides[AT_COLUMN] != 0;
    // Single elements are bound by instructions, as if they had five bytes.
    const int64_t row = tree_.columns * std::max<int64_t>(lines_.lanes * size_of(lines_.dtype), 5);
    return static_cast<double>(
        tree_.places * (8 + (reads_rows ? row + (row < 256 ? 24 : 0) : tree_.columns * 32)));
  }

  void add(const char* entry, const Lines& lines, const Reduction& reduction, const Axes& walk,
           int ready_levels, double bytes, std::vector<Argument> arguments = {}, int64_t team = 1) {
    const bool counts_ties = reduction.marks == MARK_TIES;
    const LineKernel kernel{
        entry,
        counts_ties ? kernel_text::scatter_ties_cl : kernel_text::scatter_sorted_cl,
        {{"TEAM", team},
         {"HAS_ONE_LIST", has_one_list_},
         {"IN_PAIRS", lines.lanes > 1 && compares_pairs(lines, reduction, device_)}},
        bytes > 0};
    Axes entries = entries_;
    for (Axis& axis : entries) axis.strides[AT_SRC] *= reads_zeros(lines) ? 0 : 1;
    arguments.insert(arguments.begin(),
                     {walk_argument(lines, entries), grouping_.sorted, grouping_.starts, blocks_,
                      tree_.argument(ready_levels, lines.wide_index)});
    Launch& launch = recipe_.launches.emplace_back(
        line_launch(kernel, lines, reduction, walk, device_, arguments));
    launch.groups = ceil_div(element_count(walk), launch.group_size / team);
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
  bool has_one_list_ = false;
  bool gains_by_any_order_ = false;
  BlockTree tree_{};
  Grouping grouping_;
  Place blocks_;
  Recipe recipe_{{.name = "sorted"}};
};

}  // namespace

std::vector<Recipe> sorted_scatters(const Lines& lines, const Reduction& reduction,
                                    const DeviceTraits& device) {
  const bool rounds = reduction.rounds(lines.dtype);
  SortedPasses passes(lines, reduction, 7, rounds || reduction.reduce == REDUCE_ASSIGN, device);
  passes.total_slots(passes.lines(), reduction);
  if (!rounds || !passes.gains_by_any_order()) return {passes.recipe()};

  SortedPasses in_any_order(lines, reduction, 7, false, device);
  in_any_order.total_slots(in_any_order.lines(), reduction);
  Recipe binned = in_any_order.recipe();
  binned.algorithm.name = "binned";
  binned.algorithm.contract.deterministic = false;
  return {passes.recipe(), binned};
}

Recipe sorted_best_gradient(const Lines& lines, Reduction reduction, const DeviceTraits& device) {
  reduction.marks = MARK_TIES;
  SortedPasses passes(lines, reduction, 7, false, device);
  passes.share_among_ties();
  return passes.recipe();
}

Recipe sorted_product_gradient(const Lines& lines, const Reduction& reduction,
                               const DeviceTraits& device) {
  // Small blocks, since every entry walks its slot's tree.
  SortedPasses passes(lines, reduction, 4, true, device);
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
