#include "backends/cuda/hopper/gemm_wgmma.hpp"

#include <algorithm>

#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/persistent.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;

/// Two blocks that share an operand spare L2, but wait for each other. Measured on an H100, that
/// pays for plain matrices: where lines straddle, and for many large tiles with long sums.
Tile in_clusters(const Contraction& c, Tile tile, const DeviceTraits& device) {
  const int64_t slices = ceil_div(c.depth(), tile.k * c.splits);
  const int64_t tiles = tile_count(c, tile);
  const bool takes_turns = tiles > device.compute_units;
  const bool fills_device = 2 * tiles > device.compute_units;
  const int64_t straddling = (straddles(c.a) ? tile.m : 0) + (straddles(c.b) ? tile.n : 0);
  // All blocks would fetch the same few lines of a narrow `b`, at the same time.
  const bool shares_all_of_b = takes_turns && c.columns <= tile.n && straddles(c.b);
  const bool pays =
      shares_all_of_b || (fills_device && slices >= 16 && 2 * straddling >= tile.m + tile.n) ||
      (takes_turns && slices >= (tile.ping_pong ? 12 : 32) && std::min(tile.m, tile.n) >= 128);
  // Blocks that share a few rows would each fetch half a tile, most of it zeros.
  if (2 * c.rows() <= tile.m) return tile;
  if (tma_form(c) != TmaForm::matrix || !pays || tile.cluster_k > 1) return tile;
  const bool pairs_down = ceil_div(c.rows(), tile.m) % 2 == 0 && !c.has_row_tiles(),
             pairs_across = ceil_div(c.columns, tile.n) % 2 == 0;
  // The dearer operand is the one to share.
  const bool prefers_b = tile.n * (straddles(c.b) ? 2 : 1) > tile.m * (straddles(c.a) ? 2 : 1);
  if (pairs_down && (prefers_b || !pairs_across)) {
    tile.cluster_m = 2;
  } else if (pairs_across) {
    tile.cluster_n = 2;
  }
  return tile;
}

constexpr int64_t box_bytes = 16 * 128;

int consumers_of(const Tile& tile) { return tile.m == 256 || tile.ping_pong ? 2 : tile.m / 64; }

/// The STAGED_BOXES of kernels/tma_epilogue.cu; 0 if it does not apply.
int64_t staged_boxes(const Contraction& c, const Tile& tile, int64_t most_bytes) {
  const int64_t line_bytes = tile.n * c.y.element_bytes;
  // A box must not reach into the next tile. The last may cover a part of the one before, unless
  // the epilogue would then read its own results.
  const bool may_overlap = line_bytes > 128 && !(c.has_integers() && c.is_fused());
  const bool fits = line_bytes % 128 == 0 || c.columns <= tile.n || may_overlap;
  if (!y_map(c) || !fits || with_spare_rows(c, tile).rows() != c.rows()) return 0;
  // Among row tiles a warp may leave out a strip, so there each strip takes the boxes anew.
  const int64_t strips =
      c.has_row_tiles() ? 1 : tile.m / (tile.ping_pong ? 1 : consumers_of(tile)) / 64;
  const int64_t boxes = strips * ceil_div(line_bytes, 128);
  const int64_t room = most_bytes / (4 * consumers_of(tile) * box_bytes);
  return backend::largest_divisor_up_to(boxes, room);
}

int64_t last_steps(const Contraction& c) {
  return (multiplied_channels(c) * 4 / slice_depth(c) - 1) % 4 + 1;
}

/// Adds the FactorMaps of kernels/tma_loader.cu, for a factor of `rows`.
void add_factor_maps(backend::Launch& launch, backend::TensorMap map, const Contraction& c,
                     const backend::View& view, int64_t rows, int tile_rows, int sharers,
                     int64_t halo_lines = 0) {
  if (!lines_along_depth(view) && tile_rows > slice_depth(c))
    sharers = 1;  // They take whole boxes.
  const int64_t lines = map.box[1];
  const int64_t at_edge = lines_along_depth(view)
                              ? round_up((rows - 1) % lines + 1, sharers > 1 ? 16 : 1)
                              : lines / 4 * last_steps(c);
  for (const int64_t count : {lines, at_edge}) {
    map.box[1] = static_cast<uint32_t>(count / sharers + halo_lines);
    launch.arguments.emplace_back(map);
  }
}

}  // namespace

int64_t wgmma_stage_bytes(const Contraction& c, const Tile& tile, const Halo& halo) {
  // Transposed, `b` comes in blocks of 64 columns.
  const int64_t b_lines = lines_along_depth(c.b) ? tile.n : round_up(tile.n, 64);
  // The taps of a filter gradient share out the tile's rows; others each have a slice of `b`.
  if (!lines_along_depth(c.a))
    return 128 * (round_up(tile.m / halo.taps + halo.lines, 8) + b_lines);
  return 128 * (round_up(tile.m + halo.lines, 8) + halo.taps * b_lines);
}

backend::Launch wgmma_launch(const std::string& entry, const backend::KernelFile& file,
                             const Contraction& c, const Tile& tile, const DeviceTraits& device,
                             const ScaleFeed& feed) {
  const int consumers = consumers_of(tile);
  const Halo halo = halo_of(c, tile);
  const int64_t stage_bytes = wgmma_stage_bytes(c, tile, halo);
  // Less staging leaves room for scales, or for a fourth stage.
  const bool is_cramped = feed.lines > 0 || (stage_bytes > 48 << 10 && stage_bytes <= 52 << 10);
  const int64_t boxes = staged_boxes(c, tile, is_cramped ? 16 << 10 : 32 << 10);
  const Tile paired = in_clusters(c, tile, device);

  const Contraction covered = with_spare_rows(c, tile);
  backend::KernelSource kernel = contraction_kernel(entry, file, covered, device, true);
  define_fragments(kernel, c, tile.n / 8);
  // A run of rows must not reach across spare ones. Nor is one aligned where a group may start at
  // any row.
  if ((covered.batch != c.batch && c.batch % 4 != 0) ||
      (covered.spare_outputs > 0 && c.window.back().outputs % 4 != 0) || c.has_row_tiles())
    kernel.define({{"COLUMN_STORES", 0}});

  kernel.define(
      {{"CONSUMERS", consumers},
       {"STAGED_BOXES", boxes},
       {"BOXES_OVERLAP", boxes > 0 && c.columns > tile.n && tile.n * c.y.element_bytes % 128 != 0},
       {"LAST_STEPS", last_steps(c)},
       {"HALO_TAPS", halo.taps},
       {"HALO_LINES", halo.lines},
       {"HALO_DILATION", halo.dilation},
       {"HALO_SPARES", halo.spare_outputs},
       {"LINE_GROUPS", halo.taps > 1 && !lines_along_depth(c.a) ? c.window.back().taps / 8 : 1},
       {"A_TRANSPOSED", !lines_along_depth(c.a)},
       {"B_TRANSPOSED", !lines_along_depth(c.b)}});
  BlockResources block{consumers + 1, stage_bytes, 4 * consumers * boxes * box_bytes};
  feed.add_to(kernel, block);
  backend::Launch launch = persistent_launch(kernel, covered, paired, block, device);
  add_factor_maps(launch, a_map(c, tile), c, c.a, covered.rows(), tile.m, paired.cluster_n,
                  halo.lines);
  add_factor_maps(launch, b_map(c, tile.n), c, c.b, c.columns, tile.n, paired.cluster_m);
  launch.arguments.push_back(boxes > 0 ? backend::Argument(*y_map(c)) : backend::Bytes(128));
  return launch;
}

}  // namespace assay::cuda
