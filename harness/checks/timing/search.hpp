// Finding the fastest of several algorithms or knob settings that is also right.
#pragma once

#include <functional>
#include <vector>

#include "harness/checks/timing/timer.hpp"

namespace assay::harness {

/// Times a field briefly, and sorts it: first those that are out already, then from the fastest.
void rank_rivals(Timer& timer, Candidates& field);

/// Has `examine` take the rivals of each field in order, until one passes. Returns, field by
/// field, those that it took.
Candidates first_passing(std::vector<Candidates> fields,
                         const std::function<void(Candidates&)>& examine);

}  // namespace assay::harness
