// Which way a contraction's operands lie in memory, and whether they can move in vectors.
#pragma once

#include <optional>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// Along which of its two indices an operand's addresses are closer together.
bool a_along_depth(const Contraction& c);
bool b_along_depth(const Contraction& c);
bool y_along_columns(const Contraction& c);

/// The 32-byte sectors under 32 neighbouring elements, each way. Unlike the above, this sees that a
/// short run, such as a filter's width, helps little.
struct Sectors {
  double along_depth, along_rows;
};
Sectors a_sectors(const Contraction& c);
Sectors b_sectors(const Contraction& c);
/// The same for y, along its columns or rows, whichever has fewer.
double y_sectors(const Contraction& c);

/// Whether, in the first direction, the operand falls into runs of `length` adjacent elements, each
/// aligned as a vector and wholly inside or outside the padding.
bool a_has_runs(const Contraction& c, int64_t length);
bool b_has_runs(const Contraction& c, int64_t length);
bool y_has_runs(const Contraction& c, int64_t length);
/// For y, or an operand that is indexed like it.
bool has_column_runs(const Contraction& c, const View& view, int64_t length);

/// Whether a tile's 16-bit results reach y one by one, as parts of sectors, which is slow.
bool stores_single_halves(const Contraction& c);

/// The PADDING of padding_masks.cl.
std::string padding_test(const Contraction& c);

/// The stride from each depth of `b` to the next, if it is the same for all.
std::optional<int64_t> b_depth_stride(const Contraction& c);
/// And from each row of y to the next.
std::optional<int64_t> y_row_stride(const Contraction& c);

/// Has `store_run` write `length` elements at once, in a direction that is compiled in.
void define_y_runs(KernelSource& kernel, const Contraction& c, int64_t length);

}  // namespace assay::backend
