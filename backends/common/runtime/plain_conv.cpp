#include "backends/common/runtime/plain_conv.hpp"

namespace assay::backend {

std::optional<PlainConv> as_plain_conv(const Problem& problem) {
  if (problem.op != "conv" && problem.op != "conv_backward_data" &&
      problem.op != "conv_backward_filter") {
    return std::nullopt;
  }
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    if (tensor.element_count() == 0 || tensor.quantization) return std::nullopt;
  }
  PlainConv conv{conv_geometry(problem)};
  std::vector<ConvAxis>& axes = conv.geometry.axes;
  conv.flip =
      std::ranges::any_of(axes, [](const ConvAxis& axis) { return axis.flip && axis.taps > 1; });
  for (const ConvAxis& axis : axes) {
    if (axis.input_dilation != 1 || axis.pad.before < 0 || axis.pad.after < 0 ||
        (axis.taps > 1 && axis.flip != conv.flip)) {
      return std::nullopt;
    }
  }
  if (axes.size() == 1) axes.insert(axes.begin(), ConvAxis{});
  return conv;
}

}  // namespace assay::backend
