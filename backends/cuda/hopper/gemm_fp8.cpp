// Planning for kernels/gemm_fp8.cu.
#include "assay_hopper_kernels.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/gemm_wgmma.hpp"
#include "backends/cuda/hopper/scaled_matmul.hpp"

namespace assay::cuda {
namespace {

class Fp8Engine final : public ScaledEngine {
 public:
  Fp8Engine(const backend::ScaledProduct& product, Math math)
      : ScaledEngine(product),
        varies_(product.a_varies() || product.b_varies()),
        moves_sums_(varies_ || math != Math::fast) {}

  Contract contract(const backend::Contraction& /*c*/) const override {
    return backend::fp8_contract(moves_sums_);
  }

  std::vector<backend::Tile> tiles(const backend::Contraction& c,
                                   const backend::DeviceTraits& device) const override {
    if (product().b_zero.exists() || product().common_depth(depth) < ScaleFeed::least_depth ||
        tma_form(c) != TmaForm::matrix) {
      return {};
    }
    // Measured on an H100, as shares of its nominal rate.
    std::vector<backend::Tile> all;
    if (moves_sums_) {
      all = {{64, 32, depth, 0.21},   {64, 64, depth, 0.35},   {64, 128, depth, 0.47},
             {128, 32, depth, 0.36},  {128, 64, depth, 0.59},  {128, 96, depth, 0.68},
             {128, 128, depth, 0.73}, {128, 160, depth, 0.76}, {128, 192, depth, 0.77},
             {256, 64, depth, 0.6},   {256, 96, depth, 0.72},  {256, 128, depth, 0.76}};
    } else {
      all = {{64, 32, depth, 0.145},  {64, 64, depth, 0.3},    {64, 128, depth, 0.5},
             {128, 64, depth, 0.49},  {128, 128, depth, 0.65}, {128, 192, depth, 0.69},
             {128, 256, depth, 0.73}, {256, 128, depth, 0.72}};
    }
    // A consumer with no rows would only take the tensor cores from the other.
    std::erase_if(all,
                  [&](const backend::Tile& tile) { return tile.m > 64 && tile.m >= 2 * c.batch; });
    const auto parts = static_cast<double>(feed(all.front()).parts);
    for (backend::Tile& tile : all) {
      tile.speed *= tensor_core_speedup(c, device) / (0.6 + 0.4 * parts);
      if (varies_ && has_column_scales(tile)) tile.speed *= 0.75;
      tile.overhead = y_along_columns(c) ? 2 * depth : 3 * depth;
    }
    return all;
  }

  backend::Launch launch(const backend::Contraction& c, const backend::Tile& tile,
                         const backend::DeviceTraits& device) const override {
    backend::Launch launch =
        wgmma_launch("gemm_fp8", kernel_text::gemm_fp8_cu, c, tile, device, feed(tile));
    launch.kernel.define({{"MOVES_SUMS", moves_sums_}, {"COLUMN_SCALES", has_column_scales(tile)}});
    product().add_to(launch, c, device);
    return launch;
  }

 private:
  static constexpr int depth = 128;

  bool has_column_scales(const backend::Tile& tile) const {
    return product().b_scale.column_stride != 0 && product().b_scale.columns % tile.n != 0;
  }

  ScaleFeed feed(const backend::Tile& tile) const {
    if (!varies_) return {};
    return {depth / product().common_depth(depth),
            tile.m + (has_column_scales(tile) ? round_up(tile.n, 64) : 64)};
  }

  bool varies_, moves_sums_;
};

}  // namespace

std::unique_ptr<backend::Engine> fp8_engine(const backend::ScaledProduct& product, Math math) {
  return std::make_unique<Fp8Engine>(product, math);
}

}  // namespace assay::cuda
