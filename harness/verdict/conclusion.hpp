// What it means that a kernel failed no trial: a pass, or too coarse a check to tell.
#pragma once

#include <vector>

#include "harness/verdict/operand_data.hpp"
#include "harness/verdict/resolution.hpp"

namespace assay::harness {

/// Sets the resolution of a verdict that has passed, from one for each output. If that is too
/// coarse, the verdict becomes inconclusive, with the cause and the cure as its message.
void weigh_pass(const Problem& problem, const std::vector<OperandData>& data,
                const std::vector<Resolution>& resolutions, Verdict& verdict);

}  // namespace assay::harness
