// Max and average pooling, and their gradients.
#include "assay/ops/pool.hpp"

#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

void check_pool_result(const Problem& problem) {
  const Tensor& x = problem["x"];
  const Tensor& y = problem["y"];
  if (x.dtype == DType::boolean && problem.op == "avg_pool") {
    refuse("x", "x is bool; avg_pool expects numbers");
  }
  if (x.quantization.has_value() != y.quantization.has_value()) {
    refuse("y", x.quantization ? "x has a scale but y has none" : "y has a scale but x has none",
           "; expected both to be quantized, or neither");
  }
  if (!x.quantization) return expect_dtype(y, {x.dtype}, "as x is");
  for (const Tensor* tensor : {&x, &y}) expect_one_scale(tensor);
}

void check_pool_gradient(const Problem& problem, const PoolGeometry& geometry) {
  const Tensor& dy = problem["dy"];
  expect_dtype(dy, {DType::f64, DType::f32, DType::f16, DType::bf16}, "in a gradient");
  expect_dtype(problem["dx"], {dy.dtype}, "as dy is");
  for (const Tensor& input : problem.inputs) {
    expect_shape(&input, geometry.output_shape(), "the shape of the forward result");
  }
}

void check_pool_indices(const Tensor& indices, const Tensor& x) {
  expect_indices(indices);
  if (x.element_count() - 1 > INT32_MAX) {
    expect_dtype(indices, {DType::i64}, concat("to index ", x.element_count(), " elements"));
  }
}

void check_pool(Problem& problem) {
  const PoolGeometry geometry = pool_geometry(problem);
  const bool backward = problem.find("dx") != nullptr;
  backward ? check_pool_gradient(problem, geometry) : check_pool_result(problem);
  if (const Tensor* indices = problem.find("indices")) {
    check_pool_indices(*indices, problem[backward ? "dx" : "x"]);
  }
  expect_no_channel_blocks(problem);

  IntPairs pads;
  for (const PoolAxis& axis : geometry.axes) pads.push_back(axis.pad);
  problem.attributes["pad"] = pads;
  problem.attributes["window"] = geometry.column(&PoolAxis::taps);
  problem.attributes["stride"] = geometry.column(&PoolAxis::stride);
  problem.attributes["dilation"] = geometry.column(&PoolAxis::dilation);
}

void suggest_pool_type(const Problem& problem, Tensor& tensor) {
  if (tensor.name == "indices") tensor.dtype = DType::i64;
  if (tensor.name == "y" && !tensor.quantization) {
    tensor.dtype = problem["x"].dtype;
    tensor.quantization = problem["x"].quantization;
  }
}

OpDefinition pool_op(std::string name, std::string summary, std::vector<OperandDefinition> inputs,
                     std::vector<OperandDefinition> outputs) {
  OpDefinition op{
      .name = std::move(name),
      .summary = std::move(summary),
      .inputs = std::move(inputs),
      .outputs = std::move(outputs),
      .attributes = {{"window", AttributeType::int_per_axis, std::nullopt, "Taps on each axis"},
                     {"stride", AttributeType::int_per_axis, Dims{},
                      "Input steps between outputs; an empty list means `window`"},
                     {"pad", AttributeType::padding, int64_t{0}, "`same` puts the extra after"},
                     {"dilation", AttributeType::int_per_axis, int64_t{1},
                      "Input steps between taps"},
                     {"ceil_mode", AttributeType::boolean, false,
                      "Keeps a last window that overhangs the padding"}},
      .suggest_type = suggest_pool_type,
      .infer_shape = [](const Problem& problem, std::string_view output) -> std::optional<Dims> {
        if (output == "dx") return std::nullopt;
        return pool_geometry(problem).output_shape();
      },
      .check = check_pool,
      .flops =
          [](const Problem& problem) {
            const PoolGeometry geometry = pool_geometry(problem);
            const int64_t terms = problem.op == "max_pool_backward" ? 1 : geometry.taps();
            return static_cast<double>(product(geometry.output_shape())) *
                   static_cast<double>(terms);
          }};
  op.combination = op.name == "max_pool" ? Combination::choice : Combination::sum;
  if (op.name.starts_with("avg")) {
    op.attributes.push_back(
        {"count_pad", AttributeType::boolean, true, "Taps in the padding count in the divisor"});
  }
  return op;
}

}  // namespace

void define_pool(OpRegistry& registry) {
  const OperandDefinition x{"x", "[N, C, 1 to 3 spatial axes]"};
  const OperandDefinition y{"y", "[N, C, outputs...]; quantized as x unless it has its own scale"};
  const OperandDefinition dy{"dy", "The gradient of the forward result"};
  const OperandDefinition dx{"dx", "States the shape of x"};
  for (const OpDefinition& op :
       {pool_op("max_pool", "The greatest element of each window; padding never wins", {x},
                {y, {"indices", "Of each winner, flat in the whole of x", true}}),
        pool_op("max_pool_backward", "The gradient of max_pool: dy goes to the recorded winners",
                {dy, {"indices", "As max_pool gives them: each within its own window"}}, {dx}),
        pool_op("avg_pool", "The mean of each window; a plain integer mean floors", {x}, {y}),
        pool_op("avg_pool_backward", "The gradient of avg_pool", {dy}, {dx})}) {
    registry[op.name] = op;
  }
}

}  // namespace assay
