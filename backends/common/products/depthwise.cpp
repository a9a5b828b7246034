// Depthwise convolutions with channels last, where a work-item walks down a strip of the image.
#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/split_k.hpp"

namespace assay::backend {
namespace {

constexpr size_t max_depthwise_phases = 4;  // Each is a build.
constexpr int64_t max_sharing_vectors = 64;
// Registers for a work-item's arrays, if two work-groups are to fit on a compute unit, or one.
constexpr int64_t lean_registers = 104;
constexpr int64_t most_registers = 220;

struct StripSetting {
  int64_t lanes, width;

  Knobs knobs() const { return {{"lanes", lanes}, {"width", width}}; }
};

/// The convolution as both kernels see it; depthwise_strips.cl explains the terms.
struct StripWalk {
  Contraction c;  ///< One group, with a column for each channel.
  int64_t images, image_stride;
  Window down, across;

  int64_t taps() const { return down.taps * across.taps; }
  int64_t live_rows() const { return (down.taps - 1) * down.dilation / down.stride + 1; }
  int64_t span(int64_t width) const {
    return (width - 1) * across.stride + (across.taps - 1) * across.dilation + 1;
  }
  int64_t held_registers(const StripSetting& setting) const {
    // A gradient's branches keep all of a step's widened inputs alive.
    const int64_t inputs = c.is_filter_gradient ? down.stride * span(setting.width) : 0;
    return (taps() + live_rows() * setting.width + inputs) * setting.lanes;
  }
  int64_t step_registers(const StripSetting& setting) const {
    return (down.stride * span(setting.width) + (c.is_filter_gradient ? setting.width : 0)) *
           ceil_div(setting.lanes * c.a.element_bytes, 4);
  }
  int64_t least_registers(const StripSetting& setting) const {
    return held_registers(setting) + step_registers(setting);
  }
};

bool is_depthwise(const Contraction& c) {
  const auto is_small = [&](const Window& stated) {
    const Window window = c.is_filter_gradient ? exchanged(stated) : stated;
    return std::max({window.taps, window.stride, window.dilation}) <= 8;
  };
  return c.groups.size() == 1 && c.columns == 1 &&
         (c.is_filter_gradient ? c.batch : c.channels) == 1 && c.depth() > 0 && !c.has_integers() &&
         c.a.element_bytes <= 4 && c.used_window_axes() == 2 &&
         c.volume(&Window::input_dilation) == 1 && std::ranges::all_of(c.window, is_small) &&
         c.a.group[0] == 1 && (c.is_filter_gradient ? c.b : c.y).group[0] == 1;
}

StripWalk walk_of(Contraction c) {
  c.columns = c.groups[0];
  c.groups.clear();
  c.b.outer = c.b.group[0];
  for (View* view : c.output_views()) view->channel = view->group[0];
  for (View* view : c.views()) view->group.clear();
  if (!c.is_filter_gradient) return {c, c.batch, c.a.outer, c.window[1], c.window[2]};
  return {c, c.channels, c.a.channel, exchanged(c.window[1]), exchanged(c.window[2])};
}

bool moves_in_lanes(const StripWalk& walk, int64_t lanes) {
  const auto is_aligned = [&](const View& view, int64_t image_stride) {
    return view.alignment >= lanes * view.element_bytes && image_stride % lanes == 0 &&
           view.spatial[1] % lanes == 0 && view.spatial[2] % lanes == 0;
  };
  const Contraction& c = walk.c;
  return lanes * c.a.element_bytes <= 16 && c.columns % lanes == 0 &&
         is_aligned(c.a, walk.image_stride) &&
         (c.is_filter_gradient ? is_aligned(c.b, c.b.channel) : is_aligned(c.y, c.y.outer));
}

/// The best guess first: the widest accesses that leave registers for two steps in flight.
std::vector<StripSetting> strip_settings(const std::vector<StripWalk>& phases) {
  const auto in_all = [&](const auto& test) { return std::ranges::all_of(phases, test); };
  std::vector<StripSetting> settings = {{4, 2}, {2, 4}, {2, 2}, {4, 4}};
  // With many taps, arithmetic sets the pace, and wide strips gain more than wide accesses.
  settings.insert(phases.front().taps() > 9 ? settings.begin() : settings.end() - 1, {1, 4});
  std::erase_if(settings, [&](const StripSetting& setting) {
    return !in_all([&](const StripWalk& walk) {
      return moves_in_lanes(walk, setting.lanes) && walk.least_registers(setting) <= most_registers;
    });
  });
  std::stable_partition(settings.begin(), settings.end(), [&](const StripSetting& setting) {
    return in_all([&](const StripWalk& walk) {
      return walk.least_registers(setting) + walk.step_registers(setting) <= lean_registers;
    });
  });
  return settings;
}

/// A setting worked out for one walk and one device.
class StripPlan {
 public:
  StripPlan(const StripWalk& walk, const StripSetting& setting, const DeviceTraits& device)
      : walk_(walk),
        setting_(setting),
        device_(device),
        residents_(walk.least_registers(setting) <= lean_registers ? 2 : 1) {
    // A strip pays for its weights and first lines once, so it is as tall as the device allows.
    const int64_t cuts = resident_items() / (vectors() * whole_strips());
    const int64_t rows = walk.down.outputs;
    height_ = ceil_div(rows, std::clamp<int64_t>(cuts, 1, ceil_div(rows, 4)));
  }

