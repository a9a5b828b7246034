#include "harness/import/onnx/flawed_tests.hpp"

#include <cmath>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

bool is_truncation(const OnnxTensor& input, const OnnxTensor& output) {
  const std::string wide = input.bytes.value_or("");
  std::string high_halves;
  for (size_t byte = 2; byte < wide.size(); byte += 4) {
    high_halves += wide.substr(byte, 2);
  }
  return high_halves == output.bytes;
}

bool has_default_epsilon(const OnnxNode& adam) {
  const auto epsilon = adam.attributes.find("epsilon");
  if (epsilon == adam.attributes.end()) return false;
  const double* value = std::get_if<double>(&epsilon->second);
  return value != nullptr && *value == 1e-6F;
}

bool has_four_decimals(const OnnxTensor& tensor) {
  const Array values = array_of(tensor);
  for (int64_t index = 0; index < values.size(); ++index) {
    const double value = values.real(index);
    if (static_cast<float>(std::round(value * 1e4) / 1e4) != value) return false;
  }
  return true;
}

/// With too short a pi, the window's second element differs from its mirror image.
bool is_lopsided(const OnnxTensor& window, bool is_symmetric) {
  const Array values = array_of(window);
  return values.size() > 2 &&
         std::abs(values.real(1) - values.real(values.size() - (is_symmetric ? 2 : 1))) > 1e-5;
}

/// In the last window along each axis of that test, 4 of 5 taps are inside the input.
bool divides_by_whole_window(const OnnxTensor& input, const OnnxTensor& output) {
  if (input.shape != Dims{1, 1, 32, 32, 32} || output.shape != Dims{1, 1, 9, 9, 9}) return false;
  const Array x = array_of(input);
  double sum = 0;
  for (int tap = 0; tap < 4 * 4 * 4; ++tap) {
    const auto place = [&](int stride) { return 24 + 2 * (tap / stride % 4); };
    sum += x.real((place(16) * 32 + place(4)) * 32 + place(1));
  }
  const double mean = array_of(output).real(9 * 9 * 9 - 1);
  return std::abs(mean - sum / (5 * 5 * 5)) < std::abs(mean - sum / (4 * 4 * 4));
}

bool casts_out_of_range(const OnnxTensor& input, const OnnxTensor& output) {
  if (!input.foreign_type.empty() || !is_float(input.dtype) || !is_packed(output.dtype))
    return false;
  const Array x = array_of(input);
  const auto [lowest, highest] = integer_range(output.dtype);
  for (int64_t index = 0; index < x.size(); ++index) {
    if (x.real(index) <= lowest - 1.0 || x.real(index) >= highest + 1.0) return true;
  }
  return false;
}

bool is_mish_in_double(const OnnxTensor& input, const OnnxTensor& output) {
  const Array x = array_of(input);
  const Array y = array_of(output);
  for (int64_t index = 0; index < std::min(x.size(), y.size()); ++index) {
    const double mish = x.real(index) * std::tanh(std::log1p(std::exp(x.real(index))));
    if (static_cast<float>(mish) != y.real(index)) return false;
  }
  return true;
}

}  // namespace

void leave_out_if_flawed(const std::string& test, const OnnxModel& model,
                         const std::vector<OnnxTensor>& inputs,
                         const std::vector<OnnxTensor>& outputs) {
  if (model.nodes.empty() || inputs.empty() || outputs.empty()) return;
  if (test.find("_FLOAT_to_BFLOAT16") != std::string::npos &&
      is_truncation(inputs[0], outputs[0])) {
    leave_out("the test truncates where Assay rounds", "Cast to bf16");
  }
  if (test.starts_with("test_cast") && casts_out_of_range(inputs[0], outputs[0])) {
    leave_out("the test expects a result that ONNX leaves undefined", "Cast to 4 bits");
  }
  if (test == "test_mish_expanded_ver29" && !is_mish_in_double(inputs[0], outputs[0])) {
    leave_out("the expected output is less precise than the graph's f64", "Mish");
  }
  if (test == "test_adam_multiple" && has_default_epsilon(model.nodes[0])) {
    leave_out("the expected output is for another epsilon than the node's", "Adam");
  }
  const bool is_symmetric = test.ends_with("window_symmetric_expanded");
  if ((is_symmetric || test.ends_with("window_expanded")) && outputs[0].shape.size() == 1 &&
      is_lopsided(outputs[0], is_symmetric)) {
    leave_out("the expected output takes pi as 3.1415", "a window function");
  }
  if (test == "test_averagepool_2d_ceil_last_window_starts_on_pad" &&
      has_four_decimals(outputs[0])) {
    leave_out("the expected output has only four decimals", "AveragePool");
  }
  if (test == "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True" &&
      divides_by_whole_window(inputs[0], outputs[0])) {
    leave_out("the expected output counts the overhang of ceil_mode as padding", "AveragePool");
  }
}

}  // namespace assay::importer
