#include "assay/algorithm.hpp"

#include <algorithm>

namespace assay {

std::string to_string(Transform transform) {
  switch (transform) {
    case Transform::none: return "none";
    case Transform::winograd: return "winograd";
    case Transform::fft: return "fft";
  }
  return "other";
}

DType ordinary_accumulator(const Problem& problem) {
  const bool wide = std::any_of(problem.inputs.begin(), problem.inputs.end(),
                                [](const Tensor& input) { return input.dtype == DType::f64; });
  return wide ? DType::f64 : DType::f32;
}

std::string describe(const Knobs& knobs) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : knobs) settings.push_back(concat(name, "=", value));
  return join(settings, ",");
}

}  // namespace assay
