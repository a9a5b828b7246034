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

/// Of a tile of `a`. TMA is slow to fill rows with zeros, so where a matrix has fewer than a tile
/// the rest keep what their stage held: their sums are never stored.
int fetched_rows(const backend::Contraction& c, const backend::Tile& tile);

backend::TensorMap a_map(const backend::Contraction& c, int tile_rows);
backend::TensorMap b_map(const backend::Contraction& c, int tile_columns);
/// For kernels/tma_epilogue.cu. Nothing unless the rows of y are evenly spaced, in aligned runs.
std::optional<backend::TensorMap> y_map(const backend::Contraction& c);

}  // namespace assay::cuda
