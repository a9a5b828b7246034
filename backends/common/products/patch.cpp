// Planning for the patch kernels: 16-bit convolutions with few channels in a group, on tensor
// cores.
#include <algorithm>
#include <functional>
#include <optional>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/split_k.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

constexpr int64_t max_patch_bytes = 47 << 10;  // Static, and leaves room for four work-groups.
constexpr size_t max_patch_phases = 4;         // Each is a build.

/// The convolution as both kernels see it, whichever of its tensors is the result.
struct PatchPlan {
  int64_t images, groups, channels, columns;  ///< The last two in a group.
  Window down, across;

  // See patch_loader.cl.
  int64_t fragments = 0, bundle_fragments = 0, bundle_slots = 0;
  int64_t pitch = 0;        ///< An odd number of chunks spreads a matrix over the banks.
  int64_t spare_width = 0;  ///< Pixels that a patch has beyond its last window.
  int64_t tile_height = 0, tile_width = 0;

  int64_t bundles() const { return fragments / bundle_fragments; }
  int64_t slots() const { return bundles() * bundle_slots; }
  int64_t sets() const { return ceil_div(groups * columns, 8 * fragments); }
  int64_t tile_pixels() const { return tile_height * tile_width; }
  int64_t tiles() const {
    return images * ceil_div(down.outputs, tile_height) * ceil_div(across.outputs, tile_width);
  }
  static int64_t span(const Window& window, int64_t outputs) {
    return (outputs - 1) * window.stride + (window.taps - 1) * window.dilation + 1;
  }
  int64_t patch_height() const { return span(down, tile_height); }
  int64_t patch_width() const { return span(across, tile_width) + spare_width; }
  int64_t patch_bytes() const { return 2 * patch_height() * patch_width() * pitch; }
};

bool suits_patches(const Contraction& c, const DeviceTraits& device) {
  return c.a.element_bytes == 2 && tensor_core_speedup(c, device) > 0 && c.groups.size() <= 1 &&
         c.used_window_axes() > 0 && c.used_window_axes() <= 2 && !needs_wide_index(c) &&
         c.volume(&Window::input_dilation) == 1 && c.depth() > 0;
}

/// Groups the columns into sets of at most `set_columns`. False if groups would straddle fragments.
bool choose_bundles(PatchPlan& plan, int64_t set_columns, int64_t slot_multiple) {
  if (plan.groups == 1) {
    plan.fragments = plan.bundle_fragments = ceil_div(std::min(plan.columns, set_columns), 8);
    plan.bundle_slots = round_up(plan.channels, slot_multiple);
    return true;
  }
  const int64_t bundle_columns = std::max<int64_t>(plan.columns, 8);
  plan.fragments = set_columns / 8;
  plan.bundle_fragments = bundle_columns / 8;
  plan.bundle_slots = bundle_columns / plan.columns * plan.channels;
  return set_columns % plan.columns == 0 && plan.bundle_slots % slot_multiple == 0;
}

/// Sets the tile whose `cost` adds up to the least, of those whose `bytes` fit. Returns that sum,
/// with `group_cost` for each work-group.
std::optional<double> choose_tile(PatchPlan& plan, int64_t resident_groups,
                                  const std::function<int64_t(const PatchPlan&)>& bytes,
                                  const std::function<double(const PatchPlan&)>& cost,
                                  double group_cost = 0) {
  std::optional<double> least;
  PatchPlan each = plan;
  for (each.tile_width = 1; each.tile_width <= std::min<int64_t>(plan.across.outputs, 256);
       ++each.tile_width) {
    for (each.tile_height = 1;
         each.tile_height <= plan.down.outputs && bytes(each) <= max_patch_bytes;
         ++each.tile_height) {
      const int64_t turns = ceil_div(each.tiles() * each.sets(), resident_groups);
      const int64_t groups = ceil_div(each.tiles() * each.sets(), turns);
      const double total =
          static_cast<double>(turns) * cost(each) + static_cast<double>(groups) * group_cost;
      if (least && total >= *least) continue;
      least = total;
      plan = each;
    }
  }
  return least;
}

/// Work-groups for each set, so that all have about as many tiles.
int64_t groups_per_set(const PatchPlan& plan, int64_t resident_groups) {
  const int64_t most = std::max<int64_t>(resident_groups / plan.sets(), 1);
  return ceil_div(plan.tiles(), ceil_div(plan.tiles(), most));
}

/// `channel` is the view's stride between the `count` channels of all groups.
bool fetches_chunks(View view, int64_t View::*channel, int64_t count) {
  view.group.clear();
  return view.*channel == 1 && count % 8 == 0 && is_chunk_aligned(view, channel);
}

/// In cycles of a compute unit, for each byte of a patch.
double fetch_cost(bool in_chunks) { return in_chunks ? 0.025 : 0.06; }

