// One data set of a problem: its inputs, its memory, and the verdict on what a kernel made of it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/verdict/allowance.hpp"
#include "harness/verdict/inputs.hpp"
#include "harness/verdict/memory.hpp"
#include "harness/verdict/resolution.hpp"

namespace assay::harness {

/// The reference runs at the first `judge`, and serves every later one.
class Trial {
 public:
  /// The source's problem and data, and the oracle, must outlive this.
  Trial(const InputSource& source, const reference::Oracle& oracle, const Turn& turn);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const std::string& name() const { return name_; }
  const reference::Inputs& inputs() const { return inputs_.values; }
  const GuardedMemory& guarded_memory() const { return *memory_; }
  const MemoryMap& memory() const { return memory_->map(); }
  /// Gives the operands the addresses of another turn. The images must be prepared again.
  void move_to(const Turn& turn) { memory_.emplace(problem_, data_, turn); }
  /// Writes inputs, guards and poison.
  void prepare(const Images& before) const { memory_->prepare(inputs_.values, before); }

  /// `after` is what the device's buffers held after the op; it may be overwritten. `before`
  /// is written too, but left as it was.
  Verdict judge(const Contract& contract, const Images& before, const Images& after);
  /// The same, and drops the allowances under which it would fail too.
  Verdict judge(const Contract& contract, const Images& before, const Images& after,
                Allowances& allowances);
  /// Outputs that were made with no guards or poison.
  Verdict judge(const Contract& contract, const std::vector<reference::Array>& outputs,
                Allowances& allowances);
  /// Adds this trial, and the outputs that it judged last, to the resolution of each output.
  void refine(const Contract& contract, std::vector<Resolution>& resolutions);
  /// Runs the reference, if it has not run.
  const std::vector<reference::Expected>& expected();

 private:
  void judge_output(size_t index, const reference::Array& got, std::optional<uint64_t> poison,
                    const Contract& declared, Verdict& verdict, Allowances& allowances);
  void check_stated_result(size_t index, Verdict& verdict, Allowances& allowances);

  const Problem& problem_;
  const std::vector<OperandData>& data_;
  reference::Expect expect_;
  bool is_stated_;
  TrialInputs inputs_;
  std::string name_;
  std::optional<GuardedMemory> memory_;
  std::vector<reference::Expected> expected_;
  std::map<size_t, reference::ScaleError> scale_errors_;  ///< By output, in a series.
};

}  // namespace assay::harness
