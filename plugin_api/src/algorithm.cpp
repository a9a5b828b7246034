#include "assay/algorithm.hpp"

#include <algorithm>

namespace assay {

std::string to_string(Transform transform) {
  switch (transform) {
    case Transform::none: return "none";
    case Transform::winograd: return "winograd";
    case Transform::fft: return "fft";
  }
  return "other";
}

DType ordinary_accumulator(const Problem& problem) {
  const bool wide = std::any_of(problem.inputs.begin(), problem.inputs.end(),
                                [](const Tensor& input) { return input.dtype == DType::f64; });
  return wide ? DType::f64 : DType::f32;
}

std::optional<std::string> contract_violation(const Contract& contract, const Problem& problem) {
  const DType ordinary = ordinary_accumulator(problem);
  const DType operands = problem.inputs.empty() ? ordinary : problem.inputs.front().dtype;
  if (contract.operand_bits != 0) {
    if (problem.math != Math::tf32 || operands != DType::f32 || contract.operand_bits < tf32_bits) {
      return concat("math ", problem.math, " does not allow cutting ", operands, " operands to ",
                    contract.operand_bits, " bits");
    }
    if (contract.transform != Transform::none) {
      return "a transform must keep its operands in full precision";
    }
  }
  if (const auto declared = contract.accumulator) {
    const bool wide_enough =
        is_float(*declared) ? size_of(*declared) >= size_of(ordinary) : !is_float(operands);
    if (!wide_enough) {
      return concat("math ", problem.math, " does not allow summing ", operands, " in ", *declared);
    }
  }
  return std::nullopt;
}

std::string describe(const Knobs& knobs) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : knobs) settings.push_back(concat(name, "=", value));
  return join(settings, ",");
}

}  // namespace assay
