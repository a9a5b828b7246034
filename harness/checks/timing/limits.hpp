// The least time that a device allows, from its plugin's probes.
#pragma once

#include <optional>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// By the roofline for the case's own type. Nothing if a probe is missing.
std::optional<double> least_seconds(Backend& backend, const Case& spec_case);

/// Whether the time is under a quarter of what even the device's fastest unit needs. Only from a
/// cold cache does its memory set a limit.
bool is_too_fast(const Candidate& candidate, double seconds, bool is_cold);

}  // namespace assay::harness
