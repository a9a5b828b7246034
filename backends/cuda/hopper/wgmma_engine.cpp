// The tiles of kernels/gemm_wgmma.cu and kernels/gemm_grouped.cu, and how fast each is.
#include <algorithm>
#include <map>

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/gemm_wgmma.hpp"
#include "backends/cuda/hopper/hopper.hpp"
#include "backends/cuda/hopper/persistent.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;

/// wgmma transposes only 16-bit tiles.
bool has_a_in_registers(const Contraction& c) {
  return c.a.dtype == DType::f32 && !lines_along_depth(c.a);
}

/// What two bytes of y cost a tile, in the time of one sum's products.
double store_cost(const Contraction& c) {
  if (y_map(c)) return 0.35;
  if (y_along_columns(c)) return y_has_runs(c, 2) ? 1 : 2.5;
  // Down a column, a warp's 16 rows may leave sectors partly written, which is slow.
  if (y_has_runs(c, 32 / c.y.element_bytes)) return 1;
  return y_has_runs(c, 4) || c.y.element_bytes > 2 ? 6 : 30;
}

/// Gives tiles their speeds and overhead. A slice takes the longer of its products and its fetches,
/// counted here in the time of one sum's products. The factors were fitted to an H100's times.
void rate(std::vector<Tile>& tiles, const Contraction& c, double peak) {
  const auto over = [](int64_t part, int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  const bool has_taps = tma_form(c) != TmaForm::windows_along_depth,
             is_image = c.used_window_axes() > 0;
  const int64_t k = slice_depth(c), fetched = round_up(c.channels, k);
  const double filled = has_taps ? over(c.channels, fetched) : 1,
               multiplied = over(multiplied_channels(c), fetched);
  const auto lines = [&](const backend::View& view, int64_t rows) {
    return lines_along_depth(view) ? over(rows, 1) : over(round_up(rows, k), 1) * multiplied;
  };
  const double a_line = 71 * (1 + (straddles(c.a, is_image) ? 0.53 : 0) + (is_image ? 0.44 : 0));
  const double b_line = 71 * (straddles(c.b) ? 1.31 : 1);
  const double store =
      (store_cost(c) + (c.is_fused() && !has_vector_bias(c) ? 2 : 0)) * over(c.y.element_bytes, 2);
  for (Tile& tile : tiles) {
    const int64_t rows = std::min<int64_t>(c.rows(), tile.m),
                  columns = std::min<int64_t>(c.columns, tile.n);
    // Neighbouring tiles then share lines of y, and those of a transposed `b`.
    const bool splits_lines = c.columns > tile.n && tile.n % 64 != 0;
    const double sums = tile.m * tile.n, product_cost = 1.16 * multiplied * sums;
    const double fetches =
        a_line * lines(c.a, rows) +
        b_line * lines(c.b, columns) * (splits_lines && !lines_along_depth(c.b) ? 1.4 : 1);
    // The two share the bandwidth of shared memory.
    const double products = std::max(product_cost + 0.1 * fetches, 5500.0);
    const double stores = (store + (splits_lines ? 0.4 : 0)) * over(rows * columns, 1);
    tile.speed = peak * filled * sums / products;
    tile.fetch_speed = peak * filled * sums / (0.97 * fetches + 0.1 * product_cost);
    tile.overhead = static_cast<int>(tile.k * filled * (tile.ping_pong ? 0.43 : 1) *
                                     (24000 + stores) / products);
  }
}

/// Whether the kernel can make the transposed product of `c`.
bool can_exchange(const Contraction& c) {
  return !c.has_integers() && c.used_window_axes() == 0 && !c.has_row_tiles() &&
         tma_form(with_factors_exchanged(c)) == TmaForm::matrix;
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

/// The narrowest tile of `m` rows that covers y in as few turns of the device as the widest.
int fitted_width(const Contraction& c, int m, int widest, const DeviceTraits& device) {
  const int64_t places = round_up(tile_count(c, {m, widest}), device.compute_units);
  const int64_t across = places / tile_count(c, {m, static_cast<int>(c.columns)});
  return static_cast<int>(round_up(ceil_div(c.columns, across), 16));
}

std::vector<Tile> wgmma_tiles(const Contraction& c, const DeviceTraits& device) {
  const Contraction covered = with_padded_taps(c);
  std::vector<Tile> all;
  for (auto [m, widths] : tile_widths) {
    // The largest tiles fetch least, but have few stages, and no registers for a general epilogue.
    const bool is_plain = !has_a_in_registers(c) && (!c.is_fused() || has_vector_bias(c));
    if (m == 256 && is_plain && (straddles(c.a, c.used_window_axes() > 0) || straddles(c.b)))
      widths.insert(widths.end(), {160, 192});
    const int fitted = c.has_row_tiles() ? 0 : fitted_width(covered, m, widths.back(), device);
    if (fitted > 32 && std::ranges::find(widths, fitted) == widths.end()) widths.push_back(fitted);
    for (const int n : widths) {
      if (m * n > 128 * 256 && has_a_in_registers(c)) continue;
      Tile tile{m, n, slice_depth(c)};
      all.push_back(tile);
      // One consumer has registers for the sums of 128 by 192.
      tile.ping_pong = m * n >= 128 * 128 && m * n <= 128 * 192 && c.depth() > 2 * tile.k &&
                       tile_count(c, tile) > device.compute_units && !has_a_in_registers(c) &&
                       !c.has_row_tiles();
      if (tile.ping_pong) all.push_back(tile);
    }
  }
  rate(all, c, tensor_core_speedup(c, device));
  return all;
}

class WgmmaEngine final : public backend::Engine {
 public:
  std::string name() const override { return "wgmma"; }
  bool overlaps_launches() const override { return true; }
  Contraction padded(Contraction c) const override { return with_padded_taps(c); }
  /// The stages must hold a whole tile of sums.
  int largest_cluster(const Tile& tile) const override {
    return tile.m * tile.n <= 192 * 192 ? 8 : 1;
  }

  Contract contract(const Contraction& c) const override { return tensor_core_contract(c); }

  /// TMA takes no window whose channels lie apart, as in `nchw`. But one tap needs no window.
  Contraction adapted(Contraction c) const override {
    if (c.used_window_axes() == 0 || !c.stays_inside()) return c;
    const bool has_map = tma_form(c) != TmaForm::none;
    if (c.volume(&backend::Window::taps) > 1) return has_map ? c : with_inner_depth_as_channels(c);
    // Only a plain product can be exchanged, so as to store along the positions.
    const Contraction plain = as_batched_gemm(c);
    const bool gains = !y_along_columns(c) && plain.batch >= 192 && plain.y.outer == 1;
    return !has_map || (gains && tma_form(plain) != TmaForm::none) ? plain : c;
  }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    if (tensor_core_speedup(c, device) == 0 || is_bf16x6(c) || c.b.dtype == DType::f64) return {};
    // A row-major `b` of tf32 can only be the kernel's `a`.
    const bool has_choice = tma_form(c) != TmaForm::none;
    std::vector<Tile> all = has_choice ? wgmma_tiles(c, device) : std::vector<Tile>{};
    if (!can_exchange(c)) return all;
    for (const Tile& tile : wgmma_tiles(with_factors_exchanged(c), device))
      all.emplace_back(transposed(tile)).exchanges = has_choice;
    return all;
  }

  backend::Launch launch(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    if (tile.exchanges || tma_form(c) == TmaForm::none) {
      Tile turned = transposed(tile);
      turned.exchanges = false;
      return launch(with_factors_exchanged(c), turned, device);
    }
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

const backend::Engine& wgmma_engine() {
  static const WgmmaEngine engine;
  return engine;
}

}  // namespace assay::cuda
