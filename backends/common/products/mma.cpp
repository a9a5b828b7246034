// Planning for gemm_mma.cl.
#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

/// How the kernel fetches an operand. `rows` is the length of its runs of adjacent rows, if any.
std::string fetch_of(const Contraction& c, const View& view, int64_t rows) {
  const int64_t chunk = 16 / view.element_bytes;
  const bool channels_run =
      c.channels % chunk == 0 && (c.channel_is_inner || c.depth() == c.channels);
  if (channels_run && view.block == 1 && view.channel == 1 &&
      is_chunk_aligned(view, &View::channel)) {
    return "along_depth";
  }
  if (channels_run && view.block >= chunk && is_chunk_aligned(view, nullptr)) return "along_depth";
  if (view.element_bytes > 1 && view.outer == 1 && rows % chunk == 0 &&
      is_chunk_aligned(view, &View::outer)) {
    return "along_rows";
  }
  return "gathered";
}

std::string a_fetch(const Contraction& c) {
  return fetch_of(c, c.a, c.batch_is_inner || c.rows() == c.batch ? c.batch : 1);
}
std::string b_fetch(const Contraction& c) { return fetch_of(c, c.b, c.columns); }

bool has_zero_points(const Contraction& c) { return c.a_zero_point != 0 || c.b_has_zero_points; }

int64_t mma_stage_bytes(const Tile& tile) { return int64_t{128} * (tile.m + tile.n); }

/// NVIDIA's OpenCL keeps a few bytes of shared memory for itself.
int64_t mma_stages(const Tile& tile, const DeviceTraits& device) {
  return std::min<int64_t>((device.shared_bytes - 128) / mma_stage_bytes(tile), 3);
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
    if (device.compute_capability >= 90) speed *= 0.5;  // Only wgmma reaches the peak there.
    if (a_fetch(c) == "gathered") speed *= 0.5;
    if (b_fetch(c) == "gathered") speed *= 0.65;
    const int k = slice_depth(c);
    // Zero points take more registers than two resident blocks of the larger tiles would have.
    std::vector<Tile> all = {{64, 64, k, 0.35 * speed, 2 * k, 3},
                             {128, 64, k, 0.5 * speed, 2 * k, 2},
                             {128, 128, k, 0.65 * speed, 2 * k, has_zero_points(c) ? 1 : 2}};
    if (!has_zero_points(c) && b_fetch(c) != "gathered") {
      all.push_back({128, 256, k, 0.7 * speed, 4 * k, 1});
    }
    std::erase_if(all, [&](const Tile& tile) { return mma_stages(tile, device) < 2; });
    return all;
  }

  Launch launch(const Contraction& c, const Tile& tile, const DeviceTraits& device) const override {
    KernelSource kernel =
        contraction_kernel("mma_tiles", kernel_text::gemm_mma_cl, c, device, true);
    define_fragments(kernel, c, tile.n == 256 ? 8 : 4);
    kernel.defines.insert({{"STAGES", std::to_string(mma_stages(tile, device))},
                           {"RESIDENTS", std::to_string(tile.residents)},
                           {"A_FETCH", a_fetch(c)},
                           {"B_FETCH", b_fetch(c)},
                           {"ZERO_POINTS", flag(has_zero_points(c))}});
    Launch launch = tile_launch(kernel, 256, c, tile);
    launch.shared_bytes = mma_stages(tile, device) * mma_stage_bytes(tile);
    return launch;
  }
};

}  // namespace

const Engine& mma_engine() {
  static const MmaEngine engine;
  return engine;
}

}  // namespace assay::backend
