#include "harness/checks/expected_fault.hpp"

#include <algorithm>
#include <cmath>

namespace assay::harness {
namespace {

/// Generated indices and lengths are valid, so the spec may be what is wrong, not the kernel.
std::string doubt_about_spec(const Case& spec_case) {
  bool states_integers = false;
  for (size_t index = 0; index < spec_case.problem.inputs.size(); ++index) {
    const OperandData& data = spec_case.data[index];
    states_integers |=
        is_integer(spec_case.problem.inputs[index].dtype) && (data.values || data.range);
  }
  if (spec_case.expected_fault == Status::ok) {
    return states_integers ? "\nif the spec's values or range are meant to be bad, add expect_error"
                           : "";
  }
  const bool has_empty_input =
      std::ranges::count(spec_case.problem.inputs, 0, &Tensor::element_count) > 0;
  return states_integers || has_empty_input
             ? ""
             : "\nthe spec states no bad index or length, and generated ones are valid";
}

}  // namespace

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
  if (const auto wrong = wrong_fault(expected, reply))
    return failure(*wrong + doubt_about_spec(spec_case));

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
