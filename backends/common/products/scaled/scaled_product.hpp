// scaled_matmul as a contraction of its stored factors, and the scales beside it.
#pragma once

#include "assay/ops/scaled_matmul.hpp"
#include "backends/common/products/schedule.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/products/kernels/block_values.h"
}

/// A scale, a zero or a bias: a value for each block of a matrix. The default is none.
struct BlockValues {
  Place place;
  DType dtype = DType::f32;
  /// Where one block covers an axis, its extent is `whole` and its stride 0.
  int64_t rows = whole, columns = whole;
  int64_t row_stride = 0, column_stride = 0;

  /// A multiple of every tile and run.
  static constexpr int64_t whole = int64_t{1} << 30;

  bool exists() const { return place.space != Place::Space::nowhere; }
  BlockValues transposed() const {
    return {place, dtype, columns, rows, column_stride, row_stride};
  }
  layout::Blocks blocks() const;
};

/// The FORMATS of block_values.cl, which a CPU goes without.
void define_formats(KernelSource& kernel, const std::array<BlockValues, 3>& tensors,
                    const DeviceTraits& device);

struct ScaledProduct {
  ScaledProduct(const Problem& problem, const DeviceTraits& device);

  /// Whether a scale or a zero changes along the sums, so that it cannot be applied after them.
  bool a_varies() const { return a_scale.column_stride != 0; }
  bool b_varies() const { return b_scale.row_stride != 0 || b_zero.row_stride != 0; }
  /// The greatest divisor of `depth`, a power of two, whose aligned stretches share all of those.
  int64_t common_depth(int64_t depth) const;

  /// Adds the arguments for SCALE_PARAMETERS, and their macros, to a launch of `contraction`.
  void add_to(Launch& launch, const Contraction& contraction, const DeviceTraits& device) const;

  Contraction c;  ///< A stride of a 4-bit `b` counts elements, as any other.
  BlockValues a_scale, b_scale, b_zero;
};

/// Whether each line along `inner` starts with adjacent elements, in aligned runs of so many.
bool has_lines(const View& view, int64_t View::*inner, int64_t run);

/// Defines what weight_pairs.cl asks for.
void define_weights(KernelSource& kernel, const Contraction& c);

Recipes plan_scaled_direct(const ScaledProduct& product, const Planning& planning);  // direct.cpp
Recipes plan_scaled_mma(const ScaledProduct& product, const Planning& planning);     // mma.cpp
Recipes plan_expanded(const ScaledProduct& product, const Planning& planning);       // expanded.cpp

}  // namespace assay::backend
