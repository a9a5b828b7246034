// Short ways to put a kernel through a problem's trials in this process.
#pragma once

#include <gtest/gtest.h>

#include "assay/verdict.hpp"
#include "reference/oracle.hpp"
#include "tests/plugins/kernel.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {

using Addresses = std::span<void* const>;
using StatedInputs = decltype(Check::data);

inline reference::Inputs inputs_at(const Problem& problem, Addresses operands) {
  reference::Inputs inputs;
  for (const Tensor& input : problem.inputs) {
    const auto* memory = static_cast<const std::byte*>(operands[inputs.size()]);
    reference::gather(input, memory, inputs.emplace_back(input.dtype, input.element_count()));
  }
  return inputs;
}

inline void store_outputs(const Problem& problem, const std::vector<reference::Array>& outputs,
                          Addresses operands) {
  for (size_t output = 0; output < outputs.size(); ++output) {
    reference::scatter(problem.outputs[output], outputs[output],
                       static_cast<std::byte*>(operands[problem.inputs.size() + output]));
  }
}

inline Kernel ideal_kernel(const Problem& problem) {
  return [problem](Addresses operands) {
    store_outputs(problem, reference::evaluate(problem, inputs_at(problem, operands)), operands);
  };
}

inline Kernel kernel_of(Behaviour behaviour, const Problem& problem) {
  return [=](Addresses operands) { run_kernel(behaviour, problem, operands); };
}

inline Verdict examine(const Problem& problem, const Kernel& kernel) {
  return assay::examine({problem}, kernel);
}

inline Verdict examine(const Problem& problem, Behaviour behaviour, StatedInputs data = {},
                       uint64_t seed = 0) {
  return assay::examine({problem, "", contract_of(behaviour, problem), std::move(data), seed},
                        kernel_of(behaviour, problem));
}

}  // namespace assay::test
