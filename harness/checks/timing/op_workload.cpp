#include <algorithm>

#include "harness/cases/data_type.hpp"
#include "harness/checks/timing/workload.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {
namespace {

/// What the data sets of one measurement may cost together: some milliseconds of the reference.
constexpr double affordable_bytes = 8e6;
constexpr double affordable_flops = 1e9;

/// Whether any blend of two data sets is valid. Lengths, for one, must have the right sum.
bool can_blend(const Problem& problem, size_t input) {
  const Tensor& tensor = problem.inputs[input];
  if (is_float(tensor.dtype) || tensor.quantization) return true;
  return find_op(problem) != nullptr && is_data_input(problem, input);
}

TimedMemory timed_memory(const Problem& problem, const MemoryMap& map, bool fills_outputs) {
  TimedMemory memory{map};
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    const ByteRange range{map.operands[operand].buffer, map.operands[operand].offset,
                          static_cast<uint64_t>(tensor.span_bytes())};
    if (operand < problem.inputs.size()) {
      (can_blend(problem, operand) ? memory.blended : memory.replaced).push_back(range);
    } else {
      const bool fills = fills_outputs && tensor.alias.empty() && tensor.is_dense() &&
                         starts_byte(tensor.dtype, tensor.span());
      (fills ? memory.poisoned : memory.restored).push_back(range);
    }
  }
  if (memory.blended.empty()) std::swap(memory.blended, memory.replaced);  // They are the data.
  return memory;
}

}  // namespace

Workload op_workload(const Case& op, const RunOptions& options) {
  const auto examination = std::make_shared<const Examination>(op.problem, op.oracle(), op.data,
                                                               op.data_key(options.seed));
  const MemoryMap map = examination->timing_memory();
  double bytes = op.cost().bytes;
  for (const uint64_t buffer : map.buffer_bytes) bytes += static_cast<double>(buffer);
  const double sets =
      std::min(2 * affordable_bytes / bytes, affordable_flops / (op.cost().flops + 1));
  return {
      .memory = timed_memory(op.problem, map, sets < 2),
      .affordable_sets = static_cast<int64_t>(std::max(sets, 1.0)),
      .next_set = [examination, number = uint64_t{0}](const Images& images) mutable -> TimedSet {
        const std::shared_ptr<Trial> trial = examination->timing_trial(number++);
        trial->prepare(images);
        const auto judge = [examination, trial](Candidate& candidate, const Images& before,
                                                const Images& after) {
          const Verdict verdict = trial->judge(candidate.algorithm.value().contract, before, after);
          if (verdict.passed) return;
          candidate.conclude(ResultStatus::fail, verdict.message);
          candidate.result.error_ratio = verdict.error_ratio;
          candidate.result.error_map = verdict.error_map;
        };
        return {judge, [trial] { trial->expected(); }};
      }};
}

}  // namespace assay::harness
