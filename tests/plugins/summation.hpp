// The ways in which the test kernel adds up products.
#pragma once

#include <span>

#include "tests/plugins/kernel.hpp"

namespace assay::test {

struct FactorPair {
  double a;
  double b;
};

/// alpha times the sum, with every step rounded to `accumulator`.
double scaled_sum(Behaviour behaviour, const Problem& problem, DType accumulator, double alpha,
                  std::span<const FactorPair> pairs);

}  // namespace assay::test
