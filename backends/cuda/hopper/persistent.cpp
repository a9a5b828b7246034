#include "backends/cuda/hopper/persistent.hpp"

#include <algorithm>

#include "backends/common/products/launch.hpp"

namespace assay::cuda {
namespace {

bool is_row(const backend::View& bias) {
  return bias.outer == 0 && bias.spatial == backend::View{}.spatial;
}

}  // namespace

bool has_vector_bias(const backend::Contraction& c) {
  // gemm_weights.cu, whose factors differ in type, has an epilogue of its own.
  const bool is_column = c.bias.channel == 0 && c.used_window_axes() == 0 && c.a.dtype == c.b.dtype;
  return c.bias.exists() && !c.side.exists() && !c.has_integers() && (is_row(c.bias) || is_column);
}

backend::Launch persistent_launch(backend::KernelSource kernel, const backend::Contraction& c,
                                  const backend::Tile& tile, const BlockResources& block,
                                  const backend::DeviceTraits& device) {
  constexpr int64_t most_stages = 12, barrier_bytes = 24 * most_stages;
  const int cluster = tile.cluster_m * tile.cluster_n;
  const int64_t blocks =
      tile.cluster_k > 1
          ? tile_count(c, tile)
          : std::min<int64_t>(tile_count(c, tile), device.compute_units / cluster * cluster);
  int64_t stages = std::min((device.shared_bytes - block.other_bytes - barrier_bytes) /
                                (block.stage_bytes + block.side_bytes),
                            most_stages);
  // A launch starts sooner with less shared memory, so a block has few stages that it cannot use.
  if (blocks == tile_count(c, tile))
    stages = std::min(stages, round_up(ceil_div(c.depth(), tile.k * c.splits), 4));
  // Measured on an H100: where a few rows stream a narrow `b`, more than a few stages of it, or
  // than 48 KiB, in flight only slow memory down and delay the first products.
  if (c.rows() <= 64 && (is_narrow(c.b.dtype) || c.b.element_bytes < c.a.element_bytes)) {
    const int64_t filling = (48 << 10) / bytes_for(c.b.dtype, tile.n * tile.k);
    stages = std::min(stages, std::max<int64_t>(filling, is_fp8(c.b.dtype) ? 5 : 4));
  }

  // An early reduction would crowd its blocks onto the few idle multiprocessors.
  kernel.define({{"STAGES", stages},
                 {"STAGE_BYTES", block.stage_bytes},
                 {"CLUSTER_M", tile.cluster_m},
                 {"CLUSTER_N", tile.cluster_n},
                 {"CLUSTER_K", tile.cluster_k},
                 {"PING_PONG", tile.ping_pong},
                 {"INDEPENDENT", c.is_independent},
                 {"RELEASES_NEXT", c.splits == tile.cluster_k},
                 {"ROW_BIAS", has_vector_bias(c) && is_row(c.bias)},
                 {"COLUMN_BIAS", has_vector_bias(c) && !is_row(c.bias)},
                 {"FUSED", c.is_fused() && !has_vector_bias(c)}});
  backend::Launch launch = tile_launch(std::move(kernel), 128 * block.warpgroups, c, tile);
  launch.groups = blocks;
  launch.shared_bytes =
      stages * (block.stage_bytes + block.side_bytes) + block.other_bytes + barrier_bytes;
  return launch;
}

}  // namespace assay::cuda
