#include "harness/verdict/data_fault.hpp"

#include <algorithm>
#include <cmath>

namespace assay::harness {
namespace {

/// Generated indices and lengths are valid, so the spec may be what is wrong, not the kernel.
std::string doubt_about_spec(const Problem& problem, const std::vector<OperandData>& data,
                             Status expected) {
  bool states_integers = false;
  for (size_t index = 0; index < problem.inputs.size(); ++index) {
    states_integers |=
        is_integer(problem.inputs[index].dtype) && (data[index].values || data[index].range);
  }
  if (expected == Status::ok) {
    return states_integers ? "\nif the spec's values or range are meant to be bad, add expect_error"
                           : "";
  }
  const bool has_empty_input = std::ranges::count(problem.inputs, 0, &Tensor::element_count) > 0;
  return states_integers || has_empty_input
             ? ""
             : "\nthe spec states no bad index or length, and generated ones are valid";
}

}  // namespace

std::optional<std::string> unexpected_fault(Status expected, const ExecutionReport& report) {
  if (report.fault == expected) return std::nullopt;
  if (report.fault == Status::ok) return concat("reported no error; expected ", expected);
  return concat("reported ", report.fault, " (", report.fault_message, "); expected ",
                expected == Status::ok ? "no error" : to_string(expected));
}

Verdict judge_data_fault(const Problem& problem, const std::vector<OperandData>& data,
                         Status expected, const ExecutionReport& report, const MemoryMap& memory,
                         const Images& before, const Images& after) {
  const auto failure = [](std::string message) {
    return Verdict{.passed = false, .error_ratio = INFINITY, .message = std::move(message)};
  };
  if (const auto wrong = unexpected_fault(expected, report))
    return failure(*wrong + doubt_about_spec(problem, data, expected));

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
