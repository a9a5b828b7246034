// A slice takes the longer of its products and its fetches. All costs here are counted in the time
// of one sum's products, and were fitted to an H100's times.
#include "backends/cuda/hopper/tile_rates.hpp"

#include <algorithm>

#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/persistent.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;

/// Of two bytes of y.
double store_cost(const Contraction& c, bool has_spare_outputs) {
  if (y_map(c) && !has_spare_outputs) return 0.35;
  if (y_along_columns(c)) return y_has_runs(c, 2) ? 1 : 2.5;
  // Down a column, a warp's 16 rows may leave sectors partly written, which is slow.
  if (y_has_runs(c, 32 / c.y.element_bytes) && !has_spare_outputs) return 1;
  return y_has_runs(c, 4) || c.y.element_bytes > 1 ? 6 : 30;
}

/// Of the products of one row of a tile. Fed by a halo, narrow ones are left to wait for their own
/// reads of shared memory.
double row_cost(int columns, const Halo& halo, bool is_gradient) {
  if (halo.taps == 1) return 1.16 * columns;
  return is_gradient ? std::max(1.16 * columns, 80.0)
                     : std::max(1.21 * columns, 38 + 0.5 * columns);
}

/// What a line of a factor of `rows` costs more for starting within a sector, as a share of an
/// aligned line. The worst are many lines of half a sector across the depth, which all tiles fetch
/// at once.
double split_sector_cost(const Contraction& c, const backend::View& view, int64_t rows,
                         bool is_image) {
  if (!straddles(view, is_image, sector_bytes) || c.depth() <= slice_depth(c)) return 0;
  const bool is_contended =
      c.groups.empty() && !c.is_filter_gradient && c.depth() >= 16 * slice_depth(c);
  return is_contended && !lines_along_depth(view) && rows * view.element_bytes <= 16 ? 3.5 : 0.55;
}

}  // namespace

void rate_tiles(std::vector<backend::Tile>& tiles, const Contraction& c, const Halo& halo,
                double peak) {
  const auto over = [](int64_t part, int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  const bool is_gradient = tma_form(c) == TmaForm::windows_along_depth,
             is_image = c.used_window_axes() > 0;
  const int64_t k = slice_depth(c), fetched = round_up(c.channels, k);
  // The scheduler already counts a sum of one step as a whole slice. Only tall products whose rows
  // fit a tile were measured to be that fast.
  const bool is_one_step =
      !is_image && 4 * c.channels <= k && c.columns <= 256 && c.rows() >= 16384;
  const double filled = is_gradient || is_one_step ? 1 : over(c.channels, fetched),
               multiplied = over(multiplied_channels(c), fetched);
  const auto lines = [&](const backend::View& view, int64_t rows) {
    return lines_along_depth(view) ? over(rows, 1) : over(round_up(rows, k), 1) * multiplied;
  };
  const double a_split = split_sector_cost(c, c.a, c.rows(), is_image),
               b_split = split_sector_cost(c, c.b, c.columns, false);
  // Two taps are mostly a phase of a stride, and the other phases then have one.
  const double sharing = halo.taps == 2 && !is_gradient ? 1.2 : over(halo.taps, 1);
  const double a_line =
      71 * (1 + (straddles(c.a, is_image) ? 0.53 : 0) + (is_image ? 0.44 : 0) + a_split) / sharing;
  const double b_line = 71 * (1 + (straddles(c.b) ? 0.31 : 0) + b_split);
  const bool has_spare_outputs = halo.spare_outputs > 0 && !is_gradient;
  const double store =
      (store_cost(c, has_spare_outputs) + (c.is_fused() && !has_vector_bias(c) ? 2 : 0)) *
      over(c.y.element_bytes, 2);
  // Spare outputs may break up runs of rows. The caches set this pace, so no product hides it.
  const bool scatters =
      stores_single_halves(c) || (has_spare_outputs && !y_along_columns(c) &&
                                  c.y.element_bytes == 2 && c.window.back().outputs % 4 != 0);
  for (backend::Tile& tile : tiles) {
    const int64_t rows = std::min<int64_t>(c.rows(), tile.m),
                  columns = std::min<int64_t>(c.columns, tile.n);
    // Neighbouring tiles then share lines of y, and those of a transposed `b`.
    const bool splits_lines = c.columns > tile.n && tile.n % 64 != 0;
    const double sums = tile.m * tile.n,
                 product_cost = multiplied * tile.m * row_cost(tile.n, halo, is_gradient);
    const double fetches =
        a_line * lines(c.a, rows + halo.lines) +
        b_line * lines(c.b, columns) * (splits_lines && !lines_along_depth(c.b) ? 1.45 : 1);
    // The two share the bandwidth of shared memory. And split sectors are slow to fetch even while
    // the other multiprocessors are idle.
    const double products = std::max(
        {product_cost + 0.1 * fetches, a_split + b_split > 0 ? 0.75 * fetches : 0, 5500.0});
    const double stores = (store + (splits_lines ? 0.4 : 0)) * over(rows * columns, 1);
    const double ends = (tile.ping_pong ? 0.43 : 1) * (24000 + stores) +
                        (scatters ? 35 : 0) * over(rows * columns, 1);
    tile.speed = peak * filled * sums / products;
    tile.fetch_speed = peak * filled * sums / (0.97 * fetches + 0.1 * product_cost);
    tile.overhead = static_cast<int>(tile.k * filled * ends / products);
  }
}

}  // namespace assay::cuda
