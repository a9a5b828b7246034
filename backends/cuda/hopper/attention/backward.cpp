// Planning for kernels/attention_backward_wgmma.cu, and the kernels before and after it.

#include <algorithm>

#include "backends/common/knobs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/attention/plan.hpp"
#include "backends/cuda/hopper/hopper.hpp"

namespace assay::cuda {
namespace {

using backend::AttentionPlan;
using backend::Launch;
using backend::Place;

/// See kernels/backward_tile.cu.
struct BackwardTile {
  explicit BackwardTile(const AttentionGeometry& g)
      : m(std::max(g.head_size, g.value_size) <= 64 ? 128 : 64),
        n(std::max(g.head_size, g.value_size) <= 128 ? 128 : 64),
        padded_head_size(m == 128 ? 64 : round_up(g.head_size, 128)),
        padded_value_size(round_up(g.value_size, n == 64 ? 128 : 16)) {}

  /// Of q and dy, or of k and v.
  int64_t bytes(int64_t rows) const {
    return panel_bytes(rows, padded_head_size) + panel_bytes(rows, padded_value_size);
  }
  Knobs knobs() const { return {{"split", split}}; }

  int64_t m, n, padded_head_size, padded_value_size;
  int64_t split = 1;
  double seconds = 0;
};

/// A gradient's sums; see kernels/gradient_sums.cu.
struct SummedGradient {
  const char* name;
  int64_t padded_rows;
  double factor;
  Place place;
};

struct BackwardWorkspace {
  BackwardWorkspace(const AttentionPlan& plan, const BackwardTile& tile)
      : shape{.padded_queries = round_up(plan.geometry.queries, tile.m),
              .padded_keys = round_up(plan.geometry.keys, tile.n),
              .split = backend::divisor(tile.split)},
        sums{{"dq", shape.padded_queries, plan.scoring.scale}} {
    if (tile.split > 1) {
      sums.push_back({"dk", shape.padded_keys, plan.scoring.scale});
      sums.push_back({"dv", shape.padded_keys, 1});
    }
    backend::WorkspaceCursor cursor;
    counter = cursor.take(sizeof(uint32_t));
    for (SummedGradient& each : sums) {
      const Dims& extents = plan.problem[each.name].shape;
      each.place =
          cursor.take(4 * extents[0] * extents[1] * each.padded_rows * round_up(extents[3], 16));
    }
    cleared_bytes = cursor.bytes;
    row_terms = cursor.take(8 * plan.geometry.batches * plan.geometry.heads * shape.padded_queries);
    bytes = cursor.bytes;
  }

  Place sums_place(size_t index) const { return index < sums.size() ? sums[index].place : Place{}; }

