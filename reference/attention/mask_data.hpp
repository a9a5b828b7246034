// Generated masks, lengths and page tables.
#pragma once

#include "assay/ops/attention.hpp"
#include "reference/oracle.hpp"

namespace assay::reference::attention {

enum class MaskPattern {
  none,       ///< Every key is kept.
  scattered,  ///< A quarter of the keys are masked.
  stretches,  ///< Rows are masked at their start, at their end, but for one key, or wholly.
};

struct MaskStyle {
  MaskPattern pattern = MaskPattern::scattered;
  bool has_biases = true;      ///< Whether a float mask adds something to the keys that it keeps.
  bool may_be_finite = false;  ///< Whether it masks some rows with its type's least number.
};
Array generate_mask(const Tensor& mask, const MaskStyle& style, const Random& random);

enum class LengthPattern {
  full,
  over_half,
  edges,  ///< 0, 1, full, and around the ends of tiles and pages.
};
Array generate_lengths(const Tensor& lengths, const AttentionGeometry& g, LengthPattern pattern,
                       const Random& random);

/// The pages in a random order. Sequences share some only if there are too few.
Array generate_block_table(const Tensor& table, const AttentionGeometry& g, const Random& random);

/// Sets the rows of `k` or `v` that no sequence has to NaN.
void poison_unused_keys(const Problem& problem, Inputs& inputs, std::string_view input);

}  // namespace assay::reference::attention
