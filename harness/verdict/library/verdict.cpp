// assay/verdict.hpp: from a Check to an Examination.
#include "assay/verdict.hpp"

#include "harness/verdict/examination.hpp"
#include "harness/verdict/library/callable_executor.hpp"
#include "reference/defined/defined_op.hpp"

namespace assay {
namespace {

Problem resolved_problem(const Check& check) {
  Problem problem = check.problem;
  problem.definer = check.formula.empty() ? Definer::assay : Definer::user;
  const OpDefinition* op = find_op(problem);
  if (op == nullptr && check.formula.empty()) {
    std::vector<std::string> known;
    for (const auto& each : all_ops()) known.push_back(each.first);
    refuse("op", unknown_name("op", problem.op, known), "; or give the op a formula");
  }
  if (problem.outputs.empty()) refuse("outputs", problem.op, " has no outputs to judge");

  problem.inputs = resolve({.inputs = problem.inputs}).inputs;
  if (op != nullptr) resolve_attributes(*op, problem);
  for (Tensor& output : problem.outputs) {
    if (!output.shape.empty()) continue;
    output.shape = op != nullptr ? op->infer_shape(problem, output.name).value_or(Dims{})
                                 : expr::shape_of(problem, check.formula, output.name);
  }
  return resolve(std::move(problem));
}

reference::Array gathered(const Tensor& tensor, const void* memory) {
  reference::Array values(tensor.dtype, tensor.element_count());
  if (values.size() == 0) return values;
  if (memory == nullptr) refuse(tensor.name, "the address of ", tensor.name, " is null");
  reference::gather(tensor, static_cast<const std::byte*>(memory), values);
  return values;
}

void check_range(const Tensor& input, ValueRange range) {
  const auto fits = [&](double end) {
    if (is_float(input.dtype)) return std::isfinite(reference::nearest_float(input.dtype, end));
    return reference::round_to(input.dtype, end) == end;
  };
  if (range.low <= range.high && fits(range.low) && fits(range.high)) return;
  refuse(input.name, "the range of ", input.name, " is [", range.low, ", ", range.high,
         "]; expected finite values of ", input.dtype, ", the lower first");
}

harness::OperandData operand_data(const Tensor& input, const InputData& stated) {
  if (stated.values != nullptr && stated.range) {
    refuse(input.name, input.name, " has both values and a range; expected one");
  }
  if (stated.fixed == true && stated.values == nullptr) {
    refuse(input.name, input.name, " is fixed, but has no values");
  }
  if (stated.range) check_range(input, *stated.range);
  harness::OperandData data{.range = stated.range, .fixed = stated.fixed};
  if (stated.values != nullptr) data.values = gathered(input, stated.values);
  return data;
}

/// A Check in the terms of an Examination.
struct ResolvedCheck {
  explicit ResolvedCheck(const Check& check)
      : problem(resolved_problem(check)),
        oracle(check.formula.empty()
                   ? reference::oracle_for(problem.op)
                   : reference::formula_oracle(problem, check.formula,
                                               check.f32_intermediates
                                                   ? reference::Intermediates::f32
                                                   : reference::Intermediates::case_type)),
        data(problem.operand_count()) {
    if (const auto violation = contract_violation(check.contract, problem, oracle.combination)) {
      refuse("contract", "the contract is not allowed: ", *violation);
    }
  }

  Problem problem;
  reference::Oracle oracle;
  std::vector<harness::OperandData> data;
};

void check_operand_count(const Problem& problem, size_t count) {
  if (count == problem.operand_count()) return;
  std::vector<std::string> names;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    names.push_back(problem.operand(index).name);
  }
  refuse("operands", "there are ", count, " pointers; expected one each for ", join(names));
}

}  // namespace

void detail::check_parameters(const Problem& problem, const std::vector<size_t>& element_sizes) {
  check_operand_count(problem, element_sizes.size());
  for (size_t index = 0; index < element_sizes.size(); ++index) {
    const Tensor& operand = problem.operand(index);
    const auto size = static_cast<int64_t>(element_sizes[index]);
    if (size == 0 || size == size_of(operand.dtype)) continue;
    refuse(operand.name, operand.name, " is ", operand.dtype,
           ", but the kernel takes it as elements of ", size, " bytes");
  }
}

Verdict judge(const Check& check, const std::vector<const void*>& operands) {
  const harness::DefaultFloatEnvironment environment;
  ResolvedCheck resolved(check);
  const Problem& problem = resolved.problem;
  check_operand_count(problem, operands.size());
  std::vector<reference::Array> outputs;
  for (size_t index = 0; index < operands.size(); ++index) {
    const Tensor& operand = problem.operand(index);
    reference::Array values = gathered(operand, operands[index]);
    if (index < problem.inputs.size()) {
      resolved.data[index] = {.values = std::move(values), .fixed = true};
    } else {
      outputs.push_back(std::move(values));
    }
  }
  return harness::Examination(problem, resolved.oracle, resolved.data, check.seed, true)
      .judge(check.contract, outputs);
}

Verdict examine(const Check& check, const Kernel& kernel, const Memory& memory) {
  const harness::DefaultFloatEnvironment environment;
  ResolvedCheck resolved(check);
  const Problem& problem = resolved.problem;
  for (const auto& [name, stated] : check.data) {
    const auto input = std::ranges::find(problem.inputs, name, &Tensor::name);
    if (input == problem.inputs.end()) refuse(name, problem.op, " has no input '", name, "'");
    resolved.data[input - problem.inputs.begin()] = operand_data(*input, stated);
  }
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& operand = problem.operand(index);
    if (operand.alignment <= static_cast<int64_t>(harness::operand_alignment)) continue;
    refuse(operand.name, operand.name, " needs an alignment of ", operand.alignment,
           " bytes; expected at most ", harness::operand_alignment);
  }
  const harness::Examination examination(problem, resolved.oracle, resolved.data, check.seed);
  harness::CallableExecutor executor(kernel, check.contract, memory, environment,
                                     examination.memory());
  return examination
      .examine(std::array<harness::Executor*, 1>{&executor}, executor.before(), executor.after())
      .front();
}

}  // namespace assay
