// Planning for kernels/gemm_bf16x6.cu.
#include <algorithm>

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/hopper.hpp"
#include "backends/cuda/hopper/persistent.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;

constexpr int plane_bytes_per_element = 6;

backend::KernelSource planes_kernel(const char* entry, const backend::KernelFile& file,
                                    const Contraction& c, const Tile& tile,
                                    const DeviceTraits& device) {
  backend::KernelSource kernel = contraction_kernel(entry, file, c, device, true);
  const int consumer_columns = tile.m == 128 ? tile.n : tile.n / 2;
  define_fragments(kernel, c, consumer_columns / 8);
  define_loader(kernel, c, 128);
  kernel.define({{"TILE_N", tile.n},
                 {"CONSUMERS", 2},
                 {"CONSUMER_COLUMNS", consumer_columns},
                 {"PACKED_B", tile.packed_bytes > 0}});
  return kernel;
}

class Bf16x6Engine final : public backend::Engine {
 public:
  std::string name() const override { return "wgmma"; }
  bool overlaps_launches() const override { return true; }
  bool takes_row_tiles() const override { return false; }
  int largest_cluster(const Tile& /*tile*/) const override { return 8; }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& /*device*/) const override {
    if (!is_bf16x6(c)) return {};
    std::vector<Tile> all;
    for (const int packed_bytes : {0, plane_bytes_per_element}) {
      for (const auto& [m, n] : {std::pair{128, 128}, {128, 96}, {128, 64}, {128, 32}, {64, 128}}) {
        all.push_back({.m = m, .n = n, .k = slice_depth(c), .packed_bytes = packed_bytes});
      }
    }
    // In cycles of a multiprocessor, fitted to times on an H100. Fetches of single elements and the
    // products hinder each other, so their costs add.
    const double a_row = 0.05 + 0.45 * a_fetch(c).sectors, b_row = 3.3 + 0.42 * b_fetch(c).sectors,
                 output = 0.037 * std::max(y_sectors(c), 4.0);
    for (Tile& tile : all) {
      const double sums = tile.m * tile.n;
      const double slice =
          630 + 0.081 * sums + a_row * tile.m + (tile.packed_bytes > 0 ? 0 : b_row * tile.n);
      tile.speed = sums * tile.k / (128 * slice);  // A multiprocessor has 128 f32 lanes.
      tile.overhead = static_cast<int>(tile.k * (250 + output * sums) / slice);
    }
    return all;
  }

  backend::Launch pack_b(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    backend::Launch launch = contraction_launch(
        planes_kernel("pack_planes", kernel_text::pack_planes_cu, c, tile, device), c,
        c.group_count() * ceil_div(c.columns, tile.n) * ceil_div(c.depth(), tile.k), 128);
    launch.arguments.emplace_back(c.packed_b);
    return launch;
  }

  backend::Launch launch(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    const bool is_packed = tile.packed_bytes > 0;
    const int stage_bytes =
        tile.k * (4 * tile.m + (plane_bytes_per_element + (is_packed ? 0 : 4)) * tile.n);
    backend::Launch launch = persistent_launch(
        planes_kernel("gemm_bf16x6", kernel_text::gemm_bf16x6_cu, c, tile, device), c, tile,
        {is_packed ? 3 : 4, stage_bytes}, device);
    launch.arguments.emplace_back(c.packed_b);
    return launch;
  }
};

}  // namespace

const backend::Engine& bf16x6_engine() {
  static const Bf16x6Engine engine;
  return engine;
}

}  // namespace assay::cuda
