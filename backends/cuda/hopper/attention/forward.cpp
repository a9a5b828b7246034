// Planning for kernels/attention_wgmma.cu.

#include <algorithm>
#include <numeric>

#include "assay/op.hpp"
#include "backends/common/knobs.hpp"
#include "backends/cuda/hopper/attention/plan.hpp"
#include "backends/cuda/hopper/hopper.hpp"

namespace assay::cuda {
namespace {

using backend::AttentionPlan;

struct ForwardTile {
  int64_t m, n;  ///< Rows of queries, and keys in a block.
  int64_t stages = 0, query_stages = 0;
  int64_t mask_bytes = 0;  ///< Of a stage.
  double seconds = 0;

  int64_t consumers() const { return m / 64; }
  Knobs knobs() const { return {{"tile_m", m}, {"tile_n", n}}; }
};

/// A thread's two rows, which are eight apart, must be of one head.
int64_t packed_heads(const AttentionGeometry& g) { return std::gcd<int64_t>(g.group(), 8); }

/// Without pages it only aligns the start of a window.
int64_t key_run(const AttentionGeometry& g, const ForwardTile& tile) {
  return g.is_paged ? std::gcd(g.page_size, tile.n) : 16;
}

int64_t tiles_per_pack(const AttentionGeometry& g, const ForwardTile& tile) {
  return ceil_div(g.queries * packed_heads(g), tile.m);
}

int64_t block_bytes(const AttentionGeometry& g, int64_t keys) {
  return panel_bytes(keys, g.head_size) + panel_bytes(keys, g.value_size);
}

/// Shares out registers and shared memory; false if the tile needs too much of either.
bool fit(const AttentionPlan& plan, ForwardTile& tile) {
  const AttentionGeometry& g = plan.geometry;
  // A thread's fragments: the sums, and both the scores and the weights of a block.
  const int64_t registers = round_up(g.value_size, 16) / 2 + tile.n * 3 / 4;
  const int64_t for_mask = plan.problem.find("mask") != nullptr ? 16 : 0;
  if (registers > (tile.consumers() == 3 ? 128 - for_mask : 184)) return false;
  // A third consumer helps only where the softmax takes longer than the products.
  if (tile.consumers() == 3 && g.head_size + g.value_size >= 256) return false;

  // A copy of the mask starts at a multiple of 16 bytes.
  if (key_run(g, tile) % 16 == 0) tile.mask_bytes = mask_block_bytes(plan, tile.m, tile.n);
  const int64_t room = plan.device.shared_bytes - attention_barrier_bytes;
  const int64_t query_bytes = panel_bytes(tile.m, g.head_size);
  if (room < query_bytes + 2 * (block_bytes(g, tile.n) + tile.mask_bytes)) tile.mask_bytes = 0;
  const int64_t stage_bytes = block_bytes(g, tile.n) + tile.mask_bytes;
  tile.query_stages = room >= 2 * query_bytes + 2 * stage_bytes ? 2 : 1;
  tile.stages = std::min<int64_t>((room - tile.query_stages * query_bytes) / stage_bytes, 4);
  // The swizzle repeats every eight rows, so a copy of keys starts at a multiple of them.
  return tile.stages >= 2 && key_run(g, tile) % 8 == 0;
}

/// The blocks of keys in a tile that starts at this query, if the sequence has its full length.
int64_t blocks_of_tile(const AttentionGeometry& g, const ForwardTile& tile, int64_t query) {
  const int64_t shift = g.bottom_right ? g.keys - g.queries : 0;
  const int64_t end_query = std::min(query + tile.m / packed_heads(g), g.queries);
  const int64_t first = std::max<int64_t>(query + shift - g.left, 0);
  const int64_t end = std::min(end_query + shift + g.right, g.keys);
  return ceil_div(std::max<int64_t>(end - first / key_run(g, tile) * key_run(g, tile), 1), tile.n);
}

/// The figures are microseconds on an H100.
double forward_seconds(const AttentionPlan& plan, const ForwardTile& tile) {
  const AttentionGeometry& g = plan.geometry;
  const auto consumers = static_cast<double>(tile.consumers());
  // For one key and one consumer.
  const double products =
      1.945e-5 * static_cast<double>(round_up(g.head_size, 16) + round_up(g.value_size, 16));
  double passes = plan.scoring.softcap != 0 ? 3.3 : 1;
  if (plan.problem.find("mask") != nullptr) passes += tile.mask_bytes > 0 ? 1 : 2.7;
  const double softmax = passes * (0.001 + 0.00187 * consumers);
  // Either the tensor cores are always busy, or each consumer is.
  const double step =
      0.08 + static_cast<double>(tile.n) * std::max(consumers * products, products + softmax);
  const double epilogue = consumers * (0.45 + 0.0027 * static_cast<double>(g.value_size));

  const int64_t per_pack = tiles_per_pack(g, tile), samples = std::min<int64_t>(per_pack, 256);
  double mean = 0, longest = 0;
  for (int64_t sample = 0; sample < samples; ++sample) {
    const int64_t query = sample * per_pack / samples * tile.m / packed_heads(g);
    const double time = epilogue + step * static_cast<double>(blocks_of_tile(g, tile, query));
    mean += time / static_cast<double>(samples);
    longest = std::max(longest, time);
  }
  const double arithmetic =
      tiles_seconds(plan, g.batches * g.heads / packed_heads(g) * per_pack, mean, longest);
  // Short blocks keep the requests to memory more even.
  const double share = 0.93 - 2.5e-4 * static_cast<double>(tile.n);
  const double memory = cost_of(plan.problem).bytes / (share * plan.device.bytes_per_second);
  return 4e-6 + std::max(arithmetic, memory) + 0.05 * std::min(arithmetic, memory);
}

std::vector<ForwardTile> forward_tiles(const AttentionPlan& plan) {
  std::vector<ForwardTile> tiles;
  for (const int64_t m : {128, 192, 64}) {
    for (const int64_t n : {128, 112, 96, 80, 64}) {
      ForwardTile tile{m, n};
      if (!fit(plan, tile)) continue;
      tile.seconds = forward_seconds(plan, tile);
      tiles.push_back(tile);
    }
  }
  std::ranges::stable_sort(tiles, {}, &ForwardTile::seconds);
  return tiles;
}

backend::layout::TileOrder forward_order(const AttentionPlan& plan, const ForwardTile& tile) {
  const AttentionGeometry& g = plan.geometry;
  // Each half of L2 keeps its own copy of what both read, so under half of its 50 MB counts.
  constexpr int64_t cached_bytes = 16 << 20;
  const int64_t key_heads =
      has_unequal_tiles(plan) ? ceil_div(cached_bytes, block_bytes(g, g.keys)) : 1;
  return tile_order(g.batches, g.heads / packed_heads(g), tiles_per_pack(g, tile),
                    key_heads * g.group() / packed_heads(g));
}

backend::Recipe forward_recipe(const AttentionPlan& plan, const ForwardTile& tile) {
  const AttentionGeometry& g = plan.geometry;
  backend::Recipe recipe{
      {.name = "wgmma", .estimated_seconds = tile.seconds, .contract = {.truncates = true}}};

  const backend::layout::TileOrder order = forward_order(plan, tile);
  const int64_t tiles = order.heads * order.tiles_per_head;
  backend::Place counter;
  if (has_unequal_tiles(plan) && tiles > plan.device.compute_units &&
      plan.device.workspace_limit >= sizeof(uint32_t)) {
    counter = backend::workspace_place(0);
    recipe.algorithm.workspace_bytes = sizeof(uint32_t);
    recipe.launches.push_back(
        {.kernel = backend::dialect_kernel(kernel_text::clear_counter_cu, plan.device, false),
         .groups = 1,
         .arguments = {counter}});
  }

  const int threads = static_cast<int>(128 * (tile.consumers() + 1));
  backend::KernelSource kernel =
      wgmma_attention_kernel(plan, kernel_text::attention_wgmma_cu, tile.mask_bytes > 0);
  kernel.define({{"GROUP_SIZE", threads},
                 {"CONSUMERS", tile.consumers()},
                 {"PACKED_HEADS", packed_heads(g)},
                 {"TILE_N", tile.n},
                 {"KEY_RUN", key_run(g, tile)},
                 {"STAGES", tile.stages},
                 {"QUERY_STAGES", tile.query_stages},
                 {"HAS_SPARE_WEIGHTS", tile.consumers() < 3 && g.value_size <= 128}});
  const int64_t copied_keys = g.is_paged ? key_run(g, tile) : tile.n;
  recipe.launches.push_back(
      {.kernel = kernel,
       .groups = std::min<int64_t>(tiles, plan.device.compute_units),
       .group_size = threads,
       .shared_bytes = tile.stages * (block_bytes(g, tile.n) + tile.mask_bytes) +
                       tile.query_stages * panel_bytes(tile.m, g.head_size) +
                       attention_barrier_bytes,
       .arguments = plan.arguments(
           {plan.place("y"), plan.place("lse"), rows_map(plan, "q", 64, packed_heads(g)),
            rows_map(plan, "k", copied_keys), rows_map(plan, "v", copied_keys),
            tile.mask_bytes > 0 ? rows_map(plan, "mask", tile.m, packed_heads(g)) : no_map(),
            backend::struct_bytes(order, plan.wide_index), counter})});
  return recipe;
}

}  // namespace

std::vector<backend::Recipe> plan_wgmma_attention(const backend::Planning& planning) {
  const AttentionPlan plan(planning);
  std::vector<backend::Recipe> recipes;
  if (!suits_wgmma_attention(plan, {"q", "k", "v", "y"})) return recipes;
  backend::add_settings(recipes, forward_tiles(plan), plan.query,
                        [&](const ForwardTile& tile) { return forward_recipe(plan, tile); });
  return recipes;
}

}  // namespace assay::cuda
