// Local response normalisation across channels, and its gradient.
#include <cmath>

#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

void check_lrn(Problem& problem) {
  const Tensor& x = problem["x"];
  if (x.rank() < 2) refuse("x", "x has the shape ", x.shape, "; expected N, C and any other axes");
  expect_dtype(x, {DType::f64, DType::f32, DType::f16, DType::bf16}, "in " + problem.op);
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    expect_dtype(problem.operand(index), {x.dtype}, "as x is");
    expect_shape(&problem.operand(index), x.shape, "the shape of x");
  }
  expect_no_channel_blocks(problem);

  const int64_t size = problem.attribute<int64_t>("size");
  if (size < 1 || size > INT32_MAX || size % 2 == 0) {
    refuse("size", "size is ", size, "; expected an odd number from 1 to ", INT32_MAX);
  }
  for (const std::string_view name : {"k", "alpha", "beta"}) {
    const double value = problem.attribute<double>(name);
    if (!std::isfinite(value)) refuse(name, name, " is ", value, "; expected a finite number");
    if (value < 0 && name != "beta") refuse(name, name, " is ", value, "; expected 0 or more");
  }
}

/// Each element has `sums` sums of `size` products, and a few operations around them.
OpDefinition lrn_op(std::string name, std::string summary, std::vector<OperandDefinition> inputs,
                    OperandDefinition output, int sums) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .inputs = std::move(inputs),
          .outputs = {std::move(output)},
          .attributes = {{"size", AttributeType::integer, std::nullopt,
                          "Channels in a window, which is clipped at the edges; odd"},
                         {"k", AttributeType::real, 1.0, "Added to the scaled sum"},
                         {"alpha", AttributeType::real, 1e-4, "Scales the sum, over size"},
                         {"beta", AttributeType::real, 0.75, "The exponent"}},
          .infer_shape = [](const Problem& problem,
                            std::string_view /*output*/) { return problem["x"].shape; },
          .check = check_lrn,
          .flops =
              [sums](const Problem& problem) {
                const Tensor& x = problem["x"];
                const int64_t terms = std::min(problem.attribute<int64_t>("size"), x.shape[1]);
                return static_cast<double>(x.element_count()) *
                       static_cast<double>(sums * (2 * terms + 4));
              },
          .combination = Combination::sum};
}

}  // namespace

void define_lrn(OpRegistry& registry) {
  const OperandDefinition x{"x", "[N, C, any other axes]"};
  registry["lrn"] =
      lrn_op("lrn", "y = x * (k + alpha / size * sum of x^2 over nearby channels)^-beta", {x},
             {"y", "The shape of x"}, 1);
  registry["lrn_backward"] =
      lrn_op("lrn_backward", "The gradient of lrn",
             {x, {"dy", "The gradient of the forward result"}}, {"dx", "The shape of x"}, 2);
}

}  // namespace assay
