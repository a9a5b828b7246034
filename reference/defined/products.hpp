// A matmul or convolution whose factors carry the errors of earlier steps.
#pragma once

#include "reference/bounds/bounded.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

/// A tensor's elements, in logical order.
template <class Float>
using Intervals = std::vector<Bounded<Float>>;

/// `has_own_signs` tells, for each input, that its signs are random and that no error in another
/// input depends on them.
template <class Float>
Intervals<Float> carry_through_products(const Problem& step,
                                        const std::vector<Intervals<Float>>& inputs,
                                        const std::vector<bool>& has_own_signs,
                                        const Contract& contract, DataKind kind);

}  // namespace assay::reference
