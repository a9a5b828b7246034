// The simplest case that still fails.
#pragma once

#include <functional>

#include "harness/fuzz/draft.hpp"

namespace assay::harness {

/// Offers `still_fails` valid cases of the same id, each simpler than the last that it accepted,
/// until it accepts none. It sees no case twice.
void shrink(const Case& failing, const std::function<bool(const Case&)>& still_fails);

}  // namespace assay::harness