double patch_seconds(double cycles, const Contraction& c, const DeviceTraits& device) {
  return estimate_seconds(device, 256 * cycles * device.compute_units, 1, c.bytes(), 0.85);
}

Launch patch_launch(KernelSource kernel, const PatchPlan& plan, const Contraction& c,
                    int group_size, int64_t per_set) {
  kernel.define({{"GROUPS", plan.groups},
                 {"GROUP_COLUMNS", plan.columns},
                 {"GROUP_CHANNELS", plan.channels},
                 {"TAPS_DOWN", plan.down.taps},
                 {"TAPS_ACROSS", plan.across.taps},
                 {"FRAGMENTS", plan.fragments},
                 {"BUNDLE_FRAGMENTS", plan.bundle_fragments},
                 {"BUNDLE_SLOTS", plan.bundle_slots},
                 {"TILE_HEIGHT", plan.tile_height},
                 {"TILE_WIDTH", plan.tile_width},
                 {"PATCH_HEIGHT", plan.patch_height()},
                 {"PATCH_WIDTH", plan.patch_width()},
                 {"PATCH_PITCH", plan.pitch},
                 {"TILES", plan.tiles()},
                 {"SETS", plan.sets()},
                 {"GROUPS_PER_SET", per_set}});
  return contraction_launch(std::move(kernel), c, plan.sets() * per_set, group_size);
}

/// Adds one phase of a convolution to `recipe`, if the kernel takes it.
bool add_patch_conv(Recipe& recipe, const Contraction& c, int64_t set_columns,
                    const DeviceTraits& device) {
  constexpr int warps = 4;
  constexpr int64_t residents = 4;
  PatchPlan plan{c.batch, c.group_count(), c.channels, c.columns, c.window[1], c.window[2]};
  if (!suits_patches(c, device) || !choose_bundles(plan, set_columns, 4)) return false;
  plan.pitch = plan.slots() < 8 ? plan.slots() : round_up(plan.slots(), 8) | 8;
  const bool in_chunks =
      fetches_chunks(c.a, &View::channel, plan.groups * c.channels) && plan.slots() % 8 == 0;
  const int64_t steps = ceil_div(c.volume(&Window::taps) * plan.bundle_slots, 16);
  const int64_t resident_groups = residents * device.compute_units;
  const auto cycles = choose_tile(
      plan, resident_groups,
      [&](const PatchPlan& each) { return each.patch_bytes() + 256 * steps * each.fragments; },
      [&](const PatchPlan& each) {
        // Reads of shared memory set the pace, and idle warps give way to other work-groups.
        const int64_t pixels =
            round_up(each.tile_pixels(), 32) + round_up(each.tile_pixels(), 32 * warps);
        const int64_t per_32 =
            steps * (8 * each.bundles() + 3 * each.fragments) + 12 * each.fragments;
        return residents * (static_cast<double>(pixels * per_32) / 64 + 300 +
                            fetch_cost(in_chunks) * static_cast<double>(each.patch_bytes()));
      });
  if (!cycles) return false;

  // In a convolution, one group's channels and columns follow on from the last one's.
  Contraction merged = c;
  merged.columns *= plan.groups;
  merged.channels *= plan.groups;
  for (int64_t& count : merged.groups) count = 1;
  for (View* view : merged.output_views()) view->group.assign(c.groups.size(), 0);
  KernelSource kernel =
      constant_shape_kernel("patch_conv", kernel_text::patch_conv_cl, merged, device);
  define_fragments(kernel, merged, plan.fragments);
  kernel.define({{"A_IN_CHUNKS", in_chunks}, {"RESIDENTS", residents}});
  recipe.launches.push_back(
      patch_launch(kernel, plan, merged, 32 * warps, groups_per_set(plan, resident_groups)));
  // Measured on an H100: several sets of filters for one group are that much slower than counted,
  // as is a whole set with many channels, and so are many channels that come one by one.
  const bool is_dense =
      plan.groups == 1 && (plan.sets() > 1 || (plan.fragments >= 4 && plan.slots() >= 32));
  const double crowding = (is_dense ? 1.5 : 1) * (!in_chunks && plan.slots() > 4 ? 1.6 : 1);
  recipe.algorithm.estimated_seconds += patch_seconds(crowding * *cycles, c, device);
  // The zeros between the groups of a bundle meet each other's inputs.
  recipe.algorithm.contract.spreads_non_finite = plan.groups > 1 && c.columns < 8;
  return true;
}

