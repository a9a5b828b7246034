// Planning for scaled_mma.cl.
#include <algorithm>

#include "backends/common/knobs.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/scaled/scaled_product.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

struct FewRowsSetting {
  Tile tile;
  double seconds;

  Knobs knobs() const {
    return {{"tile_m", tile.m}, {"tile_n", tile.n}, {"warps", tile.threads / 32}};
  }
};

double few_rows_seconds(const Contraction& c, const Tile& tile, const DeviceTraits& device) {
  const int64_t turns = ceil_div(tile_count(c, tile), device.compute_units);
  const double cycles =
      static_cast<double>(turns * c.channels) *
      (0.015 * tile.n + 0.06 * static_cast<double>(std::min<int64_t>(tile.m, c.batch)));
  return estimate_seconds(device, 256 * cycles * device.compute_units, 1, c.bytes(), 0.85);
}

}  // namespace

Recipes plan_scaled_mma(const ScaledProduct& product, const Planning& planning) {
  const Contraction& c = product.c;
  const int run = 128 / bits_of(c.b.dtype);
  if (is_float(c.b.dtype) || !suits_tiles(c) || c.batch > 128 || c.channels % run != 0 ||
      product.a_varies() || product.common_depth(run) != run ||
      !has_lines(c.a, &View::channel, 8) || !has_lines(c.b, &View::channel, run)) {
    return {};
  }
  std::vector<FewRowsSetting> settings;
  const int rows = c.batch <= 8 ? 8 : c.batch <= 16 ? 16 : 32;
  for (const int columns : {16, 32, 64}) {
    for (const int warps : {4, 8, 16}) {
      // The warps' shares of the sums meet in shared memory.
      if (4 * warps * rows * (columns + 4) > 44 << 10) continue;
      const Tile tile{.m = rows, .n = columns, .threads = 32 * warps};
      settings.push_back({tile, few_rows_seconds(c, tile, planning.device)});
    }
  }
  std::ranges::stable_sort(settings, {}, &FewRowsSetting::seconds);
  Recipes recipes;
  add_settings(recipes, settings, planning.query, [&](const FewRowsSetting& setting) {
    const Tile& tile = setting.tile;
    KernelSource kernel =
        contraction_kernel("scaled_mma", kernel_text::scaled_mma_cl, c, planning.device, true);
    define_weights(kernel, c);
    kernel.define({{"STRIPS", tile.n / 16}, {"FRAGMENTS", tile.m / 8}});
    Launch launch = tile_launch(kernel, tile.threads, c, tile);
    product.add_to(launch, c, planning.device);
    return Recipe{{.estimated_seconds = setting.seconds, .contract = tensor_core_contract(c)},
                  {launch}};
  });
  return recipes;
}

void define_weights(KernelSource& kernel, const Contraction& c) {
  define_mma(kernel, c.a.dtype, c.a.dtype);
  kernel.define({{"B_BITS", bits_of(c.b.dtype)},
                 {"B_SIGNED", is_of_kind(c.b.dtype, DTypeKind::signed_integer)}});
}

}  // namespace assay::backend
