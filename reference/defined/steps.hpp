// Runs the steps of a user's definition on intervals.
#pragma once

#include "reference/defined/products.hpp"
#include "reference/defined/rules.hpp"

namespace assay::reference {

struct Definition {
  host::Program program;
  std::vector<StepRule> rules;
};

/// The problem's outputs, before the one rounding to their types.
template <class Float>
std::vector<Intervals<Float>> run_steps(const Problem& problem, const Definition& definition,
                                        const Inputs& inputs, const Contract& contract,
                                        DataKind kind);

/// What that holds, with intervals of so many bytes; see Oracle::working_bytes.
double steps_bytes(const Problem& problem, const Definition& definition, double interval_bytes);

}  // namespace assay::reference
