// Which contractions TMA can fetch, and their tensor maps.
#pragma once

#include <optional>

#include "backends/common/products/engine.hpp"

namespace assay::cuda {

/// How `a` is fetched.
enum class TmaForm {
  none,                 ///< TMA cannot fetch `a`, or cannot fetch `b`.
  matrix,               ///< There is no window.
  windows_along_rows,   ///< A convolution or a data gradient.
  windows_along_depth,  ///< A filter gradient: the sums run over the windows.
};
TmaForm tma_form(const backend::Contraction& c);

/// Whether a tile's lines run along the depth; if not, wgmma transposes it.
bool lines_along_depth(const backend::View& view);

inline constexpr int64_t cache_line_bytes = 128, sector_bytes = 32;
/// Whether the lines of a slice start within the cache's lines, or within other units of `bytes`.
bool straddles(const backend::View& view, bool is_image = false, int64_t bytes = cache_line_bytes);

/// How one copy of `a` serves a row of taps; see kernels/tma_loader.cu.
struct Halo {
  int64_t taps = 1;
  int64_t dilation = 0;
  int64_t spare_outputs = 0;  ///< After each line of them.
  int64_t lines = 0;          ///< That the copy has beyond those of one tap.
};
/// None unless the tile asks for it, and `c` has a row of taps with a stride of 1.
Halo halo_of(const backend::Contraction& c, const backend::Tile& tile);

/// With the rows that are computed but not stored. The 64 rows of one copy are channels of one tap,
/// so a filter gradient's are rounded up. A convolution has the spare outputs of its halo.
backend::Contraction with_spare_rows(backend::Contraction c, const backend::Tile& tile);

/// The channels of a tap that are multiplied. TMA fills a slice up with zeros, whose steps are left
/// out where that saves enough to repay a build.
int64_t multiplied_channels(const backend::Contraction& c);

backend::TensorMap a_map(const backend::Contraction& c, const backend::Tile& tile);
backend::TensorMap b_map(const backend::Contraction& c, int tile_columns);
/// For kernels/tma_epilogue.cu. Nothing unless the rows of y are evenly spaced, in aligned runs.
std::optional<backend::TensorMap> y_map(const backend::Contraction& c);

}  // namespace assay::cuda
