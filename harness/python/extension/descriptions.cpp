#include "harness/python/extension/descriptions.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

namespace assay::python {
namespace {

nb::object backend_class(const char* name) {
  return nb::module_::import_("assay.backend").attr(name);
}

template <class Values>
nb::tuple tuple_of(const Values& values) {
  return nb::tuple(nb::cast(values));
}

nb::object tensor_object(const Tensor& tensor, bool is_optional) {
  nb::object quantization = nb::none();
  if (const std::optional<Quantization>& scaled = tensor.quantization) {
    quantization = backend_class("Quantization")(
        scaled->scales, scaled->zero_points,
        scaled->per_axis() ? std::optional(scaled->axis) : std::nullopt);
  }
  return backend_class("Tensor")(tensor.name, to_string(tensor.dtype), tuple_of(tensor.shape),
                                 tuple_of(tensor.strides), tensor.channel_block, quantization,
                                 tensor.alias.empty() ? std::nullopt : std::optional(tensor.alias),
                                 is_optional);
}

/// In the order of `definitions`, if there are any.
nb::tuple tensor_objects(const std::vector<Tensor>& tensors, const Problem& problem,
                         const std::vector<OperandDefinition>* definitions) {
  nb::list ordered;
  if (definitions == nullptr) {
    for (const Tensor& tensor : tensors) ordered.append(tensor_object(tensor, false));
  } else {
    for (const OperandDefinition& definition : *definitions) {
      if (const Tensor* tensor = problem.find(definition.name))
        ordered.append(tensor_object(*tensor, definition.optional));
    }
  }
  return nb::tuple(ordered);
}

std::vector<std::string> names_of(const std::vector<OperandDefinition>& operands) {
  std::vector<std::string> names(operands.size());
  std::ranges::transform(operands, names.begin(), &OperandDefinition::name);
  return names;
}

/// A resolved attribute may be spelled unlike its default, as an axis of -1 is.
bool has_default_value(const Problem& problem, const std::string& attribute) {
  Problem without = problem;
  without.attributes.erase(attribute);
  try {
    return resolve(without) == problem;
  } catch (const Error&) {
    return false;
  }
}

Contract contract_from(nb::handle stated) {
  const auto flag = [&](const char* name) { return nb::cast<bool>(stated.attr(name)); };
  Contract contract{.operand_bits = nb::cast<int>(stated.attr("operand_bits")),
                    .truncates = flag("truncates"),
                    .flushes_subnormals = flag("flushes_subnormals"),
                    .fixed_point = flag("fixed_point"),
                    .deterministic = flag("deterministic"),
                    .spreads_non_finite = flag("spreads_non_finite")};
  contract.partial_sum_bits = nb::cast<int>(stated.attr("partial_sum_bits"));
  contract.partial_sum_terms = nb::cast<int>(stated.attr("partial_sum_terms"));
  if (const auto name = nb::cast<std::optional<std::string>>(stated.attr("accumulator"))) {
    contract.accumulator = parse_dtype(*name);
    if (!contract.accumulator) fail(Status::invalid_argument, "unknown accumulator '", *name, "'");
  }
  const auto transform = nb::cast<std::string>(stated.attr("transform"));
  for (const Transform known : {Transform::none, Transform::winograd, Transform::fft}) {
    if (to_string(known) != transform) continue;
    contract.transform = known;
    return contract;
  }
  fail(Status::invalid_argument, "unknown transform '", transform, "'");
}

}  // namespace

nb::object to_python(const Problem& problem) {
  const OpDefinition* op = find_op(problem);
  const bool has_fixed_names = op != nullptr && !op->name_operands;
  std::vector<std::string> defaults;
  for (const auto& [name, value] : problem.attributes) {
    if (op != nullptr && has_default_value(problem, name)) defaults.push_back(name);
  }
  return backend_class("Problem")(
      problem.op, to_string(problem.math),
      tensor_objects(problem.inputs, problem, has_fixed_names ? &op->inputs : nullptr),
      tensor_objects(problem.outputs, problem, has_fixed_names ? &op->outputs : nullptr),
      problem.attributes, nb::frozenset(nb::cast(defaults)),
      op == nullptr ? nb::object(nb::none()) : tuple_of(input_names(problem.op)),
      tuple_of(has_fixed_names ? names_of(op->outputs) : std::vector<std::string>()));
}

std::vector<std::string> input_names(const std::string& op) {
  const OpDefinition* definition = find_op(op);
  if (definition == nullptr || definition->name_operands) return {};
  return names_of(definition->inputs);
}

Algorithm algorithm_from(nb::handle algorithm) {
  return {.name = nb::cast<std::string>(algorithm.attr("name")),
          .library = nb::cast<std::string>(algorithm.attr("library")),
          .contract = contract_from(algorithm.attr("contract"))};
}

}  // namespace assay::python
