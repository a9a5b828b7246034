// Which contracts a problem allows. A declaration widens a bound or lifts a check, so one that no
// algorithm for the problem could need is refused: it could only hide a fault.
#include <algorithm>

#include "assay/algorithm.hpp"
#include "assay/ops/conv.hpp"
#include "assay/ops/expr.hpp"
#include "assay/ops/scaled_matmul.hpp"

namespace assay {
namespace {

/// One less than Hopper has, so that a count of its fraction bits alone is taken too.
constexpr int least_partial_sum_bits = 13;

bool sums_in_its_own_16_bits(const Contract& contract, const Problem& problem) {
  return problem.math == Math::fast && !problem.inputs.empty() &&
         contract.accumulator == problem.inputs.front().dtype &&
         is_float(problem.inputs.front().dtype) && size_of(problem.inputs.front().dtype) == 2;
}

std::optional<std::string> forbidden_by_math(const Contract& contract, const Problem& problem) {
  const DType ordinary = ordinary_accumulator(problem);
  const DType operands = problem.inputs.empty() ? ordinary : problem.inputs.front().dtype;
  if (contract.fast_math && problem.math != Math::fast) {
    return concat("math ", problem.math, " does not allow fast math");
  }
  if (contract.operand_bits != 0) {
    if (problem.math < Math::tf32 || operands != DType::f32 || contract.operand_bits < tf32_bits) {
      return concat("math ", problem.math, " does not allow cutting ", operands, " operands to ",
                    contract.operand_bits, " bits");
    }
    if (contract.transform != Transform::none) {
      return "a transform must keep its operands in full precision";
    }
  }
  if (contract.partial_sum_bits != 0) {
    const int terms = contract.partial_sum_terms;
    if (contract.partial_sum_bits < least_partial_sum_bits) {
      return concat("a partial sum needs at least ", least_partial_sum_bits, " bits");
    }
    if (problem.math != Math::fast && (terms == 0 || terms > fp8_partial_sums.partial_sum_terms)) {
      return concat("math ", problem.math, " needs partial sums to move to f32 at least every ",
                    fp8_partial_sums.partial_sum_terms, " terms");
    }
  }
  if (const auto declared = contract.accumulator) {
    const bool wide_enough =
        is_float(*declared) ? size_of(*declared) >= size_of(ordinary) : !is_float(operands);
    if (!wide_enough && !sums_in_its_own_16_bits(contract, problem)) {
      return concat("math ", problem.math, " does not allow summing ", operands, " in ", *declared);
    }
  }
  return std::nullopt;
}

template <class Test>
bool any_operand(const Problem& problem, const Test& test) {
  return std::ranges::any_of(problem.inputs, test) || std::ranges::any_of(problem.outputs, test);
}

/// Whether the op computes in floats. A product of integers may still have a float bias or output.
bool has_float_terms(const Problem& problem) {
  if (problem.op == "expr" || find_op(problem) == nullptr) return true;
  return std::ranges::any_of(problem.inputs, [](const Tensor& input) {
    return is_float(input.dtype) && input.name != "bias" && input.name != "side";
  });
}

bool requantizes(const Problem& problem) {
  return !has_float_terms(problem) && any_operand(problem, [](const Tensor& tensor) {
    return tensor.quantization.has_value();
  }) && std::ranges::any_of(problem.outputs, [](const Tensor& output) {
    return is_integer(output.dtype);
  });
}

std::optional<std::string> senseless_declaration(const Contract& contract, const Problem& problem,
                                                 Combination combination) {
  const auto in_floats = [&](Combination least) {
    return combination >= least && has_float_terms(problem);
  };
  const auto only_for = [&](const Contract& part, std::string_view what) {
    return concat("'", describe(part), "' is only for ", what, ", which this ", problem.op,
                  " is not");
  };
  if (contract.transform > Transform::fft) {
    return concat("there is no transform ", static_cast<AssayTransform>(contract.transform));
  }
  if (contract.transform != Transform::none && !in_floats(Combination::convolution)) {
    return only_for({.transform = contract.transform}, "a float convolution of several taps");
  }
  if (contract.operand_bits != 0 && !in_floats(Combination::products)) {
    return only_for({.operand_bits = contract.operand_bits}, "a sum of float products");
  }
  const bool has_fp8 = std::ranges::any_of(problem.inputs, is_fp8, &Tensor::dtype);
  if (contract.partial_sum_bits != 0 && !(has_fp8 && in_floats(Combination::products))) {
    return only_for({.partial_sum_bits = contract.partial_sum_bits,
                     .partial_sum_terms = contract.partial_sum_terms},
                    "a sum of products of 8-bit floats");
  }
  if (contract.partial_sum_terms < 0 ||
      (contract.partial_sum_terms > 0 && contract.partial_sum_bits == 0)) {
    return "partial_sum_terms is a count, which goes with partial_sum_bits";
  }
  if (contract.spreads_non_finite && !in_floats(Combination::products)) {
    return only_for({.spreads_non_finite = true}, "a sum of float products");
  }
  if (contract.truncates && !in_floats(Combination::sum)) {
    return only_for({.truncates = true}, "a sum of floats");
  }
  if (!contract.deterministic && combination == Combination::none &&
      !may_meet_subnormals(problem)) {
    return only_for({.deterministic = false}, "an op with floats or scales, or with an order");
  }
  if (contract.fixed_point && !requantizes(problem)) {
    return only_for({.fixed_point = true}, "an op from quantized integers to integers");
  }
  if (contract.flushes_subnormals && !may_meet_subnormals(problem)) {
    return only_for({.flushes_subnormals = true}, "an op with floats or scales");
  }
  if (const auto sums = contract.accumulator; sums && combination >= Combination::sum &&
                                              size_of(*sums) < size_of(DType::i32) &&
                                              !sums_in_its_own_16_bits(contract, problem)) {
    return concat("the sums of ", problem.op, " need at least 32 bits, which ", *sums, " lacks");
  }
  return std::nullopt;
}

}  // namespace

Combination expr::combination_of(const Graph& graph) {
  Combination most = Combination::none;
  bool multiplies = false;
  for (const Node& node : graph.nodes) {
    multiplies |= node.function == "mul" || node.function == "square";
    if (node.kind != Kind::reduce) continue;
    const bool picks = node.function.ends_with("max") || node.function.ends_with("min");
    most = std::max(most, picks        ? Combination::choice
                          : multiplies ? Combination::products
                                       : Combination::sum);
  }
  return most;
}

Combination combination_of(const Problem& problem) {
  const OpDefinition* op = find_op(problem);
  if (op == nullptr) return Combination::convolution;
  if (problem.op == "expr") return combination_of(expr::graph_of(problem));
  const bool is_pointwise = op->combination == Combination::convolution &&
                            conv_geometry(problem).volume(&ConvAxis::taps) == 1;
  return is_pointwise ? Combination::products : op->combination;
}

bool may_meet_subnormals(const Problem& problem) {
  return has_float_terms(problem) || any_operand(problem, [](const Tensor& tensor) {
           return is_float(tensor.dtype) || tensor.quantization;
         });
}

std::optional<std::string> contract_violation(const Contract& contract, const Problem& problem,
                                              std::optional<Combination> combination) {
  if (contract == Contract{}) return std::nullopt;
  if (auto reason = forbidden_by_math(contract, problem)) return reason;
  return senseless_declaration(contract, problem,
                               combination ? *combination : combination_of(problem));
}

Contract allowed_by(Math math, Contract declared) {
  declared.fast_math |= math == Math::fast;
  declared.flushes_subnormals |= declared.fast_math;
  return declared;
}

std::string describe(const Contract& contract) {
  std::vector<std::string> parts;
  if (contract.operand_bits != 0) {
    parts.push_back(contract.operand_bits == tf32_bits
                        ? "tf32"
                        : concat(contract.operand_bits, "-bit operands"));
  }
  if (contract.accumulator) parts.push_back(concat(*contract.accumulator, " sums"));
  if (contract.partial_sum_bits != 0) {
    const int terms = contract.partial_sum_terms;
    parts.push_back(concat(contract.partial_sum_bits, "-bit sums of ",
                           terms == 0 ? "all" : concat(terms), " terms"));
  }
  if (contract.transform != Transform::none) parts.push_back(to_string(contract.transform));
  if (contract.truncates) parts.emplace_back("truncates");
  if (contract.flushes_subnormals) parts.emplace_back("flushes subnormals");
  if (contract.fixed_point) parts.emplace_back("fixed point");
  if (!contract.deterministic) parts.emplace_back("nondeterministic");
  if (contract.spreads_non_finite) parts.emplace_back("spreads NaN");
  return join(parts);
}

}  // namespace assay
