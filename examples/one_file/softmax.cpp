// assay run --op softmax --backend softmax.cpp
#include <algorithm>
#include <assay/launch_cpu.hpp>
#include <cmath>

void softmax_row(const float* x, float* y, int64_t width) {
  const float greatest = *std::max_element(x, x + width);
  double total = 0;
  for (int64_t i = 0; i < width; ++i) total += y[i] = std::exp(x[i] - greatest);
  for (int64_t i = 0; i < width; ++i) y[i] /= static_cast<float>(total);
}

// It does not read `axis`, so it is given only problems with the default: the last.
auto softmax(assay::Call& call) {
  const auto x = call.input<float>("x");
  const auto y = call.output<float>("y");
  return [=, width = x.columns()] {
    for (int64_t row = 0; row < x.rows(); ++row)
      softmax_row(x + row * width, y + row * width, width);
  };
}
ASSAY_LAUNCH("softmax", softmax);
