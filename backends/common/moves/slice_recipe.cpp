#include "backends/common/moves/slice_recipe.hpp"

#include <algorithm>
#include <bit>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/atomics.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/segments.hpp"

namespace assay::backend {
namespace {

/// Rows may repeat, so that all items together have more elements than any operand. The table of
/// claims has up to four entries an item.
bool has_wide_slices(const Problem& problem, const Tensor& rows, int64_t items) {
  const int64_t width = product(Dims(rows.shape.begin() + 1, rows.shape.end()));
  return has_wide_operand(problem) || items >= narrow_index_limit / std::max<int64_t>(width, 4);
}

}  // namespace

SliceRecipe::SliceRecipe(std::string name, const Planning& planning, SliceOperands operands)
    : planning_(planning),
      items_(problem_["index"].shape.front()),
      wide_index_(has_wide_slices(problem_, problem_[operands.rows], items_)),
      slices_(planning, std::move(operands), wide_index_),
      recipe_{{.name = std::move(name)}} {
  if (problem_.find("lengths") == nullptr) return;
  segment_starts_ = start_segments(problem_, wide_index_, workspace_, recipe_, device_);
  segments_ = problem_["lengths"].shape.front();
  // Items without any segment are a fault, and have no row to read.
  if (segments_ == 0) items_ = 0;
  sources_ = take_indices(items_);
}

Recipe SliceRecipe::store_last() {
  const Place keyed = take_indices(2 * items_);
  locate(keyed, false);
  if (items_ > 1) {
    const auto bits = static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(2 * items_ - 1)));
    const Place claims = take_indices(int64_t{1} << bits);
    const Tensor view{.dtype = DType::i32,
                      .shape = {int64_t{wide_index_ ? 2 : 1} << bits},
                      .strides = {1},
                      .alignment = ASSAY_WORKSPACE_ALIGNMENT};
    run_before(zero_fill({"u32", 4, claims, view}, device_), recipe_);

    KernelSource kernel = dialect_kernel("claim_slices", device_, wide_index_, DType::f32);
    kernel.files.insert(kernel.files.end(), {kernel_text::atomics_cl, kernel_text::grouping_cl,
                                             kernel_text::slices_claim_cl});
    kernel.defines["WIDE"] = flag(wide_index_);
    launch(kernel, items_, 64 * static_cast<double>(items_),
           {keyed, claims, index_bytes(Dims{items_, bits}, wide_index_)});
  }
  put(keyed, false);
  return finished();
}

Recipe SliceRecipe::add_atomically() {
  const Place keyed = take_indices(2 * items_);
  locate(keyed, false);
  put(keyed, true);
  Contract& contract = recipe_.algorithm.contract;
  contract.deterministic = false;
  contract.flushes_subnormals = float_atomics_flush(device_, ordinary_accumulator(problem_));
  return finished();
}

Recipe SliceRecipe::add_sorted() {
  const Grouping grouping =
      group_by_key(items_, slices_.key_count(), wide_index_, workspace_, device_);
  locate(grouping.unsorted, false);
  std::ranges::copy(grouping.launches, std::back_inserter(recipe_.launches));
  recipe_.algorithm.estimated_seconds += grouping.seconds;
  total(grouping.sorted, grouping.starts);
  return finished();
}

Recipe SliceRecipe::add_by_segment() {
  const Place keyed = take_indices(2 * items_);
  locate(keyed, true);
  total(keyed, segment_starts_);
  return finished();
}

void SliceRecipe::locate(const Place& keyed, bool into_segments) {
  const Tensor& index = problem_["index"];
  const SliceOperands& operands = slices_.operands();
  Dims extents = problem_[into_segments ? operands.rows : operands.target].shape;
  extents.resize(ASSAY_MAX_RANK);
  Dims shape = {items_, index.strides.front(), index.strides.back(), operands.key_axes};
  shape.insert(shape.end(), extents.begin(), extents.end());
  shape.insert(shape.end(), {segments_, into_segments ? 1 : 0});

  KernelSource kernel = dialect_kernel("locate_slices", device_, wide_index_, DType::f32);
  kernel.files.insert(kernel.files.end(), {kernel_text::faults_cl, kernel_text::grouping_cl,
                                           kernel_text::slices_locate_cl});
  kernel.defines["INDEX_TYPE"] = kernel_type(index.dtype);
  launch(kernel, items_, 32 * static_cast<double>(items_),
         {operand_place(problem_, "index"), segment_starts_, keyed, sources_, fault_place(),
          index_bytes(shape, wide_index_)});
  // Now, while the items are still in their own order.
  if (problem_.find("dweights") != nullptr) dot_for_weights(keyed);
}

