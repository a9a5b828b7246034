// Gathers and scatters of single elements along an axis, and their gradients.
#include <algorithm>

#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

/// Refuses an index that is larger than `tensor` on any axis but `free_axis`.
void expect_index_within(const Tensor& index, const Tensor& tensor, int free_axis = -1) {
  if (index.rank() != tensor.rank()) {
    refuse("index", "index ", index.shape, " has rank ", index.rank(), "; expected ", tensor.rank(),
           ", as ", tensor.name, " ", tensor.shape, " has");
  }
  for (int axis = 0; axis < index.rank(); ++axis) {
    if (axis == free_axis || index.shape[axis] <= tensor.shape[axis]) continue;
    refuse("index", "index ", index.shape, " is larger than ", tensor.name, " ", tensor.shape,
           " on axis ", axis);
  }
}

void expect_shape_of(const Tensor& tensor, const Tensor& model) {
  if (tensor.shape == model.shape) return;
  refuse(tensor.name, tensor.name, " has the shape ", tensor.shape, "; expected that of ",
         model.name, ", ", model.shape);
}

/// What an op does to its data, and so which types it can take.
enum class ElementUse { moves, compares, computes };

/// `addressed` is the operand whose axis the indices count.
void check_elements(const Problem& problem, const char* addressed, ElementUse use) {
  const Tensor& first = *problem.find(problem.find("x") != nullptr ? "x" : "dy");
  expect_no_channel_blocks(problem);
  expect_indices(problem["index"]);
  expect_index_within(problem["index"], problem[addressed],
                      indexed_axis(problem, problem[addressed]));
  if (const Tensor* src = problem.find("src")) expect_index_within(problem["index"], *src);

  if (use == ElementUse::computes && first.dtype == DType::boolean) {
    refuse(first.name, first.name, " is bool; this ", problem.op, " expects numbers");
  }
  if (first.quantization && (use != ElementUse::moves || first.quantization->per_axis())) {
    refuse(first.name, first.name, " has a scale; ", problem.op,
           " takes one only for a whole tensor whose elements it just moves");
  }
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    if (tensor.name == "index") continue;
    expect_dtype(tensor, {first.dtype}, concat("as ", first.name, " is"));
    if (tensor.quantization != first.quantization) {
      refuse(tensor.name, tensor.name, " and ", first.name, " differ in scale or zero point");
    }
  }
}

void check_scatter_elements(Problem& problem) {
  const auto& reduce = problem.attribute<std::string>("reduce");
  const bool compares = reduce == "min" || reduce == "max";
  check_elements(problem, "x",
                 reduce == "assign" ? ElementUse::moves
                 : compares         ? ElementUse::compares
                                    : ElementUse::computes);
}

void suggest_element_type(const Problem& problem, Tensor& tensor) {
  if (tensor.name == "index") {
    tensor.dtype = DType::i64;
  } else if (!problem.inputs.empty()) {
    tensor.dtype = problem.inputs.front().dtype;
    tensor.quantization = problem.inputs.front().quantization;
  }
}

/// Each output has the shape of the input that `shape_of` pairs it with, or else states its own.
OpDefinition elements_op(OpDefinition op,
                         std::map<std::string, std::string, std::less<>> shape_of) {
  op.attributes.insert(op.attributes.begin(), {"axis", AttributeType::integer, std::nullopt,
                                               "That the indices count along"});
  op.suggest_type = suggest_element_type;
  op.infer_shape = [shape_of = std::move(shape_of)](
                       const Problem& problem, std::string_view output) -> std::optional<Dims> {
    const auto model = shape_of.find(output);
    if (model == shape_of.end()) return std::nullopt;
    return problem[model->second].shape;
  };
  op.flops = [](const Problem& problem) {
    const bool moves =
        problem.op == "gather_elements" ||
        (problem.find("src") && problem.attribute<std::string>("reduce") == "assign");
    return moves ? 0.0 : static_cast<double>(problem["index"].element_count());
  };
  op.elements_moved = [](const Problem& problem, const Tensor& tensor) {
    const bool in_place = problem.op == "scatter_elements" && !problem["y"].alias.empty();
    const bool by_index =
        in_place || tensor.name == "src" || (problem.op == "gather_elements" && tensor.name == "x");
    return (by_index ? problem["index"] : tensor).element_count();
  };
  if (op.name != "gather_elements") op.combination = Combination::sum;
  return op;
}

}  // namespace

void define_scatter(OpRegistry& registry) {
  const OperandDefinition index{"index", "i32 or i64; on the other axes, no larger than x"};
  const OperandDefinition x{"x", "What the slots hold at first"};
  const OperandDefinition src{"src", "The terms; on no axis smaller than index"};
  const std::vector<AttributeDefinition> reduction = {
      {"reduce",
       AttributeType::choice,
       std::string("assign"),
       "How a slot's terms combine; with assign the last one wins",
       {"assign", "add", "mul", "mean", "min", "max"}},
      {"include_self", AttributeType::boolean, true, "Whether x is a term of a slot that is hit"}};

  for (const OpDefinition& op : {
           elements_op({.name = "gather_elements",
          .summary = "y[i, j] = x[i, index[i, j]], for axis 1",
          .inputs = {{"x", "Of any type"}, index},
          .outputs = {{"y", "The shape of index"}},
          .check = [](Problem& problem) { check_elements(problem, "x", ElementUse::moves); }},
                       {{"y", "index"}}),
           elements_op({.name = "gather_elements_backward",
           .summary = "Adds each element of dy to the place that it was gathered from",
           .inputs = {{"dy", "The shape of index"}, index},
           .outputs = {{"dx", "States its shape, that of x"}},
           .check =
                            [](Problem& problem) {
                              expect_shape_of(problem["dy"], problem["index"]);
                              check_elements(problem, "dx", ElementUse::computes);
                            }},
                       {}),
           elements_op({.name = "scatter_elements",
           .summary = "Combines src[i, j] into the slot y[i, index[i, j]], for axis 1",
           .inputs = {x, index, src},
           .outputs = {{"y", "The shape of x", false, {"x"}}},
           .attributes = reduction,
           .check = check_scatter_elements},
                       {{"y", "x"}}),
           elements_op({.name = "scatter_elements_backward",
           .summary = "The gradients of scatter_elements; ties share theirs evenly",
           .inputs = {x, index, src, {"dy", "The shape of x"}},
           .outputs = {{"dx", "The shape of x"},
                       {"dsrc", "The shape of src; 0 where index does not reach"}},
           .attributes = reduction,
           .check =
                            [](Problem& problem) {
                              expect_shape_of(problem["dy"], problem["x"]);
                              check_elements(problem, "x", ElementUse::computes);
                            }},
                       {{"dx", "x"}, {"dsrc", "src"}}),
       }) {
    registry[op.name] = op;
  }
}

}  // namespace assay
