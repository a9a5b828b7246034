// Planning for kernels/gemm_wgmma.cu and kernels/gemm_grouped.cu.
#include "backends/cuda/hopper/gemm_wgmma.hpp"

#include <algorithm>
#include <map>

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/hopper.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;

/// Whether the lines of a slice each lie in two of the cache's.
bool straddles(const backend::View& view, bool is_image = false) {
  const int64_t stride = is_image ? view.spatial.back() : std::max(view.outer, view.channel);
  return stride * view.element_bytes % 128 != 0;
}

/// Two blocks that share an operand spare L2, but wait for each other. Measured on an H100, that
/// pays for long sums of plain matrices: in large tiles, and where lines straddle.
Tile in_clusters(const Contraction& c, Tile tile) {
  const int64_t slices = ceil_div(c.depth(), tile.k * c.splits);
  const bool pays = straddles(c.a) || straddles(c.b)
                        ? slices >= 16
                        : slices >= (tile.ping_pong ? 12 : 32) && std::min(tile.m, tile.n) >= 128;
  // Blocks that share a few rows would each fetch half a tile, most of it zeros.
  if (2 * c.rows() <= tile.m) return tile;
  if (tma_form(c) != TmaForm::matrix || !pays || tile.cluster_k > 1) return tile;
  const bool pairs_down = ceil_div(c.rows(), tile.m) % 2 == 0 && !c.has_row_tiles(),
             pairs_across = ceil_div(c.columns, tile.n) % 2 == 0;
  // The larger operand is the one to share.
  if (pairs_down && (tile.n > tile.m || !pairs_across)) {
    tile.cluster_m = 2;
  } else if (pairs_across) {
    tile.cluster_n = 2;
  }
  return tile;
}

/// The 64 rows of one copy are channels of one tap, so a filter gradient's are rounded up.
Contraction with_padded_taps(Contraction c) {
  if (tma_form(c) == TmaForm::windows_along_depth && c.rows() > c.batch) {
    c.batch = round_up(c.batch, 64);
  }
  return c;
}

constexpr int64_t box_bytes = 16 * 128;

int consumers_of(const Tile& tile) { return tile.m == 256 || tile.ping_pong ? 2 : tile.m / 64; }

/// Transposed, `b` comes in blocks of 64 columns.
int64_t b_lines_of(const Contraction& c, const Tile& tile) {
  return lines_along_depth(c.b) ? tile.n : round_up(tile.n, 64);
}

/// The STAGED_BOXES of kernels/tma_epilogue.cu; 0 if it does not apply.
int64_t staged_boxes(const Contraction& c, const Tile& tile, int64_t most_bytes) {
  const int64_t line_bytes = tile.n * c.y.element_bytes;
  // A box must not reach into the next tile.
  if (!y_map(c) || (line_bytes % 128 != 0 && c.columns > tile.n) ||
      with_padded_taps(c).batch != c.batch)
    return 0;
  // Among row tiles a warp may leave out a strip, so there each strip takes the boxes anew.
  const int64_t strips =
      c.has_row_tiles() ? 1 : tile.m / (tile.ping_pong ? 1 : consumers_of(tile)) / 64;
  const int64_t boxes = strips * ceil_div(line_bytes, 128);
  const int64_t room = most_bytes / (4 * consumers_of(tile) * box_bytes);
  return backend::largest_divisor_up_to(boxes, room);
}

/// The channels of a tap that are multiplied. TMA fills a slice up with zeros, whose steps are left
/// out where that saves enough to repay a build.
int64_t multiplied_channels(const Contraction& c) {
  const int64_t k = slice_depth(c);
  const bool has_short_taps = tma_form(c) == TmaForm::windows_along_rows && c.channels < 4 * k;
  return round_up(c.channels, has_short_taps ? k / 4 : k);
}

/// wgmma transposes only 16-bit tiles.
bool has_a_in_registers(const Contraction& c) {
  return c.a.dtype == DType::f32 && !lines_along_depth(c.a);
}

