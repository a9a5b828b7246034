#include "plugin_api/author/promises.hpp"

namespace assay::author {

Promises::Promises(const Problem& problem, const Algorithm& algorithm, Runtime runtime)
    : input_count_(problem.inputs.size()),
      algorithm_(algorithm.name),
      workspace_bytes_(algorithm.workspace_bytes),
      handles_are_addresses_(runtime == Runtime::host || runtime == Runtime::cuda) {
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    operands_.push_back({.name = tensor.name,
                         .alignment = static_cast<uint64_t>(tensor.alignment),
                         .bytes = static_cast<uint64_t>(tensor.span_bytes()),
                         .owner = tensor.alias.empty() ? index : problem.index_of(tensor.alias),
                         .dense = tensor.is_dense()});
  }
}

uint64_t Promises::address(Binding binding) const {
  return binding.offset +
         (handles_are_addresses_ ? reinterpret_cast<uintptr_t>(binding.buffer) : 0);
}

/// Views with gaps may interleave without sharing an element, so only sure overlaps count.
bool Promises::collide(size_t first, size_t second, const Execution& execution) const {
  const Binding a = execution.operands[first];
  const Binding b = execution.operands[second];
  if (!handles_are_addresses_ && a.buffer != b.buffer) return false;
  if (address(a) == address(b)) return true;
  return operands_[first].dense && operands_[second].dense &&
         address(a) < address(b) + operands_[second].bytes &&
         address(b) < address(a) + operands_[first].bytes;
}

void Promises::check(const Execution& execution, uint64_t workspace_bytes) const {
  if (execution.operands.size() != operands_.size()) {
    fail(Status::invalid_argument, execution.operands.size(), " operands are bound; the plan has ",
         operands_.size());
  }
  const uint64_t given = execution.workspace.buffer == nullptr ? 0 : workspace_bytes;
  if (given < workspace_bytes_) {
    fail(Status::workspace_too_small, algorithm_, " needs ", workspace_bytes_,
         " bytes of workspace, and was given ", given);
  }
  if (workspace_bytes_ > 0 && address(execution.workspace) % ASSAY_WORKSPACE_ALIGNMENT != 0) {
    fail(Status::invalid_argument, "the workspace is not aligned to ", ASSAY_WORKSPACE_ALIGNMENT,
         " bytes");
  }
  for (size_t index = 0; index < operands_.size(); ++index) {
    const Operand& operand = operands_[index];
    if (operand.bytes == 0) continue;
    const Binding binding = execution.operands[index];
    if (binding.buffer == nullptr) refuse(operand.name, operand.name, " is bound to no buffer");
    if ((address(binding) & (operand.alignment - 1)) != 0) {
      refuse(operand.name, operand.name, " is not aligned to the ", operand.alignment,
             " bytes that the problem promised");
    }
    const Binding owner = execution.operands[operand.owner];
    if (address(binding) != address(owner) ||
        (!handles_are_addresses_ && binding.buffer != owner.buffer)) {
      refuse(operand.name, operand.name, " is not bound to the memory of ",
             operands_[operand.owner].name, ", as the problem promised");
    }
    for (size_t other = 0; index >= input_count_ && other < index; ++other) {
      if (operands_[other].owner != operand.owner && operands_[other].bytes > 0 &&
          collide(index, other, execution)) {
        refuse(operand.name, operand.name, " overlaps ", operands_[other].name,
               ", but the problem declares no such alias");
      }
    }
  }
}

}  // namespace assay::author