void SliceRecipe::dot_for_weights(const Place& keyed) {
  const Tensor& products = problem_["dweights"];
  const Slices pairs(planning_, {.target = "table", .rows = "dy"}, wide_index_);
  KernelSource kernel =
      pairs.kernel("dot_slices", true, {kernel_text::group_cl, kernel_text::slices_dot_cl});
  kernel.defines["WEIGHT"] = kernel_type(products.dtype);
  // Four words each keep enough loads in flight.
  const int64_t most = device_.is_cpu ? 1 : std::min(device_.max_group_size, 256);
  const int shift = exponent_of(power_below(std::min(pairs.words() / 4, most)));
  launch(kernel, items_ << shift, static_cast<double>(items_) * pairs.slice_bytes(),
         {keyed, sources_, pairs.place("dy"), pairs.place("dweights"), pairs.place("table"),
          pairs.shape(pairs.words(), true),
          index_bytes(Dims{items_, shift, products.strides.front()}, wide_index_)});
}

void SliceRecipe::put(const Place& keyed, bool adds) {
  KernelSource kernel =
      slices_.kernel("put_slices", adds, {kernel_text::atomics_cl, kernel_text::slices_put_cl});
  const int64_t steps = device_.is_cpu ? 1 : 4;
  kernel.defines.insert({{"ADDS", flag(adds)}, {"STEPS", concat(steps)}});
  const int64_t count = items_ * slices_.words();
  // A CPU adds a float atomically in a loop of compare-and-swap, an element at a time.
  const double passes = !adds ? 2 : device_.is_cpu ? 16 : 3;
  launch(kernel, ceil_div(count, steps),
         passes * static_cast<double>(items_) * slices_.slice_bytes(),
         {keyed, sources_, slices_.place(slices_.operands().rows), slices_.place("weights"),
          slices_.place(slices_.operands().target), slices_.shape(count, segments_ > 0)});
}

void SliceRecipe::total(const Place& sorted, const Place& starts) {
  const SliceOperands& operands = slices_.operands();
  const KernelSource kernel = slices_.kernel(
      "total_slices", true,
      {kernel_text::slices_terms_cl, kernel_text::grouping_total_cl, kernel_text::slices_total_cl});
  const BlockTree tree{.places = items_, .columns = slices_.words(), .longest = items_, .shift = 6};
  const Place blocks = workspace_.take(tree.total_count() * slices_.lanes() * slices_.sum_bytes());
  for (int ready = 0; ready <= tree.levels(); ++ready) {
    const bool makes_blocks = ready < tree.levels();
    const int64_t count =
        (makes_blocks ? tree.blocks_at(ready + 1) : slices_.key_count()) * slices_.words();
    // A slice's start is read, unless it is zeros, and the slice written; in place, only if hit.
    const int64_t written = problem_[operands.target].alias.empty()
                                ? slices_.key_count()
                                : std::min(items_, slices_.key_count());
    const int64_t moved =
        makes_blocks ? 0 : 2 * items_ + (operands.start.empty() ? 1 : 2) * written;
    launch(kernel, count, static_cast<double>(moved) * slices_.slice_bytes(),
           {sorted, sources_, slices_.place(operands.rows), slices_.place("weights"),
            slices_.place(operands.target), slices_.place(operands.start), starts, blocks,
            slices_.shape(count, segments_ > 0), tree.argument(ready, wide_index_),
            index_bytes(Dims{makes_blocks ? 1 : 0}, wide_index_)});
    const int64_t typical = items_ / std::max<int64_t>(slices_.key_count(), 1);
    recipe_.algorithm.estimated_seconds += seconds_of_round_trips(
        device_, std::min<int64_t>(typical >> (ready * tree.shift), 1 << tree.shift) / 4);
  }
}

void SliceRecipe::launch(const KernelSource& kernel, int64_t work_items, double bytes,
                         std::vector<Argument> arguments) {
  recipe_.launches.push_back(launch_per_item(kernel, work_items, device_));
  recipe_.launches.back().arguments = std::move(arguments);
  recipe_.algorithm.estimated_seconds += estimate_seconds(device_, 0, 1, bytes, 0.8);
}

Recipe SliceRecipe::finished() {
  recipe_.algorithm.workspace_bytes = workspace_.bytes;
  return std::move(recipe_);
}

double seconds_of_round_trips(const DeviceTraits& device, int64_t trips) {
  return device.is_cpu ? 0 : 1.2e-6 * static_cast<double>(trips);
}

}  // namespace assay::backend
