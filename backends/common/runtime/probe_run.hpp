// Measuring a limit of the device.
#pragma once

#include "backends/common/runtime/recipe_device.hpp"

namespace assay::backend {

/// The probe's work per second, in the best of a few runs.
double run_probe(const Probe& probe, RecipeDevice& device, author::Stream& stream);

}  // namespace assay::backend
