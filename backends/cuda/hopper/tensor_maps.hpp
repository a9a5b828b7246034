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

/// Whether the lines of a slice each lie in two of the cache's.
bool straddles(const backend::View& view, bool is_image = false);

/// The 64 rows of one copy are channels of one tap, so a filter gradient's are rounded up.
backend::Contraction with_padded_taps(backend::Contraction c);

/// The channels of a tap that are multiplied. TMA fills a slice up with zeros, whose steps are left
/// out where that saves enough to repay a build.
int64_t multiplied_channels(const backend::Contraction& c);

backend::TensorMap a_map(const backend::Contraction& c, int tile_rows);
backend::TensorMap b_map(const backend::Contraction& c, int tile_columns);
/// For kernels/tma_epilogue.cu. Nothing unless the rows of y are evenly spaced, in aligned runs.
std::optional<backend::TensorMap> y_map(const backend::Contraction& c);

}  // namespace assay::cuda
