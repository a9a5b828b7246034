#include "harness/checks/capacity.hpp"

#include <algorithm>

#include "harness/executor/host_resources.hpp"
#include "harness/record/units.hpp"

namespace assay::harness {

uint64_t host_bytes_for(const Case& op, const RunOptions& options) {
  const uint64_t trial_bytes = Examination(op.problem, op.oracle(), op.data, 0).host_bytes();
  // A dump copies the operands and runs the reference again, beside the trial.
  const uint64_t dump_bytes = options.dump_directory.empty() ? 0 : trial_bytes;
  // Timing keeps the images of one more data set.
  return trial_bytes + std::max(dump_bytes, options.is_timed() ? trial_bytes / 4 : 0);
}

void skip_if_too_large(Candidate& candidate, uint64_t harness_bytes) {
  const Case& spec_case = *candidate.spec_case;
  std::map<std::string, uint64_t> buffers;
  for (size_t index = 0; index < spec_case.problem.operand_count(); ++index) {
    const Tensor& tensor = spec_case.problem.operand(index);
    const uint64_t end = bytes_for(tensor.dtype, spec_case.data[index].offset + tensor.span());
    uint64_t& bytes = buffers[tensor.alias.empty() ? tensor.name : tensor.alias];
    bytes = std::max(bytes, end);
  }
  skip_if_too_large(candidate, buffers,
                    candidate.algorithm ? candidate.algorithm->workspace_bytes : 0, harness_bytes);
}

void skip_if_too_large(Candidate& candidate, const std::map<std::string, uint64_t>& buffers,
                       uint64_t workspace_bytes, uint64_t harness_bytes) {
  const auto skip = [&](const auto&... why) {
    candidate.conclude(ResultStatus::skipped, concat(why...));
  };
  const Backend& backend = *candidate.backend;
  const DeviceInfo& device = backend.device;
  uint64_t device_bytes = workspace_bytes;
  for (const auto& [name, bytes] : buffers) {
    if (device.max_allocation_bytes != 0 && bytes > device.max_allocation_bytes) {
      return skip(name, " needs ", format_bytes(bytes), "; the device's largest allocation is ",
                  format_bytes(device.max_allocation_bytes));
    }
    device_bytes += bytes;
  }
  if (device.memory_bytes != 0 && device_bytes > device.memory_bytes) {
    return skip("needs ", format_bytes(device_bytes), " of device memory; the device has ",
                format_bytes(device.memory_bytes));
  }
  const uint64_t host_bytes = harness_bytes + (device.kind == DeviceKind::cpu ? device_bytes : 0);
  if (host_bytes > available_host_bytes()) {
    return skip("needs about ", format_bytes(host_bytes), " of host memory; ",
                format_bytes(available_host_bytes()), " is available");
  }
  backend.gate->reserve_memory({}, host_slot, harness_bytes, available_host_bytes());
  backend.gate->reserve_memory(
      backend.label, backend.slot, device_bytes,
      backend.slot == host_slot ? available_host_bytes() : device.memory_bytes);
}

}  // namespace assay::harness
