// The cross-entropy of logits against class labels, and its gradient.
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

Dims loss_operand_shape(const Problem& problem, std::string_view operand) {
  const Dims& shape = problem["logits"].shape;
  if (shape.size() != 2) refuse("logits", "logits has the shape ", shape, "; expected [N, C]");
  return operand == "dlogits" ? shape : Dims{shape[0]};
}

DType loss_type(const Tensor& logits) {
  return logits.dtype == DType::f64 ? DType::f64 : DType::f32;
}

void suggest_loss_type(const Problem& problem, Tensor& tensor) {
  if (tensor.name == "labels") {
    tensor.dtype = DType::i64;
  } else if (const Tensor* logits = problem.find("logits")) {
    tensor.dtype = tensor.name == "dlogits" ? logits->dtype : loss_type(*logits);
  }
}

void check_loss(Problem& problem) {
  const Tensor& logits = problem["logits"];
  const Dims rows = loss_operand_shape(problem, "labels");
  expect_no_channel_blocks(problem);
  expect_float_beside(logits, logits);
  if (logits.shape[0] > 0 && logits.shape[1] == 0) {
    refuse("logits", "logits has the shape ", logits.shape, "; expected at least one class");
  }
  expect_indices(problem["labels"]);
  for (const char* name : {"labels", "dy"}) {
    expect_shape(problem.find(name), rows, "one for each row of logits");
  }
  if (const Tensor* dy = problem.find("dy")) {
    expect_float_beside(*dy, logits);
    expect_dtype(problem["dlogits"], {logits.dtype}, "as logits is");
  } else {
    expect_dtype(problem["y"], {loss_type(logits)}, concat("for logits of ", logits.dtype));
  }
  const double smoothing = problem.attribute<double>("label_smoothing");
  const bool is_share = smoothing >= 0 && smoothing <= 1;
  if (!is_share) refuse("label_smoothing", "label_smoothing is ", smoothing, "; expected 0 to 1");
}

}  // namespace

void define_cross_entropy(OpRegistry& registry) {
  const auto add = [&](OpDefinition op, double flops) {
    op.inputs.insert(op.inputs.begin(), {{"logits", "Floats, [N, C]"},
                                         {"labels", "[N], each from 0 to C - 1, or ignore_index"}});
    op.attributes = {{"ignore_index", AttributeType::integer, int64_t{-100},
                      "A row with this label has a loss and a gradient of 0"},
                     {"label_smoothing", AttributeType::real, 0.0,
                      "The share of the target that is spread over all classes"}};
    op.suggest_type = suggest_loss_type;
    op.infer_shape = loss_operand_shape;
    op.check = check_loss;
    op.flops = [flops](const Problem& problem) {
      return flops * static_cast<double>(problem["logits"].element_count());
    };
    op.combination = Combination::sum;
    registry[op.name] = op;
  };
  add({.name = "cross_entropy",
       .summary = "y = log(sum(exp(logits))) - logits[label], for each row",
       .outputs = {{"y", "[N]: f32, or f64 for f64 logits"}}},
      4);
  add({.name = "cross_entropy_backward",
       .summary = "dlogits = dy * (softmax(logits) - onehot(labels))",
       .inputs = {{"dy", "[N]"}},
       .outputs = {{"dlogits", "The shape and type of logits", false, {"logits"}}}},
      7);
}

}  // namespace assay
