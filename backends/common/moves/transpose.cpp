// Planning for transpose.cl.
#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/words.hpp"

namespace assay::backend {
namespace {

constexpr size_t most_side_axes = 4;
/// Those of a tensor, and two more that channel blocks cut off.
constexpr size_t most_tile_axes = ASSAY_MAX_RANK + 2;

struct Transposition {
  std::array<Axes, 2> sides;  ///< The innermost axes of x, and those of y.
  Axes batch;
  int64_t word_bytes = 1;
  int64_t run = 1;

  int64_t extent(size_t side) const { return element_count(sides.at(side)); }
};

/// Words along each side.
using TransposeTile = std::array<int64_t, 2>;

/// The sides take turns at their view's next axis, while they are short and the axis is free.
std::array<Axes, 2> take_sides(Axes& axes, int64_t word_bytes) {
  std::array<Axes, 2> sides;
  for (size_t turn = 0; turn < 2 * most_side_axes && !axes.empty(); ++turn) {
    const size_t view = turn % 2;
    const auto step = [view](const Axis& axis) {
      return axis.strides[view] == 0 ? INT64_MAX : axis.strides[view];
    };
    const auto next = std::ranges::min_element(axes, {}, step);
    Axes& side = sides.at(view);
    if (!side.empty() && (element_count(side) * word_bytes >= 256 ||
                          step(*next) != side.back().extent * side.back().strides[view])) {
      continue;
    }
    side.push_back(*next);
    axes.erase(next);
  }
  return sides;
}

std::optional<Transposition> transposition_of(const Tensor& x, const Tensor& y) {
  const Views views = {&x, &y};
  const WordAxes words =
      in_words(merged(sorted_by_stride(plain_axes(y.shape, views), 1), 2), views);
  const int64_t inner_step = words.axes.front().strides[0];
  const auto is_nearer_in_x = [&](const Axis& axis) {
    return axis.strides[0] != 0 && axis.strides[0] < inner_step;
  };
  if (std::ranges::none_of(words.axes, is_nearer_in_x)) return std::nullopt;

  Transposition job{.batch = words.axes, .word_bytes = words.bytes, .run = 16 / words.bytes};
  job.sides = take_sides(job.batch, words.bytes);
  for (size_t view = 0; view < 2; ++view) {
    Axes axes = job.sides.at(view);
    for (const Axes* others : {&job.sides.at(1 - view), &job.batch}) {
      axes.insert(axes.end(), others->begin(), others->end());
    }
    while (job.run > 1 &&
           (axes.front().extent % job.run != 0 ||
            !takes_vectors(axes, view, views[view]->alignment, words.bytes, job.run))) {
      job.run /= 2;
    }
  }
  if (job.run * words.bytes < 4) job.run = 1;
  return job;
}

/// Words in 16 KiB of shared memory, where a lone word takes at least four bytes.
int64_t tile_area(const Transposition& job) {
  return (16 << 10) / (job.run > 1 ? job.word_bytes : std::max<int64_t>(job.word_bytes, 4));
}

/// As square as the extents allow; then, if it fits, the same with either side doubled.
std::vector<TransposeTile> transpose_tiles(const Transposition& job, const DeviceTraits& device) {
  // Small tiles spread a small problem evenly. Each work-item still loads one patch.
  const int64_t words = job.extent(0) * job.extent(1) * element_count(job.batch);
  const int64_t least = 256 * job.run * std::max<int64_t>(4 / job.word_bytes, 1);
  int64_t area = tile_area(job);
  while (!device.is_cpu && area > least && words < 8 * device.compute_units * area) area /= 2;
  const int64_t across = int64_t{1} << (exponent_of(area) / 2);
  TransposeTile tile = {across, area / across};
  const size_t shorter = job.extent(0) < job.extent(1) ? 0 : 1;
  while (tile.at(shorter) / 2 >= std::max(job.extent(shorter), job.run)) {
    tile.at(shorter) /= 2;
    tile.at(1 - shorter) *= 2;
  }
  std::vector<TransposeTile> tiles = {tile};
  for (size_t side = 0; side < 2 && device.shared_bytes >= 32 << 10; ++side) {
    if (tile.at(side) < job.extent(side)) tiles.emplace_back(tile).at(side) *= 2;
  }
  // Lines of 256 bytes on both sides are a seventh faster on an H100.
  if (tiles.size() > 1 && area == tile_area(job) && job.run == 8 && job.word_bytes == 2 &&
      tile[0] == 64 && job.extent(0) > 64)
    std::swap(tiles[0], tiles[1]);
  return tiles;
}

/// With the strides of x and y, and of the position along each side.
Axes tile_axes(const Transposition& job, const TransposeTile& tile, bool along_y_first) {
  Axes axes = {{ceil_div(job.extent(0), tile[0]), {0, 0, tile[0], 0}},
               {ceil_div(job.extent(1), tile[1]), {0, 0, 0, tile[1]}}};
  if (along_y_first) std::swap(axes[0], axes[1]);
  for (const Axis& axis : job.batch) axes.emplace_back(axis).strides.resize(4);
  return axes;
}

Recipe transpose_recipe(const MapOperand& from, const MapOperand& to, const Transposition& job,
                        const TransposeTile& tile, bool along_y_first, const DeviceTraits& device) {
  const Axes tiles = tile_axes(job, tile, along_y_first);
  const size_t side_rank = job.sides[0].size() + job.sides[1].size() == 2 ? 1 : most_side_axes;
  const size_t tile_rank = tiles.size() <= 4 ? 4 : most_tile_axes;
  const bool wide_index = needs_wide_index(device, std::max(from.view.span(), to.view.span()));
  const auto group_size = static_cast<int>(power_below(std::min(device.max_group_size, 256)));
  KernelSource kernel = dialect_kernel(kernel_text::transpose_cl, device, wide_index);
  define_bit_words(kernel, job.run * job.word_bytes);
  kernel.define({{"WORD_BYTES", job.word_bytes},
                 {"RUN", job.run},
                 {"TILE_X", tile[0]},
                 {"TILE_Y", tile[1]},
                 {"SIDE_RANK", side_rank},
                 {"TILE_RANK", tile_rank},
                 {"GROUP_SIZE", group_size}});

  // The idle part of a tile costs instructions but no bandwidth, so a little of it is free.
  const auto bytes = static_cast<double>(to.view.element_count() * to.element_bytes);
  const double fill =
      bytes / static_cast<double>(element_count(tiles) * tile[0] * tile[1] * job.word_bytes);
  // Where a short side spoils the runs of both, a map still reads the long one in vectors.
  const bool is_lopsided = !device.is_cpu && job.run == 1 && job.extent(1) < 8;
  const double by_access = job.run * job.word_bytes == 16 ? 0.9 : is_lopsided ? 0.65 : 0.75;
  const double share = by_access * std::min(1.0, 2 * fill);
  return {{.name = tiled_transpose_name,
           .knobs = {{"tile_x", tile[0]}, {"tile_y", tile[1]}, {"y_first", along_y_first ? 1 : 0}},
           .estimated_seconds = estimate_seconds(device, 0, 1, 2 * bytes, share)},
          {{.kernel = kernel,
            .groups = element_count(tiles),
            .group_size = group_size,
            .arguments = {from.place, to.place, index_bytes(job.extent(0), wide_index),
                          index_bytes(job.extent(1), wide_index),
                          axes_bytes(job.sides[0], side_rank, wide_index),
                          axes_bytes(job.sides[1], side_rank, wide_index),
                          axes_bytes(tiles, tile_rank, wide_index)}}}};
}

}  // namespace

std::vector<Recipe> tiled_transposes(const MapOperand& from, const MapOperand& to,
                                     const Planning& planning) {
  if (to.view.element_count() == 0) return {};
  const std::optional<Transposition> job = transposition_of(from.view, to.view);
  if (!job || 4 * job->extent(0) * job->extent(1) < tile_area(*job)) return {};
  std::vector<Recipe> recipes;
  for (const TransposeTile& tile : transpose_tiles(*job, planning.device)) {
    for (const bool along_y_first : {true, false}) {
      Recipe& recipe = recipes.emplace_back(
          transpose_recipe(from, to, *job, tile, along_y_first, planning.device));
      if (wants_best_guess(planning.query)) return recipes;
      recipe.algorithm.estimated_seconds = recipes.front().algorithm.estimated_seconds;
    }
  }
  return recipes;
}

}  // namespace assay::backend
