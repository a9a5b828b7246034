// The algorithms that update accumulators in global memory with atomics.
#include "backends/common/dialect/atomics.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/scatter/algorithms.hpp"
#include "backends/common/scatter/grouping.hpp"

namespace assay::backend::scatter {
namespace {

constexpr int64_t atomic_batch = 8;

/// Builds a recipe pass by pass.
class AccumulatorPasses {
 public:
  /// With `in_place`, y itself holds the values.
  AccumulatorPasses(Lines lines, const Reduction& kept, bool in_place, const DeviceTraits& device)
      : lines_(std::move(lines)), device_(device) {
    if (in_place) {
      rebind(lines_, AT_ACCUMULATOR, AT_Y);
      values_ = place_of(lines_, AT_Y);
      accumulator_bytes_ = static_cast<uint64_t>(lines_.slot_bytes() / 2);
      return;
    }
    const int64_t slots = number_slots(lines_, false);
    WorkspaceCursor workspace;
    if (kept.has_values)
      values_ = workspace.take(slots * lines_.lanes * kept.word_bytes(lines_.dtype));
    if (kept.marks != NO_MARKS) marks_ = workspace.take(slots * index_size(lines_.wide_index));
    recipe_.algorithm.workspace_bytes = accumulator_bytes_ = workspace.bytes;
  }

  void over_slots(const char* entry, const Reduction& reduction) {
    add(atomic_kernel(entry), reduction, lines_.slots(), lines_.slot_bytes());
  }

  /// `half` is the HALF of scatter_update.cl.
  void update(const Reduction& reduction, std::optional<int> half = {}) {
    // Neighbouring items take neighbouring entries. If those are in one line, a batch is spread
    // out.
    const Axes entries = lines_.entries();
    const bool is_along = !entries.empty() && entries.front().strides[AT_POSITION] != 0;
    const int64_t batches = ceil_div(lines_.length, atomic_batch);
    Axes walk = entries;
    for (Axis& axis : walk) {
      if (axis.strides[AT_POSITION] == 0) continue;
      axis.extent = batches;
      for (int64_t& stride : axis.strides) stride *= is_along ? 1 : atomic_batch;
    }
    // An atomic costs about as much as moving the sector that it touches.
    const int64_t words =
        (reduction.has_values ? lines_.lanes : 0) + (reduction.marks == NO_MARKS ? 0 : 1);
    // Across many lines at once, that sector is seldom in the cache.
    const bool misses = !is_along && accumulator_bytes_ > 24 << 20;
    const int64_t word_cost = lines_.has_columns() ? reduction.word_bytes(lines_.dtype)
                              : misses             ? 128
                                                   : 32;
    // CUDA adds a whole pack with one, which measures at a share of that.
    const double packed_share = size_of(lines_.dtype) == 2 ? 0.7 : 0.5;
    const double share =
        lines_.lanes == 4 && reduction.has_values && !device_.is_cpu ? packed_share : 1;
    const auto atomics = share * static_cast<double>(element_count(entries) * words * word_cost);
    LineKernel kernel = atomic_kernel("update_by_entries");
    kernel.is_hot = true;
    if (half) {
      kernel.macros.emplace("HALF", *half);
    } else if (uses_atomics64(lines_, reduction)) {
      kernel.macros.emplace("USES_ATOMICS64", 1);
    }
    add(kernel, reduction, walk, lines_.entry_bytes() + atomics,
        {index_bytes(is_along ? batches : 1, lines_.wide_index)});
  }

  void share_gradient(const Reduction& reduction) {
    const Axes slots = lines_.slots();
    add({"share_gradient", kernel_text::scatter_gradient_cl, {}, true}, reduction, lines_.entries(),
        2 * (lines_.slot_bytes() + lines_.entry_bytes()),
        {place_of(lines_, AT_DX), place_of(lines_, AT_DSRC), walk_argument(lines_, slots),
         index_bytes(element_count(slots), lines_.wide_index)});
    Launch& launch = recipe_.launches.back();
    launch.groups += ceil_div(element_count(slots), launch.group_size);
  }

  const Recipe& recipe() const { return recipe_; }

