// A draft as the keys of a spec's case, so that the spec reader alone says what is valid.
#pragma once

#include "harness/fuzz/draft.hpp"

namespace assay::harness {

/// Their position has an empty file name.
NodePtr draft_keys(const Draft& draft);

}  // namespace assay::harness
