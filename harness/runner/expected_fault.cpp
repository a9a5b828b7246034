#include "harness/runner/expected_fault.hpp"

#include <algorithm>
#include <cmath>

namespace assay::harness {

std::optional<std::string> wrong_fault(Status expected, const request::Execute::Reply& reply) {
  if (reply.fault == expected) return std::nullopt;
  if (reply.fault == Status::ok) return concat("reported no error; expected ", expected);
  return concat("reported ", reply.fault, " (", reply.fault_message, "); expected ",
                expected == Status::ok ? "no error" : to_string(expected));
}

Judgement judge_fault(const Case& spec_case, const request::Execute::Reply& reply,
                      const MemoryMap& memory, const Images& before, const Images& after) {
  const auto failure = [](std::string message) {
    return Judgement{.passed = false, .error_ratio = INFINITY, .message = std::move(message)};
  };
  const Status expected = spec_case.expected_fault;
  if (const auto wrong = wrong_fault(expected, reply)) return failure(*wrong);

  const Problem& problem = spec_case.problem;
  for (size_t index = problem.inputs.size(); index < problem.operand_count(); ++index) {
    const auto [buffer, offset] = memory.operands[index];
    const auto original = before[buffer].subspan(offset, problem.operand(index).span_bytes());
    std::ranges::copy(original, after[buffer].subspan(offset).begin());
  }
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const size_t buffer = memory.operands[index].buffer;
    if (std::ranges::equal(before[buffer], after[buffer])) continue;
    return failure(concat("reported ", expected, ", but wrote outside its outputs, in or around ",
                          problem.operand(index).name));
  }
  return {};
}

}  // namespace assay::harness
