#include "harness/fuzz/draft.hpp"

#include <numeric>

#include "assay/fault.hpp"
#include "harness/cases/writer.hpp"
#include "harness/verdict/inputs.hpp"

namespace assay::harness {
namespace {

template <class Key>
std::vector<int> axes_sorted_by(int rank, Key key) {
  std::vector<int> order(rank);
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, {}, key);
  return order;
}

std::vector<AxisPlacement> placements_of(const Tensor& tensor) {
  std::vector<AxisPlacement> axes(tensor.rank());
  int64_t depth = 0;
  int64_t dense = 1;
  for (const int axis : axes_sorted_by(tensor.rank(), [&](int each) {
         return std::pair(tensor.strides[each], tensor.shape[each] > 1);
       })) {
    const int64_t stride = tensor.strides[axis];
    const bool has_gap = stride != 0 && tensor.channel_block == 1;
    axes[axis] = {depth++, has_gap ? stride - dense : 0, stride == 0};
    if (stride != 0) dense = stride * std::max<int64_t>(tensor.shape[axis], 1);
  }
  return axes;
}

/// Makes the strides and the scales fit the shape.
void fit_to_shape(DraftOperand& operand) {
  Tensor& tensor = operand.tensor;
  // This also refuses a shape whose size overflows.
  const int64_t block = tensor.rank() < 3 ? 1 : tensor.channel_block;
  lay_out(tensor, block == 4 ? Layout::nchw4 : block == 32 ? Layout::nchw32 : Layout::nchw);
  if (operand.axes.size() != tensor.shape.size()) operand.pack();
  if (tensor.channel_block == 1) {
    constexpr int64_t beyond_any_memory = int64_t{1} << 40;
    int64_t dense = 1;
    for (const int axis :
         axes_sorted_by(tensor.rank(), [&](int each) { return operand.axes[each].depth; })) {
      const AxisPlacement& placement = operand.axes[axis];
      const int64_t stride = placement.broadcasts ? 0 : std::max<int64_t>(dense + placement.gap, 1);
      const int64_t extent = std::max<int64_t>(tensor.shape[axis], 1);
      if (stride > beyond_any_memory / extent) refuse(tensor.name, "too large");
      tensor.strides[axis] = stride;
      if (stride != 0) dense = stride * extent;
    }
  }
  if (auto& quantization = tensor.quantization; quantization && quantization->per_axis()) {
    if (quantization->axis >= tensor.rank()) refuse(tensor.name, "no such axis");
    const Quantization old = *quantization;
    *quantization = {.axis = old.axis};
    for (int64_t index = 0; index < tensor.shape[old.axis]; ++index) {
      const bool had_none = old.scales.empty();
      quantization->scales.push_back(had_none ? 1 : old.scales[index % old.scales.size()]);
      quantization->zero_points.push_back(had_none ? 0
                                                   : old.zero_points[index % old.scales.size()]);
    }
  }
  tensor.alignment = size_of(tensor.dtype);
  check_tensor(tensor);
}

DraftOperand* operand_named(Draft& draft, const std::string& name) {
  for (DraftOperand& operand : draft.operands) {
    if (operand.tensor.name == name) return &operand;
  }
  return nullptr;
}

/// What `op`'s shape rules see of a draft. A gradient dNAME stands in for a missing input NAME.
Problem inputs_for(const OpDefinition& op, Draft& draft) {
  Problem problem{.op = op.name};
  for (const AttributeDefinition& attribute : op.attributes) {
    const auto stated = draft.attributes.find(attribute.name);
    if (stated != draft.attributes.end()) problem.attributes.insert(*stated);
  }
  resolve_attributes(op, problem);
  for (const OperandDefinition& input : op.inputs) {
    DraftOperand* operand = operand_named(draft, input.name);
    if (operand == nullptr) operand = operand_named(draft, "d" + input.name);
    if (operand == nullptr && input.optional) continue;
    if (operand == nullptr) refuse(input.name, "missing");
    fit_to_shape(*operand);
    problem.inputs.emplace_back(operand->tensor).name = input.name;
  }
  return problem;
}

/// Null for an op whose operands have any names: all its shapes are edited as they stand.
const OpDefinition* op_with_fixed_operands(const Draft& draft, std::string_view name) {
  const OpDefinition* op = draft.reference ? nullptr : find_op(name);
  return op == nullptr || op->name_operands ? nullptr : op;
}

/// Inputs such as conv's `side`, or the `dy` of NAME_backward, have the shape of the forward op's
/// result. With `discovers`, this finds them in a valid draft.
void follow_forward_result(Draft& draft, bool discovers) {
  const OpDefinition* op =
      op_with_fixed_operands(draft, draft.op.substr(0, draft.op.find("_backward")));
  if (op == nullptr) return;
  const std::optional<Dims> result =
      op->infer_shape(inputs_for(*op, draft), op->outputs.front().name);
  for (DraftOperand& operand : draft.operands) {
    if (operand.is_output || !result) continue;
    const auto input = std::ranges::find(op->inputs, operand.tensor.name, &OperandDefinition::name);
    const bool may_follow = input == op->inputs.end() || input->optional;
    if (discovers) operand.is_derived = may_follow && operand.tensor.shape == *result;
    if (operand.is_derived) operand.tensor.shape = *result;
  }
}

void infer_outputs(Draft& draft) {
  const OpDefinition* op = op_with_fixed_operands(draft, draft.op);
  if (op == nullptr) return;
  const Problem problem = inputs_for(*op, draft);
  for (DraftOperand& operand : draft.operands) {
    if (!operand.is_output) continue;
    const std::optional<Dims> shape = op->infer_shape(problem, operand.tensor.name);
    operand.is_derived = shape.has_value();
    if (shape) operand.tensor.shape = *shape;
  }
}

/// Whether the forward op's inputs are the draft's to choose. softmax_backward's dx is not.
bool knows_forward_inputs(Draft& draft) {
  const DraftOperand* dx = operand_named(draft, "dx");
  return dx == nullptr || !dx->is_derived || operand_named(draft, "x") != nullptr;
}

}  // namespace

