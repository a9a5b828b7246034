// Planning for kernels/gemm_weights.cu.
#include <algorithm>

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/hopper/scale_feed.hpp"
#include "backends/cuda/hopper/scaled_matmul.hpp"
#include "backends/cuda/hopper/tensor_maps.hpp"

namespace assay::cuda {
namespace {

/// Whether TMA can fetch `b` as lines of bytes along `inner`.
bool has_code_lines(const backend::Contraction& c, int64_t backend::View::*inner) {
  const bool along_depth = inner == &backend::View::channel;
  const bool repeats_lines =
      along_depth ? c.b.outer == 0 && c.columns > 1 : c.b.channel == 0 && c.channels > 1;
  return has_lines(c.b, inner, 128 / bits_of(c.b.dtype)) && !repeats_lines;
}

backend::TensorMap code_map(const backend::Contraction& c, const backend::Tile& tile) {
  const bool along_depth = has_code_lines(c, &backend::View::channel);
  const auto bytes = [&](int64_t codes) {
    return static_cast<uint64_t>(bytes_for(c.b.dtype, codes));
  };
  const uint64_t pitch = std::max<uint64_t>(bytes(along_depth ? c.b.outer : c.b.channel), 16);
  return {.place = c.b.place,
          .element_bytes = 1,
          .extents = {bytes(along_depth ? c.channels : c.columns),
                      static_cast<uint64_t>(along_depth ? c.columns : c.channels), 1, 1, 1},
          .byte_strides = {pitch, 16, 16, 16},
          .box = {static_cast<uint32_t>(bytes(along_depth ? tile.k : tile.n)),
                  static_cast<uint32_t>(along_depth ? tile.n : tile.k), 1, 1, 1}};
}

class WeightsEngine final : public ScaledEngine {
 public:
  using ScaledEngine::ScaledEngine;

  Contract contract(const backend::Contraction& /*c*/) const override {
    return {.truncates = true};
  }

  std::vector<backend::Tile> tiles(const backend::Contraction& c,
                                   const backend::DeviceTraits& /*device*/) const override {
    const bool along_depth = has_code_lines(c, &backend::View::channel);
    if (product().a_varies() || product().common_depth(256) < ScaleFeed::least_depth ||
        !lines_along_depth(c.a) || (c.a.outer == 0 && c.batch > 1) ||
        !(along_depth || has_code_lines(c, &backend::View::outer)) ||
        std::max({c.batch, c.columns, c.channels}) >= backend::narrow_index_limit) {
      return {};
    }
    const int bits = bits_of(c.b.dtype);
    std::vector<backend::Tile> all;
    for (const int m : {16, 32, 64, 96, 128, 192, 256}) {
      if (m >= 2 * c.batch && m > 16) break;
      for (const int n : {64, 128}) {
        // In cycles of a multiprocessor for 64 terms, fitted to times on an H100.
        const double cycles = 110 + n * (1.7 + std::max(m, 32) / 32.0);
        const int k = m <= 32 && bits == 4 ? 256 : 128;
        all.push_back({m, n, k, m * n * 64 / (128 * cycles), 256});
      }
    }
    return all;
  }

  backend::Launch launch(const backend::Contraction& c, const backend::Tile& tile,
                         const backend::DeviceTraits& device) const override {
    backend::KernelSource kernel =
        contraction_kernel("gemm_weights", kernel_text::gemm_weights_cu, c, device, true);
    define_weights(kernel, c);
    define_y_runs(kernel, c, y_along_columns(c) && y_has_runs(c, 2) ? 2 : 1);
    kernel.define({{"CONSUMERS", tile.n / 64},
                   {"SLICE_DEPTH", tile.k},
                   {"ALONG_DEPTH", has_code_lines(c, &backend::View::channel)}});
    BlockResources block{tile.n / 64 + 1,
                         2 * tile.m * tile.k + bytes_for(c.b.dtype, tile.n * tile.k)};
    ScaleFeed{tile.k / product().common_depth(tile.k), tile.n, 2}.add_to(kernel, block);
    backend::Launch launch = persistent_launch(kernel, c, tile, block, device);
    launch.arguments.insert(
        launch.arguments.end(),
        {a_map(c, {static_cast<int>(std::min<int64_t>(c.batch, tile.m))}), code_map(c, tile)});
    product().add_to(launch, c, device);
    return launch;
  }
};

}  // namespace

std::unique_ptr<backend::Engine> weights_engine(const backend::ScaledProduct& product) {
  return std::make_unique<WeightsEngine>(product);
}

}  // namespace assay::cuda
