#include "harness/verdict/trial.hpp"

#include <algorithm>

#include "harness/verdict/diagnosis.hpp"
#include "harness/verdict/inputs.hpp"
#include "harness/verdict/logical_output.hpp"
#include "harness/verdict/memory.hpp"

namespace assay::harness {
namespace {

std::string fault_of(const Mismatch& result) {
  if (result.comparison.wrong > 0) return diagnose(result);
  const auto& overall_fault = result.expected.overall_fault;
  return overall_fault ? overall_fault(result.got, result.contract) : "";
}

class ReferenceTrial : public Trial {
 public:
  ReferenceTrial(const TrialSetup& setup, const reference::Oracle& oracle)
      : problem_(setup.problem),
        oracle_(oracle),
        stated_(setup.uses_stated ? &setup.data : nullptr),
        name_(setup.data_set.name),
        kind_(setup.data_set.kind),
        weakness_(setup.data_set.weakness),
        memory_(setup.problem, setup.data, setup.variant),
        inputs_(make_inputs(setup)) {}

  const std::string& name() const override { return name_; }
  const MemoryMap& memory() const override { return memory_.map(); }
  void prepare(const Images& before) const override { memory_.prepare(inputs_, before); }

  Judgement judge(const Contract& contract, const Images& before, const Images& after) override {
    if (expected_.empty()) expected_ = oracle_.expect(problem_, inputs_, kind_);
    Judgement judgement;
    std::vector<std::string> faults;
    for (size_t output = 0; output < problem_.outputs.size(); ++output) {
      const LogicalOutput got(problem_, output, memory_, before, after);
      judgement.digest = reference::mix_bits(judgement.digest) + digest_of(got.elements());
      judge_output(output, got.elements(), contract, judgement, faults);
    }
    for (std::string& fault : memory_.trespasses(before, after)) faults.push_back(std::move(fault));
    judgement.passed = faults.empty();
    judgement.message = judgement.passed ? weakness(contract) : join(faults, "; ");
    return judgement;
  }

 private:
  void judge_output(size_t index, const reference::Array& got, const Contract& contract,
                    Judgement& judgement, std::vector<std::string>& faults) const {
    const Tensor& output = problem_.outputs[index];
    const reference::Expected& expected = expected_[index];
    const reference::Array* stated = stated_result(index);
    if (stated != nullptr) {
      // It was computed elsewhere, so what this kernel declares says nothing about it.
      const Contract ordinary;
      const Comparison comparison = compare(expected, *stated, ordinary);
      const std::string fault = fault_of({output, expected, *stated, ordinary, comparison});
      if (!fault.empty()) {
        const bool all_stated =
            std::all_of(stated_->begin(), stated_->begin() + std::ssize(inputs_),
                        [](const OperandData& input) { return input.values.has_value(); });
        faults.push_back(concat("the stated result and the reference disagree: ", fault,
                                all_stated ? "" : "; an input without values or a file is random"));
      }
    }
    const Comparison comparison = compare(expected, got, contract);
    judgement.error_ratio = std::max(judgement.error_ratio, comparison.error_ratio);
    const bool f32_factors = !inputs_.empty() && inputs_.front().dtype() == DType::f32;
    const Mismatch mismatch{
        output, expected, got, contract, comparison, memory_.poison(output.dtype), f32_factors};
    const std::string fault = fault_of(mismatch);
    if (fault.empty()) return;
    if (comparison.wrong > 0 && !judgement.error_map) judgement.error_map = map_errors(mismatch);
    faults.push_back((stated != nullptr ? "the kernel and the reference disagree: " : "") + fault);
  }

  const reference::Array* stated_result(size_t output) const {
    if (stated_ == nullptr) return nullptr;
    const std::optional<reference::Array>& values = (*stated_)[inputs_.size() + output].values;
    return values ? &*values : nullptr;
  }

  /// Hard data may leave a contract little to be held to, and that is no news.
  std::string weakness(const Contract& contract) const {
    if (!weakness_.empty()) return "weak check: " + weakness_;
    if (stated_ == nullptr && name_ != reference::real_data) return {};
    for (size_t output = 0; output < expected_.size(); ++output) {
      const std::string& own = expected_[output].weakness;
      if (stated_ == nullptr && !own.empty()) return "weak check: " + own;
      if (is_weak(expected_[output], contract)) {
        return concat("weak check: the bound on ", problem_.outputs[output].name,
                      " is over an eighth of most of its values");
      }
    }
    return {};
  }

  const Problem& problem_;
  const reference::Oracle& oracle_;
  const std::vector<OperandData>* stated_;
  std::string name_;
  reference::DataKind kind_;
  std::string weakness_;
  GuardedMemory memory_;
  reference::Inputs inputs_;
  std::vector<reference::Expected> expected_;
};

}  // namespace

std::unique_ptr<Trial> make_trial(const TrialSetup& setup, const reference::Oracle& oracle) {
  return std::make_unique<ReferenceTrial>(setup, oracle);
}

}  // namespace assay::harness
