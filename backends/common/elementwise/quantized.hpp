// Elementwise ops with quantized operands: arithmetic, relu and the conversions.
#pragma once

#include "backends/common/elementwise/map.hpp"

namespace assay::backend {

/// An empty map whose arithmetic is wide enough to scale into the problem's y.
Map scaling_map(const Planning& planning);

/// The recipes of the float map, and on OpenCL `fixed_point` where it stays under one step.
/// A problem with no quantized operand goes to `plain`.
Planner quantized_planner(Planner plain = {});

}  // namespace assay::backend