bool add_patch_gradient(Recipe& recipe, const Contraction& c, int64_t set_columns,
                        const DeviceTraits& device) {
  constexpr int warps = 8;
  PatchPlan plan{c.channels, c.group_count(),        c.batch,
                 c.columns,  exchanged(c.window[1]), exchanged(c.window[2])};
  // Two pixels of four slots make a chunk, if every window starts at an even one.
  const bool pairs = plan.groups == 1 && plan.channels <= 4 && plan.across.stride % 2 == 0 &&
                     plan.across.dilation == 1;
  if (!suits_patches(c, device) || !choose_bundles(plan, set_columns, pairs ? 4 : 8)) return false;
  plan.pitch = pairs ? 4 : plan.slots() | 8;
  plan.spare_width = pairs ? plan.across.taps % 2 : 0;
  const int64_t chunks = plan.down.taps * ceil_div(plan.across.taps * plan.bundle_slots, 8);
  const int64_t strips = ceil_div(chunks, 2 * warps / plan.bundles());
  const int64_t sums = 4 * strips * plan.bundle_fragments;
  if (sums > 80) return false;

  const bool a_in_chunks = fetches_chunks(c.a, &View::outer, plan.groups * plan.channels);
  const bool b_in_chunks = fetches_chunks(c.b, &View::outer, plan.groups * plan.columns);
  const int64_t residents = sums <= 24 ? 4 : 2;
  // A work-group stores all of its sums, which lie apart unless the filter's channels are adjacent.
  const double store_cycles =
      (c.batch_is_inner ? 0.4 : 1.4) * static_cast<double>(c.rows() * 8 * plan.fragments);
  const auto gradient_bytes = [](const PatchPlan& each) {
    return 16 * each.tile_pixels() * (each.fragments | 1);
  };
  const auto cycles = choose_tile(
      plan, residents * device.compute_units,
      [&](const PatchPlan& each) { return each.patch_bytes() + gradient_bytes(each); },
      [&](const PatchPlan& each) {
        const int64_t per_16 = warps * (4 * strips + 2 * each.bundle_fragments);
        return static_cast<double>(residents) *
               (static_cast<double>(ceil_div(each.tile_pixels(), 16) * per_16 + 300) +
                fetch_cost(a_in_chunks) * static_cast<double>(each.patch_bytes()) +
                fetch_cost(b_in_chunks) * static_cast<double>(gradient_bytes(each)));
      },
      store_cycles / device.compute_units);
  if (!cycles) return false;

  const int64_t splits =
      affordable_splits(c, groups_per_set(plan, residents * device.compute_units), device);
  const Contraction partial = splits > 1 ? partial_sums(c, splits, 0) : c;
  KernelSource kernel =
      constant_shape_kernel("patch_gradient", kernel_text::patch_gradient_cl, partial, device);
  define_mma(kernel, c.a.dtype, c.b.dtype);
  kernel.define({{"A_IN_CHUNKS", a_in_chunks},
                 {"B_IN_CHUNKS", b_in_chunks},
                 {"CHUNKS", chunks},
                 {"STRIPS", strips},
                 {"RESIDENTS", residents}});
  recipe.launches.push_back(patch_launch(kernel, plan, partial, 32 * warps, splits));
  const auto starved = static_cast<double>(groups_per_set(plan, residents * device.compute_units)) /
                       static_cast<double>(splits);
  recipe.algorithm.estimated_seconds = starved * patch_seconds(*cycles, c, device);
  if (splits > 1) add_split_k_reduction(recipe, c, partial, device);
  return true;
}

}  // namespace

Recipes plan_patch(const Contraction& c, const Planning& planning) {
  const auto phases = c.is_filter_gradient ? std::vector{c} : without_input_dilation(c);
  // A data gradient's channels are the filters, so few of those will do too.
  const bool has_few_channels =
      repays_own_build(c, planning.problem, 32) ||
      (!c.is_filter_gradient && c.channels <= 16 && repays_own_build(c, planning.problem, 64));
  if (!has_few_channels || phases.empty() || phases.size() > max_patch_phases ||
      c.volume(c.is_filter_gradient ? &Window::outputs : &Window::taps) == 1) {
    return {};
  }
  Recipes all;
  for (const int64_t columns : {32, 64}) {
    Recipe recipe{{.knobs = {{"tile_n", columns}}, .contract = tensor_core_contract(c)}, {}};
    const auto add = [&](const Contraction& phase) {
      return (c.is_filter_gradient ? add_patch_gradient : add_patch_conv)(recipe, phase, columns,
                                                                          planning.device);
    };
    if (std::ranges::all_of(phases, add)) all.push_back(std::move(recipe));
    if (!all.empty() && columns >= c.group_count() * c.columns) break;
  }
  std::ranges::stable_sort(all, {},
                           [](const Recipe& one) { return one.algorithm.estimated_seconds; });
  Recipes asked;
  for_asked_settings(
      planning.query, all, [](const Recipe& recipe) { return recipe.algorithm.knobs; },
      [&](const Recipe& recipe) { asked.push_back(recipe); });
  return asked;
}

}  // namespace assay::backend
