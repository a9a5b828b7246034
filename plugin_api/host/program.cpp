// Building a program, one checked step at a time.
#include "assay/program.hpp"

#include <algorithm>

#include "assay/op.hpp"

namespace assay::host {
namespace {

View add_variable(Program& program, Tensor tensor, int64_t offset, Program::Role role) {
  const std::string name = tensor.name;
  if (program.find(name) != nullptr) refuse(name, "two tensors are named '", name, "'");
  if (offset < 0 || offset > int64_t{1} << 56) {
    refuse(name, name, " has the offset ", offset, "; expected 0 to 2^56 elements");
  }
  if (!starts_byte(tensor.dtype, offset)) {
    refuse(name, name, " has the offset ", offset, "; expected an even one for ", tensor.dtype);
  }
  if (!tensor.alias.empty()) refuse(name, name, " has an alias; in a program, use a view");
  if (tensor.strides.empty() && tensor.channel_block == 1) lay_out(tensor, Layout::nchw);
  tensor.alignment = size_of(tensor.dtype);
  check_tensor(tensor);
  return program.variables.emplace_back(Program::Variable{{std::move(tensor), offset}, role}).whole;
}

bool holds_values(const Program& program, const Program::Variable& variable) {
  if (variable.role == Program::Role::input) return true;
  return std::ranges::any_of(program.steps, [&](const Program::Step& step) {
    return std::ranges::any_of(step.views, [&](const View& view) {
      return view.tensor.name == variable.whole.tensor.name;
    });
  });
}

void check_access(const Program& program, const std::string& operand, const View& view,
                  bool writes) {
  const Program::Variable& variable = program.variables[program.index_of(view)];
  const Tensor& whole = variable.whole.tensor;
  check_tensor(view.tensor);
  if (view.tensor.dtype != whole.dtype || view.offset < 0 ||
      view.end_byte() > variable.whole.end_byte()) {
    refuse(operand, operand, " is no view of ", whole.name, " ", whole.dtype, whole.shape);
  }
  if (!starts_byte(whole.dtype, view.offset)) {
    refuse(operand, operand, " starts at element ", view.offset, " of ", whole.name,
           ", in the middle of a byte; expected an even offset for ", whole.dtype);
  }
  if (writes && !whole.has_distinct_addresses()) {
    refuse(operand, operand, " writes to ", whole.name, ", whose elements share addresses");
  }
  if (holds_values(program, variable)) return;
  if (!writes) refuse(operand, operand, " reads ", whole.name, " before any step writes it");
  if (view.tensor.element_count() != whole.element_count()) {
    refuse(operand, operand, " is only a part of ", whole.name,
           "; expected the first step that writes it to write all of it");
  }
}

/// Adds an operand, and declares what memory it shares with those before it.
void bind_operand(Program::Step& step, const std::string& name, const View& view, bool writes) {
  Problem& problem = step.problem;
  Tensor tensor = view.tensor;
  tensor.name = name;
  const auto low_bits = static_cast<int64_t>(view.begin_byte() | ASSAY_WORKSPACE_ALIGNMENT);
  tensor.alignment = low_bits & -low_bits;
  for (size_t index = 0; index < step.views.size(); ++index) {
    const View& other = step.views[index];
    if (other.tensor.name != view.tensor.name || other.end_byte() <= view.begin_byte() ||
        view.end_byte() <= other.begin_byte()) {
      continue;
    }
    const Tensor& sharer = problem.operand(index);
    if (other.offset == view.offset && index < problem.inputs.size()) {
      if (tensor.alias.empty()) tensor.alias = sharer.name;
    } else if (writes) {
      refuse(name, name, " overlaps ", sharer.name, " within ", view.tensor.name,
             "; expected it to be the same view as an input, or to lie apart");
    }
  }
  (writes ? problem.outputs : problem.inputs).push_back(std::move(tensor));
  step.views.push_back(view);
}

}  // namespace

View Program::input(Tensor tensor, int64_t offset) {
  return add_variable(*this, std::move(tensor), offset, Role::input);
}

View Program::declare(Tensor tensor, int64_t offset) {
  return add_variable(*this, std::move(tensor), offset, Role::intermediate);
}

void Program::keep(const View& view) {
  Role& role = variables[index_of(view)].role;
  if (role == Role::intermediate) role = Role::result;
}

void Program::add(const Call& call) {
  Step step{
      {.op = call.op, .math = call.math, .attributes = call.attributes, .definer = call.definer}};
  step.problem.definer = definer_of(step.problem, Definer::user);
  if (const OpDefinition* op = find_op(step.problem)) step.problem.version = op->version;
  for (const bool writes : {false, true}) {
    for (const auto& [name, view] : writes ? call.outputs : call.inputs) {
      check_access(*this, name, view, writes);
      bind_operand(step, name, view, writes);
    }
  }
  step.problem = resolve(std::move(step.problem));
  step.problem.definer = call.definer;
  steps.push_back(std::move(step));
}

View Program::apply(const std::string& name, const std::string& op, const Operands& inputs,
                    const Attributes& attributes) {
  const OpDefinition* definition = find_op(op);
  if (definition == nullptr) refuse(op, "cannot infer the output of the unknown op '", op, "'");
  Step step{{.op = op, .attributes = attributes}};
  resolve_attributes(*definition, step.problem);
  for (const auto& [operand, view] : inputs) bind_operand(step, operand, view, false);

  const std::string& operand = definition->outputs.front().name;
  const std::optional<Dims> shape = definition->infer_shape(step.problem, operand);
  if (!shape) refuse(operand, op, " cannot infer the shape of ", operand, "; declare it");
  Tensor output{.name = operand, .shape = *shape};
  if (!inputs.empty()) output.dtype = inputs.front().second.tensor.dtype;
  definition->suggest_type(step.problem, output);
  output.name = name;
  View view = declare(std::move(output));
  try {
    add({op, inputs, {{operand, view}}, attributes, Math::strict, Definer::assay});
  } catch (const Error&) {
    variables.pop_back();
    throw;
  }
  return view;
}

const Program::Variable* Program::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      variables, [&](const Variable& variable) { return variable.whole.tensor.name == name; });
  return found == variables.end() ? nullptr : &*found;
}

size_t Program::index_of(const View& view) const {
  const std::string& name = view.tensor.name;
  const Variable* variable = find(name);
  if (variable == nullptr) refuse(name, "the program has no tensor '", name, "'");
  return variable - variables.data();
}

std::string Program::describe_step(size_t index) const {
  const Step& step = steps.at(index);
  std::vector<std::string> written;
  for (size_t operand = step.problem.inputs.size(); operand < step.views.size(); ++operand) {
    written.push_back(step.views[operand].tensor.name);
  }
  return concat("step ", index + 1, " (", step.problem.op, " -> ", join(written), ")");
}

}  // namespace assay::host
