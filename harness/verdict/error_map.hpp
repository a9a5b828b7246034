// Finds where in an output the wrong elements lie.
#pragma once

#include "assay/error_map.hpp"

namespace assay::harness {

struct Mismatch;

ErrorMap map_errors(const Mismatch& mismatch);

}  // namespace assay::harness