void DraftOperand::pack() {
  axes.assign(tensor.rank(), {});
  for (int axis = 0; axis < tensor.rank(); ++axis) axes[axis].depth = tensor.rank() - 1 - axis;
}

Draft::Draft(const Case& spec_case)
    : op(spec_case.problem.op),
      math(spec_case.problem.math),
      attributes(spec_case.problem.attributes) {
  const Problem& problem = spec_case.problem;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    operands.push_back({tensor, placements_of(tensor), spec_case.data[index].offset,
                        index >= problem.inputs.size()});
  }
  if (const Entry* definition = spec_case.settings->entry("reference")) {
    reference = definition->value;
  }
  infer_outputs(*this);
  if (knows_forward_inputs(*this)) follow_forward_result(*this, true);
}

void Draft::remove(size_t operand) {
  for (DraftOperand& other : operands) {
    if (other.tensor.alias == operands[operand].tensor.name) other.tensor.alias.clear();
  }
  operands.erase(operands.begin() + static_cast<int64_t>(operand));
}

std::optional<Case> case_of(Draft& draft, const std::string& id) {
  try {
    if (knows_forward_inputs(draft)) follow_forward_result(draft, false);
    infer_outputs(draft);
    Keys inputs;
    Keys outputs;
    for (DraftOperand& operand : draft.operands) {
      if (const DraftOperand* owner = operand_named(draft, operand.tensor.alias)) {
        operand.offset = owner->offset;
        if (operand.is_output) operand.axes = owner->axes;
      }
      fit_to_shape(operand);
      (operand.is_output ? outputs : inputs)
          .add(operand.tensor.name, tensor_keys(operand.tensor, operand.offset));
    }
    // The reader alone says what is valid.
    Keys keys = operation_keys(draft.op, draft.attributes, inputs, outputs, draft.math);
    if (draft.reference) keys.add("reference", draft.reference);
    return read_case(id, *node_of(keys));
  } catch (const SpecError&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool has_valid_data(const Case& spec_case, uint64_t key) {
  const Problem& problem = spec_case.problem;
  bool may_index = false;
  bool is_constrained = false;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    const bool is_input = index < problem.inputs.size();
    const bool is_wide_integer = is_input && is_integer(tensor.dtype) && size_of(tensor.dtype) >= 4;
    may_index |= is_wide_integer;
    is_constrained |=
        tensor.element_count() == 0 ||
        (is_wide_integer && (!tensor.alias.empty() || !tensor.has_distinct_addresses()));
  }
  if (!may_index || !is_constrained) return true;
  try {
    const reference::Oracle& oracle = spec_case.oracle();
    const std::vector<OperandData> unstated(problem.operand_count());
    for (const reference::DataSet& set : oracle.data_sets(problem)) {
      const TrialInputs inputs = make_inputs({problem, unstated, set, reference::Random(key)});
      oracle.expect(problem, inputs.values, inputs.kind);
    }
  } catch (const Error& error) {
    // Any other error is a finding, which the run reports.
    return !is_data_fault(error.status());
  }
  return true;
}

std::string identity_of(const Case& spec_case) { return flow_text(*node_of(keys_of(spec_case))); }

}  // namespace assay::harness