  void add_convolution(Recipe& recipe) const {
    KernelSource kernel = kernel_of("depthwise", kernel_text::depthwise_cl, walk_.c);
    kernel.define({{"Y_RUN", setting_.lanes}, {"Y_ALONG_COLUMNS", 1}});
    recipe.launches.push_back(item_launch(kernel, walk_.c, strips() * vectors(), device_));
    recipe.algorithm.estimated_seconds += seconds(strips() * vectors());
  }

  void add_filter_gradient(Recipe& recipe) const {
    const int64_t most_items = usual_group_size(device_);
    const int64_t blocks = ceil_div(vectors(), std::min(max_sharing_vectors, most_items));
    const int64_t block_vectors = ceil_div(vectors(), blocks);
    const int64_t sharers = most_items / block_vectors;
    const int64_t wanted =
        std::min(ceil_div(strips(), sharers), ceil_div(2 * resident_items(), blocks * most_items));
    const int64_t splits = affordable_splits(walk_.c, wanted, device_);
    const Contraction partial = splits > 1 ? partial_sums(walk_.c, splits, 0) : walk_.c;

    KernelSource kernel =
        kernel_of("depthwise_gradient", kernel_text::depthwise_gradient_cl, partial);
    const int64_t group_size = block_vectors * sharers;
    kernel.define({{"VECTORS", block_vectors}, {"SHARERS", sharers}});
    recipe.launches.push_back(contraction_launch(kernel, partial, blocks * splits, group_size));
    recipe.algorithm.estimated_seconds = seconds(blocks * splits * group_size);
    if (splits > 1) add_split_k_reduction(recipe, walk_.c, partial, device_);
  }

 private:
  int64_t vectors() const { return walk_.c.columns / setting_.lanes; }
  int64_t whole_strips() const {
    return walk_.images * ceil_div(walk_.across.outputs, setting_.width);
  }
  int64_t strips() const { return whole_strips() * ceil_div(walk_.down.outputs, height_); }
  int64_t resident_items() const {
    return residents_ * usual_group_size(device_) * device_.compute_units;
  }

  KernelSource kernel_of(std::string entry, const KernelFile& file, const Contraction& c) const {
    KernelSource kernel = constant_shape_kernel(std::move(entry), file, c, device_);
    const int64_t spare =
        (residents_ > 1 ? lean_registers : most_registers) - walk_.held_registers(setting_);
    const int64_t ahead = std::min<int64_t>(spare / walk_.step_registers(setting_), 3);
    kernel.define({{"IMAGES", walk_.images},
                   {"CHANNELS", c.columns},
                   {"IMAGE_STRIDE", walk_.image_stride},
                   {"LANES", setting_.lanes},
                   {"WIDTH", setting_.width},
                   {"HEIGHT", height_},
                   {"AHEAD", device_.is_cpu ? 1 : ahead},
                   {"RESIDENTS", residents_}});
    for (const auto& [axis, window] :
         {std::pair<std::string, Window>{"DOWN", walk_.down}, {"ACROSS", walk_.across}}) {
      kernel.define({{axis + "_OUTPUTS", window.outputs},
                     {axis + "_TAPS", window.taps},
                     {axis + "_INPUT", window.input},
                     {axis + "_STRIDE", window.stride},
                     {axis + "_DILATION", window.dilation},
                     {axis + "_PAD", window.pad}});
    }
    return kernel;
  }

  double seconds(int64_t items) const {
    const auto pixels = [&](int64_t Window::*extent) {
      return static_cast<double>(walk_.images * walk_.down.*extent * walk_.across.*extent);
    };
    const double bytes = (pixels(&Window::input) + pixels(&Window::outputs)) *
                         static_cast<double>(walk_.c.columns * walk_.c.a.element_bytes);
    const double busy =
        std::min(2.0 * static_cast<double>(items) / static_cast<double>(resident_items()), 1.0);
    const double speed = device_.is_cpu ? 0.05 : 0.5;
    return estimate_seconds(device_, walk_.c.flops(), speed * busy, bytes, 0.85);
  }

  const StripWalk& walk_;
  StripSetting setting_;
  const DeviceTraits& device_;
  int64_t residents_;
  int64_t height_ = 1;
};

}  // namespace

Recipes plan_depthwise(const Contraction& c, const Planning& planning) {
  if (!repays_own_build(c, planning.problem, 1)) return {};
  const auto phases = c.is_filter_gradient ? std::vector{c} : without_input_dilation(c);
  if (phases.empty() || phases.size() > max_depthwise_phases) return {};
  if (!std::ranges::all_of(phases, is_depthwise)) return {};
  std::vector<StripWalk> walks(phases.size());
  std::ranges::transform(phases, walks.begin(), walk_of);
  Recipes recipes;
  add_settings(recipes, strip_settings(walks), planning.query, [&](const StripSetting& setting) {
    Recipe recipe;
    for (const StripWalk& walk : walks) {
      const StripPlan plan(walk, setting, planning.device);
      c.is_filter_gradient ? plan.add_filter_gradient(recipe) : plan.add_convolution(recipe);
    }
    return recipe;
  });
  return recipes;
}

}  // namespace assay::backend