 private:
  static LineKernel atomic_kernel(const char* entry) {
    return {entry,
            kernel_text::scatter_atomic_cl,
            {{"BATCH", atomic_batch}, {"ACCUMULATORS_SHARED", 0}}};
  }

  void add(const LineKernel& kernel, const Reduction& reduction, const Axes& walk, double bytes,
           std::vector<Argument> arguments = {}) {
    arguments.insert(arguments.begin(), {values_, marks_});
    recipe_.launches.push_back(line_launch(kernel, lines_, reduction, walk, device_, arguments));
    recipe_.algorithm.estimated_seconds += estimate_seconds(device_, 0, 1, bytes, 0.9);
  }

  Lines lines_;
  const DeviceTraits& device_;
  Place values_;
  Place marks_;
  uint64_t accumulator_bytes_ = 0;
  Recipe recipe_{{.name = "atomic"}};
};

}  // namespace

Recipe atomic_scatter(const Lines& lines, const Reduction& reduction, const DeviceTraits& device) {
  const int64_t word_bytes = reduction.word_bytes(lines.dtype);
  const bool rounds = reduction.rounds(lines.dtype);
  const bool adds_f32 = rounds && word_bytes == 4;
  // Packs pay where one atomic serves them, and on a CPU, which coalesces nothing.
  int64_t lanes = adds_f32 && (adds_whole_words(device, DType::f32) || device.is_cpu) ? 4 : 1;
  if (reduction.reduce == REDUCE_ASSIGN) lanes = 16 / size_of(lines.dtype);
  const bool in_place =
      reduction.adds() && reduction.marks == NO_MARKS && word_bytes == size_of(lines.dtype);
  const std::optional<LineOperand>& y = lines.operands[AT_Y];
  const bool holds_x = in_place && y && !y->view.alias.empty();

  AccumulatorPasses passes(packed_across(lines, lanes).value_or(lines), reduction, in_place,
                           device);
  if (!holds_x) passes.over_slots("start_slots", reduction);
  passes.update(reduction);
  if (!in_place) passes.over_slots("finish_slots", reduction);

  Recipe recipe = passes.recipe();
  const bool is_native = float_atomics_flush(device, DType::f32);
  // Sums of f16 never come near the subnormals of f32.
  recipe.algorithm.contract = {
      .flushes_subnormals = adds_f32 && is_native && lines.dtype != DType::f16,
      .deterministic = !rounds};
  const bool loops = rounds && device.runtime != Runtime::cuda && !(adds_f32 && is_native);
  if (loops && !device.is_cpu) recipe.algorithm.estimated_seconds *= 4;  // On compare-and-swap.
  return recipe;
}

Recipe atomic_gradient(Lines lines, Reduction reduction, const DeviceTraits& device) {
  reduction.has_values = reduction.picks_best();
  if (reduction.picks_best()) reduction.marks = MARK_TIES;
  const bool in_halves = !device.has_atomics64 && reduction.word_bytes(lines.dtype) == 8;
  // The lanes of a pack share a mark, and ties are each lane's own.
  if (!reduction.picks_best()) lines = widest_packs(lines, reduction.word_bytes(lines.dtype));
  // Rows that move an element at a time are bound by instructions, not by their bytes.
  const double slow_bytes =
      reduction.picks_best() && lines.has_columns()
          ? 14 * static_cast<double>(lines.count() * (lines.length + lines.extent))
          : 0;
  AccumulatorPasses passes(std::move(lines), reduction, false, device);
  if (reduction.marks != NO_MARKS) {
    passes.over_slots("start_slots", reduction);
    const Reduction best{reduction.reduce, true, true, NO_MARKS};
    if (reduction.has_values && in_halves) {
      for (const int half : {1, 0}) passes.update(best, half);
    } else if (reduction.has_values) {
      passes.update(best);
    }
    passes.update({reduction.reduce, true, false, reduction.marks});
  }
  passes.share_gradient(reduction);
  Recipe recipe = passes.recipe();
  recipe.algorithm.estimated_seconds += slow_bytes / device.bytes_per_second;
  return recipe;
}

}  // namespace assay::backend::scatter
