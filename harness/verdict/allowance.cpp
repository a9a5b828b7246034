#include "harness/verdict/allowance.hpp"

#include "assay/ops/scaled_matmul.hpp"
#include "harness/verdict/compare.hpp"

namespace assay::harness {

auto Allowances::beyond(const Contract& declared) const -> std::vector<Allowance> {
  const Problem& problem = *problem_;
  if (problem.inputs.empty() || !may_meet_subnormals(problem)) return {};
  std::vector<Allowance> all;
  Contract loosest = declared;
  const auto offer = [&](std::string_view looks_like, Math least_math, Contract contract,
                         const Contract& addition) {
    Problem looser = problem;
    looser.math = std::max(problem.math, least_math);
    contract.flushes_subnormals |= addition.flushes_subnormals;
    contract.truncates |= addition.truncates;
    if (addition.operand_bits != 0) contract.operand_bits = addition.operand_bits;
    if (addition.accumulator) contract.accumulator = addition.accumulator;
    if (addition.partial_sum_bits != 0) {
      contract.partial_sum_bits = addition.partial_sum_bits;
      contract.partial_sum_terms = addition.partial_sum_terms;
    }
    const Contract allowed = allowed_by(looser.math, contract);
    if (allowed == allowed_by(problem.math, declared) ||
        contract_violation(contract, looser, combination_))
      return;
    std::vector<std::string> needs;
    if (looser.math != problem.math) needs.push_back(concat("with `math: ", looser.math, "`"));
    if (contract != declared)
      needs.push_back(concat("if its contract is '", describe(contract), "'"));
    all.push_back({allowed, concat("it looks like ", looks_like, ", and passes every trial ",
                                   join(needs, ", "))});
    loosest = contract;
  };
  const DType operands = problem.inputs.front().dtype;
  offer("subnormals flushed to zero", Math::strict, declared, {.flushes_subnormals = true});
  offer("sums that truncate", Math::strict, declared, {.truncates = true});
  offer("tf32", Math::tf32, declared, {.operand_bits = tf32_bits});
  offer("tf32", Math::tf32, declared, {.operand_bits = tf32_bits, .truncates = true});
  if (declared.partial_sum_bits == 0)
    offer("short partial sums", Math::strict, loosest, fp8_partial_sums);
  const Contract on_tensor_cores = loosest;
  offer("fast math", Math::fast, declared, {});
  offer("fast math", Math::fast, on_tensor_cores, {});
  if (is_float(operands) && size_of(operands) == 2)
    offer("sums in 16 bits", Math::fast, on_tensor_cores, {.accumulator = operands});
  offer("partial sums that never move to f32", Math::fast, on_tensor_cores,
        {.partial_sum_bits = fp8_partial_sums.partial_sum_bits});
  return all;
}

void Allowances::keep_sufficient(const Contract& declared, const Mismatch& mismatch) {
  const reference::Expected& expected = mismatch.expected;
  const reference::Array& got = mismatch.got;
  if (!remaining_) {
    remaining_ = beyond(declared);
    may_round_between_steps_ =
        problem_->definer == Definer::assay && looks_rounded_between_steps(mismatch);
  }
  std::vector<Allowance>& allowances = *remaining_;
  const auto falls_short = [&](const Allowance& allowance) {
    return compare(expected, got, allowance.contract).wrong > 0 ||
           (expected.overall_fault && !expected.overall_fault(got, allowance.contract).empty());
  };
  // Each may cost a run of the reference, and most faults are beyond them all.
  if (!allowances.empty() && falls_short(allowances.back())) allowances.clear();
  std::erase_if(allowances, falls_short);
  if (!allowances.empty())
    allowances.front().resolution.add_trial(expected, allowances.front().contract);
}

std::string Allowances::advice() const {
  if (may_round_between_steps_ && (!remain() || remaining_->front().contract.accumulator)) {
    return concat(
        "; if it rounds to ", problem_->outputs.front().dtype,
        " between its steps, as a chain of eager PyTorch ops does, compute in f32 and round once, "
        "or check it against a `reference`, which allows that");
  }
  if (!remain()) return "";
  const Allowance& mildest = remaining_->front();
  // A user's op has no trial on exact data, so bounds that wide would excuse a lost term as well.
  const bool excuses_anything =
      problem_->definer == Definer::user && !mildest.resolution.is_conclusive();
  return excuses_anything ? "" : "; " + mildest.advice;
}

}  // namespace assay::harness
