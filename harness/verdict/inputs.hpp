// The input values of a trial.
#pragma once

#include "harness/verdict/trial.hpp"

namespace assay::harness {

/// Uniform over the stored values from `low` to `high`.
reference::Array draw_from_range(const Tensor& input, ValueRange range,
                                 const reference::Random& random);

/// Elements that share an address, within an input or between aliases, get the same value.
reference::Inputs make_inputs(const TrialSetup& setup);

}  // namespace assay::harness
