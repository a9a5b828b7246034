#include "backends/common/moves/slice_recipe.hpp"

#include <algorithm>

#include "backends/common/dialect/atomics.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/copy.hpp"

namespace assay::backend {
namespace {

/// Rows may repeat, so that all items together have more elements than any operand. The table of
/// claims has up to four entries an item.
bool has_wide_slices(const Planning& planning, const Tensor& rows, int64_t items) {
  const int64_t width = product(Dims(rows.shape.begin() + 1, rows.shape.end()));
  return needs_wide_index(planning.device, planning.problem) ||
         items >= narrow_index_limit / std::max<int64_t>(width, 4);
}

}  // namespace

Place start_segments(const Problem& problem, bool wide_index, WorkspaceCursor& workspace,
                     Recipe& recipe, const DeviceTraits& device) {
  const Tensor& lengths = problem["lengths"];
  const int64_t segments = lengths.shape.front();
  const int group_size = std::min(device.max_group_size, device.is_cpu ? 64 : 512) / 16 * 16;
  const int64_t share = std::max<int64_t>(ceil_div(segments, int64_t{1024} * group_size), 1);
  const int64_t groups = std::max<int64_t>(ceil_div(segments, share * group_size), 1);
  const bool has_totals = groups > 64;
  Place starts = workspace.take((segments + 1) * index_size(wide_index));
  const Place totals = has_totals ? workspace.take(8 * groups) : Place{};

  KernelSource kernel = dialect_kernel(kernel_text::segment_starts_cl, device, wide_index);
  kernel.define({{"LENGTH_TYPE", lengths.dtype}, {"GROUP_SIZE", group_size}});
  for (int64_t makes_totals = has_totals ? 1 : 0; makes_totals >= 0; --makes_totals) {
    const layout::LengthsShape shape{.segments = segments,
                                     .stride = lengths.strides.front(),
                                     .total = problem["index"].element_count(),
                                     .share = share,
                                     .makes_totals = makes_totals,
                                     .has_totals = has_totals && makes_totals == 0};
    recipe.launches.push_back({.kernel = kernel,
                               .groups = groups,
                               .group_size = group_size,
                               .arguments = {operand_place(problem, "lengths"), totals, starts,
                                             fault_place(), struct_bytes(shape, wide_index)}});
    recipe.algorithm.estimated_seconds +=
        estimate_seconds(device, 0, 1, 12 * static_cast<double>(segments), 0.5);
  }
  return starts;
}

SliceRecipe::SliceRecipe(std::string name, const Planning& planning, SliceOperands operands)
    : planning_(planning),
      items_(problem_["index"].shape.front()),
      wide_index_(has_wide_slices(planning, problem_[operands.rows], items_)),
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
    // Clearing a place for each key costs less than the longest search of a hash table.
    const int64_t keys = std::max<int64_t>(slices_.key_count(), 1);
    const bool by_key = keys <= 64 * items_;
    const int64_t places = by_key ? keys : power_above(2 * items_);
    const int64_t bits = by_key ? 0 : exponent_of(places);
    const Place claims = take_indices(places);
    const Tensor view{.dtype = DType::i32,
                      .shape = {(wide_index_ ? 2 : 1) * places},
                      .strides = {1},
                      .alignment = ASSAY_WORKSPACE_ALIGNMENT};
    run_before(zero_fill({"u32", 4, claims, view}, device_), recipe_);

    KernelSource kernel = dialect_kernel(kernel_text::slices_claim_cl, device_, wide_index_);
    kernel.define({{"USES_ATOMICS64", wide_index_}});
    launch(kernel, items_, 64 * static_cast<double>(items_),
           {keyed, claims,
            struct_bytes(layout::ClaimShape{.items = items_, .table_bits = bits}, wide_index_)});
  }
  put(keyed, false);
  return finished();
}

