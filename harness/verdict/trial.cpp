#include "harness/verdict/trial.hpp"

#include <algorithm>

#include "harness/verdict/diagnosis.hpp"
#include "harness/verdict/error_map.hpp"
#include "harness/verdict/logical_output.hpp"

namespace assay::harness {
namespace {

std::string fault_of(const Mismatch& result) {
  if (result.comparison.wrong > 0) return diagnose(result);
  const auto& overall_fault = result.expected.overall_fault;
  return overall_fault ? overall_fault(result.got, result.contract) : "";
}

void add_fault(Verdict& verdict, const std::string& fault) {
  verdict.message += (verdict.passed ? "" : "; ") + fault;
  verdict.passed = false;
}

}  // namespace

Trial::Trial(const InputSource& source, const reference::Oracle& oracle, const Turn& turn)
    : problem_(source.problem),
      data_(source.data),
      expect_(source.data_set.expect ? source.data_set.expect : oracle.expect),
      is_stated_(source.is_stated),
      inputs_(make_inputs(source)),
      name_(source.data_set.name + (inputs_.was_fitted ? ", in range" : "")),
      memory_(std::in_place, problem_, data_, turn) {}

const std::vector<reference::Expected>& Trial::expected() {
  if (expected_.empty()) expected_ = expect_(problem_, inputs_.values, inputs_.kind);
  return expected_;
}

Verdict Trial::judge(const Contract& contract, const Images& before, const Images& after) {
  Allowances none;
  return judge(contract, before, after, none);
}

Verdict Trial::judge(const Contract& contract, const Images& before, const Images& after,
                     Allowances& allowances) {
  Verdict verdict;
  for (size_t output = 0; output < problem_.outputs.size(); ++output) {
    const LogicalOutput got(problem_, output, *memory_, before, after);
    judge_output(output, got.elements(), memory_->poison(got.elements().dtype()), contract, verdict,
                 allowances);
  }
  for (const std::string& fault : memory_->trespasses(before, after)) {
    add_fault(verdict, fault);
    allowances.rule_out();
  }
  return verdict;
}

Verdict Trial::judge(const Contract& contract, const std::vector<reference::Array>& outputs,
                     Allowances& allowances) {
  Verdict verdict;
  for (size_t output = 0; output < outputs.size(); ++output) {
    judge_output(output, outputs[output], std::nullopt, contract, verdict, allowances);
  }
  return verdict;
}

void Trial::refine(const Contract& contract, std::vector<Resolution>& resolutions) {
  for (size_t output = 0; output < resolutions.size(); ++output) {
    resolutions[output].add_trial(expected()[output], allowed_by(problem_.math, contract));
  }
  for (const auto& [output, error] : scale_errors_)
    resolutions[output].add_to_series(error, problem_.outputs[output].dtype);
}

void Trial::judge_output(size_t index, const reference::Array& got, std::optional<uint64_t> poison,
                         const Contract& declared, Verdict& verdict, Allowances& allowances) {
  const Contract contract = allowed_by(problem_.math, declared);
  const bool has_stated_result = is_stated_ && data_[problem_.inputs.size() + index].values;
  if (has_stated_result) check_stated_result(index, verdict, allowances);

  const Comparison comparison = compare(expected()[index], got, contract);
  verdict.error_ratio = std::max(verdict.error_ratio, comparison.error_ratio);
  verdict.digest = digest_of(got, verdict.digest);
  const Mismatch mismatch{
      problem_.outputs[index], expected()[index], got, contract, comparison, poison};
  const std::string fault = fault_of(mismatch);
  if (const auto& scale_error = expected()[index].scale_error)
    scale_errors_[index] = scale_error(got, contract);
  if (fault.empty()) return;
  allowances.keep_sufficient(declared, mismatch);
  if (comparison.wrong > 0 && !verdict.error_map) verdict.error_map = map_errors(mismatch);
  add_fault(verdict, (has_stated_result ? "the kernel and the reference disagree: " : "") + fault);
}

void Trial::check_stated_result(size_t index, Verdict& verdict, Allowances& allowances) {
  const auto outputs = data_.begin() + std::ssize(problem_.inputs);
  const reference::Array& stated = outputs[index].values.value();
  // It was computed elsewhere, so what this kernel declares says nothing about it.
  const Contract ordinary = allowed_by(problem_.math, {});
  const std::string fault = fault_of({problem_.outputs[index], expected()[index], stated, ordinary,
                                      compare(expected()[index], stated, ordinary)});
  if (fault.empty()) return;
  allowances.rule_out();
  const bool all_stated = std::all_of(
      data_.begin(), outputs, [](const OperandData& input) { return input.values.has_value(); });
  add_fault(verdict, concat("the stated result and the reference disagree: ", fault,
                            all_stated ? "" : "; an input without values or a file is random"));
}

}  // namespace assay::harness
