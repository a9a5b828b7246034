// NumPy's broadcasting rule.
#pragma once

#include <optional>

#include "assay/tensor.hpp"

namespace assay {

/// Nothing if the shapes do not broadcast.
std::optional<Dims> broadcast_shapes(const Dims& a, const Dims& b);

}  // namespace assay
