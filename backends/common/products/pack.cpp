// Copying operands to the workspace, in a layout that tensor cores can fetch at full speed.
#include "backends/common/products/pack.hpp"

#include <algorithm>
#include <cstdlib>

#include "backends/common/moves/copy.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

/// An operand, and its dense copy.
struct Packing {
  MapOperand operand, copy;
  bool is_result;

  int64_t bytes() const { return round_up(copy.view.span_bytes(), ASSAY_WORKSPACE_ALIGNMENT); }
};

/// Lines start on 16 bytes. They are fetched faster from whole sectors, and faster still from whole
/// lines of the cache, which is worth an eighth more memory.
int64_t line_pitch(int64_t extent, int64_t element_bytes) {
  for (const int64_t bytes : {128, 32}) {
    const int64_t pitch = round_up(extent, bytes / element_bytes);
    if (8 * pitch <= 9 * extent) return pitch;
  }
  return round_up(extent, 16 / element_bytes);
}

/// Moves `view`, a factor of `c` or its y, to the workspace, with `inner` contiguous and each line
/// aligned.
Packing pack(const Contraction& c, View& view, int64_t View::*inner, uint64_t offset) {
  const bool is_a = &view == &c.a, is_b = &view == &c.b;
  std::vector<std::pair<int64_t*, int64_t>> axes = {
      {&view.channel, is_a || is_b ? c.channels : c.columns},
      {&view.outer, is_b ? c.columns : c.batch}};
  const auto positions = is_a ? &Window::input : is_b ? &Window::taps : &Window::outputs;
  if (inner == &View::outer) std::swap(axes[0], axes[1]);
  for (int axis = 0; axis < window_axes; ++axis) {
    axes.insert(axes.begin() + 1, {&view.spatial[axis], c.window[axis].*positions});
  }
  // The groups of a convolution's input follow its channels.
  for (size_t axis = 0; axis < c.groups.size(); ++axis) {
    axes.insert(is_a && c.used_window_axes() > 0 ? axes.begin() + 1 : axes.end(),
                {&view.group[axis], c.groups[axis]});
  }

  View from = view;
  Tensor source{.dtype = view.dtype};
  Tensor copy{.dtype = view.dtype, .alignment = ASSAY_WORKSPACE_ALIGNMENT};
  view.place = workspace_place(offset);
  view.alignment = ASSAY_WORKSPACE_ALIGNMENT;
  view.has_padded_lines = true;
  int64_t pitch = 1;
  for (const auto& [stride, extent] : axes) {
    if (pitch > 1 && (*stride == 0 || extent == 1)) {
      *stride = 0;
      continue;
    }
    source.shape.insert(source.shape.begin(), extent);
    source.strides.insert(source.strides.begin(), std::abs(*stride));
    copy.strides.insert(copy.strides.begin(), pitch);
    // A flipped axis is copied as it lies, and stays flipped.
    if (*stride < 0) {
      from.advance((extent - 1) * *stride);
      view.advance((extent - 1) * pitch);
    }
    *stride = *stride < 0 ? -pitch : pitch;
    pitch = pitch == 1 ? line_pitch(extent, view.element_bytes) : pitch * extent;
  }
  copy.shape = source.shape;
  source.alignment = from.alignment;
  const std::string type = kernel_type(view.dtype);
  return {{type, view.element_bytes, from.place, source},
          {type, view.element_bytes, workspace_place(offset), copy},
          &view == &c.y};
}

void add_copy(Job& job, const Packing& packing, const Planning& planning) {
  const Recipe copy = packing.is_result ? fastest_copy(packing.copy, packing.operand, planning)
                                        : fastest_copy(packing.operand, packing.copy, planning);
  (packing.is_result ? job.completion : job.steps.front().preparation)
      .push_back(copy.launches.front());
  job.preparation_seconds += copy.algorithm.estimated_seconds;
  if (!packing.is_result) job.preparation_seconds -= early_start_seconds(planning.device);
  job.workspace_bytes += packing.bytes();
}

