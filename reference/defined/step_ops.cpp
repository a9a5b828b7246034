// The ops that only the steps of a definition may use. No plugin is ever asked for them.
#include "reference/defined/defined_op.hpp"

namespace assay::reference {
namespace {

size_t axis_of_step(const Problem& step) {
  const int64_t rank = step.inputs.front().rank();
  const int64_t axis = step.attribute<int64_t>("axis");
  if (axis < -rank || axis >= rank) refuse("axis", "there is no axis ", axis, " at rank ", rank);
  return (axis + rank) % rank;
}

std::optional<Dims> concatenated_shape(const Problem& step, std::string_view /*output*/) {
  if (step.inputs.empty()) refuse("y", "concat needs an input");
  const size_t axis = axis_of_step(step);
  Dims shape = step.inputs.front().shape;
  shape[axis] = 0;
  for (const Tensor& part : step.inputs) {
    Dims expected = shape;
    if (part.shape.size() == shape.size()) expected[axis] = part.shape[axis];
    if (part.shape != expected) {
      refuse(part.name, part.name, " has the shape ", part.shape, "; expected ",
             step.inputs.front().shape, " on every axis but ", axis);
    }
    shape[axis] += part.shape[axis];
  }
  return shape;
}

void check_concat(const Problem& step) {
  const Dims shape = concatenated_shape(step, "y").value();
  if (step.outputs.size() != 1 || step.outputs.front().shape != shape) {
    refuse("y", step.op, " has one output, of the shape ", shape);
  }
  for (size_t operand = 0; operand < step.operand_count(); ++operand) {
    const Tensor& tensor = step.operand(operand);
    if (tensor.dtype == step.inputs.front().dtype && !tensor.quantization) continue;
    refuse(tensor.name, tensor.name, " is ", tensor.dtype, "; expected ", step.inputs.front().dtype,
           ", with no scale");
  }
}

}  // namespace

const OpRegistry& definition_only_ops() {
  static const OpRegistry ops = [] {
    const AttributeDefinition axis{"axis", AttributeType::integer, int64_t{-1}};
    const auto same_type = [](const Problem& step, Tensor& tensor) {
      if (!step.inputs.empty()) tensor.dtype = step.inputs.front().dtype;
    };
    OpRegistry all;
    all["concat"] = {.name = "concat",
                     .attributes = {axis},
                     .suggest_type = same_type,
                     .infer_shape = concatenated_shape,
                     .check = check_concat,
                     .name_operands = [](const Problem&, OperandNames& names) {
                       if (names.outputs.empty()) names.outputs = {"y"};
                     }};
    all["cumprod"] = *find_op("cumsum");
    all["cumprod"].name = "cumprod";
    return all;
  }();
  return ops;
}

}  // namespace assay::reference
