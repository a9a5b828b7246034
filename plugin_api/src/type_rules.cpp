#include "plugin_api/src/type_rules.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

double factor_or_one(const Problem& problem, std::string_view name) {
  return problem.attributes.contains(name) ? problem.attribute<double>(name) : 1.0;
}

/// Whether a plain integer product needs no rounding, whatever the data.
bool stays_integer(const Problem& problem) {
  const auto is_real = [&](const char* name) {
    return problem.find(name) != nullptr && is_float(problem[name].dtype);
  };
  const double side_scale = factor_or_one(problem, "side_scale");
  return factor_or_one(problem, "alpha") == 1 && (side_scale == 1 || side_scale == 0) &&
         !is_real("bias") && !is_real("side");
}

void expect_channel_scales(const Tensor* tensor, int channel_axis) {
  if (tensor == nullptr || !tensor->quantization || !tensor->quantization->per_axis()) return;
  if (channel_axis < 0) channel_axis += tensor->rank();
  if (tensor->quantization->axis != channel_axis) {
    refuse(tensor->name, tensor->name, " is quantized along axis ", tensor->quantization->axis,
           "; expected its output channels, axis ", channel_axis);
  }
}

void check_integer_types(const Problem& problem, const Factors& factors) {
  const Tensor& data = problem[factors.data];
  const Tensor& y = problem["y"];
  const std::string context = concat("when ", data.name, " is ", data.dtype);
  expect_dtype(problem[factors.weights], {DType::i8, DType::u8}, context);
  expect_dtype(y, {DType::i8, DType::u8, DType::i32, DType::f32}, context);
  const Tensor* bias = problem.find("bias");
  if (bias != nullptr) expect_dtype(*bias, {DType::i32, DType::f32}, context);

  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    if (is_integer(tensor.dtype) &&
        tensor.quantization.has_value() != data.quantization.has_value()) {
      refuse(tensor.name, tensor.name, tensor.quantization ? " has a" : " has no", " scale but ",
             data.name, tensor.quantization ? " has none" : " has one",
             "; expected all integer operands to be quantized, or none");
    }
  }
  for (const Tensor* tensor : {&data, &y, problem.find("side")}) expect_one_scale(tensor);
  expect_channel_scales(&problem[factors.weights], factors.weights_channel_axis);
  expect_channel_scales(bias, -1);
  if (y.dtype == DType::i32 && !y.quantization && !stays_integer(problem)) {
    refuse("y", "a plain i32 y is exact, so it takes no alpha, side_scale or f32 term; ",
           "expected y to be f32, i8 or u8");
  }
}

}  // namespace

AttributeDefinition alpha_attribute(std::string summary) {
  return {"alpha", AttributeType::real, 1.0, std::move(summary)};
}

AttributeDefinition activation_attribute() {
  return {
      "activation", AttributeType::choice, std::string("none"), "Applied last", {"none", "relu"}};
}

void expect_dtype(const Tensor& tensor, std::vector<DType> allowed, std::string_view context) {
  if (std::find(allowed.begin(), allowed.end(), tensor.dtype) != allowed.end()) return;
  allowed.erase(std::unique(allowed.begin(), allowed.end()), allowed.end());
  refuse(tensor.name, tensor.name, " is ", tensor.dtype, "; expected ", join(allowed, " or "), " ",
         context);
}

void expect_unscaled(const Problem& problem) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    if (!tensor.quantization) continue;
    refuse(tensor.name, tensor.name, " has a scale; ", problem.op, " expects plain tensors");
  }
}

void expect_float_beside(const Tensor& tensor, const Tensor& first) {
  if (&tensor == &first) {
    expect_dtype(tensor, {DType::f64, DType::f32, DType::f16, DType::bf16}, "here");
  } else if (first.dtype == DType::f64) {
    expect_dtype(tensor, {DType::f64}, concat("as ", first.name, " is"));
  } else {
    expect_dtype(tensor, {DType::f32, DType::f16, DType::bf16},
                 concat("when ", first.name, " is ", first.dtype));
  }
}

void expect_shape(const Tensor* tensor, const Dims& shape, std::string_view why) {
  if (tensor != nullptr && tensor->shape != shape) {
    refuse(tensor->name, tensor->name, " has the shape ", tensor->shape, "; expected ", shape, ", ",
           why);
  }
}

void expect_one_scale(const Tensor* tensor) {
  if (tensor != nullptr && tensor->quantization && tensor->quantization->per_axis()) {
    refuse(tensor->name, tensor->name, " has a scale per index; expected one for the tensor");
  }
}

void suggest_product_type(const Problem& problem, const Factors& factors, Tensor& tensor) {
  const Tensor* data = problem.find(factors.data);
  const Tensor* weights = problem.find(factors.weights);
  if (data == nullptr || weights == nullptr || !is_byte_integer(data->dtype)) return;
  if (tensor.name == "bias") {
    tensor.dtype = DType::i32;
    if (!data->quantization || !weights->quantization) return;
    Quantization scales = *weights->quantization;
    for (double& scale : scales.scales) scale *= data->scale();
    scales.zero_points.assign(scales.scales.size(), 0);
    if (scales.per_axis()) scales.axis = std::max(tensor.rank() - 1, 0);
    tensor.quantization = scales;
  } else if (tensor.name == "y" && !data->quantization) {
    // With `side`, its type is the default, so that y can take its place.
    if (const Tensor* side = problem.find("side")) {
      tensor.dtype = side->dtype;
    } else if (stays_integer(problem)) {
      tensor.dtype = DType::i32;
    }
  }
}

double product_flops(const Problem& problem) {
  return 2.0 * static_cast<double>(problem["y"].element_count()) *
         static_cast<double>(problem["a"].shape.back());
}

void check_finite_factors(const Problem& problem) {
  for (const char* name : {"alpha", "side_scale"}) {
    const double factor = factor_or_one(problem, name);
    if (!std::isfinite(factor)) refuse(name, name, " is ", factor, "; expected a finite number");
  }
}

void check_product_types(const Problem& problem, const Factors& factors) {
  check_finite_factors(problem);
  const Tensor& data = problem[factors.data];
  const Tensor& y = problem["y"];
  expect_dtype(data, {DType::f64, DType::f32, DType::f16, DType::bf16, DType::i8, DType::u8},
               "in " + problem.op);
  if (is_float(data.dtype)) {
    const std::string context = concat("when ", data.name, " is ", data.dtype);
    const DType sum = data.dtype == DType::f64 ? DType::f64 : DType::f32;
    expect_dtype(problem[factors.weights], {data.dtype}, context);
    if (const Tensor* bias = problem.find("bias")) expect_dtype(*bias, {data.dtype, sum}, context);
    expect_dtype(y, {data.dtype, sum}, context);
  } else {
    check_integer_types(problem, factors);
  }
  if (const Tensor* side = problem.find("side")) {
    std::vector allowed = {y.dtype, data.dtype};
    if (data.quantization) allowed.push_back(DType::f32);
    expect_dtype(*side, allowed, concat("when y is ", y.dtype));
  }
}

}  // namespace assay
