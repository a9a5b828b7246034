// The tiles of kernels/gemm_wgmma.cu and kernels/gemm_grouped.cu.
#include <algorithm>
#include <iterator>
#include <map>

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/gemm_wgmma.hpp"
#include "backends/cuda/hopper/hopper.hpp"
#include "backends/cuda/hopper/persistent.hpp"
#include "backends/cuda/hopper/tile_rates.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;

/// wgmma transposes only 16-bit tiles.
bool has_a_in_registers(const Contraction& c) {
  return c.a.dtype == DType::f32 && !lines_along_depth(c.a);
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

bool suits_halo(const Contraction& c, const Tile& tile, const Halo& halo, bool is_gradient,
                const DeviceTraits& device) {
  // A filter gradient's tile is one row of taps. A wider one is not bound by its fetches.
  if (is_gradient && (tile.m != 64 * halo.taps || tile.n > 128)) return false;
  // Under three stages, the products would wait for each fetch. Spare rows of y are never staged.
  const int64_t other_bytes = halo.spare_outputs > 0 && !is_gradient ? 1 << 10 : 33 << 10;
  return 3 * wgmma_stage_bytes(c, tile, halo) + other_bytes <= device.shared_bytes;
}

/// The narrowest tile of `m` rows that covers y in as few turns of the device as the widest.
int fitted_width(const Contraction& c, int m, int widest, const DeviceTraits& device) {
  const int64_t places = round_up(tile_count(c, {m, widest}), device.compute_units);
  const int64_t across = places / tile_count(c, {m, static_cast<int>(c.columns)});
  return static_cast<int>(round_up(ceil_div(c.columns, across), 16));
}

std::vector<Tile> wgmma_tiles(const Contraction& c, const DeviceTraits& device,
                              bool has_halo = false) {
  const Halo halo = halo_of(c, {.has_halo = has_halo});
  if (has_halo && halo.taps == 1) return {};
  const Contraction covered = with_spare_rows(c, {.has_halo = has_halo});
  const bool is_gradient = tma_form(c) == TmaForm::windows_along_depth;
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
      Tile tile{.m = m, .n = n, .k = slice_depth(c), .has_halo = has_halo};
      if (has_halo && !suits_halo(c, tile, halo, is_gradient, device)) continue;
      all.push_back(tile);
      // One consumer has registers for the sums of 128 by 192.
      tile.ping_pong = m * n >= 128 * 128 && m * n <= 128 * 192 && c.depth() > 2 * tile.k &&
                       tile_count(c, tile) > device.compute_units && !has_a_in_registers(c) &&
                       !c.has_row_tiles();
      if (tile.ping_pong) all.push_back(tile);
    }
  }
  rate_tiles(all, c, halo, tensor_core_speedup(c, device));
  return all;
}

class WgmmaEngine final : public backend::Engine {
 public:
  std::string name() const override { return "wgmma"; }
  bool overlaps_launches() const override { return true; }
  Contraction padded(Contraction c, bool has_halo) const override {
    return with_spare_rows(c, {.has_halo = has_halo});
  }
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
    const bool gains = !y_along_columns(c) && plain.y.outer == 1 &&
                       plain.batch >= (stores_single_halves(c) ? 24 : 192);
    return !has_map || (gains && tma_form(plain) != TmaForm::none) ? plain : c;
  }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    if (tensor_core_speedup(c, device) == 0 || is_bf16x6(c) || c.b.dtype == DType::f64) return {};
    // A row-major `b` of tf32 can only be the kernel's `a`.
    const bool has_choice = tma_form(c) != TmaForm::none;
    std::vector<Tile> all = has_choice ? wgmma_tiles(c, device) : std::vector<Tile>{};
    std::ranges::copy(wgmma_tiles(c, device, true), std::back_inserter(all));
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
