#include "backends/common/products/epilogue.hpp"

#include <algorithm>

#include "backends/common/dialect/scale.hpp"

namespace assay::backend {
namespace {

/// See the kernels' struct of the same name.
struct ChannelScales {
  Scale sum;
  Scale bias;
  Scale side;
};

const Tensor& data_of(const Problem& problem) {
  return problem[problem.op == "matmul" ? "a" : "x"];
}
const Tensor& weights_of(const Problem& problem) {
  return problem[problem.op == "matmul" ? "b" : "w"];
}

int64_t scale_count(const Tensor* tensor) {
  return tensor != nullptr && tensor->quantization ? std::ssize(tensor->quantization->scales) : 1;
}

/// One entry per output channel, or a single one if they are all alike.
std::vector<ChannelScales> channel_scales(const Problem& problem) {
  const Tensor& weights = weights_of(problem);
  const Tensor* bias = problem.find("bias");
  const double y_scale = problem["y"].scale();
  const auto scale_of = [](const Tensor& tensor, int64_t channel, double factor) {
    const int64_t index = scale_count(&tensor) == 1 ? 0 : channel;
    return Scale{tensor.scale(index) * factor, tensor.zero_point(index)};
  };
  const double sum_factor = problem.attribute<double>("alpha") * data_of(problem).scale() / y_scale;
  std::vector<ChannelScales> table;
  if (problem["y"].element_count() == 0) return {{}};
  for (int64_t channel = 0; channel < std::max(scale_count(&weights), scale_count(bias));
       ++channel) {
    ChannelScales& entry = table.emplace_back();
    entry.sum = scale_of(weights, channel, sum_factor);
    if (bias != nullptr) entry.bias = scale_of(*bias, channel, 1 / y_scale);
    if (reads_side(problem)) {
      entry.side = scale_of(problem["side"], 0, problem.attribute<double>("side_scale") / y_scale);
    }
  }
  return table;
}

void attach_scales(Contraction& c, const Problem& problem) {
  const Tensor& y = problem["y"];
  c.scaled = y.dtype != DType::i32 || y.quantization.has_value();
  c.a_zero_point = data_of(problem).zero_point();
  c.y_zero_point = y.zero_point();

  const std::vector<ChannelScales> table = channel_scales(problem);
  Bytes bytes;
  for (const ChannelScales& entry : table) {
    c.b_has_zero_points = c.b_has_zero_points || entry.sum.zero_point != 0;
    for (const Scale& scale : {entry.sum, entry.bias, entry.side}) {
      append_scale(bytes, scale, DType::f32, c.fixed_point);
    }
  }
  c.scales.place = constant_place(bytes);
  c.scales.element_bytes = 3 * scale_size(DType::f32, c.fixed_point);
  c.scales.channel = table.size() > 1 ? 1 : 0;
  if (problem.op == "conv") c.scales.group = {c.columns * c.scales.channel};
}

}  // namespace

bool reads_side(const Problem& problem) {
  return problem.find("side") != nullptr && problem.attribute<double>("side_scale") != 0;
}

void attach_epilogue(Contraction& c, const Problem& problem, bool fixed_point) {
  c.alpha = problem.attribute<double>("alpha");
  if (reads_side(problem)) c.side_scale = problem.attribute<double>("side_scale");
  c.relu = problem.attributes.contains("activation") &&
           problem.attribute<std::string>("activation") == "relu";
  c.fixed_point = fixed_point;
  if (c.has_integers()) attach_scales(c, problem);
}

bool product_suits_fixed_point(const Problem& problem, int64_t depth) {
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    if (!problem.operand(index).quantization) return false;
  }
  if (!is_byte_integer(problem["y"].dtype)) return false;
  const double largest_sum = std::min(static_cast<double>(depth) * 255 * 255, 0x1p31);
  const std::vector<ChannelScales> table = channel_scales(problem);
  return std::all_of(table.begin(), table.end(), [&](const ChannelScales& entry) {
    std::vector<ScaledTerm> terms = {{entry.sum, largest_sum}};
    if (const Tensor* bias = problem.find("bias"))
      terms.push_back(stored_term(entry.bias, bias->dtype));
    if (reads_side(problem)) terms.push_back(stored_term(entry.side, problem["side"].dtype));
    return suits_fixed_point(terms);
  });
}

}  // namespace assay::backend
