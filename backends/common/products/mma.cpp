// Planning for gemm_mma.cl and gemm_mma_bf16x6.cl.
#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

/// A slice of both operands is 128 bytes deep, and in strict f32 two slices of planes follow them.
int64_t mma_shared_bytes(const Contraction& c, const Tile& tile, int64_t stages) {
  return (128 * stages + (is_bf16x6(c) ? 2 * 192 : 0)) * (tile.m + tile.n);
}

/// Small tiles need more slices in flight. NVIDIA's OpenCL keeps a few bytes for itself.
int64_t mma_stages(const Contraction& c, const Tile& tile, const DeviceTraits& device) {
  int64_t stages = tile.m + tile.n <= 96 ? 6 : 3;

  while (stages > 0 && mma_shared_bytes(c, tile, stages) > device.shared_bytes - 128) --stages;
  return stages;
}

/// What is left of the speed, given the shares for `gathered` narrow and `single` wide elements.
double fetch_share(const Contraction& c, const Fetch& fetch, double gathered, double single) {
  const int64_t bytes = fetch.run * c.a.element_bytes;
  if (fetch.run > 1) return bytes == 16 ? 1 : bytes == 8 ? 0.7 : 0.55;
  return bytes < 4 ? gathered * 24 / (20 + std::max(fetch.sectors, 4.0)) : single;
}

class MmaEngine final : public Engine {
 public:
  std::string name() const override { return "mma"; }
  bool runs_on(const DeviceTraits& device) const override {
    return device.compute_capability >= 80;
  }
  Contract contract(const Contraction& c) const override { return tensor_core_contract(c); }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    double speed = tensor_core_speedup(c, device);
    if (speed == 0) return {};
    const int k = slice_depth(c);
    const Fetch a = a_fetch(c), b = b_fetch(c);
    const bool a_runs = a.run == k / 8, b_runs = b.run == k / 8;
    const double sectors = a.sectors + b.sectors;
    // Only wgmma reaches the peak there. The shares below were measured on an H100.
    if (device.compute_capability >= 90 && c.b.dtype != DType::f64) speed *= 0.5;
    std::vector<Tile> all;
    if (is_bf16x6(c)) {
      speed /= 1 + 0.03 * sectors;
      all = {{64, 64, k, 0.62, 2 * k, 2, 128}, {128, 128, k, 0.72, 2 * k, 1, 256}};
    } else if (c.b.dtype == DType::f64) {
      speed /= 1 + 0.018 * sectors;
      all = {{32, 32, k, 0.55, 2 * k, 2, 128},  {32, 64, k, 0.75, 2 * k, 2, 128},
             {64, 32, k, 0.7, 2 * k, 2, 128},   {64, 64, k, 0.9, 2 * k, 2, 128},
             {64, 96, k, 0.94, 3 * k, 2, 128},  {96, 64, k, 0.94, 3 * k, 2, 128},
             {96, 96, k, 0.98, 3 * k, 2, 128},  {128, 64, k, 0.98, 2 * k, 2, 128},
             {128, 128, k, 0.99, 3 * k, 1, 256}};
      // The larger tiles leave room for fewer work-groups, to hide the loads of an epilogue.
      for (Tile& tile : all) tile.overhead += c.is_fused() && tile.m * tile.n > 64 * 64 ? 2 * k : 0;
    } else {
      if (c.used_window_axes() > 0) speed *= 0.74;
      if (c.a.element_bytes == 4) speed *= 0.8;
      const double share = fetch_share(c, a, 0.3, 0.5) * fetch_share(c, b, 0.4, 0.65);
      speed *= share;
      // Gathers and zero points take registers, and so leave fewer for each work-item's sums.
      const bool has_short_runs = (a.run > 1 && !a_runs) || (b.run > 1 && !b_runs);
      const int threads = a_runs && b_runs && !has_zero_points(c) ? 128 : 256;
      all = {{64, 64, k, 0.66, 4 * k, 3, threads},
             {128, 64, k, 0.77, 4 * k, 2, threads},
             {128, 128, k, 1, 3 * k, has_zero_points(c) || has_short_runs ? 1 : 2, threads}};
      if (!has_zero_points(c) && b_runs) all.push_back({128, 256, k, 1.2, 3 * k, 1, 256});
      // Slow fetches make a slice dearer, but hardly the start and the stores.
      for (Tile& tile : all) tile.overhead = static_cast<int>(tile.overhead * (0.3 + 0.7 * share));
    }
    for (Tile& tile : all) tile.speed *= speed;
    std::erase_if(all, [&](const Tile& tile) { return mma_stages(c, tile, device) < 2; });
    return all;
  }

  Launch launch(const Contraction& c, const Tile& tile, const DeviceTraits& device) const override {
    KernelSource kernel =
        is_bf16x6(c)
            ? contraction_kernel("mma_bf16x6", kernel_text::gemm_mma_bf16x6_cl, c, device, true)
            : contraction_kernel("mma_tiles", kernel_text::gemm_mma_cl, c, device, true);
    // A warp has half of 96 columns, or else 16, 32 or 64, by how many sums each of its lanes has.
    const int sums = tile.m * tile.n / tile.threads;
    define_fragments(kernel, c, tile.n == 96 ? 6 : sums == 128 ? 8 : sums == 8 ? 2 : 4);
    define_loader(kernel, c, tile.threads);
    const int64_t stages = mma_stages(c, tile, device),
                  shared_bytes = mma_shared_bytes(c, tile, stages);
    kernel.define(
        {{"STAGES", stages}, {"SHARED_BYTES", shared_bytes}, {"RESIDENTS", tile.residents}});
    Launch launch = tile_launch(kernel, tile.threads, c, tile);
    launch.shared_bytes = shared_bytes;
    return launch;
  }
};

}  // namespace

const Engine& mma_engine() {
  static const MmaEngine engine;
  return engine;
}

}  // namespace assay::backend
