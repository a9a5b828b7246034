// The algorithms for gathers and scatters along an axis. They touch only the lines that the index
// has, and the entries that it has in them.
#pragma once

#include "backends/common/planner.hpp"
#include "backends/common/scatter/launch.hpp"

namespace assay::backend::scatter {

/// A gather reads the role `AT_Y` and writes `AT_SRC`.
Recipe direct_gather(const Lines& lines, const DeviceTraits& device);

/// These two give nothing if a line does not fit, and else the settings that the query asks for.
std::vector<Recipe> row_gather(const Lines& lines, const Planning& planning);
std::vector<Recipe> row_scatter(const Lines& lines, const Reduction& reduction,
                                const Planning& planning);

/// Not for `mul`: a compare-and-swap loop on one global word all but stops when many items meet.
Recipe atomic_scatter(const Lines& lines, const Reduction& reduction, const DeviceTraits& device);
/// `sorted`, and `binned` if floats are summed or multiplied and can be grouped faster in any
/// order.
std::vector<Recipe> sorted_scatters(const Lines& lines, const Reduction& reduction,
                                    const DeviceTraits& device);

/// Gives nothing unless lines have far fewer entries than slots. y must hold x beforehand.
std::vector<Recipe> sparse_scatter(const Lines& lines, const Reduction& reduction,
                                   const DeviceTraits& device);

/// A gradient has dy as the role `AT_Y`. The first is for every reduction but `mul`.
Recipe atomic_gradient(Lines lines, Reduction reduction, const DeviceTraits& device);
Recipe sorted_product_gradient(const Lines& lines, const Reduction& reduction,
                               const DeviceTraits& device);
/// Of min and max.
Recipe sorted_best_gradient(const Lines& lines, Reduction reduction, const DeviceTraits& device);

}  // namespace assay::backend::scatter
