// The host's side of quantized.cl.
#pragma once

#include <vector>

#include "backends/common/recipe.hpp"

namespace assay::backend {

struct Scale {
  double factor = 1;
  int64_t zero_point = 0;
};

/// Appends the kernel's `Scale` struct.
void append_scale(Bytes& bytes, Scale scale, DType real, bool fixed_point);
int64_t scale_size(DType real, bool fixed_point);

/// A term of a quantized sum: an integer of at most `magnitude`, times `scale`.
struct ScaledTerm {
  Scale scale;
  double magnitude;
};
/// For a term that is stored as `dtype`, before its zero point is taken off.
ScaledTerm stored_term(Scale scale, DType dtype);
/// On a fixed-point algorithm's estimate, so that at equal speed the exact one is the default.
inline constexpr double fixed_point_handicap = 1.05;

/// Whether 32-bit fixed point gets an 8-bit sum of these terms to under one step, on any data.
bool suits_fixed_point(const std::vector<ScaledTerm>& terms);

}  // namespace assay::backend
