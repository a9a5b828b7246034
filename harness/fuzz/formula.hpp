// Random formulas for `expr`, which no change to a case's keys would reach.
#pragma once

#include <string>

namespace assay::harness {

/// One valid entry of a spec's `cases`, which depends on `name` alone.
std::string random_expression(const std::string& name);

}  // namespace assay::harness
