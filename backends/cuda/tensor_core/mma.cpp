// Planning for kernels/mma.cu.
#include "assay_tensor_core_kernels.hpp"
#include "backends/common/contraction/launch.hpp"
#include "backends/cuda/tensor_core/common.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::Tile;
using backend::View;

constexpr int mma_stages = 3;

/// The kernel's Fetch for an operand. `rows` is the length of its runs of adjacent rows, if any.
std::string fetch_of(const Contraction& c, const View& view, int64_t rows) {
  const int64_t chunk = 16 / view.element_bytes;
  const bool channels_run =
      c.channels % chunk == 0 && (c.channel_is_inner || c.depth() == c.channels);
  if (channels_run && view.block == 1 && view.channel == 1 &&
      is_chunk_aligned(view, &View::channel)) {
    return "along_depth";
  }
  if (channels_run && view.block >= chunk && is_chunk_aligned(view, nullptr)) return "along_depth";
  if (view.element_bytes == 2 && view.outer == 1 && rows % chunk == 0 &&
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

int64_t mma_shared_bytes(const Tile& tile) { return int64_t{mma_stages} * (tile.m + tile.n) * 128; }

class MmaEngine final : public TensorCoreEngine {
 public:
  std::string name() const override { return "mma"; }
  bool runs_on(const DeviceTraits& device) const override {
    return device.compute_capability >= 80;
  }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    double speed = peak_speed(c, device);
    if (speed == 0) return {};
    if (device.compute_capability >= 90) speed *= 0.6;  // Only wgmma reaches the peak there.
    if (a_fetch(c) == "gathered") speed *= 0.5;
    if (b_fetch(c) == "gathered") speed *= 0.65;
    const int k = slice_depth(c);
    // Zero points take more registers than two resident blocks of the largest tile would have.
    std::vector<Tile> all = {{64, 64, k, 0.35 * speed, 2 * k, 3},
                             {128, 64, k, 0.5 * speed, 2 * k, 2},
                             {128, 128, k, 0.65 * speed, 2 * k, has_zero_points(c) ? 1 : 2}};
    std::erase_if(all,
                  [&](const Tile& tile) { return mma_shared_bytes(tile) > device.shared_bytes; });
    return all;
  }

  backend::Launch launch(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    backend::KernelSource kernel = tensor_core_kernel(
        "mma_tiles", {kernel_text::mma_loader_cu, kernel_text::mma_cu}, c, tile, device);
    define_mma(kernel, c.a.dtype, c.b.dtype);
    kernel.defines.insert({{"STAGES", std::to_string(mma_stages)},
                           {"RESIDENTS", std::to_string(tile.residents)},
                           {"A_FETCH", a_fetch(c)},
                           {"B_FETCH", b_fetch(c)},
                           {"ZERO_POINTS", backend::flag(has_zero_points(c))}});
    return {.kernel = kernel,
            .groups = tile_count(c, tile),
            .group_size = 256,
            .shared_bytes = mma_shared_bytes(tile),
            .arguments = contraction_arguments(c)};
  }
};

}  // namespace

const backend::Engine& mma_engine() {
  static const MmaEngine engine;
  return engine;
}

}  // namespace assay::cuda