/// Of the fastest tile that any engine has for every phase, less what hangs over the edges.
double top_speed(const Contraction& c, const Planning& planning) {
  const std::vector<Contraction> phases = without_input_dilation(c);
  double top = 0;
  for (const Engine* engine : engines_for(planning.device)) {
    std::optional<double> slowest;
    for (const Contraction& phase : phases) {
      if (phase.depth() == 0) continue;
      double speed = 0;
      const Contraction adapted = engine->adapted(phase);
      const std::vector<Tile> tiles = engine->tiles(adapted, planning.device);
      if (tiles.empty()) {
        slowest = 0;
        break;
      }
      const Covered forms(*engine, adapted);
      for (const Tile& tile : tiles) {
        const int64_t covered = tile_count(forms.by(tile), tile) * tile.m * tile.n;
        speed = std::max(speed, std::min(tile.speed, tile.fetch_speed) *
                                    static_cast<double>(phase.output_count()) /
                                    static_cast<double>(covered));
      }
      slowest = std::min(slowest.value_or(speed), speed);
    }
    top = std::max(top, slowest.value_or(0));
  }
  return top;
}

/// The order of the rows follows `a`, so a copy of that may leave neighbouring rows of y apart.
bool scatters_stores(const Contraction& packed, const Contraction& c) {
  return std::pair(y_sectors(packed), y_along_columns(packed) != y_along_columns(c)) >
         std::pair(y_sectors(c), false);
}

/// A contraction on copies of some of its operands.
struct PackedProduct {
  Contraction c;
  std::vector<Packing> packings;
  int64_t bytes = 0;
  double speed = 0;

  void add(View Contraction::*operand, int64_t View::*inner) {
    if (inner != nullptr) bytes += packings.emplace_back(pack(c, c.*operand, inner, bytes)).bytes();
  }

  /// Roughly, with the copies.
  double seconds(const DeviceTraits& device) const {
    return c.flops() / (speed * device.f32_flops) +
           2 * static_cast<double>(bytes) / device.bytes_per_second;
  }

  Job job(const Planning& planning) const {
    Job job = packings.empty() ? Job{} : job_of(c);
    if (job.steps.empty()) return job;
    for (const Packing& packing : packings) add_copy(job, packing, planning);
    return job;
  }
};

}  // namespace

void pack_along_depth(Job& job, View Contraction::*factor, const Planning& planning) {
  Contraction& c = job.steps.front().contraction;
  add_copy(job, pack(c, c.*factor, &View::channel, job.workspace_bytes), planning);
}

/// Makes copies that open a faster engine, if any do.
Recipes plan_packed(const Contraction& c, const Planning& planning) {
  if (!suits_tiles(c) || tensor_core_speedup(c, planning.device) == 0 || c.a.block * c.b.block > 1)
    return {};
  const double least_speed = 1.05 * top_speed(c, planning);
  // The fewest copies that open the fastest engine, without and with one of y. And those that best
  // repay their time.
  PackedProduct fastest{.speed = least_speed}, with_result = fastest, thrifty;
  const std::array<int64_t View::*, 3> ways = {nullptr, &View::channel, &View::outer};
  for (const auto a_way : ways) {
    for (const auto b_way : ways) {
      PackedProduct choice{c};
      choice.add(&Contraction::a, a_way);
      choice.add(&Contraction::b, b_way);
      choice.c = in_memory_order(choice.c);
      const bool scatters = scatters_stores(choice.c, c);
      if (scatters && !c.is_filter_gradient) continue;
      if (scatters) choice.add(&Contraction::y, &View::outer);
      choice.speed = top_speed(choice.c, planning);
      PackedProduct& best = scatters ? with_result : fastest;
      if (std::pair(choice.speed, -choice.bytes) > std::pair(best.speed, -best.bytes))
        best = choice;
      if (scatters || choice.speed <= least_speed) continue;
      if (thrifty.packings.empty() ||
          choice.seconds(planning.device) < thrifty.seconds(planning.device))
        thrifty = choice;
    }
  }
  std::vector<Job> jobs = {fastest.job(planning)};
  if (with_result.speed > 1.2 * fastest.speed) jobs.push_back(with_result.job(planning));
  if (thrifty.bytes < fastest.bytes) jobs.push_back(thrifty.job(planning));
  // A convolution makes y with its channels last, if a copy is faster than its own stores.
  if (!c.is_filter_gradient && c.y.block == 1 &&
      std::ranges::any_of(without_input_dilation(c), stores_single_halves)) {
    PackedProduct channels_last = fastest.packings.empty() ? PackedProduct{c} : fastest;
    channels_last.add(&Contraction::y, &View::channel);
    jobs.push_back(channels_last.job(planning));
  }
  return schedule_on_best(jobs, planning);
}

}  // namespace assay::backend
