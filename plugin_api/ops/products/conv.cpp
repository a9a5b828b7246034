// Convolution and its two gradients.
#include "assay/ops/conv.hpp"

#include "assay/algorithm.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

Factors conv_factors() { return {"x", "w", 0}; }

std::vector<AttributeDefinition> conv_attributes(std::vector<AttributeDefinition> own) {
  const int64_t one = 1;
  own.insert(
      own.begin(),
      {{"stride", AttributeType::int_per_axis, one, "Input steps between outputs"},
       {"pad", AttributeType::padding, int64_t{0}, "Negative crops; `same` puts the extra after"},
       {"dilation", AttributeType::int_per_axis, one, "Input steps between taps"},
       {"input_dilation", AttributeType::int_per_axis, one,
        "Spreads the input, with zeros between"},
       {"groups", AttributeType::integer, one, "Divides both channels and filters"},
       {"flip", AttributeType::bool_per_axis, false, "Reverses the taps: true convolution"}});
  return own;
}

void make_attributes_canonical(Problem& problem, const ConvGeometry& geometry) {
  const auto column = [&](auto field) {
    Dims values;
    for (const ConvAxis& axis : geometry.axes) values.push_back(axis.*field);
    return values;
  };
  IntPairs pads;
  for (const ConvAxis& axis : geometry.axes) pads.push_back(axis.pad);
  problem.attributes["pad"] = pads;
  problem.attributes["stride"] = column(&ConvAxis::stride);
  problem.attributes["dilation"] = column(&ConvAxis::dilation);
  problem.attributes["input_dilation"] = column(&ConvAxis::input_dilation);
  problem.attributes["flip"] = column(&ConvAxis::flip);
}

void check_channel_blocks(const Problem& problem, const ConvGeometry& geometry) {
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    if (tensor.channel_block == 1) continue;
    if (!is_byte_integer(problem.inputs.front().dtype) && !is_byte_integer(tensor.dtype)) {
      refuse(tensor.name, tensor.name, " is ", tensor.dtype,
             " with a channel block; only 8-bit convolutions take one");
    }
    const bool has_filters = tensor.name == "y" || tensor.name == "side";
    const int64_t channels = has_filters ? geometry.group_filters() : geometry.group_channels();
    if (channels % tensor.channel_block != 0) {
      refuse(tensor.name, "the channel block of ", tensor.channel_block, " does not divide the ",
             channels, " channels in a group of ", tensor.name);
    }
  }
}

void check_forward(Problem& problem) {
  const ConvGeometry geometry = conv_geometry(problem);
  check_product_types(problem, conv_factors());
  expect_shape(problem.find("bias"), {geometry.filters}, "one per filter");
  expect_shape(problem.find("side"), geometry.output_shape(), "the shape of y");
  check_channel_blocks(problem, geometry);
  make_attributes_canonical(problem, geometry);
}

void check_gradient(Problem& problem) {
  const ConvGeometry geometry = conv_geometry(problem);
  const Tensor& dy = problem["dy"];
  expect_shape(&dy, geometry.output_shape(), "the shape of the forward result");
  expect_dtype(dy, {DType::f64, DType::f32, DType::f16, DType::bf16}, "in a gradient");
  const std::string context = concat("when dy is ", dy.dtype);
  for (const Tensor& input : problem.inputs) expect_dtype(input, {dy.dtype}, context);
  for (const Tensor& output : problem.outputs) {
    expect_dtype(output, {dy.dtype, ordinary_accumulator(problem)}, context);
  }
  check_finite_factors(problem);
  check_channel_blocks(problem, geometry);
  make_attributes_canonical(problem, geometry);
}

std::optional<Dims> infer_gradient_shape(const Problem& problem, std::string_view output) {
  if (output != "dbias") return std::nullopt;
  const Dims& dy = problem["dy"].shape;
  if (dy.size() < 3)
    refuse("dy", "dy has the shape ", dy, "; expected N, K and 1 to 3 spatial axes");
  return Dims{dy[1]};
}

/// Products with the zeros of a dilated input are no useful work.
double conv_flops(const Problem& problem) {
  const ConvGeometry geometry = conv_geometry(problem);
  double flops = 2.0 * static_cast<double>(product(geometry.output_shape())) *
                 static_cast<double>(geometry.group_channels() * geometry.volume(&ConvAxis::taps));
  for (const ConvAxis& axis : geometry.axes) flops /= static_cast<double>(axis.input_dilation);
  return flops;
}

/// A stride longer than the filter passes over a part of x.
int64_t conv_elements_moved(const Problem& problem, const Tensor& tensor) {
  if (tensor.name != "x") return tensor.element_count();
  int64_t count = tensor.shape[0] * tensor.shape[1];
  for (const ConvAxis& axis : conv_geometry(problem).axes) {
    count *= axis.output > axis.input / axis.taps ? axis.input : axis.output * axis.taps;
  }
  return count;
}

}  // namespace

void define_conv(OpRegistry& registry) {
  const OperandDefinition x{"x", "[N, C, 1 to 3 spatial axes]"};
  const OperandDefinition w{"w", "[K, C / groups, taps...]"};
  const OperandDefinition dy{"dy", "The gradient of the forward result"};
  registry["conv"] = {
      .name = "conv",
      .summary = "y = activation(alpha * conv(x, w) + side_scale * side + bias)",
      .inputs = {x, w, {"bias", "[K]", true}, {"side", "The shape of y", true}},
      .outputs = {{"y", "[N, K, outputs...]", false, {"side"}}},
      .attributes = conv_attributes(
          {alpha_attribute("Scales the convolution"),
           {"side_scale", AttributeType::real, 1.0, "Scales side; with 0, side is not read"},
           activation_attribute()}),
      .suggest_type = [](const Problem& problem,
                         Tensor& tensor) { suggest_product_type(problem, conv_factors(), tensor); },
      .infer_shape = [](const Problem& problem,
                        std::string_view) { return conv_geometry(problem).output_shape(); },
      .check = check_forward,
      .flops = conv_flops,
      .elements_moved = conv_elements_moved,
      .combination = Combination::convolution};
  registry["conv_backward_data"] = {.name = "conv_backward_data",
                                    .summary = "The gradient of conv with respect to x",
                                    .inputs = {dy, w},
                                    .outputs = {{"dx", "States the shape of x"}},
                                    .attributes = conv_attributes({alpha_attribute("Scales dx")}),
                                    .infer_shape = infer_gradient_shape,
                                    .check = check_gradient,
                                    .flops = conv_flops,
                                    .combination = Combination::convolution};
  registry["conv_backward_filter"] = {
      .name = "conv_backward_filter",
      .summary = "The gradients of conv with respect to w and bias",
      .inputs = {x, dy},
      .outputs = {{"dw", "States the shape of w"}, {"dbias", "[K]", true}},
      .attributes = conv_attributes({alpha_attribute("Scales dw and dbias")}),
      .infer_shape = infer_gradient_shape,
      .check = check_gradient,
      .flops = conv_flops,
      .elements_moved = conv_elements_moved,
      .combination = Combination::convolution};
}

}  // namespace assay
