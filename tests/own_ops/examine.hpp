// Examines kernels that are written on matrices, in this process.
#pragma once

#include "harness/cases/case.hpp"
#include "tests/own_ops/kernels.hpp"

namespace assay::test {

struct Contender {
  std::string variant;
  Style style;
  Contract contract;
};

/// One verdict for each contender. They share each trial's reference.
std::vector<Verdict> examine_contenders(
    const harness::Case& spec_case, const std::function<std::vector<Matrix>(const Call&)>& kernel,
    const std::vector<Contender>& contenders, uint64_t seed = 0);

}  // namespace assay::test
