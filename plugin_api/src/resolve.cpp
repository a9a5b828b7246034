// The rules that hold for every op.
#include <algorithm>
#include <set>

#include "assay/op.hpp"

namespace assay {
namespace {

template <class Definition>
const Definition& definition_of(const std::vector<Definition>& known, const std::string& name,
                                const std::string& what) {
  std::vector<std::string> names;
  for (const Definition& definition : known) {
    if (definition.name == name) return definition;
    names.push_back(definition.name);
  }
  throw Error(Status::unsupported, unknown_name(what, name, names), name);
}

template <class... Alternatives>
bool holds_any(const Attribute& value) {
  return (std::holds_alternative<Alternatives>(value) || ...);
}

void check_attribute(const AttributeDefinition& definition, Attribute& value) {
  // A default may be a word, which the op's check replaces by the value that it stands for.
  if (value == definition.fallback) return;
  const auto expect = [&](bool holds, std::string_view expected) {
    if (!holds) {
      refuse(definition.name, definition.name, " is ", describe(value), "; expected ", expected);
    }
  };
  switch (definition.type) {
    case AttributeType::boolean: return expect(holds_any<bool>(value), "true or false");
    case AttributeType::integer: return expect(holds_any<int64_t>(value), "an integer");
    case AttributeType::real:
      if (const auto* whole = std::get_if<int64_t>(&value)) value = static_cast<double>(*whole);
      return expect(holds_any<double>(value), "a number");
    case AttributeType::number: return expect(holds_any<int64_t, double>(value), "a number");
    case AttributeType::text: return expect(holds_any<std::string>(value), "a string");
    case AttributeType::choice: {
      const auto& choices = definition.choices;
      if (std::find(choices.begin(), choices.end(), describe(value)) != choices.end()) return;
      throw Error(Status::unsupported, unknown_name(definition.name, describe(value), choices),
                  definition.name);
    }
    case AttributeType::int_per_axis:
      return expect(holds_any<int64_t, Dims>(value), "an integer, or one per axis");
    case AttributeType::bool_per_axis:
      return expect(holds_any<bool, Dims>(value), "true or false, or one per axis");
    case AttributeType::padding:
      return expect(holds_any<int64_t, Dims, IntPairs>(value) || describe(value) == "same",
                    "an integer, one per axis, [[before, after], ...] or same");
  }
}

void check_operand_names(const Problem& problem, const std::vector<Tensor>& tensors,
                         const std::vector<OperandDefinition>& definitions, const char* side) {
  for (const Tensor& tensor : tensors) {
    definition_of(definitions, tensor.name, concat(problem.op, " ", side));
  }
  for (const OperandDefinition& definition : definitions) {
    if (!definition.optional && problem.find(definition.name) == nullptr) {
      refuse(definition.name, problem.op, " needs the ", side, " '", definition.name, "'");
    }
  }
}

void resolve_tensors(Problem& problem) {
  std::set<std::string> names;
  for (auto* tensors : {&problem.inputs, &problem.outputs}) {
    for (Tensor& tensor : *tensors) {
      if (!names.insert(tensor.name).second) {
        refuse(tensor.name, "two operands are named '", tensor.name, "'");
      }
      if (tensor.strides.empty() && tensor.channel_block == 1) lay_out(tensor, Layout::nchw);
      if (tensor.alignment == 0) tensor.alignment = size_of(tensor.dtype);
      check_tensor(tensor);
    }
  }
  for (const Tensor& output : problem.outputs) {
    if (!output.has_distinct_addresses()) {
      refuse(output.name, "the output ", output.name, " overlaps itself: shape ", output.shape,
             " with strides ", output.strides);
    }
  }
}

void refuse_narrow_types(const Problem& problem) {
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    if (!is_narrow(tensor.dtype)) continue;
    refuse(tensor.name, tensor.name, " is ", tensor.dtype, ", which ", problem.op,
           " does not take; use cast to convert");
  }
}

/// The input that owns the memory of `tensor`, or `tensor` itself.
const Tensor& owner_of(const Problem& problem, const Tensor& tensor) {
  const Tensor* owner = &tensor;
  for (size_t hops = 0; !owner->alias.empty(); ++hops) {
    if (hops > problem.inputs.size()) refuse(tensor.name, "the alias of ", tensor.name, " loops");
    owner = &definition_of(problem.inputs, owner->alias, "input to alias");
  }
  return *owner;
}

/// Points every alias straight at its memory's owner, and checks what outputs overwrite.
void resolve_aliases(Problem& problem, const OpDefinition* op) {
  for (auto* tensors : {&problem.inputs, &problem.outputs}) {
    for (Tensor& tensor : *tensors) {
      if (tensor.alias.empty()) continue;
      const Tensor& owner = owner_of(problem, tensor);
      if (owner.dtype != tensor.dtype) {
        refuse(tensor.name, tensor.name, " is ", tensor.dtype, " but aliases ", owner.name,
               ", which is ", owner.dtype);
      }
      tensor.alias = owner.name;
    }
  }
  for (const Tensor& output : problem.outputs) {
    if (output.alias.empty()) continue;
    for (const Tensor& input : problem.inputs) {
      if (input.name != output.alias && input.alias != output.alias) continue;
      if (op != nullptr) {
        const auto& allowed = definition_of(op->outputs, output.name, "output").may_alias;
        if (std::find(allowed.begin(), allowed.end(), input.name) == allowed.end()) {
          refuse(output.name, output.name, " may not share memory with ", input.name, " in ",
                 problem.op, allowed.empty() ? "" : "; it may alias " + join(allowed, " or "));
        }
      }
      if (!same_view(output, input)) {
        refuse(output.name, output.name, " ", output.shape, " with strides ", output.strides,
               " must be the same view as ", input.name, " ", input.shape, " with strides ",
               input.strides, " to share its memory");
      }
    }
  }
}

}  // namespace

void resolve_attributes(const OpDefinition& op, Problem& problem) {
  for (auto& [name, value] : problem.attributes) {
    check_attribute(definition_of(op.attributes, name, op.name + " attribute"), value);
  }
  for (const AttributeDefinition& definition : op.attributes) {
    if (problem.attributes.contains(definition.name)) continue;
    if (!definition.fallback) {
      refuse(definition.name, op.name, " needs the attribute '", definition.name, "'");
    }
    problem.attributes.emplace(definition.name, *definition.fallback);
  }
}

Problem resolve(Problem problem) {
  const OpDefinition* op = find_op(problem);
  resolve_tensors(problem);
  if (op != nullptr) {
    if (problem.version != op->version) {
      fail(Status::unsupported, problem.op, " version ", problem.version, " is unknown; expected ",
           op->version);
    }
    if (op->name_operands) {
      resolve_aliases(problem, nullptr);
    } else {
      check_operand_names(problem, problem.inputs, op->inputs, "input");
      check_operand_names(problem, problem.outputs, op->outputs, "output");
    }
    if (!op->takes_narrow_types) refuse_narrow_types(problem);
    resolve_attributes(*op, problem);
    for (const Tensor& output : problem.outputs) {
      const std::optional<Dims> shape = op->infer_shape(problem, output.name);
      if (shape && *shape != output.shape) {
        refuse(output.name, output.name, " has the shape ", output.shape, "; expected ", *shape);
      }
    }
    op->check(problem);
  }
  if (op == nullptr || !op->name_operands) resolve_aliases(problem, op);
  return problem;
}

}  // namespace assay
