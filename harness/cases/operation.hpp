// One op with its attributes and operands: a plain case, or a step of a program.
#pragma once

#include "harness/cases/case.hpp"
#include "harness/cases/operands.hpp"

namespace assay::harness {

/// Fills in what the op's keys say of a case. Throws SpecError.
void read_operation(const Node& keys, const BoundOperands& bound, Case& spec_case,
                    const OpRegistry& more_ops = {});

/// Rejects at the operand or attribute that is the error's subject, or else at `keys`.
[[noreturn]] void reject_subject(const Node& keys, const Error& error);

}  // namespace assay::harness
