// Random edits of a draft. They know no op, and leave it to the op's definition to refuse them.
#pragma once

#include "harness/fuzz/dice.hpp"
#include "harness/fuzz/draft.hpp"

namespace assay::harness {

using Mutation = void (*)(Draft&, Dice&);

/// Most kernels take few types and ranks, and `keeps_kind` leaves those as they are.
Mutation choose_mutation(Dice& dice, bool keeps_kind);
/// Another size, float type or layout, of the kinds that models have.
/// The operands of a product each have a layout of their own, and those of other ops mostly agree.
Mutation choose_realistic_mutation(Dice& dice, bool is_product);

}  // namespace assay::harness