Recipe SliceRecipe::add_atomically() {
  std::optional<Place> keyed;
  // Indices are checked even if slices are empty.
  if (problem_.find("lengths") != nullptr || slices_.words() == 0) {
    keyed = take_indices(2 * items_);
    locate(*keyed, false);
  }
  put(keyed, true);
  Contract& contract = recipe_.algorithm.contract;
  contract.deterministic = false;
  contract.flushes_subnormals = float_atomics_flush(device_, ordinary_accumulator(problem_));
  return finished();
}

Recipe SliceRecipe::add_sorted() {
  add_grouped(is_float(problem_[slices_.operands().target].dtype));
  return finished();
}

std::optional<Recipe> SliceRecipe::add_binned() {
  if (!is_float(problem_[slices_.operands().target].dtype) ||
      !fits_buckets(items_, slices_.key_count(), device_)) {
    return std::nullopt;
  }
  add_grouped(false);
  recipe_.algorithm.contract.deterministic = false;
  return finished();
}

void SliceRecipe::add_grouped(bool keeps_order) {
  const SliceOperands& operands = slices_.operands();
  const Tensor& index = problem_["index"];
  KeyedItems keyed{.items = items_,
                   .keys = slices_.key_count(),
                   .wide_index = wide_index_,
                   .keeps_order = keeps_order};
  if (problem_.find("lengths") == nullptr && operands.key_axes == 1) {
    keyed.list = {operand_place(problem_, "index"), index.dtype, index.strides.front()};
  }
  const Grouping grouping = group_by_key(keyed, workspace_, device_);
  if (grouping.unsorted) locate(*grouping.unsorted, false);
  std::ranges::copy(grouping.launches, std::back_inserter(recipe_.launches));
  recipe_.algorithm.estimated_seconds += grouping.seconds;
  total(grouping.sorted, grouping.starts, grouping.map);
}

Recipe SliceRecipe::add_by_segment() {
  const Place keyed = take_indices(2 * items_);
  locate(keyed, true);
  total(keyed, segment_starts_);
  return finished();
}

void SliceRecipe::locate(const Place& keyed, bool into_segments) {
  const SliceOperands& operands = slices_.operands();
  layout::LocateShape shape = slices_.list_shape(into_segments ? operands.rows : operands.target);
  shape.items = items_;
  shape.segments = segments_;
  shape.into_segments = into_segments;

  KernelSource kernel = dialect_kernel(kernel_text::slices_locate_cl, device_, wide_index_);
  slices_.define_list(kernel);
  launch(kernel, items_, 32 * static_cast<double>(items_),
         {operand_place(problem_, "index"), segment_starts_, keyed, sources_, fault_place(),
          struct_bytes(shape, wide_index_)});
  // Now, while the items are still in their own order.
  if (problem_.find("dweights") != nullptr) dot_for_weights(keyed);
}

void SliceRecipe::dot_for_weights(const Place& keyed) {
  const Tensor& products = problem_["dweights"];
  const Slices pairs(planning_, {.target = "table", .rows = "dy"}, wide_index_);
  KernelSource kernel = pairs.kernel(kernel_text::slices_dot_cl, true);
  kernel.define({{"WEIGHT", products.dtype}});
  // Four words each keep enough loads in flight.
  const int64_t most = device_.is_cpu ? 1 : std::min(device_.max_group_size, 256);
  const int shift = exponent_of(power_below(std::min(pairs.words() / 4, most)));
  const layout::DotShape teams{
      .items = items_, .team_shift = shift, .product_stride = products.strides.front()};
  launch(kernel, items_ << shift, static_cast<double>(items_) * pairs.slice_bytes(),
         pairs.arguments({keyed, sources_, pairs.place("dy"), pairs.place("dweights"),
                          pairs.place("table"), struct_bytes(teams, wide_index_)},
                         pairs.words(), true));
}

