// Random formulas for `expr`, which no change to a case's keys would reach.
#pragma once

#include "harness/cases/writer.hpp"

namespace assay::harness {

/// One valid case, with no name, which depends on `seed` alone.
Keys random_expression(const std::string& seed);

}  // namespace assay::harness
