// A fingerprint that tells an edited case from the same one.
#pragma once

#include <string>

#include "harness/cases/case.hpp"

namespace assay::harness {

/// Covers the problem, offsets, stated data, the expected error and a user's reference; not the
/// id, the tags or the spelling. Results files store it, so it is the same in every release.
std::string case_hash(const Case& spec_case);

}  // namespace assay::harness
