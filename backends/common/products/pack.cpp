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
  MapOperand from, to;

  int64_t bytes() const { return round_up(to.view.span_bytes(), ASSAY_WORKSPACE_ALIGNMENT); }
};

/// Moves the factor `view` of `c` to the workspace, with `inner` contiguous and each line aligned.
Packing pack(const Contraction& c, View& view, int64_t View::*inner, uint64_t offset) {
  const bool is_a = &view == &c.a;
  std::vector<std::pair<int64_t*, int64_t>> axes = {{&view.channel, c.channels},
                                                    {&view.outer, is_a ? c.batch : c.columns}};
  if (inner == &View::outer) std::swap(axes[0], axes[1]);
  for (int axis = 0; axis < window_axes; ++axis) {
    axes.insert(axes.begin() + 1,
                {&view.spatial[axis], is_a ? c.window[axis].input : c.window[axis].taps});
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
    pitch = round_up(pitch * extent, 16 / view.element_bytes);
  }
  copy.shape = source.shape;
  source.alignment = from.alignment;
  const std::string type = kernel_type(view.dtype);
  return {{type, view.element_bytes, from.place, source},
          {type, view.element_bytes, workspace_place(offset), copy}};
}

void add_copy(Job& job, const Packing& packing, const Planning& planning) {
  const Recipe copy = fastest_copy(packing.from, packing.to, planning);
  job.steps.front().preparation.push_back(copy.launches.front());
  job.preparation_seconds +=
      copy.algorithm.estimated_seconds - early_start_seconds(planning.device);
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
      const Contraction adapted = engine->adapted(phase), padded = engine->padded(adapted);
      for (const Tile& tile : engine->tiles(adapted, planning.device)) {
        const int64_t covered = tile_count(padded, tile) * tile.m * tile.n;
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

}  // namespace

void pack_along_depth(Job& job, View Contraction::*factor, const Planning& planning) {
  Contraction& c = job.steps.front().contraction;
  add_copy(job, pack(c, c.*factor, &View::channel, job.workspace_bytes), planning);
}

/// Makes the fewest copies that open the fastest engine, if any opens a faster one.
Recipes plan_packed(const Contraction& c, const Planning& planning) {
  if (!suits_tiles(c) || tensor_core_speedup(c, planning.device) == 0 || c.a.block * c.b.block > 1)
    return {};
  struct Choice {
    Contraction packed;
    std::vector<Packing> packings;
    int64_t bytes = 0;
    double speed = 0;
  };
  Choice best{.speed = 1.05 * top_speed(c, planning)};
  const std::array<int64_t View::*, 3> ways = {nullptr, &View::channel, &View::outer};
  for (const auto a_way : ways) {
    for (const auto b_way : ways) {
      Choice choice{c};
      for (const auto& [view, way] :
           {std::pair{&choice.packed.a, a_way}, {&choice.packed.b, b_way}}) {
        if (way == nullptr) continue;
        choice.bytes +=
            choice.packings.emplace_back(pack(choice.packed, *view, way, choice.bytes)).bytes();
      }
      choice.packed = in_memory_order(choice.packed);
      // The order of the rows follows `a`, and must not scatter the stores of y.
      if (y_sectors(choice.packed) > y_sectors(c)) continue;
      choice.speed = top_speed(choice.packed, planning);
      if (std::pair(choice.speed, -choice.bytes) > std::pair(best.speed, -best.bytes))
        best = choice;
    }
  }
  if (best.packings.empty()) return {};

  Job job = job_of(best.packed);
  if (job.steps.empty()) return {};
  for (const Packing& packing : best.packings) add_copy(job, packing, planning);
  return schedule_on_best(job, planning);
}

}  // namespace assay::backend
