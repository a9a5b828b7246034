// The sums of one trial of scaled_matmul, and the sizes that their bounds rest on.
#pragma once

#include "assay/ops/scaled_matmul.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

/// Each table has an entry for each element of y.
struct ScaledSums {
  Buffer<double> sums;  ///< Without the bias.
  /// See SumSize; empty for exact data. A weight counts with its zero, which may be taken off last.
  Buffer<double> spreads;
  /// What rounding the weights to the type of `a` may add to a sum. Empty if none is rounded.
  Buffer<double> weight_errors;
  int64_t terms = 0;          ///< The most elements of a row of `a` that are not 0.
  double largest_weight = 0;  ///< Finite, scaled, and counted as in `spreads`.
};

ScaledSums scaled_sums(const Problem& problem, const Inputs& inputs, DataKind kind);

}  // namespace assay::reference
