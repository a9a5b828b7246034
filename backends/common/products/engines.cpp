// The list of engines, and the two that need little planning.
#include <algorithm>
#include <iterator>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/planner.hpp"
#include "backends/common/products/engine.hpp"
#include "backends/common/products/launch.hpp"

namespace assay::backend {
namespace {

class CpuEngine final : public Engine {
 public:
  std::string name() const override { return "tiled_cpu"; }
  std::string conv_name() const override { return "implicit_gemm_cpu"; }
  bool runs_on(const DeviceTraits& device) const override { return device.is_cpu; }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    std::vector<Tile> offered;
    const auto offer_if_it_fits = [&](Tile tile) {
      const int64_t panels = (tile.m + tile.n) * tile.k + tile.m * tile.n;
      if (panels * size_of(c.sum_type()) >= device.shared_bytes) return;
      tile.speed *= scalar_speed(c);
      // Its loops stop at the edge of y, so a part of a tile takes only a part of the time.
      tile.speed *= static_cast<double>(round_up(c.rows(), tile.m) * round_up(c.columns, tile.n)) /
                    static_cast<double>(round_up(c.rows(), 6) * round_up(c.columns, 16));
      offered.push_back(tile);
    };
    for (const Tile& tile : {Tile{192, 192, 128, 0.7, 16}, Tile{144, 96, 96, 0.6, 16},
                             Tile{96, 64, 64, 0.5, 16}, Tile{48, 32, 32, 0.3, 16}}) {
      if (offered.empty()) offer_if_it_fits(tile);
    }
    // A larger tile packs each element fewer times, which repays its build only on a large y.
    if (std::min(c.rows(), c.columns) > 384) offer_if_it_fits({288, 256, 96, 0.74, 16});
    return offered;
  }

  Launch launch(const Contraction& c, const Tile& tile, const DeviceTraits& device) const override {
    KernelSource kernel = contraction_kernel("tiled_cpu", kernel_text::gemm_cpu_cl, c, device);
    const DType sum = c.sum_type();
    const int64_t lanes = std::clamp<int64_t>(device.vector_width * 4 / size_of(sum), 2, 16);
    kernel.define({{"TILE_K", tile.k}, {"LANES", lanes}});
    kernel.defines["VECTOR"] = concat(sum == DType::i32   ? "int"
                                      : size_of(sum) == 8 ? "double"
                                                          : "float",
                                      lanes);
    return tile_launch(kernel, 1, c, tile);
  }
};

class ColumnSumEngine final : public Engine {
 public:
  std::string name() const override { return "column_sum"; }

  std::vector<Tile> tiles(const Contraction& /*c*/, const DeviceTraits& device) const override {
    return {{1, 16, 16, 0.02, 64, device.is_cpu ? 1 : 8}};
  }

  Launch launch(const Contraction& c, const Tile& tile, const DeviceTraits& device) const override {
    const int group_size = std::min(device.max_group_size, 256);
    KernelSource kernel = contraction_kernel("column_sum", kernel_text::column_sum_cl, c, device);
    return tile_launch(kernel, group_size, c, tile);
  }
};

}  // namespace

Launch tile_launch(KernelSource kernel, int group_size, Contraction c, const Tile& tile) {
  c.tile_m = tile.cluster_m * tile.m;
  c.tile_n = tile.cluster_n * tile.n;
  kernel.define({{"TILE_M", tile.m}, {"TILE_N", tile.n}});
  return contraction_launch(std::move(kernel), c, tile_count(c, tile), group_size);
}

std::vector<const Engine*> engines_for(const DeviceTraits& device) {
  static const CpuEngine cpu;
  std::vector<const Engine*> engines = {&tiled_engine(), &cpu, &mma_engine()};

  std::erase_if(engines, [&](const Engine* engine) { return !engine->runs_on(device); });
  if (device.native != nullptr)
    std::ranges::copy(device.native->engines, std::back_inserter(engines));
  return engines;
}

const Engine& column_sum_engine() {
  static const ColumnSumEngine engine;
  return engine;
}

}  // namespace assay::backend
