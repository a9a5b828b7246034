// Planning for kernels/gemm_wgmma.cu.

#include <algorithm>

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/hopper.hpp"
#include "backends/cuda/hopper/tensor_maps.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;

/// Sharing `b` spares L2, but makes two blocks wait for each other. Measured on an H100, that pays
/// for long sums of plain matrices, and not for windows.
bool uses_clusters(const Contraction& c, const Tile& tile) {
  return tma_form(c) == TmaForm::matrix && ceil_div(c.rows(), tile.m) % 2 == 0 &&
         ceil_div(c.depth(), tile.k) >= 16;
}

/// The 64 rows of one copy are channels of one tap, so a filter gradient's are rounded up.
Contraction with_padded_taps(Contraction c) {
  if (tma_form(c) == TmaForm::windows_along_depth && c.rows() > c.batch) {
    c.batch = round_up(c.batch, 64);
  }
  return c;
}

class WgmmaEngine final : public backend::Engine {
 public:
  std::string name() const override { return "wgmma"; }

  Contract contract(const Contraction& c) const override { return tensor_core_contract(c); }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    double speed = tensor_core_speedup(c, device);
    const TmaForm form = tma_form(c);
    if (speed == 0 || form == TmaForm::none) return {};
    const int k = slice_depth(c);
    if (form != TmaForm::windows_along_depth) {
      speed *= static_cast<double>(c.channels) / static_cast<double>(round_up(c.channels, k));
    }
    speed *= static_cast<double>(c.batch) / static_cast<double>(with_padded_taps(c).batch);
    // Small tiles are held back by the bytes that they fetch per multiply-add.
    return {{64, 64, k, 0.25 * speed, 2 * k},   {64, 128, k, 0.36 * speed, 2 * k},
            {128, 64, k, 0.36 * speed, 2 * k},  {192, 64, k, 0.42 * speed, 2 * k},
            {64, 256, k, 0.44 * speed, 2 * k},  {256, 64, k, 0.45 * speed, 2 * k},
            {128, 128, k, 0.55 * speed, 2 * k}, {192, 128, k, 0.6 * speed, 2 * k},
            {256, 128, k, 0.66 * speed, 2 * k}, {128, 256, k, 0.7 * speed, 2 * k}};
  }

  backend::Launch launch(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    constexpr int64_t barrier_bytes = 256;
    const int64_t stage_bytes = int64_t{128} * (tile.m + tile.n);
    const int64_t stages =
        std::min<int64_t>((device.shared_bytes - barrier_bytes) / stage_bytes, 12);
    const int consumers = tile.m == 256 ? 2 : tile.m / 64;
    const int cluster = uses_clusters(c, tile) ? 2 : 1;

    const Contraction padded = with_padded_taps(c);
    backend::KernelSource kernel =
        contraction_kernel("wgmma_tiles", kernel_text::gemm_wgmma_cu, padded, device, true);
    define_fragments(kernel, c, tile.n / 8);

    define_numbers(kernel, {{"STAGES", stages},
                            {"CLUSTER", cluster},
                            {"CONSUMERS", consumers},
                            {"A_TRANSPOSED", !lines_along_depth(c.a)},
                            {"B_TRANSPOSED", !lines_along_depth(c.b)}});
    backend::Launch launch = tile_launch(kernel, 128 * (consumers + 1), padded, tile);
    launch.groups = std::min<int64_t>(launch.groups, device.compute_units / cluster * cluster);
    launch.shared_bytes = stages * stage_bytes + barrier_bytes;
    backend::TensorMap share_of_b = b_map(c, tile.n);
    share_of_b.box[1] /= cluster;
    launch.arguments.insert(launch.arguments.end(), {a_map(c, tile.m), share_of_b,
                                                     backend::index_bytes(Dims{c.batch}, false)});
    return launch;
  }
};

}  // namespace

const backend::Engine& wgmma_engine() {
  static const WgmmaEngine engine;
  return engine;
}

}  // namespace assay::cuda
