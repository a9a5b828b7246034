// Rules that the ops with indices share.
#pragma once

#include "assay/op.hpp"

namespace assay {

/// Refuses all but a plain i32 or i64.
void expect_indices(const Tensor& tensor);
void expect_no_channel_blocks(const Problem& problem);
/// The attribute `axis`, counted from the first. A tensor of rank 0 counts as one of rank 1.
int indexed_axis(const Problem& problem, const Tensor& tensor);

}  // namespace assay
