// Planning for the kernels that include few_rows.cl.
#include <algorithm>

#include "backends/common/knobs.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/scaled/scaled_product.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

struct FewRowsSetting {
  Tile tile;

  Knobs knobs() const {
    return {{"tile_m", tile.m}, {"tile_n", tile.n}, {"warps", tile.threads / 32}};
  }
};

/// The terms that a warp takes at a time.
int turn_depth(const Contraction& c) { return is_byte_integer(c.b.dtype) ? 64 : 128; }

/// Whether lanes can load both factors in chunks, and each chunk has one scale.
bool has_few_rows_kernel(const ScaledProduct& product, const DeviceTraits& device) {
  const Contraction& c = product.c;
  const int run = 128 / bits_of(c.b.dtype);
  if (!suits_tiles(c) || c.batch > 128 || c.channels % turn_depth(c) != 0 ||
      !has_lines(c.a, &View::channel, 16 / c.a.element_bytes) ||
      !has_lines(c.b, &View::channel, run)) {
    return false;
  }
  if (!is_fp8(c.b.dtype)) {
    return !product.a_varies() && product.common_depth(run) == run;
  }
  return device.compute_capability >= 89 && !product.b_zero.exists() &&
         product.common_depth(128) == 128;
}

/// The warps that a multiprocessor has registers for.
int resident_warps(int rows, int columns) {
  return rows * columns <= 128 ? 32 : rows * columns <= 512 ? 16 : 8;
}

std::vector<FewRowsSetting> few_rows_settings(const Contraction& c, const Planning& planning) {
  const int units = planning.device.compute_units;
  const int rows = c.batch <= 8 ? 8 : c.batch <= 16 ? 16 : 32;
  // Each tile reads all of `a`, so more rows call for wider ones, while those still fill the
  // device.
  int64_t best_columns = 2 * rows;
  while (best_columns > 16 && 10 * ceil_div(c.batch, rows) * c.columns < 9 * best_columns * units) {
    best_columns /= 2;
  }
  std::vector<FewRowsSetting> settings;
  for (const int64_t columns : knob_values(planning.query, best_columns, {16, 32, 64})) {
    Tile tile{.m = rows, .n = static_cast<int>(columns)};
    const int resident = resident_warps(rows, tile.n);
    // The warps' shares of the sums meet in 48 KiB of shared memory.
    const int64_t most =
        std::min<int64_t>({16, resident, power_below((48 << 10) / (4 * rows * (columns + 4)))});
    const int64_t filling = power_below(resident * units / tile_count(c, tile));
    for (const int64_t warps :
         knob_values(planning.query, std::clamp<int64_t>(filling, 4, most), {4, 8, 16})) {
      tile.threads = static_cast<int>(32 * warps);
      tile.residents = static_cast<int>(resident / warps);
      if (warps <= most) settings.push_back({tile});
    }
  }
  return settings;
}

Recipe few_rows_recipe(const ScaledProduct& product, const Tile& tile, const DeviceTraits& device) {
  const Contraction& c = product.c;
  const bool has_fp8 = is_fp8(c.b.dtype);
  KernelSource kernel =
      has_fp8 ? contraction_kernel("few_rows_fp8", kernel_text::few_rows_fp8_cl, c, device, true)
              : contraction_kernel("few_rows_weights", kernel_text::few_rows_weights_cl, c, device,
                                   true);
  if (has_fp8) {
    define_mma(kernel, DType::f16, DType::f16);
    kernel.define({{"SCALES_VARY", product.a_varies() || product.b_varies()}});
  } else {
    define_weights(kernel, c);
  }
  kernel.define(
      {{"STRIPS", tile.n / 16}, {"FRAGMENTS", tile.m / 8}, {"RESIDENTS", tile.residents}});
  Launch launch = tile_launch(kernel, tile.threads, c, tile);
  product.add_to(launch, c, device);
  // Measured on an H100. Each tile of rows widens or scales all of `b` anew, and each of a warp's
  // turns waits for memory.
  const std::array<double, 3> speeds =
      has_fp8 ? std::array{0.26, 0.17, 0.11} : std::array{0.135, 0.095, 0.068};
  const double speed = speeds.at(tile.m / 16);
  const int64_t columns = std::max<int64_t>(tile_count(c, tile), device.compute_units) * tile.n;
  const double steps = 2.0 * static_cast<double>(columns) * static_cast<double>(c.channels);
  const int64_t turns = ceil_div(c.channels, turn_depth(c) * tile.threads / 32);
  const double waits = estimate_seconds(device, 0, 1, 0, 1) + 0.8e-6 * static_cast<double>(turns);
  return {{.estimated_seconds = std::max(
               waits, estimate_seconds(device, steps, speed, c.bytes(), tile.m == 8 ? 0.85 : 0.72)),
           .contract = {.truncates = true}},
          {launch}};
}

}  // namespace

Recipes plan_scaled_mma(const ScaledProduct& product, const Planning& planning) {
  Recipes recipes;
  if (!has_few_rows_kernel(product, planning.device)) return recipes;
  add_settings(recipes, few_rows_settings(product.c, planning), planning.query,
               [&](const FewRowsSetting& setting) {
                 return few_rows_recipe(product, setting.tile, planning.device);
               });
  return recipes;
}

void define_weights(KernelSource& kernel, const Contraction& c) {
  define_mma(kernel, c.a.dtype, c.a.dtype);
  kernel.define({{"B_BITS", bits_of(c.b.dtype)},
                 {"B_SIGNED", is_of_kind(c.b.dtype, DTypeKind::signed_integer)}});
}

}  // namespace assay::backend