  backend::layout::BackwardShape shape;
  std::vector<SummedGradient> sums;
  Place counter, row_terms;
  uint64_t cleared_bytes = 0, bytes = 0;
};

int64_t tiles_per_key_head(const AttentionGeometry& g, const BackwardTile& tile) {
  return ceil_div(g.keys, tile.n) * tile.split;
}

/// The figures are microseconds on an H100.
double backward_seconds(const AttentionPlan& plan, const BackwardTile& tile,
                        const BackwardWorkspace& workspace) {
  const AttentionGeometry& g = plan.geometry;
  const double step = tile.m == 128 ? 2.4 : tile.n == 128 ? 2.1 : 2.6;
  const double epilogue = tile.split > 1 ? 4.0 : 2.1;
  // The queries that meet a tile's keys: at most, and on average.
  const int64_t most = std::min(g.queries, g.left + g.right + tile.n);
  const double mean = g.kept_pairs() / static_cast<double>(g.batches * g.heads * g.keys) +
                      static_cast<double>(tile.n) / 2;
  const double longest =
      step * static_cast<double>(ceil_div(ceil_div(most, tile.m) * g.group(), tile.split));
  const double products = tiles_seconds(
      plan, g.batches * g.key_heads * tiles_per_key_head(g, tile),
      epilogue + longest * std::min(mean / static_cast<double>(most), 1.0), epilogue + longest);
  // The other kernels clear the sums and read them, and move three operands of half their size.
  const double other_bytes = 3.5 * static_cast<double>(workspace.cleared_bytes);
  return products + other_bytes / (0.9 * plan.device.bytes_per_second) +
         1.5e-6 * static_cast<double>(3 + workspace.sums.size());
}

std::vector<BackwardTile> backward_tiles(const AttentionPlan& plan) {
  const AttentionGeometry& g = plan.geometry;
  std::vector<BackwardTile> tiles;
  for (BackwardTile tile(g);
       tile.split <= std::min<int64_t>(g.group() * ceil_div(g.queries, tile.m), 128);
       tile.split *= 2) {
    const BackwardWorkspace workspace(plan, tile);
    if (workspace.bytes > plan.device.workspace_limit) break;
    tile.seconds = backward_seconds(plan, tile, workspace);
    tiles.push_back(tile);
  }
  std::ranges::stable_sort(tiles, {}, &BackwardTile::seconds);
  return tiles;
}

Launch prepare_launch(const AttentionPlan& plan, const BackwardTile& tile,
                      const BackwardWorkspace& workspace) {
  constexpr int threads = 256, rows = threads / 8;
  backend::KernelSource kernel =
      wgmma_attention_kernel(plan, kernel_text::prepare_backward_cu, false);
  kernel.define({{"GROUP_SIZE", threads}, {"TILE_M", tile.m}});
  return {
      .kernel = kernel,
      .groups = plan.geometry.batches * plan.geometry.heads * workspace.shape.padded_queries / rows,
      .group_size = threads,
      .arguments = {plan.place("y"), plan.place("dy"), plan.place("lse"), workspace.row_terms,
                    workspace.counter, backend::bytes_of(workspace.cleared_bytes / 16),
                    backend::struct_bytes(plan.shape, plan.wide_index), plan.gradient_strides(),
                    backend::struct_bytes(workspace.shape, plan.wide_index)}};
}

Launch main_launch(const AttentionPlan& plan, const BackwardTile& tile,
                   const BackwardWorkspace& workspace) {
  const AttentionGeometry& g = plan.geometry;
  const int64_t other_bytes = 2 * panel_bytes(128, tile.m) + attention_barrier_bytes;
  const int64_t room = plan.device.shared_bytes - other_bytes;
  const int64_t mask_bytes = mask_block_bytes(plan, tile.m, tile.n);
  int64_t query_stage_bytes = tile.bytes(tile.m) + 8 * tile.m;
  const bool stages_mask =
      mask_bytes > 0 && room >= tile.bytes(tile.n) + 2 * (query_stage_bytes + mask_bytes);
  if (stages_mask) query_stage_bytes += mask_bytes;
  // Short tiles gain by fetching the next one's keys early, and long ones by a third stage.
  const bool is_short = g.queries * g.group() <= 16 * tile.m * tile.split;
  const int64_t key_stages =
      room >= 2 * tile.bytes(tile.n) + (is_short ? 2 : 3) * query_stage_bytes ? 2 : 1;
  const int64_t stages =
      std::min<int64_t>((room - key_stages * tile.bytes(tile.n)) / query_stage_bytes, 4);

  backend::KernelSource kernel =
      wgmma_attention_kernel(plan, kernel_text::attention_backward_wgmma_cu, stages_mask);
  const bool shares_keys = tile.n == 64;
  kernel.define(
      {{"GROUP_SIZE", 384},
       {"TILE_M", tile.m},
       {"TILE_N", tile.n},
       {"OWN_HEAD_SIZE", shares_keys ? tile.padded_head_size / 2 : round_up(g.head_size, 16)},
       {"OWN_VALUE_SIZE", tile.padded_value_size / (shares_keys ? 2 : 1)},
       {"STAGES", stages},
       {"KEY_STAGES", key_stages},
       {"IS_SPLIT", tile.split > 1}});

  // With two tiles for each block in a section, a long one and a short one make a pair.
  const int64_t units = plan.device.compute_units, per_head = tiles_per_key_head(g, tile);
  const backend::layout::TileOrder order =
      tile_order(g.batches, g.key_heads, per_head,
                 has_unequal_tiles(plan) ? ceil_div(2 * units, per_head) : 1);
  return {
      .kernel = kernel,
      .groups = std::min(order.heads * per_head, units),
      .group_size = 384,
      .shared_bytes = key_stages * tile.bytes(tile.n) + stages * query_stage_bytes + other_bytes,
      .arguments = plan.arguments(
          {plan.place("dk"), plan.place("dv"), workspace.row_terms, workspace.sums_place(0),
           workspace.sums_place(1), workspace.sums_place(2), rows_map(plan, "q", tile.m),
           rows_map(plan, "k", tile.n), rows_map(plan, "v", tile.n), rows_map(plan, "dy", tile.m),
           stages_mask ? rows_map(plan, "mask", tile.m) : no_map(), plan.gradient_strides(),
           backend::struct_bytes(workspace.shape, plan.wide_index),
           backend::struct_bytes(order, plan.wide_index),
           has_unequal_tiles(plan) ? workspace.counter : Place{}})};
}

Launch rounding_launch(const AttentionPlan& plan, const SummedGradient& sums) {
  const Dims& extents = plan.problem[sums.name].shape;
  backend::KernelSource kernel = plan.kernel(kernel_text::round_sums_cu);
  backend::define_mma(kernel, plan.element, plan.element);
  kernel.define({{"GROUP_SIZE", 128}, {"COLUMNS", round_up(extents[3], 16)}});
  const backend::layout::RoundedSums shape{
      .strides = plan.strides(sums.name),
      .rows = extents[2],
      .columns = extents[3],
      .heads = backend::divisor(extents[1]),
      .strips_per_head = backend::divisor(sums.padded_rows / 16)};
  return {.kernel = kernel,
          .groups = extents[0] * extents[1] * sums.padded_rows / 64,
          .group_size = 128,
          .arguments = {sums.place, plan.place(sums.name),
                        backend::struct_bytes(shape, plan.wide_index),
                        backend::real_bytes(sums.factor, DType::f32)}};
}

backend::Recipe backward_recipe(const AttentionPlan& plan, const BackwardTile& tile) {
  const BackwardWorkspace workspace(plan, tile);
  backend::Recipe recipe{
      {.name = "wgmma",
       .workspace_bytes = workspace.bytes,
       .estimated_seconds = tile.seconds,
       .contract = {.truncates = true, .deterministic = false}},
      {prepare_launch(plan, tile, workspace), main_launch(plan, tile, workspace)}};
  for (const SummedGradient& sums : workspace.sums) {
    recipe.launches.push_back(rounding_launch(plan, sums));
  }
  return recipe;
}

}  // namespace

std::vector<backend::Recipe> plan_wgmma_attention_backward(const backend::Planning& planning) {
  const AttentionPlan plan(planning);
  std::vector<backend::Recipe> recipes;
  if (!suits_wgmma_attention(plan, {"q", "k", "v", "y", "dy", "dq", "dk", "dv"})) return recipes;
  backend::add_settings(recipes, backward_tiles(plan), plan.query,
                        [&](const BackwardTile& tile) { return backward_recipe(plan, tile); });
  return recipes;
}

}  // namespace assay::cuda
