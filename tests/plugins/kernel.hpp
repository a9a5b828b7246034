// A plain CPU matmul and convolution, which can be honest or faulty in a chosen way.
#pragma once

#include <cstddef>
#include <span>

#include "assay/algorithm.hpp"

namespace assay::test {

enum class Behaviour {
  // Honest.
  sums_in_order,
  sums_backwards,
  sums_pairwise,
  scales_partial_sums,
  sums_like_tensor_cores,  ///< Truncates, and cuts to tf32 where the problem allows it.
  multiplies_padding,
  declares_flushing,

  // Faulty.
  drops_one_term,  ///< Of one output.
  skips_last_column,
  writes_past_end,
  writes_before_start,
  reads_past_end,
  changes_input,
  hides_tf32,
  hides_flushing,
  sells_bf16_as_tf32,
  hides_behind_winograd,  ///< Cuts its factors to 16 bits, which that contract's bound would allow.
  writes_zeros,
  gives_up_when_wrong,  ///< Its third run writes nothing, and later ones are out of memory.
  keeps_packed_b,  ///< Of a matmul, for as long as its address and its first element are the same.
  sums_in_f16,
  loses_nan,
  reads_unused_side,
  sums_integers_in_f32,
  rounds_ties_away,
  pads_with_raw_zero,
  crashes,  ///< Where a sum has `fatal_terms` terms, so that other cases can show the run going on.
  hangs,    ///< Likewise.
};

inline constexpr int64_t fatal_terms = 13;

/// What the behaviour declares, truthfully or not.
Contract contract_of(Behaviour behaviour, const Problem& problem);

/// Solves a resolved matmul or conv. `operands` are addresses, in the problem's order.
void run_kernel(Behaviour behaviour, const Problem& problem, std::span<void* const> operands);

}  // namespace assay::test
