// Planning for gemm_tiled.cl.
#include <algorithm>
#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/engine.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"

namespace assay::backend {
namespace {

constexpr int quad = 4;

/// Integers would need a zero point for each element of a run.
int64_t fetch_run(const Contraction& c, bool has_runs, int rows, const Tile& tile) {
  return has_runs && !c.has_integers() && rows * tile.k >= quad * tile.threads ? quad : 1;
}

/// Made for GPUs. A CPU runs it too, which is how a machine without a GPU checks it.
class TiledEngine final : public Engine {
 public:
  std::string name() const override { return "tiled"; }
  std::string conv_name() const override { return "implicit_gemm"; }
  bool runs_on(const DeviceTraits& device) const override { return device.max_group_size >= 256; }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    if (device.is_cpu) return {{64, 64, 16, 0.015 * scalar_speed(c), 32, 2, 256}};
    // Larger tiles would not fit the registers.
    if (c.sum_type() == DType::f64) return {{64, 64, 8, 0.2, 32, 2, 256}};
    // Measured on an H100. Gathering costs the small tiles most, since they fetch more per product.
    const double gathers = a_has_runs(c, quad) && b_has_runs(c, quad) ? 1 : 0.94;
    std::vector<Tile> all = {{64, 64, 16, 0.61 * gathers, 16, 4, 128},
                             {128, 64, 16, 0.70 * gathers, 16, 3, 128},
                             {64, 128, 16, 0.71 * gathers, 16, 3, 128},
                             {128, 128, 8, 0.62, 64, 2, 128},
                             {256, 64, 8, 0.67, 64, 2, 128}};
    if (c.rows() <= 32) all.push_back({16, 128, 16, 0.6, 16, 4, 128});
    for (Tile& tile : all) tile.speed *= scalar_speed(c);
    std::erase_if(all, [&](const Tile& tile) {
      return 2 * tile.k * (tile.m + tile.n + 2 * quad) * size_of(c.sum_type()) >
             device.shared_bytes;
    });
    return all;
  }

  Launch launch(const Contraction& c, const Tile& tile, const DeviceTraits& device) const override {
    KernelSource kernel =
        contraction_kernel("tiled", kernel_text::gemm_tiled_cl, c, device, !device.is_cpu);
    const int sums = tile.m * tile.n / tile.threads;
    const int item_m = sums == 16 ? quad : sums == 128 && tile.m > tile.n ? 16 : 8;
    kernel.define({{"TILE_K", tile.k},
                   {"ITEM_M", item_m},
                   {"ITEM_N", sums / item_m},
                   {"RESIDENTS", tile.residents}});
    if (device.is_cpu) {
      // One build for every layout, since a CPU's compiler is slow.
      kernel.defines.insert({{"A_ALONG_DEPTH", "s->a_along_depth"},
                             {"B_ALONG_DEPTH", "s->b_along_depth"},
                             {"A_RUN", "1"},
                             {"B_RUN", "1"},
                             {"PADDING", "any_padding"}});
    } else {
      kernel.defines.insert(
          {{"A_ALONG_DEPTH", flag(a_along_depth(c))},
           {"B_ALONG_DEPTH", flag(b_along_depth(c))},
           {"A_RUN", std::to_string(fetch_run(c, a_has_runs(c, quad), tile.m, tile))},
           {"B_RUN", std::to_string(fetch_run(c, b_has_runs(c, quad), tile.n, tile))},
           {"PADDING", padding_test(c)}});
      define_y_runs(kernel, c, y_has_runs(c, quad) ? quad : 1);
    }
    return tile_launch(kernel, tile.threads, c, tile);
  }
};

}  // namespace

const Engine& tiled_engine() {
  static const TiledEngine engine;
  return engine;
}

}  // namespace assay::backend