/// With its speed and overhead. A slice takes the longer of its products and its fetches, counted
/// here in the time of one sum's products. The factors were fitted to 1,600 timings on an H100.
Tile rated(Tile tile, const Contraction& c, double peak) {
  const auto over = [](int64_t part, int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  const bool has_taps = tma_form(c) != TmaForm::windows_along_depth,
             is_image = c.used_window_axes() > 0;
  const int64_t fetched = round_up(c.channels, tile.k);
  const double filled = has_taps ? over(c.channels, fetched) : 1, sums = tile.m * tile.n;
  const double products =
      (has_a_in_registers(c) ? 1.2 : 1.04) * sums * over(multiplied_channels(c), fetched);
  // Zeros for what lies past the edge cost more than data does.
  const double empty = 1 - over(c.columns, round_up(c.columns, tile.n));
  const double a_lines =
      fetched_rows(c, tile) * (1 + (straddles(c.a, is_image) ? 0.42 : 0) + (is_image ? 0.15 : 0));
  const double b_lines =
      static_cast<double>(b_lines_of(c, tile)) * (1 + (straddles(c.b) ? 0.42 : 0) + 2.3 * empty);
  const double fetches = 63 * (a_lines + b_lines) * (1.25 - 0.25 * filled);
  const double slice = std::max(products, fetches) + 0.17 * std::min(products, fetches);
  // Neighbouring tiles that share a line of `b` each fetch all of it.
  const bool shares_lines =
      c.columns > tile.n && tile.n * c.b.element_bytes % 128 != 0 && !lines_along_depth(c.b);
  tile.speed = (shares_lines ? 0.8 : 1) * peak * filled * sums / slice;
  tile.overhead = static_cast<int>(tile.k * filled * (tile.ping_pong ? 2 : 2.6) * sums / slice);
  return tile;
}

/// A row-major `b` of tf32 can only be the kernel's `a`.
bool exchanges_factors(const Contraction& c) {
  return c.b.dtype == DType::f32 && c.used_window_axes() == 0 && !c.has_row_tiles() &&
         tma_form(c) == TmaForm::none && tma_form(with_factors_exchanged(c)) == TmaForm::matrix;
}

Tile transposed(Tile tile) {
  std::swap(tile.m, tile.n);
  return tile;
}

/// By their rows.
const std::map<int, std::vector<int>> tile_widths = {{64, {32, 64, 96, 128, 256}},
                                                     {128, {64, 96, 128, 160, 192, 256}},
                                                     {192, {64, 96, 128, 192}},
                                                     {256, {32, 64, 96, 128}}};

class WgmmaEngine final : public backend::Engine {
 public:
  std::string name() const override { return "wgmma"; }
  bool overlaps_launches() const override { return true; }
  Contraction padded(Contraction c) const override { return with_padded_taps(c); }
  int largest_cluster() const override { return 8; }

  Contract contract(const Contraction& c) const override { return tensor_core_contract(c); }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    if (exchanges_factors(c)) {
      std::vector<Tile> all = tiles(with_factors_exchanged(c), device);
      for (Tile& tile : all) tile = transposed(tile);
      return all;
    }
    const double peak = tensor_core_speedup(c, device);
    if (peak == 0 || is_bf16x6(c) || c.b.dtype == DType::f64 || tma_form(c) == TmaForm::none)
      return {};
    std::vector<Tile> all;
    for (const auto& [m, widths] : tile_widths) {
      for (const int n : widths) {
        if (m * n > 128 * 256 && has_a_in_registers(c)) continue;
        Tile tile{m, n, slice_depth(c)};
        all.push_back(rated(tile, c, peak));
        // One consumer has registers for the sums of 128 by 192.
        tile.ping_pong = m * n >= 128 * 128 && m * n <= 128 * 192 && c.depth() > 2 * tile.k &&
                         tile_count(c, tile) > device.compute_units && !has_a_in_registers(c) &&
                         !c.has_row_tiles();
        if (tile.ping_pong) all.push_back(rated(tile, c, peak));
      }
    }
    return all;
  }

  backend::Launch launch(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    if (exchanges_factors(c)) return launch(with_factors_exchanged(c), transposed(tile), device);
    if (c.has_row_tiles()) {
      // A tile's first row says where it lies in `a` and in y.
      Contraction rows = c;
      rows.a.group = rows.y.group = {0};
      return wgmma_launch("gemm_grouped", kernel_text::gemm_grouped_cu, rows, tile, device);
    }
    backend::Launch launch =
        wgmma_launch("wgmma_tiles", kernel_text::gemm_wgmma_cu, c, tile, device);
    launch.arguments.emplace_back(backend::index_bytes(c.batch, false));
    return launch;
  }
};

}  // namespace

backend::Launch wgmma_launch(const std::string& entry, const backend::KernelFile& file,
                             const Contraction& c, const Tile& tile, const DeviceTraits& device,
                             const ScaleFeed& feed) {
  const int consumers = consumers_of(tile);
  const int64_t boxes = staged_boxes(c, tile, feed.lines > 0 ? 16 << 10 : 32 << 10);
  const Tile paired = in_clusters(c, tile);

  const Contraction covered = with_padded_taps(c);
  backend::KernelSource kernel = contraction_kernel(entry, file, covered, device, true);
  define_fragments(kernel, c, tile.n / 8);
  // A run of rows must not reach from one tap into the next, which the padding has moved away.
  if (covered.batch != c.batch && c.batch % 4 != 0) kernel.define({{"COLUMN_STORES", 0}});

  kernel.define({{"CONSUMERS", consumers},
                 {"STAGED_BOXES", boxes},
                 {"FEW_ROWS", fetched_rows(c, paired) < tile.m},
                 {"LAST_STEPS", (multiplied_channels(c) * 4 / slice_depth(c) - 1) % 4 + 1},
                 {"A_TRANSPOSED", !lines_along_depth(c.a)},
                 {"B_TRANSPOSED", !lines_along_depth(c.b)}});
  BlockResources block{consumers + 1, 128 * (tile.m + b_lines_of(c, tile)),
                       4 * consumers * boxes * box_bytes};
  feed.add_to(kernel, block);
  backend::Launch launch = persistent_launch(kernel, covered, paired, block, device);
  backend::TensorMap share_of_a = a_map(c, fetched_rows(c, paired)), share_of_b = b_map(c, tile.n);
  share_of_a.box[1] /= paired.cluster_n;
  share_of_b.box[1] /= paired.cluster_m;
  launch.arguments.insert(
      launch.arguments.end(),
      {share_of_a, share_of_b, boxes > 0 ? backend::Argument(*y_map(c)) : backend::Bytes(128)});
  return launch;
}

const backend::Engine& wgmma_engine() {
  static const WgmmaEngine engine;
  return engine;
}

}  // namespace assay::cuda
