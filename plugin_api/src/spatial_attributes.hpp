// The per-axis attributes that convolutions and pools share. Each function refuses a bad one.
#pragma once

#include "assay/problem.hpp"

namespace assay {

/// Of a tensor with N, C and 1 to 3 spatial axes.
size_t spatial_axis_count(const Tensor& x);

/// One value for each axis, from one number or a list.
Dims per_axis_within(const Problem& problem, const char* name, size_t axes, int64_t least,
                     int64_t most);

/// The extent that `count` elements cover when they are `step` apart.
int64_t dilated_extent(int64_t count, int64_t step, const char* attribute);

/// The attribute `pad` on spatial axis `index`, where `input` and `window` are dilated extents.
IntPair padding_of(const Problem& problem, size_t index, size_t axes, int64_t input, int64_t window,
                   int64_t stride);

}  // namespace assay