void SliceRecipe::put(const std::optional<Place>& keyed, bool adds) {
  SliceOperands operands = slices_.operands();
  const DType dtype = problem_[operands.target].dtype;
  operands.single_elements = adds && !device_.is_cpu && !adds_whole_words(device_, dtype);
  const Slices slices(planning_, operands, wide_index_);
  KernelSource kernel = slices.kernel(kernel_text::slices_put_cl, adds);
  // One load of 16 bytes a work-item keeps the memory busy, and ends a small problem sooner.
  const bool is_whole = slices.lanes() * size_of(dtype) == 16;
  const int64_t steps = device_.is_cpu || is_whole ? 1 : operands.single_elements ? 8 : 4;
  kernel.define({{"ADDS", adds},
                 {"LOCATES", !keyed},
                 {"IN_BANDS", slices.band() < slices.words()},
                 {"STEPS", steps},
                 {"USES_ATOMICS64", adds && slices_.sum_bytes() == 8}});
  slices.define_list(kernel);
  const layout::PutOrder order{divisor(slices.band()), divisor(items_)};
  const int64_t count = items_ * slices.words();
  // A CPU adds a float atomically in a loop of compare-and-swap, an element at a time.
  const double passes = !adds ? 2 : device_.is_cpu ? 16 : 3;
  launch(kernel, ceil_div(count, steps),
         passes * static_cast<double>(items_) * slices_.slice_bytes(),
         slices.arguments(
             {keyed.value_or(Place{}), sources_, slices.place(operands.rows),
              slices.place("weights"), slices.place(operands.target), slices.place("index"),
              fault_place(), struct_bytes(slices.list_shape(operands.target), wide_index_),
              struct_bytes(order, wide_index_)},
             count, segments_ > 0));
}

void SliceRecipe::total(const Place& sorted, const Place& starts, const layout::KeyMap& map) {
  const SliceOperands& operands = slices_.operands();
  KernelSource kernel = slices_.kernel(kernel_text::slices_total_cl, true);
  kernel.define({{"HAS_START", !operands.start.empty()}});
  const BlockTree tree{
      .places = items_, .columns = slices_.words(), .longest = items_, .shift = 6, .map = map};
  const Place blocks = workspace_.take(tree.total_count() * slices_.lanes() * slices_.sum_bytes());
  for (int ready = 0; ready <= tree.levels(); ++ready) {
    const bool makes_blocks = ready < tree.levels();
    // A slice's start is read, unless it is zeros, and the slice written; in place, only if hit.
    const int64_t written = problem_[operands.target].alias.empty()
                                ? slices_.key_count()
                                : std::min(items_, slices_.key_count());
    const int64_t count = (makes_blocks ? tree.blocks_at(ready + 1) : written) * slices_.words();
    const layout::TotalWalk walk{.makes_blocks = makes_blocks,
                                 .by_items = written < slices_.key_count()};
    const double moved =
        static_cast<double>(2 * items_) * slices_.row_traffic() +
        static_cast<double>((operands.start.empty() ? 1 : 2) * written) * slices_.slice_bytes();
    launch(kernel, count, makes_blocks ? 0 : moved,
           slices_.arguments(
               {sorted, sources_, slices_.place(operands.rows), slices_.place("weights"),
                slices_.place(operands.target), slices_.place(operands.start), starts, blocks,
                tree.argument(ready, wide_index_), struct_bytes(walk, wide_index_)},
               count, segments_ > 0));
    const int64_t typical = items_ / std::max<int64_t>(slices_.key_count(), 1);
    recipe_.algorithm.estimated_seconds += seconds_of_round_trips(
        device_, std::min<int64_t>(typical >> (ready * tree.shift), 1 << tree.shift) / 4);
  }
}

void SliceRecipe::launch(const KernelSource& kernel, int64_t work_items, double bytes,
                         std::vector<Argument> arguments) {
  recipe_.launches.push_back(launch_per_item(kernel, work_items, device_, std::move(arguments)));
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
